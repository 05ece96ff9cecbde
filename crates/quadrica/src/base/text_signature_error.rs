//! Why a signature as text does not serve.

use alloc::string::String;

/// Why a [signature as text](crate::key_file::TextSignature) does not open, or is not for a key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextSignatureError {
    /// It is not PEM text at all, so it may be a bare signature.
    #[error("it has no \"-----BEGIN QUADRICA SIGNATURE\" line")]
    NotText,

    /// It is PEM text, but not one intact signature.
    #[error("its text is unusable: {0}")]
    Unusable(&'static str),

    /// It is intact, and has this format version.
    #[error("it has format {0}, from a later version of quadrica")]
    LaterVersion(u8),

    /// It was made with a key of another set.
    #[error("it was made with {found}, but the key is for {needed}")]
    #[non_exhaustive]
    OtherScheme {
        /// The signature's set.
        found: String,
        /// The key's set.
        needed: String,
    },

    /// It was made with a key of the same set, but of another fingerprint.
    #[error("it was made with another key")]
    OtherKey,
}
