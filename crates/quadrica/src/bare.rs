//! What a family implements for [`hazmat`](crate::hazmat), and the parts that families share.

use quadrica_algebra::gf2::BitVector;
use quadrica_algebra::small::batch::{Layout, Scratch};
use quadrica_algebra::small::{Monomial, QuadraticSystem, SmallField, Vector};

use crate::hfe::{MAX_ATTEMPTS, draw_bits};
use crate::random::{Random, Watched};
use crate::{Backend, Error, Message, Result};

/// The quadratic map under a signature scheme. Keys have been checked, as for an `Algorithm`.
pub(crate) trait Bare {
    /// The field, and the number of equations.
    fn range(&self, backend: Backend) -> (SmallField, usize);

    fn system(&self, public_key: &[u8], backend: Backend) -> Result<QuadraticSystem>;

    /// The system, if it is the secret key that holds it.
    fn stored_system(
        &self,
        _secret_key: &[u8],
        _backend: Backend,
    ) -> Option<Result<QuadraticSystem>> {
        None
    }

    /// The packed value that a signature of `message` with a salt of zeros must give, if a signature
    /// is a single preimage.
    fn target(&self, _message: Message<'_>) -> Option<Result<Vec<u8>>> {
        None
    }

    /// Where a signature has its packed preimage, if it is a single one. The rest is salt.
    fn preimage_offset(&self) -> Option<usize> {
        None
    }

    /// A preimage of the packed `target`.
    fn preimage(
        &self,
        secret_key: &[u8],
        target: &[u8],
        random: &mut dyn Random,
        backend: Backend,
    ) -> Result<Vector>;
}

/// The system with only quadratic terms, where `entry(i, j)` holds the coefficients of xᵢ·xⱼ.
pub(crate) fn homogeneous<'a>(
    (field, equations): (SmallField, usize),
    variables: usize,
    entry: impl Fn(usize, usize) -> &'a [u8],
) -> Result<QuadraticSystem> {
    Ok(QuadraticSystem::from_packed_fn(field, variables, equations, |monomial, to| {
        if let Monomial::Quadratic(i, j) = monomial {
            to.copy_from_slice(entry(i, j));
        }
    })?)
}

/// Entry (i, j) of a block, which must store it.
pub(crate) fn entry(layout: Layout, block: &[u8], i: usize, j: usize) -> &[u8] {
    &block[layout.row(i).end - (layout.columns() - j) * layout.width()..][..layout.width()]
}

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
