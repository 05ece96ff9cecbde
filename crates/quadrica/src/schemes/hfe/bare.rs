//! What the bare maps over GF(2) share.

use quadrica_algebra::gf2::BitVector;
use quadrica_algebra::small::batch::{Layout, Scratch};
use quadrica_algebra::small::{Monomial, SmallField, Vector};
use quadrica_simd::Backend;

use super::{MAX_ATTEMPTS, draw_bits};
use crate::base::random::{Random, Watched};
use crate::base::{Error, Result};

/// The a ≤ b for which a monomial over GF(2) is x_a·x_b; `None` for the constant.
pub(crate) fn factors(monomial: Monomial) -> Option<(usize, usize)> {
    match monomial {
        Monomial::Constant => None,
        Monomial::Linear(a) => Some((a, a)),
        Monomial::Quadratic(a, b) => Some((a, b)),
    }
}

/// The index of a monomial over GF(2) in the order 1, x₀, x₀x₁, x₀x₂, …, x₁, x₁x₂, …
pub(crate) fn index_by_rows(variables: usize, monomial: Monomial) -> usize {
    factors(monomial).map_or(0, |(a, b)| 1 + Layout::upper(variables, 1).row(a).start + b - a)
}

/// Draws the dropped equations' values and the vinegar of HFEv-, until `attempt` solves for them.
pub(crate) fn retry_hfe(
    [filler, vinegar]: [usize; 2],
    random: &mut dyn Random,
    backend: Backend,
    attempt: impl Fn(&BitVector, &BitVector, &mut dyn Random) -> Result<Option<BitVector>>,
) -> Result<Vector> {
    let random = &mut Watched::new(random);
    for _ in 0..MAX_ATTEMPTS {
        let (filler, w) = (draw_bits(random, 0, filler)?, draw_bits(random, 0, vinegar)?);
        if let Some(preimage) = attempt(&filler, &w, random)? {
            return to_vector(&preimage, backend);
        }
    }
    Err(Error::NoPreimage)
}

pub(crate) fn to_vector(bits: &BitVector, backend: Backend) -> Result<Vector> {
    let mut packed = Scratch::zeros(bits.len().div_ceil(8));
    bits.write_bytes(&mut packed);
    Ok(Vector::from_packed(SmallField::gf2(backend), bits.len(), &packed)?)
}
