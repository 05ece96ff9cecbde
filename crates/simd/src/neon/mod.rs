//! The units of AArch64. Each comes twice: with the SHA3 extension, the compiler joins two XORs
//! into one EOR3.

mod byte_units;
mod dot_units;
mod integer_unit;
mod multipliers;
mod vectors;

pub(crate) use byte_units::{Bytes, BytesSha3};
pub(crate) use multipliers::{Pmull, PmullSha3};
