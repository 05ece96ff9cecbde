//! The algebra under quadrica's schemes: binary fields ([`Field`]), polynomials over them and their
//! roots ([`Polynomial`]), and matrices and quadratic systems over [`small`] binary fields and over
//! [`prime`] fields.
//!
//! Time and memory addresses do not depend on the values of operands, except in functions with
//! `vartime` in their name and where a function says what it reveals. Sizes and moduli are public.
//! Heap memory is wiped when it is released.
//!
//! What the manual shows keeps working in later releases. Items hidden from this reference serve the
//! schemes of `quadrica`.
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
// Some of what is shared serves only one kind of field.
#![cfg_attr(not(all(feature = "gf2n", feature = "mersenne", feature = "prime")), allow(dead_code))]
#![no_std]

#[macro_use]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// Each of these imports only those above it.
#[macro_use]
mod base;

#[doc(hidden)]
pub mod gf2;

pub mod small;

#[cfg(feature = "prime")]
pub mod prime;

#[doc(hidden)]
#[cfg(feature = "mersenne")]
pub mod mersenne;

#[cfg(feature = "gf2n")]
mod gf2n;

pub use base::error::{Error, Result};
#[doc(hidden)]
pub use base::{interrupt, lazy::Lazy, text};
#[cfg(feature = "gf2n")]
pub use gf2n::field::{Array, Element, Field};
#[cfg(feature = "gf2n")]
pub use gf2n::polynomial::Polynomial;
#[cfg(all(feature = "gf2n", feature = "std"))]
pub use gf2n::polynomial::ReadError;
#[doc(hidden)]
#[cfg(feature = "gf2n")]
pub use gf2n::{hfe, multipoint};
pub use quadrica_simd::{Backend, BackendError};

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/algebra.md")]
struct Manual;
