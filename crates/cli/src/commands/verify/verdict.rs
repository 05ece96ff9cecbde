//! Why a file is not verified.

use std::cmp::Ordering;
use std::fmt;

use quadrica::PublicKey;
use quadrica::key_file::{TextSignature, TextSignatureError};

use crate::input;

pub(super) type Verdict = Result<(), Failure>;

pub(super) enum Failure {
    /// The signature was checked and does not hold. `reason` is the word for scripts.
    Invalid { reason: &'static str, cause: String },
    /// It could not be checked.
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

fn invalid(reason: &'static str, cause: impl fmt::Display) -> Failure {
    Failure::Invalid { reason, cause: cause.to_string() }
}

/// A signature of the right length.
pub(super) struct Signature {
    pub(super) bytes: Vec<u8>,
    /// Whether it came with the fingerprint of the key that is to check it.
    names_the_key: bool,
}

impl Signature {
    /// Takes the contents of a signature's file, in either form.
    pub(super) fn new(file: Vec<u8>, key: &PublicKey) -> Result<Self, Failure> {
        let scheme = key.scheme();
        let len = scheme.signature_len();
        let own = match TextSignature::from_pem(&file) {
            Ok(text) => match text.bytes_for(key) {
                Ok(bytes) => {
                    Self { bytes: bytes.to_vec(), names_the_key: text.fingerprint().is_some() }
                }
                Err(error @ TextSignatureError::OtherKey) => {
                    let theirs = text.fingerprint().map(hex::encode).unwrap_or_default();
                    return Err(invalid(
                        "other-key",
                        format_args!("{error}, whose fingerprint is {theirs}"),
                    ));
                }
                Err(error) => return Err(invalid("other-scheme", error)),
            },
            Err(error @ TextSignatureError::LaterVersion(_)) => {
                return Err(anyhow::Error::from(error).into());
            }
            Err(error) if error != TextSignatureError::NotText && file.len() != len => {
                return Err(invalid("malformed", error));
            }
            Err(_) => Self { bytes: file, names_the_key: false },
        };
        let cause = match own.bytes.len().cmp(&len) {
            Ordering::Equal => return Ok(own),
            Ordering::Less => format!("it is shorter than the {len} bytes of {scheme}"),
            Ordering::Greater => input::saved_as(&own.bytes, len)
                .unwrap_or_else(|| format!("it is longer than the {len} bytes of {scheme}")),
        };
        Err(invalid("malformed", cause))
    }

    /// Why it does not hold.
    pub(super) fn refused(&self) -> Failure {
        if self.names_the_key {
            invalid("changed", "the file has changed, or the signature is for another file")
        } else {
            invalid("mismatch", "it does not belong to this message and key")
        }
    }
}
