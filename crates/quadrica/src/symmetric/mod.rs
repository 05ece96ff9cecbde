//! Hashes and the expansion of seeds.

pub(crate) mod sponge;
