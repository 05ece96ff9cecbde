//! The parameters of a set, and the sizes and functions that follow from them.

use quadrica_algebra::gf2::{BitVector, monomial_count};
use quadrica_algebra::hfe::Monomial;
use zeroize::Zeroizing;

use super::tower::Tower;
use crate::schemes::hfe::chain::Shape;
use crate::symmetric::hash::Hash;

pub(super) const SALT_LEN: usize = 16;

const ROUNDS: usize = 2;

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
    pub(super) hash: Hash,
    pub(super) tower: &'static Tower,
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
        Shape { equations: self.m(), extra: self.a + self.v, rounds: ROUNDS }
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

    /// d₁ and d₂: consecutive pieces of h₁ ‖ H(h₁), where h₁ = H(H(message) ‖ salt).
    pub(super) fn targets(&self, message_digest: &[u8], salt: &[u8]) -> [BitVector; ROUNDS] {
        let first = self.hash.of(&[message_digest, salt]);
        let stream = Zeroizing::new([&first[..], &self.hash.of(&[&first])].concat());
        core::array::from_fn(|i| BitVector::from_bytes(&stream[i * self.m() / 8..], self.m()))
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
