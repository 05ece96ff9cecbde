//! Vectors, matrices and quadratic systems over GF(2).
//!
//! Everything is little-endian: bit i mod 8 of byte ⌊i/8⌋ is coordinate i. Vectors are rows, so x·M
//! is the sum of the rows i of M for which xᵢ = 1.

pub(crate) mod bulk_map;
mod by_columns;
mod equations;
pub(crate) mod limbs;
mod many;
mod matrix;
mod quadratic;
pub(crate) mod row;
mod vector;
pub(crate) mod words;

pub use by_columns::SystemByColumns;
pub use equations::evaluate_equations;
pub use matrix::BitMatrix;
pub use quadratic::{PackedSystem, PublicPoint, monomial_count};
pub use vector::BitVector;
