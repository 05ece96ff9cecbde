//! What is known about attacks on a parameter set.

use alloc::borrow::ToOwned;
use core::fmt;

use crate::base::{Error, Result};

/// A set's claim, beside the best attack on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Security {
    /// The verdict.
    pub status: Status,
    /// The level that the designers claimed, in bits, if they claimed one.
    pub claimed_bits: Option<u16>,
    /// The best known attack, in a few words.
    pub best_attack: &'static str,
    /// The base-2 logarithm of that attack's cost, only where a figure has been published.
    pub attack_bits: Option<f64>,
    /// Where the attack is described.
    pub source: &'static str,
    /// Anything else that a user should know.
    pub note: Option<&'static str>,
}

impl Security {
    /// The same status for a set that claims this many bits.
    pub(crate) const fn claiming(self, bits: u16) -> Self {
        Self { claimed_bits: Some(bits), ..self }
    }

    /// The same status, with a published cost for its attack.
    pub(crate) const fn attacked_at(self, bits: f64) -> Self {
        Self { attack_bits: Some(bits), ..self }
    }

    /// Refuses to make keys for an insecure set, unless the caller has `allowed` it.
    pub(crate) fn check_allowed(&self, scheme: &str, allowed: bool) -> Result<()> {
        if self.status.is_insecure() && !allowed {
            return Err(Error::InsecureScheme { scheme: scheme.to_owned(), status: self.status });
        }
        Ok(())
    }
}

/// How a set has fared against cryptanalysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// An active candidate for standardisation, and not yet a standard.
    Candidate,
    /// No break is known, and it is not on the way to a standard.
    NoKnownBreak,
    /// A known attack costs less than the claimed level.
    BelowClaim,
    /// An attack is practical.
    Broken,
    /// Nobody has studied it, as with any custom set.
    Unknown,
}

impl Status {
    /// Whether making a key needs [`Scheme::allow_insecure`](crate::Scheme::allow_insecure).
    pub fn is_insecure(self) -> bool {
        !matches!(self, Self::Candidate | Self::NoKnownBreak)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Candidate => "candidate",
            Self::NoKnownBreak => "no known break",
            Self::BelowClaim => "below its claim",
            Self::Broken => "broken",
            Self::Unknown => "not studied",
        })
    }
}
