//! Hashes and the expansion of seeds.

#[cfg(any(feature = "rainbow", feature = "std"))]
pub(crate) mod drbg;
#[cfg(any(feature = "hfe", feature = "rainbow"))]
pub(crate) mod hash;
mod keccak8;
#[cfg(any(
    feature = "uov",
    feature = "mayo",
    feature = "snova",
    feature = "qr-uov",
    feature = "rainbow"
))]
pub(crate) mod keystream;
pub(crate) mod shake;
pub(crate) mod shake_lanes;
pub(crate) mod shake_stream;
pub(crate) mod sponge;
