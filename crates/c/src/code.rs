//! Error codes, and the guard that turns every outcome into one.

use std::ffi::{CStr, c_int};
use std::panic::{self, AssertUnwindSafe};

use quadrica::Error;
use quadrica::key_file::KeyFileError;

/// What the functions return. Later versions may add codes: anything but 0 is a failure.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Code {
    Ok = 0,
    InvalidSignature = -1,
    InvalidArgument = -2,
    UnknownScheme = -3,
    InsecureScheme = -4,
    MalformedKey = -5,
    BufferLength = -6,
    Randomness = -7,
    BackendUnavailable = -8,
    Internal = -9,
    NotAKeyFile = -10,
    DamagedKeyFile = -11,
    LaterKeyFile = -12,
    AmbiguousKeyFile = -13,
    Passphrase = -14,
    CostlyKeyFile = -15,
    MessageRead = -16,
}

pub(crate) type Result<T> = std::result::Result<T, Code>;

pub(crate) const MESSAGES: [(Code, &CStr); 17] = [
    (Code::Ok, c"success"),
    (Code::InvalidSignature, c"the signature is not valid"),
    (
        Code::InvalidArgument,
        c"invalid argument: a null pointer, a bad flag, kind or seed, or overlapping outputs",
    ),
    (Code::UnknownScheme, c"unknown scheme, or impossible parameters"),
    (Code::InsecureScheme, c"the scheme is insecure: making keys needs QUADRICA_ALLOW_INSECURE"),
    (Code::MalformedKey, c"the key is damaged, or has the wrong length or form for the scheme"),
    (Code::BufferLength, c"an output buffer has the wrong length"),
    (Code::Randomness, c"the random generator failed, is stuck, or gave a key that cannot sign"),
    (
        Code::BackendUnavailable,
        c"QUADRICA_BACKEND names a back end that cannot run here, or QUADRICA_THREADS is no limit",
    ),
    (Code::Internal, c"internal error in quadrica"),
    (Code::NotAKeyFile, c"not a key file: it must hold one key as PEM or DER, and an encrypted one takes quadrica_key_file_decrypt"),
    (Code::DamagedKeyFile, c"the key file is damaged or cut short"),
    (Code::LaterKeyFile, c"the key file has the format of a later version of quadrica"),
    (
        Code::AmbiguousKeyFile,
        c"the key file fits two schemes: choose with quadrica_key_file_read_as",
    ),
    (Code::Passphrase, c"the passphrase is wrong or empty"),
    (Code::CostlyKeyFile, c"the key file asks for too much memory or time to try a passphrase"),
    (Code::MessageRead, c"the message could not be read, or does not have its stated length"),
];

impl From<Error> for Code {
    fn from(error: Error) -> Self {
        match error {
            Error::InvalidSignature => Self::InvalidSignature,
            Error::UnknownScheme { .. }
            | Error::NoIdentifier { .. }
            | Error::SchemeKind { .. }
            | Error::InvalidParameters { .. } => Self::UnknownScheme,
            Error::InsecureScheme { .. } => Self::InsecureScheme,
            Error::MalformedKey { .. } | Error::NoPublicKey { .. } => Self::MalformedKey,
            Error::BufferLength { .. } => Self::BufferLength,
            Error::Randomness { .. } | Error::StuckGenerator | Error::UnusableKey => {
                Self::Randomness
            }
            Error::Backend(_) | Error::ThreadLimit { .. } => Self::BackendUnavailable,
            Error::MessageRead(_) => Self::MessageRead,
            Error::KeyFile(error) => error.into(),
            _ => Self::Internal,
        }
    }
}

impl From<KeyFileError> for Code {
    fn from(error: KeyFileError) -> Self {
        match error {
            KeyFileError::CutShort | KeyFileError::Damaged(_) => Self::DamagedKeyFile,
            KeyFileError::LaterVersion(_) => Self::LaterKeyFile,
            KeyFileError::Ambiguous(_) => Self::AmbiguousKeyFile,
            KeyFileError::WrongPassphrase | KeyFileError::EmptyPassphrase => Self::Passphrase,
            KeyFileError::TooCostly(_) => Self::CostlyKeyFile,
            KeyFileError::WrongScheme { .. } => Self::MalformedKey,
            KeyFileError::UnknownScheme(_) | KeyFileError::ForeignAlgorithm(_) => {
                Self::UnknownScheme
            }
            _ => Self::NotAKeyFile,
        }
    }
}

/// Runs the body of an exported function. No panic gets past it.
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> c_int {
    // No call changes what outlives it, so a panic leaves no broken state to observe.
    let outcome = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(Code::Internal));
    outcome.err().unwrap_or(Code::Ok) as c_int
}
