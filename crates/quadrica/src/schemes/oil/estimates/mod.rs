//! The costs of the classical attacks on oil and vinegar over a binary field, as log₂ of a count of gates.
//!
//! The formulas and their constants are those of the package `cryptographic-estimators`, and the tests hold them to
//! its figures. It has UOV and MAYO. Rainbow is taken as oil and vinegar with its last layer for oil.

mod series;
mod solving;

use alloc::vec::Vec;

use crate::base::Attack;
use crate::base::attack::log2;
use series::{log2_binomial, log2_sum, wedge_kernel};
use solving::{Problem, least};

/// m equations in n variables over GF(q), which vanish on a space of dimension o.
#[derive(Clone, Copy)]
pub(super) struct OilAndVinegar {
    pub(super) q: usize,
    pub(super) n: usize,
    pub(super) m: usize,
    pub(super) o: usize,
}

impl OilAndVinegar {
    /// Where a signature is one preimage. A multiplication of b bits counts b² gates.
    pub(super) fn attacks(self) -> Vec<Attack> {
        let Self { q, n, m, .. } = self;
        let bits = log2(q);
        let gates = 2.0 * libm::log2(bits);
        // 2ˣ values of the map, by a Gray code, meet one of 2ʸ hashes with a chance of 1 − e^−1.25.
        let per_value = libm::log2(1.5 * m as f64 * bits);
        let x = 9.25 + (m as f64 * bits + libm::log2(1.25) - per_value - 1.0) / 2.0;
        let y = f64::max(m as f64 * bits + libm::log2(libm::log2(1.25)) - x, 0.0);
        let retries = -libm::log2(1.0 - libm::exp(-1.25));
        let collision = log2_sum(per_value + x, 17.5 + y) + retries - 1.0;
        self.report(Problem { q, n, m }.cost(), collision, f64::INFINITY, gates)
    }

    /// Where the map is whipped up to k·n variables. A multiplication of b bits counts 2b² + b gates.
    pub(super) fn whipped_attacks(self, k: usize) -> Vec<Attack> {
        let Self { q, n, m, o } = self;
        let bits = log2(q);
        let gates = libm::log2(2.0 * bits * bits + bits);
        let whipped = Problem { q, n: k * n, m };
        let direct = Some(whipped.hashimoto()).filter(|cost| cost.is_finite());
        // 2ˣ values of the map meet one of 2ʸ hashes.
        let per_value = log2(36 * m);
        let x = (17.0 + m as f64 * bits - per_value) / 2.0;
        let collision = log2_sum(per_value + x, 17.0 + f64::max(m as f64 * bits - x, 0.0)) - 1.0;
        let reconciliation = Problem { q, n: n - o, m }.fxl();
        self.report(direct.unwrap_or_else(|| whipped.cost()), collision, reconciliation, gates)
    }

    /// `collision` counts gates, and the other two count multiplications.
    fn report(self, direct: f64, collision: f64, reconciliation: f64, gates: f64) -> Vec<Attack> {
        let costs = [
            ("forgery by direct solving", direct + gates),
            ("forgery by collisions", collision),
            ("key recovery by Kipnis and Shamir's attack", self.kipnis_shamir() + gates),
            ("key recovery by reconciliation", reconciliation + gates),
            ("key recovery by the intersection attack", self.intersection() + gates),
            ("key recovery by the wedge attack", self.wedge() + gates),
        ];
        let attack = |(name, bits)| Attack::estimated(name, bits);
        costs.into_iter().filter(|(_, bits)| bits.is_finite()).map(attack).collect()
    }

    /// One characteristic polynomial in q^(n − 2o) has a factor that shows oil.
    fn kipnis_shamir(self) -> f64 {
        self.n.saturating_sub(2 * self.o) as f64 * log2(self.q) + 2.8 * log2(self.n)
    }

    /// Beullens: solve for a vector in k images of the oil space. From n = 3o on, even two meet only by
    /// chance.
    fn intersection(self) -> f64 {
        let Self { q, n, m, o } = self;
        if n >= 3 * o {
            return Problem { q, n, m: 3 * m - 2 }.fxl() + (n - 3 * o + 1) as f64 * log2(q);
        }
        least([2, 3].into_iter().filter_map(|k| {
            let dimension = ((2 * k - 1) * o).checked_sub((k - 1) * n)?;
            let unknowns = n.checked_sub(dimension).filter(|&unknowns| unknowns > 0)?;
            let equations = (k * (k + 1) / 2 * m).saturating_sub(k * (k - 1)).max(1);
            let retries = if dimension == 0 { log2(q - 1) } else { 0.0 };
            Some(Problem { q, n: unknowns, m: equations }.fxl() + retries)
        }))
    }

    /// Ran: a sparse kernel in the exterior algebra, with the fewest oil variables that leave it one
    /// dimension.
    fn wedge(self) -> f64 {
        let v = self.n - self.o;
        let kept = (2 * v / self.m + 2..=self.o).find(|&o| wedge_kernel(v, o, self.m) < 1.5);
        kept.map_or(f64::INFINITY, |o| {
            log2(3) + log2_binomial(v + 2, 2) + 2.0 * log2_binomial(v + o, v)
        })
    }
}
