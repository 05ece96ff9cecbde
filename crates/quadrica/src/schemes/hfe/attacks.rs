//! The formulas for attacks on HFEv-.

use alloc::vec::Vec;

use crate::base::attack::log2;
use crate::base::{Attack, Evidence};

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
        let d = (degree - 1).ilog2() as usize + 1;
        let a = n - m;
        let regularity = ((d + a + v + 7) / 3).min(m / 2);
        let attack = |name, bits, evidence, source| Attack { name, bits, evidence, source };

        let search = 2.0 + libm::log2(log2(m).max(1.0)) + m as f64;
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

fn log2_binomial(n: usize, k: usize) -> f64 {
    (0..k).fold(0.0, |sum, i| sum + log2(n - i) - log2(i + 1))
}
