//! The cost of each known attack on a set, and how far each figure can be trusted.

mod hfe;

use std::fmt;

pub(crate) use self::hfe::Hfe;
use crate::{AnyScheme, pmi};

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
    /// A generic solver, whose cost was computed with [`ESTIMATORS`].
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

impl AnyScheme {
    /// The attacks for which there is a figure, the cheapest first. Each bounds the set's security
    /// from above, and the [best one](crate::Security::best_attack) may have no figure at all.
    ///
    /// ```
    /// use quadrica::{AnyScheme, Evidence};
    ///
    /// let attacks = AnyScheme::by_name("gemss128")?.attacks();
    /// assert!(attacks.iter().any(|a| (a.evidence, a.bits) == (Evidence::Published, 72.0)));
    /// # Ok::<(), quadrica::Error>(())
    /// ```
    pub fn attacks(&self) -> Vec<Attack> {
        let mut attacks = match self {
            Self::Signature(set) => set.algorithm.attacks(),
            Self::Kem(_) => pmi::ATTACKS.into(),
            Self::Cipher(set) => set.attacks().into(),
        };
        let security = self.security();
        attacks.extend(security.attack_bits.map(|bits| Attack {
            name: security.best_attack,
            bits,
            evidence: Evidence::Published,
            source: security.source,
        }));
        attacks.sort_by(|a, b| a.bits.total_cmp(&b.bits));
        attacks
    }
}

pub(crate) fn log2(x: usize) -> f64 {
    (x as f64).log2()
}
