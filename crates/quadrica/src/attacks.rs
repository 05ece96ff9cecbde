//! The cost of each known attack on a set, and how far each figure can be trusted.

use std::fmt;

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

/// Where the cost of an [`Attack`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evidence {
    /// The source states this figure for this set.
    Published,
    /// quadrica computes it, by a formula from the literature.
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
            Self::Kem(_) => vec![pmi::SEARCH],
            Self::Cipher(_) => Vec::new(),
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

/// The parameters of HFEv- over GF(2) on which the attacks depend.
pub(crate) struct Hfe {
    /// The degree of the field.
    pub(crate) n: usize,
    /// D, the degree of the central map.
    pub(crate) degree: usize,
    /// The number of public equations.
    pub(crate) m: usize,
    /// The number of vinegar bits.
    pub(crate) v: usize,
    /// The number of preimages that a signature chains; `None` if it is no such chain.
    pub(crate) rounds: Option<usize>,
}

impl Hfe {
    pub(crate) fn attacks(&self) -> Vec<Attack> {
        use Evidence::{Computed, Unverified};
        const ESTIMATOR: &str = "Crypto-TII's multivariate quadratic estimator";

        let Self { n, degree, m, v, rounds } = *self;
        // The rank of the central form is d = ⌈log₂ D⌉, and a equations are dropped.
        let (d, a) = ((degree - 1).ilog2() as usize + 1, n - m);
        let regularity = ((d + a + v + 7) / 3).min(m / 2);
        let attack = |name, bits, evidence, source| Attack { name, bits, evidence, source };

        let search = 2.0 + log2(m).max(1.0).log2() + m as f64;
        let groebner = 2.0 * log2_binomial(m, regularity);
        let kipnis_shamir = 2.0 * (d + v + a + 1) as f64 * log2(n);
        // The two papers take different exponents for linear algebra.
        let minors = 2.38 * log2_binomial(n + v + d + 1, d + 1);
        let support_minors = log2(d) + 1.81 * log2(n + v) + 2.81 * log2_binomial(2 * d + 1, d);
        let mut attacks = vec![
            attack("inversion by exhaustive search", search, Computed, ESTIMATOR),
            attack(
                "inversion by BooleanSolve, asymptotically",
                0.792 * m as f64,
                Computed,
                ESTIMATOR,
            ),
            attack("inversion by a Gröbner basis", groebner, Computed, ESTIMATOR),
            attack(
                "key recovery by Kipnis and Shamir's MinRank",
                kipnis_shamir,
                Computed,
                ESTIMATOR,
            ),
            attack(
                "key recovery by MinRank with minors",
                minors,
                Unverified,
                "Tao, Petzoldt and Ding, ePrint 2020/1424",
            ),
            attack(
                "key recovery by MinRank with support minors",
                support_minors,
                Unverified,
                "Baena et al., ePrint 2021/1677, in field operations and without constants",
            ),
        ];
        attacks.extend(rounds.map(|t| {
            let source = "Faugère, Perret and Ryckeghem, TCHES 2019(3)";
            attack(
                "generic forgery by collisions",
                (m * t) as f64 / (t + 1) as f64,
                Computed,
                source,
            )
        }));
        attacks
    }
}

pub(crate) fn log2(x: usize) -> f64 {
    (x as f64).log2()
}

fn log2_binomial(n: usize, k: usize) -> f64 {
    (0..k).fold(0.0, |sum, i| sum + log2(n - i) - log2(i + 1))
}
