//! Hashes and the expansion of seeds.

mod keccak8;
pub(crate) mod keystream;
pub(crate) mod sponge;
