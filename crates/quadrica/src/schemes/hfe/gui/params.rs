//! The parameters of a set, and the sizes and functions that follow from them.

use quadrica_algebra::gf2::{BitVector, monomial_count};
use quadrica_algebra::hfe::Monomial;
use zeroize::Zeroizing;

use super::tower::Tower;
use crate::schemes::hfe::chain::Shape;
use crate::symmetric::hash::Hash;

pub(super) const SALT_LEN: usize = 16;

/// Those of the named sets.
pub(super) const ROUNDS: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Params {
    /// The degree of the field, a multiple of 8.
    pub(super) n: usize,
    /// The central map has the degree D = 2^r + 1.
    pub(super) r: usize,
    /// The number of equations dropped, a multiple of 8.
    pub(super) a: usize,
    /// The number of vinegar bits.
    pub(super) v: usize,
    pub(super) rounds: usize,
    pub(super) hash: Hash,
    /// The submission has one for three degrees. In any other, keys are in the default polynomial basis.
    pub(super) tower: Option<&'static Tower>,
}

impl Params {
    /// The number of public equations.
    pub(super) fn m(&self) -> usize {
        self.n - self.a
    }

    /// N.
    pub(super) fn variables(&self) -> usize {
        self.n + self.v
    }

    /// D.
    pub(super) fn degree(&self) -> usize {
        (1 << self.r) + 1
    }

    pub(super) fn chain(&self) -> Shape {
        Shape { equations: self.m(), extra: self.a + self.v, rounds: self.rounds }
    }

    pub(super) fn public_key_len(&self) -> usize {
        monomial_count(self.variables()) * self.m() / 8 + 1
    }

    pub(super) fn secret_key_len(&self) -> usize {
        let coefficients = self.first_gamma() + below(self.v + 1);
        affine_len(self.variables()) + affine_len(self.n) + coefficients * self.n / 8 + 1
    }

    /// Where the encoding of F has the coefficient of `monomial`: the λ, the α by exponent, the β,
    /// then the γ by columns. X⁰ and X¹ have none.
    pub(super) fn position(&self, monomial: Monomial) -> Option<usize> {
        Some(match monomial {
            Monomial::Power(0 | 1) => return None,
            Monomial::Power(e) if e.is_power_of_two() => e.ilog2() as usize - 1,
            Monomial::Power(e) => self.r + below(e.ilog2() as usize) + e.trailing_zeros() as usize,
            Monomial::Mixed { i, k } => self.first_beta() + i * self.v + k,
            Monomial::Vinegar { k, l } => self.first_gamma() + below(l + 1) + k,
        })
    }

    fn first_beta(&self) -> usize {
        self.r + below(self.r) + 1
    }

    fn first_gamma(&self) -> usize {
        self.first_beta() + (self.r + 1) * self.v
    }

    /// d₁, d₂, …: consecutive pieces of h₁ ‖ H(h₁) ‖ …, where h₁ = H(H(message) ‖ salt).
    pub(super) fn targets(
        &self,
        message_digest: &[u8],
        salt: &[u8],
    ) -> impl Iterator<Item = BitVector> + use<> {
        let width = self.m() / 8;
        let mut stream = Zeroizing::new(vec![0; self.rounds * width]);
        let mut digest = self.hash.of(&[message_digest, salt]);
        for (index, piece) in stream.chunks_mut(digest.len()).enumerate() {
            if index > 0 {
                digest = self.hash.of(&[&digest]);
            }
            piece.copy_from_slice(&digest[..piece.len()]);
        }
        (0..self.rounds)
            .map(move |round| BitVector::from_bytes(&stream[round * width..], 8 * width))
    }
}

/// The number of pairs j < i < `size`.
pub(super) fn below(size: usize) -> usize {
    size * size.saturating_sub(1) / 2
}

/// The bytes of a square matrix and its offset.
pub(super) fn affine_len(size: usize) -> usize {
    (size + 1) * size.div_ceil(8)
}
