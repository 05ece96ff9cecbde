//! The algebra under quadrica's schemes: binary fields ([`Field`]), polynomials over them and their
//! roots ([`Polynomial`]), matrices and quadratic systems over [`small`] binary fields, and matrices
//! over [`prime`] fields.
//!
//! Time and memory addresses do not depend on the values of operands, except in functions with
//! `vartime` in their name and where a function says what it reveals. Sizes and moduli are public.
//! Heap memory is wiped when it is released.
//!
//! What this reference shows keeps working in later releases. Items hidden from it serve the schemes
//! of `quadrica`, and can change in any release.
//!
//! ```
//! use quadrica_algebra::Field;
//!
//! // The field of AES: t^8 + t^4 + t^3 + t + 1.
//! let field = Field::new(&[8, 4, 3, 1, 0])?;
//! let (a, b) = (field.element(&[0x57])?, field.element(&[0x83])?);
//! assert_eq!(field.mul(&a, &b)?, field.element(&[0xc1])?);
//! # Ok::<(), quadrica_algebra::Error>(())
//! ```
#![forbid(unsafe_code)]

#[macro_use]
mod unroll;

pub mod prime;
pub mod small;

// The schemes' building blocks, whose shape follows the fastest kernels.
#[doc(hidden)]
pub mod gf2;
#[doc(hidden)]
pub mod hfe;
#[doc(hidden)]
pub mod mersenne;
#[doc(hidden)]
pub mod multipoint;

// What the front ends share.
#[doc(hidden)]
pub mod interrupt;
#[doc(hidden)]
pub mod text;

mod buffer;
mod crt;
mod error;
mod field;
mod kernel;
mod poly;
mod polynomial;
mod row;
mod tile;

pub use error::{Error, Result};
pub use field::{Element, Field};
pub use polynomial::{Polynomial, ReadError};
pub use quadrica_simd::{Backend, BackendError};

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/algebra.md")]
struct Manual;
