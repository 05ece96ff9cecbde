//! What the bare maps over GF(2) share.

use quadrica_algebra::gf2::BitVector;
use quadrica_algebra::small::tensor::{Outline, Scratch};
use quadrica_algebra::small::{Monomial, SmallField, Vector};
use quadrica_simd::Backend;

use super::trapdoor::Trapdoor;
use crate::base::random::{Random, Watched};
use crate::base::{Error, Result};
use crate::family::Context;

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
    factors(monomial).map_or(0, |(a, b)| 1 + Outline::upper(variables, 1).row(a).start + b - a)
}

/// A preimage of the `equations` bits in `target`, with a filler and a vinegar of these `lens`.
pub(super) fn preimage(
    key: &impl Trapdoor,
    (target, equations): (&[u8], usize),
    lens: [usize; 2],
    random: &mut dyn Random,
    backend: Backend,
) -> Result<Vector> {
    let y = BitVector::from_bytes(target, equations);
    let found = key.preimage(&y, lens, &mut Watched::new(random), &Context::new(backend))?;
    let bits = found.ok_or(Error::NoPreimage)?;
    let mut packed = Scratch::zeros(bits.len().div_ceil(8));
    bits.write_bytes(&mut packed);
    Ok(Vector::from_packed(SmallField::gf2(backend), bits.len(), &packed)?)
}
