//! What a family implements for [`hazmat`](crate::hazmat), and the parts that families share.

use alloc::vec::Vec;

#[cfg(feature = "std")]
use quadrica_algebra::prime;
use quadrica_algebra::small::tensor::Outline;
use quadrica_algebra::small::{Monomial, QuadraticSystem, SmallField, Vector};
use quadrica_simd::Backend;

use crate::base::random::Random;
use crate::base::{Message, Result};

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

/// As [`Bare`], over an odd prime below 256. An element is a byte.
#[cfg(feature = "std")]
pub(crate) trait BareOverPrime {
    /// The field, and the number of equations.
    fn range(&self, backend: Backend) -> Result<(prime::PrimeField, usize)>;

    fn system(&self, public_key: &[u8], backend: Backend) -> Result<prime::QuadraticSystem>;

    /// The value that a signature of `message` with a salt of zeros must give.
    fn target(&self, public_key: &[u8], message: Message<'_>, backend: Backend) -> Result<Vec<u8>>;

    /// The signature with a salt of zeros that stands for `preimage`, whose elements are in the field.
    fn signature(&self, preimage: &mut [u8], backend: Backend) -> Vec<u8>;

    /// The number of variables.
    fn variables(&self) -> usize;

    /// A preimage of `target`, whose elements are in the field.
    fn preimage(
        &self,
        secret_key: &[u8],
        target: &[u8],
        random: &mut dyn Random,
        backend: Backend,
    ) -> Result<Vec<u8>>;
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
pub(crate) fn entry(outline: Outline, block: &[u8], i: usize, j: usize) -> &[u8] {
    &block[outline.row(i).end - (outline.columns() - j) * outline.width()..][..outline.width()]
}
