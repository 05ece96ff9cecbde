//! Why a key file does not open.

use alloc::string::String;
use alloc::vec::Vec;

/// The largest key file that is opened, in bytes.
pub const MAX_LEN: usize = 128 << 20;

/// The format of key files that is written.
pub(crate) const VERSION: u8 = 1;

/// Why a key file does not open. The messages speak of "the file" and leave naming it to callers.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum KeyFileError {
    /// The reader failed.
    #[error("cannot read the key file: {0}")]
    #[cfg(feature = "std")]
    Read(std::io::Error),

    /// It has more than [`MAX_LEN`] bytes.
    #[error("too large for a key file: the limit is {} MiB", MAX_LEN >> 20)]
    TooLarge,

    /// It holds nothing but white space.
    #[error("the key file is empty")]
    Empty,

    /// It is UTF-16, and lacks the mark that would say so.
    #[error("the key file is UTF-16 text without its byte-order mark; save it as UTF-8")]
    Utf16,

    /// Its line ends have become the two characters `\n`, as in a string of JSON.
    #[error("the key file has the two characters \\n in place of its line ends; turn them back")]
    EscapedLineEnds,

    /// Another library's identifier stands for these sets, and the key fits each of them.
    /// [`Key::read_as`](crate::key_file::Key::read_as) chooses.
    #[error("the key file does not say whether it is for {}", .0.join(" or "))]
    Ambiguous(Vec<String>),

    /// It holds a key of another set than the one that was asked for.
    #[error("it holds a key of {found}, not of {needed}")]
    #[non_exhaustive]
    WrongScheme {
        /// The key's set.
        found: String,
        /// The set that was asked for.
        needed: String,
    },

    /// It is not PEM text.
    #[error("not a key file: it has no \"-----BEGIN QUADRICA\" line")]
    NotPem,

    /// It is PEM text with this label, which is not one of quadrica's.
    #[error("not a quadrica key file: it holds a PEM block labelled {0:?}")]
    ForeignLabel(String),

    /// It is SubjectPublicKeyInfo or PKCS#8, for the algorithm with this object identifier.
    #[error("the key file is for the algorithm {0}, which quadrica does not have")]
    ForeignAlgorithm(String),

    /// It is encrypted, and [`KeyFile::decrypt`](crate::key_file::KeyFile::decrypt) opens it.
    #[error("the key file is encrypted, so it needs a passphrase")]
    Encrypted,

    /// The passphrase does not open it. In another library's file, damage can look the same.
    #[error("wrong passphrase")]
    WrongPassphrase,

    /// The passphrase has no bytes, and so would protect nothing.
    #[error("the passphrase is empty")]
    EmptyPassphrase,

    /// It is encrypted in a way that is not read.
    #[error(
        "the key file's encryption is malformed, or is not PBES2 with scrypt or PBKDF2 and CBC"
    )]
    UnknownEncryption,

    /// Trying a passphrase would take more than this limit of memory or time.
    #[error("the key file asks for more than {0} to try a passphrase")]
    TooCostly(&'static str),

    /// It is a [signature as text](crate::key_file::TextSignature).
    #[error("the file holds a signature, and not a key")]
    Signature,

    /// It ends before its last line.
    #[error("the key file is cut short: it has no complete \"-----END\" line")]
    CutShort,

    /// Its contents have changed since it was written, as the text says.
    #[error("the key file is damaged: {0}")]
    Damaged(&'static str),

    /// It holds several keys, and taking the first would be a guess.
    #[error("the file holds more than one key; keep each in a file of its own")]
    SeveralKeys,

    /// It is intact, and has this format version.
    #[error(
        "the key file has format {0}, from a later version of quadrica; this one reads format {VERSION}"
    )]
    LaterVersion(u8),

    /// It is intact, and for a set of this name, which this version does not have.
    #[error("the key file is for the unknown scheme {0:?}, perhaps of a later version of quadrica")]
    UnknownScheme(String),

    /// It holds the other half of a key pair.
    #[error("the file holds a {found} key, but a {needed} key is needed")]
    WrongKind {
        /// `"public"` or `"secret"`.
        found: &'static str,
        /// `"public"` or `"secret"`.
        needed: &'static str,
    },
}
