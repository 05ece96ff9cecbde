//! A key file that has been read, and perhaps needs a passphrase.

use alloc::vec::Vec;
use core::fmt;

use zeroize::Zeroizing;

use super::armor::{self, Kind, Label};
use super::{Key, KeyFileError, MAX_LEN, native, standard};
use crate::api::AnyScheme;
use crate::base::guard::try_secretly;
use crate::base::{Error, Result};

/// Bounds what a message quotes from a scheme's name.
const MAX_QUOTED_CHARS: usize = 100;

/// A key file before it is opened, so that a program can ask for a passphrase only if one is needed.
#[derive(Clone)]
pub struct KeyFile {
    pub(super) label: Label,
    pub(super) contents: Zeroizing<Vec<u8>>,
    pub(super) chosen: Option<AnyScheme>,
}

impl KeyFile {
    /// Takes PEM text or DER. Line ends, UTF-16 with its mark, white space and text around the key make
    /// no difference.
    pub fn from_bytes(file: impl AsRef<[u8]>) -> Result<Self> {
        let file = file.as_ref();
        let (label, contents) = try_secretly(|| match standard::kind_of(file) {
            Some(_) if file.len() > MAX_LEN => Err(KeyFileError::TooLarge),
            Some(kind) => Ok((Label::Standard(kind), file.to_vec().into())),
            None => armor::decode(file),
        })?;
        if label == Label::Signature {
            return Err(KeyFileError::Signature.into());
        }
        let file = Self { label, contents, chosen: None };
        // Nobody should type a passphrase for a file that cannot open.
        #[cfg(feature = "encryption")]
        if file.is_encrypted() {
            file.encrypted_info()?;
        }
        Ok(file)
    }

    /// Requires the key to be of `scheme`. That also settles a file which is
    /// [ambiguous](KeyFileError::Ambiguous).
    #[must_use]
    pub fn of_scheme(self, scheme: &AnyScheme) -> Self {
        Self { chosen: Some(scheme.clone()), ..self }
    }

    /// Whether the file needs a passphrase.
    pub fn is_encrypted(&self) -> bool {
        matches!(self.label, Label::Native(Kind::Encrypted) | Label::Standard(Kind::Encrypted))
    }

    /// The key, if the file is not encrypted. A secret key is [checked](crate::SecretKey::from_bytes).
    pub fn open(&self) -> Result<Key> {
        let key = try_secretly(|| match self.label {
            Label::Native(kind) if !self.is_encrypted() => self.open_native(kind),
            Label::Standard(kind) if !self.is_encrypted() => {
                standard::decode(kind, &self.contents, self.chosen.as_ref())
            }
            _ => Err(KeyFileError::Encrypted.into()),
        })?;
        match &self.chosen {
            Some(needed) if key.scheme() != *needed => {
                let found = format!("{:#}", key.scheme());
                Err(KeyFileError::WrongScheme { found, needed: format!("{needed:#}") }.into())
            }
            _ => Ok(key),
        }
    }

    fn open_native(&self, kind: Kind) -> Result<Key> {
        let (name, key) = native::unpack_named(self.label, &self.contents)?;
        let scheme = AnyScheme::by_name(name).map_err(|error| match error {
            // The checksum holds, so this is no typing error.
            Error::UnknownScheme { .. } | Error::InvalidParameters { .. } => {
                KeyFileError::UnknownScheme(name.chars().take(MAX_QUOTED_CHARS).collect()).into()
            }
            other => other,
        })?;
        if kind == Kind::Public {
            Key::public_from_bytes(&scheme, key)
        } else {
            Key::secret_from_bytes(&scheme, key)
        }
    }
}

impl fmt::Debug for KeyFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyFile").field("label", &self.label.text()).finish_non_exhaustive()
    }
}
