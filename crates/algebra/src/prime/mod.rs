//! Matrices, polynomials and quadratic systems over GF(q), for an odd prime q below 4096.
//!
//! ```
//! use quadrica_algebra::Backend;
//! use quadrica_algebra::prime::{Matrix, PrimeField};
//!
//! let field = PrimeField::new(4093, Backend::best())?;
//! let code = Matrix::new(field, 2, 3, &[0, 1, 5, 2, 0, 1])?;
//! assert_eq!(code.rank(), 2);
//! assert_eq!(code.systematic_form()?, Matrix::new(field, 2, 3, &[1, 0, 2047, 0, 1, 5])?);
//! # Ok::<(), quadrica_algebra::Error>(())
//! ```

mod code;
mod elimination;
mod entrywise;
mod field;
mod linear;
mod matrix;
mod packing;
mod polynomial;
mod product;
mod reducer;
mod stack;
mod system;

pub use field::PrimeField;
pub use matrix::Matrix;
pub use polynomial::Polynomial;
pub use system::QuadraticSystem;

/// What MEDS is built from. Internal to quadrica: there is no stable API here, and sizes that do
/// not go together panic.
#[doc(hidden)]
pub mod codes {
    pub use super::code::{Code, Workspace};
    pub use super::stack::{Pool, Stack};

    /// Memory for entries, which is wiped on drop.
    pub type Entries = crate::base::buffer::Aligned<i16>;
}
