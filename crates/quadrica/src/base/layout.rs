//! The other libraries whose key files are read and written.

use core::fmt;
use core::str::FromStr;

use super::error::{Error, Result, invalid};

/// Whose identifiers and layout a standard key file has. No identifier is official, and the
/// libraries do not read each other's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// The Open Quantum Safe provider for OpenSSL: UOV, MAYO, and SNOVA without AES.
    OqsProvider,
    /// Bouncy Castle: UOV, MAYO, and Rainbow III and V.
    BouncyCastle,
}

impl Layout {
    /// Every layout.
    pub const ALL: &[Self] = &[Self::OqsProvider, Self::BouncyCastle];

    /// The name that [`FromStr`] takes, in any letter case.
    pub fn name(self) -> &'static str {
        match self {
            Self::OqsProvider => "oqs-provider",
            Self::BouncyCastle => "bouncy-castle",
        }
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|layout| layout.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| invalid("a layout is oqs-provider or bouncy-castle"))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
