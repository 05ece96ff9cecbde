//! Vectors, matrices and quadratic systems over the fields of at most 256 elements.
//!
//! An element is a byte. Vectors are rows, so x·M is the sum of xᵢ times row i of M. Multiplying by
//! a scalar is a linear map of bytes: two byte shuffles, or one instruction with GFNI.
//!
//! ```
//! use quadrica_algebra::Backend;
//! use quadrica_algebra::small::{Matrix, SmallField, Vector};
//!
//! let field = SmallField::gf256(Backend::best());
//! let matrix = Matrix::new(field, 2, 2, &[0x57, 1, 0, 1])?;
//! let x = Vector::new(field, &[0x83, 2])?;
//! let y = matrix.apply(&x)?;
//! assert_eq!(y[..], [0xc1, 0x81]);
//! assert_eq!(matrix.solve(&y)?[..], x[..]);
//! # Ok::<(), quadrica_algebra::Error>(())
//! ```

#[doc(hidden)]
pub mod sflash;
#[doc(hidden)]
pub mod tensor;

mod elimination;
mod embedding;
mod field;
mod linear;
mod matrix;
mod products;
mod scaler;
mod system;
mod tables;
mod vector;

pub use field::SmallField;
pub use matrix::Matrix;
pub use system::{Monomial, QuadraticSystem};
pub use vector::Vector;
