//! Keys to and from the text of a key file.

use alloc::string::String;

use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

use super::armor::{self, Kind, Label};
use super::{Key, KeyFile, native};
use crate::api;
use crate::base::Result;
use crate::base::guard::secretly;

impl Key {
    /// Opens a key file of either kind. Line ends, UTF-16 with its mark, white space and text around
    /// the key make no difference.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self> {
        KeyFile::from_bytes(text)?.open()
    }

    /// The SHA-256 of the bytes of the [public key](Self::public_key).
    pub fn fingerprint(&self) -> Result<[u8; 32]> {
        Ok(Sha256::digest(self.public_key()?.as_bytes()).into())
    }

    /// The text of a key file. A secret key is not encrypted.
    pub fn to_pem(&self) -> Zeroizing<String> {
        encode(self.kind(), self.scheme().name(), self.as_bytes()).into()
    }

    pub(super) fn kind(&self) -> Kind {
        if self.is_secret() { Kind::Secret } else { Kind::Public }
    }
}

fn encode(kind: Kind, scheme: &str, key: &[u8]) -> String {
    let label = Label::Native(kind);
    secretly(|| armor::encode(label, &native::pack_named(label, scheme, &[key])))
}

/// Connects a type of key with key files.
macro_rules! key_type {
    ($type:ty: $half:ident, $text:ty) => {
        impl $type {
            /// The text of a [key file](super). It is not encrypted.
            pub fn to_pem(&self) -> $text {
                encode(Kind::$half, self.scheme().name(), self.as_bytes()).into()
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
