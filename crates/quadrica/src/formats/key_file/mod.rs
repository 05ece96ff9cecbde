//! Key files: PEM text that holds a format version, the scheme's name, the key and a checksum.
//!
//! [`SecretKey::to_pem`] and [`PublicKey::to_pem`] write them, `from_pem` opens one of a known
//! kind, and [`Key`] opens either. The bytes inside the PEM are
//!
//! ```text
//! version (1) ‖ length of the name (2, big-endian) ‖ name ‖ key ‖ checksum (32)
//! ```
//!
//! where the checksum is SHA-256(PEM label ‖ 0x00 ‖ all the bytes before it).
//!
//! The same functions open SubjectPublicKeyInfo and PKCS#8 in another library's [`Layout`].

#[cfg(feature = "key-files")]
mod armor;
#[cfg(feature = "key-files")]
mod native;
#[cfg(all(feature = "key-files", feature = "std"))]
mod reader;
#[cfg(feature = "key-files")]
mod standard;
#[cfg(feature = "key-files")]
mod text;

pub use crate::api::Key;
pub use crate::base::key_file_error::MAX_LEN;
pub use crate::base::{KeyFileError, Layout};
