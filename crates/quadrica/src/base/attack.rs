//! The cost of each known attack on a set, and how far each figure can be trusted.

use core::fmt;

/// An attack on one parameter set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attack {
    /// What it does, in a few words.
    pub name: &'static str,
    /// The base-2 logarithm of its classical cost. Units differ between sources, by several bits.
    pub bits: f64,
    /// Where the figure comes from.
    pub evidence: Evidence,
    /// Who states the figure or its formula.
    pub source: &'static str,
}

pub(crate) const ESTIMATORS: &str = "cryptographic-estimators 2.1.1";

impl Attack {
    /// An attack whose cost is that of [`ESTIMATORS`].
    pub(crate) const fn estimated(name: &'static str, bits: f64) -> Self {
        Self { name, bits, evidence: Evidence::Computed, source: ESTIMATORS }
    }
}

/// Where the cost of an [`Attack`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evidence {
    /// The source states this figure for this set.
    Published,
    /// It was computed for quadrica, by a formula from the literature.
    Computed,
    /// quadrica computes it, by a formula that was not checked against the source. It is approximate.
    Unverified,
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Published => "published",
            Self::Computed => "computed",
            Self::Unverified => "unverified",
        })
    }
}

pub(crate) fn log2(x: usize) -> f64 {
    libm::log2(x as f64)
}
