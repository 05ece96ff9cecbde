//! A signature as text, which names its set and its key.

use alloc::borrow::ToOwned;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::armor::{self, Label};
use super::{KeyFileError, TextSignatureError, native};
use crate::api::{PublicKey, SecretKey};
use crate::base::{Error, Result};

/// No canonical name is longer.
const MAX_NAME_LEN: usize = 256;

/// A signature with the name of its set and the fingerprint of its key. Those two explain why it does
/// not verify; nothing signs them, and only [`PublicKey::verify`] says that it does.
///
/// ```
/// use quadrica::Scheme;
/// use quadrica::key_file::TextSignature;
///
/// let (secret_key, public_key) = Scheme::by_name("mayo-1")?.generate()?;
/// let text = TextSignature::new(&secret_key, &secret_key.sign("message")?)?.to_pem();
/// public_key.verify("message", TextSignature::from_pem(text)?.bytes_for(&public_key)?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextSignature {
    scheme: String,
    /// Zeros if it is not known.
    fingerprint: [u8; 32],
    bytes: Vec<u8>,
}

impl TextSignature {
    /// A `signature` that `key` has made. This computes the public key.
    pub fn new(key: &SecretKey, signature: &[u8]) -> Result<Self> {
        let fingerprint = match key.public_key() {
            Err(Error::NoPublicKey { .. }) => [0; 32],
            public_key => public_key?.fingerprint(),
        };
        Ok(Self { scheme: key.scheme().name().to_owned(), fingerprint, bytes: signature.to_vec() })
    }

    /// Another signature by the same key.
    #[must_use]
    pub fn with_bytes(&self, signature: &[u8]) -> Self {
        Self { scheme: self.scheme.clone(), bytes: signature.to_vec(), ..*self }
    }

    /// Opens the text, with the tolerance of a [key file](super::KeyFile::from_bytes).
    pub fn from_pem(text: impl AsRef<[u8]>) -> Result<Self, TextSignatureError> {
        use TextSignatureError::Unusable;

        let (label, contents) = armor::decode(text.as_ref())?;
        if label != Label::Signature {
            return Err(Unusable("it holds a key"));
        }
        let (scheme, rest) = native::unpack_named(label, &contents)?;
        // The name is shown, and anyone can make a checksum.
        if scheme.len() > MAX_NAME_LEN || !scheme.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Unusable("the scheme's name is unreadable"));
        }
        let (&fingerprint, bytes) =
            rest.split_first_chunk().ok_or(Unusable("it has no fingerprint"))?;
        Ok(Self { scheme: scheme.to_owned(), fingerprint, bytes: bytes.to_vec() })
    }

    /// The text.
    pub fn to_pem(&self) -> String {
        let parts = [&self.fingerprint[..], &self.bytes];
        armor::encode(Label::Signature, &native::pack_named(Label::Signature, &self.scheme, &parts))
    }

    /// The name of the set, which this version may not know.
    pub fn scheme(&self) -> &str {
        &self.scheme
    }

    /// That of the public key, unless the secret key [did not give it](Error::NoPublicKey).
    pub fn fingerprint(&self) -> Option<&[u8; 32]> {
        Some(&self.fingerprint).filter(|&bytes| *bytes != [0; 32])
    }

    /// The bare signature.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bare signature, unless it says that it was made with another set or key.
    pub fn bytes_for(&self, key: &PublicKey) -> Result<&[u8], TextSignatureError> {
        if self.scheme != key.scheme().name() {
            let needed = key.scheme().to_string();
            return Err(TextSignatureError::OtherScheme { found: self.scheme.clone(), needed });
        }
        if self.fingerprint().is_some_and(|&own| own != key.fingerprint()) {
            return Err(TextSignatureError::OtherKey);
        }
        Ok(&self.bytes)
    }
}

impl From<KeyFileError> for TextSignatureError {
    fn from(error: KeyFileError) -> Self {
        match error {
            KeyFileError::NotPem | KeyFileError::Empty => Self::NotText,
            KeyFileError::LaterVersion(version) => Self::LaterVersion(version),
            KeyFileError::Damaged(cause) => Self::Unusable(cause),
            KeyFileError::CutShort => Self::Unusable("it is cut short"),
            KeyFileError::SeveralKeys => Self::Unusable("it holds more than one block"),
            KeyFileError::Utf16 => Self::Unusable("it is UTF-16 without its byte-order mark"),
            KeyFileError::EscapedLineEnds => Self::Unusable("it has \\n in place of its line ends"),
            KeyFileError::TooLarge => Self::Unusable("it is too large"),
            _ => Self::Unusable("its label is not QUADRICA SIGNATURE"),
        }
    }
}
