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

mod armor;
mod native;
mod standard;

use std::io::Read;

use quadrica_algebra::text;
use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

use self::armor::Kind;
pub use crate::api::Key;
use crate::api::{AnyScheme, KemPublicKey, KemSecretKey, PublicKey, SecretKey};
use crate::base::guard::try_secretly;
pub use crate::base::key_file_error::MAX_LEN;
use crate::base::{Error, Result};
pub use crate::base::{KeyFileError, Layout};

const FIRST_READ: usize = 8 << 10;

/// Bounds what a message quotes from a scheme's name.
const MAX_QUOTED_CHARS: usize = 100;

impl Key {
    /// Opens a key file of either kind. Line ends, UTF-16 with its mark, white space and text around
    /// the key make no difference.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self> {
        try_secretly(|| Self::read_text(text.as_ref(), None))
    }

    fn read_text(reader: impl Read, chosen: Option<&AnyScheme>) -> Result<Self> {
        let reader = text::decode(reader, Zeroizing::new(vec![0; FIRST_READ]));
        let text = &read_wiped(reader, armor::is_binary)?;
        let (kind, is_standard, contents) = armor::decode(text)?;
        if is_standard {
            return standard::decode(kind, &contents, chosen);
        }
        let (name, key) = native::unpack(kind, &contents)?;
        let scheme = AnyScheme::by_name(name).map_err(|error| match error {
            // The checksum holds, so this is no typing error.
            Error::UnknownScheme { .. } | Error::InvalidParameters { .. } => {
                KeyFileError::UnknownScheme(name.chars().take(MAX_QUOTED_CHARS).collect()).into()
            }
            other => other,
        })?;
        match kind {
            Kind::Secret => Self::secret_from_bytes(&scheme, key),
            Kind::Public => Self::public_from_bytes(&scheme, key),
        }
    }

    /// Reads and opens a key file, PEM or DER. It gives up past [`MAX_LEN`] and wipes what it has read.
    pub fn read(reader: impl Read) -> Result<Self> {
        try_secretly(|| Self::read_any(reader, None))
    }

    /// As [`read`](Self::read), for a key that must be of `scheme`. That also settles a file which is
    /// [ambiguous](KeyFileError::Ambiguous).
    pub fn read_as(reader: impl Read, scheme: &AnyScheme) -> Result<Self> {
        let key = try_secretly(|| Self::read_any(reader, Some(scheme)))?;
        if key.scheme() != *scheme {
            let found = format!("{:#}", key.scheme());
            return Err(KeyFileError::WrongScheme { found, needed: format!("{scheme:#}") }.into());
        }
        Ok(key)
    }

    fn read_any(mut reader: impl Read, chosen: Option<&AnyScheme>) -> Result<Self> {
        let mut start = Zeroizing::new(Vec::with_capacity(standard::TELLING_LEN));
        let mut telling = reader.by_ref().take(standard::TELLING_LEN as u64);
        telling.read_to_end(&mut start).map_err(KeyFileError::Read)?;
        let whole = start.as_slice().chain(reader);
        match standard::kind_of(&start) {
            Some(kind) => standard::decode(kind, &read_wiped(whole, |_| false)?, chosen),
            None => Self::read_text(whole, chosen),
        }
    }

    /// The SHA-256 of the bytes of the [public key](Self::public_key).
    pub fn fingerprint(&self) -> Result<[u8; 32]> {
        Ok(Sha256::digest(self.public_key()?.as_bytes()).into())
    }

    /// The text of a key file. A secret key is not encrypted.
    pub fn to_pem(&self) -> Zeroizing<String> {
        Zeroizing::new(native::encode(self.kind(), self.scheme().name(), self.as_bytes()))
    }

    fn kind(&self) -> Kind {
        if self.is_secret() { Kind::Secret } else { Kind::Public }
    }
}

/// Reads to the end, unless the start `is_no_key`. A vector that grew by itself would leave copies behind.
fn read_wiped(
    mut reader: impl Read,
    is_no_key: fn(&[u8]) -> bool,
) -> Result<Zeroizing<Vec<u8>>, KeyFileError> {
    let mut text = Zeroizing::new(Vec::new());
    let mut capacity = FIRST_READ;
    loop {
        let mut larger = Zeroizing::new(Vec::with_capacity(capacity));
        larger.extend_from_slice(&text);
        text = larger;
        let room = (capacity - text.len()) as u64;
        reader.by_ref().take(room).read_to_end(&mut text).map_err(KeyFileError::Read)?;
        if text.len() > MAX_LEN {
            return Err(KeyFileError::TooLarge);
        }
        if text.len() < capacity || is_no_key(&text[..FIRST_READ]) {
            return Ok(text);
        }
        capacity = (8 * capacity).min(MAX_LEN + 1);
    }
}

/// Connects each type of key with key files.
macro_rules! key_types {
    ($($type:ident: $half:ident, $text:ty;)+) => {$(
        impl $type {
            /// The text of a [key file](self). It is not encrypted.
            pub fn to_pem(&self) -> $text {
                native::encode(Kind::$half, self.scheme().name(), self.as_bytes()).into()
            }

            /// Opens a [key file](self) that holds a key of this type.
            pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self> {
                Key::from_pem(text)?.try_into()
            }
        }
    )+};
}

key_types! {
    SecretKey: Secret, Zeroizing<String>;
    PublicKey: Public, String;
    KemSecretKey: Secret, Zeroizing<String>;
    KemPublicKey: Public, String;
}
