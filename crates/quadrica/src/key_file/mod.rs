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

mod armor;
mod error;

use std::io::Read;

use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

use self::armor::Kind;
pub use self::error::KeyFileError;
use crate::{Error, PublicKey, Result, Scheme, SecretKey};

/// The largest key file that is opened, in bytes.
pub const MAX_LEN: usize = 128 << 20;

const VERSION: u8 = 1;
const CHECKSUM_LEN: usize = 32;

/// What a key file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Key {
    /// The secret key of a signature scheme.
    Secret(SecretKey),
    /// The public key of a signature scheme.
    Public(PublicKey),
}

impl Key {
    /// Opens a key file of either kind. Line ends, a byte-order mark, white space and text around
    /// the key make no difference.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self> {
        let text = text.as_ref();
        if text.len() > MAX_LEN {
            return Err(KeyFileError::TooLarge.into());
        }
        let (kind, contents) = armor::decode(text)?;
        let (name, key) = unpack(kind, &contents)?;
        let scheme = Scheme::by_name(name)?;
        match kind {
            Kind::Secret => SecretKey::from_bytes(&scheme, key).map(Self::Secret),
            Kind::Public => PublicKey::from_bytes(&scheme, key).map(Self::Public),
        }
    }

    /// Reads and opens a key file. It gives up past [`MAX_LEN`] and wipes what it has read.
    pub fn read(reader: impl Read) -> Result<Self> {
        Self::from_pem(read_wiped(reader).map_err(KeyFileError::Read)?)
    }

    /// The set that the key belongs to.
    pub fn scheme(&self) -> &Scheme {
        match self {
            Self::Secret(key) => key.scheme(),
            Self::Public(key) => key.scheme(),
        }
    }
}

/// Reads at most one byte past the limit. A vector that grew by itself would leave copies behind.
fn read_wiped(mut reader: impl Read) -> std::io::Result<Zeroizing<Vec<u8>>> {
    let mut text = Zeroizing::new(Vec::new());
    let mut capacity = 8 << 10;
    loop {
        let mut larger = Zeroizing::new(Vec::with_capacity(capacity));
        larger.extend_from_slice(&text);
        text = larger;
        reader.by_ref().take((capacity - text.len()) as u64).read_to_end(&mut text)?;
        let is_binary = text.starts_with(&[0]);
        if text.len() < capacity || text.len() > MAX_LEN || is_binary {
            return Ok(text);
        }
        capacity = (8 * capacity).min(MAX_LEN + 1);
    }
}

impl TryFrom<Key> for SecretKey {
    type Error = Error;

    fn try_from(key: Key) -> Result<Self> {
        match key {
            Key::Secret(key) => Ok(key),
            Key::Public(_) => {
                Err(KeyFileError::WrongKind { found: "public", needed: "secret" }.into())
            }
        }
    }
}

impl TryFrom<Key> for PublicKey {
    type Error = Error;

    fn try_from(key: Key) -> Result<Self> {
        match key {
            Key::Public(key) => Ok(key),
            Key::Secret(_) => {
                Err(KeyFileError::WrongKind { found: "secret", needed: "public" }.into())
            }
        }
    }
}

impl SecretKey {
    /// The text of a [key file](self). It is not encrypted.
    pub fn to_pem(&self) -> Zeroizing<String> {
        Zeroizing::new(encode(Kind::Secret, self.scheme(), self.as_bytes()))
    }

    /// Opens a [key file](self) that holds a secret key.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self> {
        Key::from_pem(text)?.try_into()
    }
}

impl PublicKey {
    /// The text of a [key file](self).
    pub fn to_pem(&self) -> String {
        encode(Kind::Public, self.scheme(), self.as_bytes())
    }

    /// Opens a [key file](self) that holds a public key.
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self> {
        Key::from_pem(text)?.try_into()
    }
}

fn encode(kind: Kind, scheme: &Scheme, key: &[u8]) -> String {
    let name = scheme.name().as_bytes();
    let name_len = u16::try_from(name.len()).expect("canonical names are short").to_be_bytes();
    let body = Zeroizing::new([&[VERSION][..], &name_len, name, key].concat());
    let contents = Zeroizing::new([&body[..], &checksum(kind, &body)].concat());
    armor::encode(kind, &contents)
}

/// The scheme's name and the key.
fn unpack(kind: Kind, contents: &[u8]) -> Result<(&str, &[u8]), KeyFileError> {
    // Every version ends in this checksum, so that damage is never taken for a later version.
    match contents.split_last_chunk() {
        Some((body, stored)) if *stored == checksum(kind, body) => match *body {
            [VERSION, high, low, ref rest @ ..] => rest
                .split_at_checked(u16::from_be_bytes([high, low]).into())
                .and_then(|(name, key)| Some((str::from_utf8(name).ok()?, key)))
                .ok_or(KeyFileError::Damaged("the scheme's name is unreadable")),
            [version, ..] if version > VERSION => Err(KeyFileError::LaterVersion(version)),
            _ => Err(KeyFileError::Damaged("its header is unreadable")),
        },
        _ => Err(KeyFileError::Damaged("its checksum does not match")),
    }
}

/// Covers the label, so that editing it cannot pass one kind of key off as the other.
fn checksum(kind: Kind, body: &[u8]) -> [u8; CHECKSUM_LEN] {
    Sha256::new().chain_update(kind.label()).chain_update([0]).chain_update(body).finalize().into()
}
