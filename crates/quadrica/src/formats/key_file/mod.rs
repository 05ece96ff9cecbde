//! Key files: PEM text that holds a format version, the scheme's name, the key and a checksum.
//!
//! [`Key::to_pem`] writes one, and [`Key::from_pem`] opens it; each type of key has the same two
//! methods. [`Key::to_encrypted_pem`] adds a passphrase, and [`KeyFile`] opens a file that may have
//! one. The same functions open SubjectPublicKeyInfo and PKCS#8 in another library's [`Layout`].
//!
//! ```
//! use quadrica::key_file::{Key, KeyFile};
//! use quadrica::{Scheme, SecretKey};
//!
//! let (secret_key, _) = Scheme::by_name("mayo-1")?.generate()?;
//! let text = Key::from(secret_key.clone()).to_encrypted_pem("a long passphrase")?;
//! let opened: SecretKey = KeyFile::from_bytes(text)?.decrypt("a long passphrase")?.try_into()?;
//! assert_eq!(opened.as_bytes(), secret_key.as_bytes());
//! # Ok::<(), quadrica::Error>(())
//! ```

#[cfg(feature = "key-files")]
mod armor;
#[cfg(feature = "encryption")]
mod encryption;
#[cfg(feature = "key-files")]
mod file;
#[cfg(feature = "key-files")]
mod native;
#[cfg(all(feature = "key-files", feature = "std"))]
mod reader;
#[cfg(feature = "key-files")]
mod standard;
#[cfg(feature = "key-files")]
mod text;
#[cfg(feature = "key-files")]
mod text_signature;

#[cfg(feature = "key-files")]
pub use self::{file::KeyFile, text_signature::TextSignature};
pub use crate::api::Key;
pub use crate::base::key_file_error::MAX_LEN;
pub use crate::base::{KeyFileError, Layout, TextSignatureError};
