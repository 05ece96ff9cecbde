//! What can go wrong.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use quadrica_algebra::text::quote;
use quadrica_simd::BackendError;

use super::{KeyFileError, Layout, Status};

/// The result of an operation of this crate.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why an operation failed. Each message is complete and safe to show on a terminal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The signature was checked and does not hold, whatever was wrong with it.
    #[error("the signature is not valid")]
    InvalidSignature,

    /// The bytes are not a key of this scheme.
    #[error("malformed key: {reason}")]
    #[non_exhaustive]
    MalformedKey {
        /// The rule that the key breaks.
        reason: String,
    },

    /// Anyone can see that the bytes are not a ciphertext of this scheme.
    #[error("malformed ciphertext: {reason}")]
    #[non_exhaustive]
    MalformedCiphertext {
        /// The rule that the ciphertext breaks.
        reason: String,
    },

    /// An IV does not have its cipher's length.
    #[error("an IV has {expected} bytes, not {found}")]
    #[non_exhaustive]
    IvLength {
        /// The cipher's length.
        expected: usize,
        /// The length that was given.
        found: usize,
    },

    /// More keystream was asked for than one key and IV may give.
    #[error("one key and IV give at most {limit} bytes")]
    #[non_exhaustive]
    KeystreamLimit {
        /// The most bytes in a keystream.
        limit: u64,
    },

    /// The key does not convert to a [quadratic system](crate::hazmat::system).
    #[error("a {scheme} public key holds no quadratic system")]
    #[non_exhaustive]
    NoSystem {
        /// The name of the set.
        scheme: String,
    },

    /// A [bare trapdoor](crate::hazmat::invert) failed for every choice that it tried.
    #[error("no preimage was found: the target has none, or the random generator is stuck")]
    NoPreimage,

    /// The secret keys of this set leave out a part of the public key.
    #[error("a {scheme} secret key does not determine its public key; use the one made with it")]
    #[non_exhaustive]
    NoPublicKey {
        /// The name of the set.
        scheme: String,
    },

    /// The other library has no object identifier for this set.
    #[error("{layout} has no identifier for {scheme}")]
    #[non_exhaustive]
    NoIdentifier {
        /// The name of the set, with its round.
        scheme: String,
        /// The library.
        layout: Layout,
    },

    /// A key file cannot be opened.
    #[error(transparent)]
    KeyFile(#[from] KeyFileError),

    /// The catalogue has no set of this name.
    #[error("unknown scheme {}{}", quote(name), suggestion(candidates))]
    #[non_exhaustive]
    UnknownScheme {
        /// The name as given, cut short if it was very long.
        name: String,
        /// The first of the candidates.
        nearest: Option<String>,
        /// Every set that the name could have been meant for.
        candidates: Vec<String>,
    },

    /// The set is of a family that this build leaves out.
    #[error("{} needs the feature \"{feature}\", which this build of quadrica lacks", quote(name))]
    #[non_exhaustive]
    MissingFeature {
        /// The name as given, cut short if it was very long.
        name: String,
        /// The Cargo feature that adds its family.
        feature: &'static str,
    },

    /// The set exists, but is of another kind.
    #[error("{scheme} is a {found}, but a {needed} is needed")]
    #[non_exhaustive]
    SchemeKind {
        /// The name of the set.
        scheme: String,
        /// What it is, such as `"stream cipher"`.
        found: &'static str,
        /// What the operation takes.
        needed: &'static str,
    },

    /// An argument breaks a rule, as when a custom set's parameters do not define a scheme.
    #[error("invalid parameters: {reason}")]
    #[non_exhaustive]
    InvalidParameters {
        /// The rule that the parameters break.
        reason: String,
    },

    /// Making this key needs [`Scheme::allow_insecure`](crate::Scheme::allow_insecure).
    #[error("{scheme} is insecure ({status}), and making keys for it was not allowed")]
    #[non_exhaustive]
    InsecureScheme {
        /// The name of the set.
        scheme: String,
        /// What is known about it.
        status: Status,
    },

    /// A buffer for a result does not have the result's length.
    #[error("an output buffer has {found} bytes instead of {expected}")]
    #[non_exhaustive]
    BufferLength {
        /// The length of the result.
        expected: usize,
        /// The length of the buffer.
        found: usize,
    },

    /// The random generator reported a failure.
    #[error("the random generator failed: {reason}")]
    #[non_exhaustive]
    Randomness {
        /// The generator's own message.
        reason: String,
    },

    /// A retry loop ran longer than a working generator would ever let it.
    #[error("the random generator seems stuck: every retry failed")]
    StuckGenerator,

    /// The seed or the generator gave a key that can sign nothing. Only the smallest custom sets of
    /// UOV have such keys, and [`Scheme::generate`](crate::Scheme::generate) draws again.
    #[error(
        "this seed gives a key that can sign nothing, as some do in so small a set; take another"
    )]
    UnusableKey,

    /// The reader behind a [`Message`](crate::Message) failed.
    #[error("cannot read the message: {0}")]
    #[cfg(feature = "std")]
    MessageRead(std::io::Error),

    /// `QUADRICA_BACKEND` names a back end that cannot run here.
    #[error(transparent)]
    Backend(#[from] BackendError),

    /// An operation would use threads, and `QUADRICA_THREADS` is not a limit on them.
    #[error("QUADRICA_THREADS must be a whole number from 1 up, not {value:?}")]
    #[non_exhaustive]
    ThreadLimit {
        /// What the variable holds.
        value: String,
    },
}

/// An error that states `rule`, unless it holds.
pub(crate) fn require(holds: bool, rule: impl Display) -> Result<()> {
    if holds { Ok(()) } else { Err(invalid(rule)) }
}

pub(crate) fn invalid(reason: impl Display) -> Error {
    Error::InvalidParameters { reason: reason.to_string() }
}

pub(crate) fn malformed_key(reason: impl Display) -> Error {
    Error::MalformedKey { reason: reason.to_string() }
}

pub(crate) fn check_key_len(
    scheme: &impl Display,
    kind: &str,
    key: &[u8],
    expected: usize,
) -> Result<()> {
    if key.len() != expected {
        let reason = format!("a {scheme:#} {kind} key has {expected} bytes, not {}", key.len());
        return Err(Error::MalformedKey { reason });
    }
    Ok(())
}

/// Beside the back end, only parameters can make the algebra refuse.
impl From<quadrica_algebra::Error> for Error {
    fn from(error: quadrica_algebra::Error) -> Self {
        match error {
            quadrica_algebra::Error::Backend(error) => Self::Backend(error),
            _ => Self::InvalidParameters { reason: error.to_string() },
        }
    }
}

fn suggestion(candidates: &[String]) -> String {
    match candidates {
        [] => String::new(),
        [only] => format!("; did you mean {only}?"),
        [others @ .., last] => format!("; did you mean {} or {last}?", others.join(", ")),
    }
}

/// Without `std` the cause is dropped, since its messages would take 9 KiB of a small program.
impl From<Error> for signature::Error {
    fn from(error: Error) -> Self {
        if cfg!(feature = "std") { Self::from_source(error) } else { Self::new() }
    }
}
