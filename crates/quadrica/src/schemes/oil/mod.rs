//! Oil and vinegar: schemes whose public map vanishes on a secret subspace, the oil space. Once the
//! vinegar variables are fixed, what is left is a linear system in the oil.
//!
//! The families share the [`shape`] of a key, its [`expansion`] from a seed, and the tensors, products
//! and elimination of [`quadrica_algebra::small::tensor`].

#[cfg(feature = "mayo")]
pub mod mayo;
#[cfg(feature = "qr-uov")]
pub mod qr_uov;
#[cfg(feature = "rainbow")]
pub(crate) mod rainbow;
#[cfg(feature = "snova")]
pub mod snova;
#[cfg(feature = "uov")]
pub mod uov;

#[cfg(any(feature = "mayo", feature = "rainbow", feature = "uov"))]
mod estimates;
mod expansion;
mod shape;
mod shear;
mod space;
