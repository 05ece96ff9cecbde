//! Hashes and the expansion of seeds.

pub(crate) mod drbg;
pub(crate) mod hash;
mod keccak8;
pub(crate) mod keystream;
pub(crate) mod shake;
pub(crate) mod shake_stream;
pub(crate) mod sponge;
