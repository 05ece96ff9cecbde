//! The large binary fields GF(2ⁿ), and polynomials over them.

pub(crate) mod field;
pub mod hfe;
pub mod multipoint;
pub(crate) mod polynomial;

mod algorithms;
mod crt;
mod kernel;
