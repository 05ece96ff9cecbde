//! The secret key, expanded from its seed.

use quadrica_algebra::gf2::{BitMatrix, BitVector};
use quadrica_algebra::hfe::{CentralMap, Monomial};
use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::Backend;
use shake::{ExtendableOutput, Shake128, Shake256};

use super::params::Params;
use crate::base::Result;
use crate::schemes::hfe::Words;

/// The inverse of a secret matrix, as the seed defines it: A·Bᵀ, with both lower triangular.
pub(super) struct Inverse {
    a: BitMatrix,
    b: BitMatrix,
}

impl Inverse {
    fn take(stream: &mut Words, size: usize, backend: Backend) -> Result<Self> {
        Ok(Self {
            a: stream.take_triangular(size, backend)?,
            b: stream.take_triangular(size, backend)?,
        })
    }

    /// Signing applies each matrix only a few times, so the factors are never multiplied out.
    pub(super) fn apply(&self, x: &BitVector) -> Result<BitVector> {
        Ok(self.b.apply_transposed(&self.a.apply(x)?)?)
    }

    /// The matrix of which this is the inverse.
    pub(super) fn forward(&self) -> Result<BitMatrix> {
        Ok(BitMatrix::inverse_of_triangular_product(&self.a, &self.b)?)
    }
}

pub(crate) struct ExpandedKey {
    pub(super) params: Params,
    pub(super) f: CentralMap,
    pub(super) s_inverse: Inverse,
    pub(super) t_inverse: Inverse,
}

impl ExpandedKey {
    pub(super) fn new(p: &Params, seed: &[u8], backend: Backend) -> Result<Self> {
        let mut bytes = Scratch::zeros(stream_len(p));
        match p.level {
            128 => Shake128::digest_xof(seed, &mut bytes),
            _ => Shake256::digest_xof(seed, &mut bytes),
        }
        let mut stream = Words(&bytes);
        let field = p.field(backend)?;
        let f = CentralMap::from_fn(&field, p.degree, p.v, |monomial| match monomial {
            Monomial::Power(e) if p.removes(e) => None,
            Monomial::Mixed { i: 0, .. } if p.removes(1) => None,
            _ => Some(stream.take_element(&field)),
        })?;
        let s_inverse = Inverse::take(&mut stream, p.variables(), backend)?;
        let t_inverse = Inverse::take(&mut stream, p.n, backend)?;
        Ok(Self { params: *p, f, s_inverse, t_inverse })
    }
}

fn stream_len(p: &Params) -> usize {
    let coefficients = CentralMap::coefficient_count(p.degree, p.v) - p.removed;
    let matrices = Words::len_of_triangular(p.variables()) + Words::len_of_triangular(p.n);
    coefficients * Words::len_of(p.n) + 2 * matrices
}
