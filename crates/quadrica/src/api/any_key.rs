//! A key of any kind, for key files and front ends.

use super::{AnyScheme, PublicKey, SecretKey};
#[cfg(feature = "pmi")]
use super::{KemPublicKey, KemSecretKey};
use crate::base::{Error, KeyFileError, Result};
use crate::catalogue::{self, Kind};

/// What a key file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Key {
    /// The secret key of a signature scheme.
    Secret(SecretKey),
    /// The public key of a signature scheme.
    Public(PublicKey),
    /// The secret key of a key encapsulation mechanism.
    #[cfg(feature = "pmi")]
    KemSecret(KemSecretKey),
    /// The public key of a key encapsulation mechanism.
    #[cfg(feature = "pmi")]
    KemPublic(KemPublicKey),
}

impl Key {
    /// Checks and copies a secret key in the specification's encoding.
    pub fn secret_from_bytes(scheme: &AnyScheme, bytes: &[u8]) -> Result<Self> {
        match scheme {
            AnyScheme::Signature(set) => SecretKey::from_bytes(set, bytes).map(Self::Secret),
            #[cfg(feature = "pmi")]
            AnyScheme::Kem(set) => KemSecretKey::from_bytes(set, bytes).map(Self::KemSecret),
            #[cfg(feature = "quad")]
            AnyScheme::Cipher(set) => Err(no_key_pairs(set.name())),
        }
    }

    /// Checks and copies a public key in the specification's encoding.
    pub fn public_from_bytes(scheme: &AnyScheme, bytes: &[u8]) -> Result<Self> {
        match scheme {
            AnyScheme::Signature(set) => PublicKey::from_bytes(set, bytes).map(Self::Public),
            #[cfg(feature = "pmi")]
            AnyScheme::Kem(set) => KemPublicKey::from_bytes(set, bytes).map(Self::KemPublic),
            #[cfg(feature = "quad")]
            AnyScheme::Cipher(set) => Err(no_key_pairs(set.name())),
        }
    }

    /// The set that the key belongs to.
    pub fn scheme(&self) -> AnyScheme {
        match self {
            Self::Secret(key) => AnyScheme::Signature(key.scheme().clone()),
            Self::Public(key) => AnyScheme::Signature(key.scheme().clone()),
            #[cfg(feature = "pmi")]
            Self::KemSecret(key) => AnyScheme::Kem(key.scheme().clone()),
            #[cfg(feature = "pmi")]
            Self::KemPublic(key) => AnyScheme::Kem(key.scheme().clone()),
        }
    }

    /// Whether this is the secret half of a pair.
    pub fn is_secret(&self) -> bool {
        match self {
            Self::Secret(_) => true,
            #[cfg(feature = "pmi")]
            Self::KemSecret(_) => true,
            _ => false,
        }
    }

    /// The key in the specification's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Secret(key) => key.as_bytes(),
            Self::Public(key) => key.as_bytes(),
            #[cfg(feature = "pmi")]
            Self::KemSecret(key) => key.as_bytes(),
            #[cfg(feature = "pmi")]
            Self::KemPublic(key) => key.as_bytes(),
        }
    }

    /// The public half of the pair, which is computed if this is the secret one.
    pub fn public_key(&self) -> Result<Self> {
        match self {
            Self::Secret(key) => key.public_key().map(Self::Public),
            #[cfg(feature = "pmi")]
            Self::KemSecret(key) => key.public_key().map(Self::KemPublic),
            _ => Ok(self.clone()),
        }
    }

    /// Why this is not a key of the kind `needed`, secret or public as `is_secret` says.
    fn mismatch(&self, is_secret: bool, needed: Kind) -> Error {
        match (self.is_secret(), is_secret) {
            (true, false) => KeyFileError::WrongKind { found: "secret", needed: "public" }.into(),
            (false, true) => KeyFileError::WrongKind { found: "public", needed: "secret" }.into(),
            _ => catalogue::not_found(self.scheme().name(), needed),
        }
    }
}

fn no_key_pairs(scheme: &str) -> Error {
    Error::MalformedKey { reason: format!("{scheme} has no key pairs") }
}

/// Converts a type of key to and from its variant.
macro_rules! variant {
    ($variant:ident($type:ident), $kind:ident, is_secret: $is_secret:literal) => {
        impl From<$type> for Key {
            fn from(key: $type) -> Self {
                Self::$variant(key)
            }
        }

        impl TryFrom<Key> for $type {
            type Error = Error;

            fn try_from(key: Key) -> Result<Self> {
                match key {
                    Key::$variant(key) => Ok(key),
                    other => Err(other.mismatch($is_secret, Kind::$kind)),
                }
            }
        }
    };
}

variant!(Secret(SecretKey), Signature, is_secret: true);
variant!(Public(PublicKey), Signature, is_secret: false);
#[cfg(feature = "pmi")]
variant!(KemSecret(KemSecretKey), Kem, is_secret: true);
#[cfg(feature = "pmi")]
variant!(KemPublic(KemPublicKey), Kem, is_secret: false);
