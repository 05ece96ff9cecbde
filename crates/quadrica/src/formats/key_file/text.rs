//! Keys to and from the text of a key file.

use alloc::string::String;

use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

use super::armor::{self, Kind};
use super::{Key, KeyFileError, MAX_LEN, native, standard};
use crate::api::{self, AnyScheme};
use crate::base::guard::try_secretly;
use crate::base::{Error, Result};

/// Bounds what a message quotes from a scheme's name.
const MAX_QUOTED_CHARS: usize = 100;

impl Key {
    /// Opens a key file of either kind. Line ends, UTF-16 with its mark, white space and text around
    /// the key make no difference.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self> {
        try_secretly(|| Self::from_text(text.as_ref(), None))
    }

    pub(super) fn from_text(text: &[u8], chosen: Option<&AnyScheme>) -> Result<Self> {
        if text.len() > MAX_LEN {
            return Err(KeyFileError::TooLarge.into());
        }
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

    /// The SHA-256 of the bytes of the [public key](Self::public_key).
    pub fn fingerprint(&self) -> Result<[u8; 32]> {
        Ok(Sha256::digest(self.public_key()?.as_bytes()).into())
    }

    /// The text of a key file. A secret key is not encrypted.
    pub fn to_pem(&self) -> Zeroizing<String> {
        Zeroizing::new(native::encode(self.kind(), self.scheme().name(), self.as_bytes()))
    }

    pub(super) fn kind(&self) -> Kind {
        if self.is_secret() { Kind::Secret } else { Kind::Public }
    }
}

/// Connects a type of key with key files.
macro_rules! key_type {
    ($type:ty: $half:ident, $text:ty) => {
        impl $type {
            /// The text of a [key file](super). It is not encrypted.
            pub fn to_pem(&self) -> $text {
                native::encode(Kind::$half, self.scheme().name(), self.as_bytes()).into()
            }

            /// Opens a [key file](super) that holds a key of this type.
            pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self> {
                Key::from_pem(text)?.try_into()
            }
        }
    };
    ($type:ty: Public) => {
        key_type!($type: Public, String);

        impl $type {
            /// The SHA-256 of [`as_bytes`](Self::as_bytes).
            pub fn fingerprint(&self) -> [u8; 32] {
                Sha256::digest(self.as_bytes()).into()
            }
        }
    };
}

key_type!(api::SecretKey: Secret, Zeroizing<String>);
key_type!(api::PublicKey: Public);
#[cfg(feature = "pmi")]
key_type!(api::KemSecretKey: Secret, Zeroizing<String>);
#[cfg(feature = "pmi")]
key_type!(api::KemPublicKey: Public);
