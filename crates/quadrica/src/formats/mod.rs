//! Files that other programs read and write.

#[cfg(feature = "std")]
pub mod exchange;
pub mod key_file;
pub mod nist;
#[cfg(feature = "std")]
pub(crate) mod saved_as;
#[cfg(feature = "serde")]
mod serde;
