//! The bits of a field element, as little-endian words. Words past a field's own are zero.

use crate::base::limits;

pub(crate) const MAX_LIMBS: usize = limits::FIELD_DEGREE / 64;

pub(crate) type Limbs = [u64; MAX_LIMBS];

pub(crate) const ZERO: Limbs = [0; MAX_LIMBS];
pub(crate) const ONE: Limbs = monomial(0);

/// t^`exponent`.
pub(crate) const fn monomial(exponent: usize) -> Limbs {
    let mut limbs = ZERO;
    limbs[exponent / 64] = 1 << (exponent % 64);
    limbs
}

/// Σ tᵉ.
pub(crate) fn sum_of_monomials(exponents: impl Iterator<Item = usize>) -> Limbs {
    exponents.fold(ZERO, |sum, e| add(&sum, &monomial(e)))
}

/// The bits at the even places and those at the odd places, each closed up.
pub(crate) fn even_and_odd_bits(a: &Limbs) -> [Limbs; 2] {
    // Runs of `width` ones, with as many zeros between them.
    let runs = |width: u32| u64::MAX / ((1 << width) + 1);
    let close_up = |word: u64, width: u32| (word | word >> width) & runs(2 * width);
    let mut halves = [ZERO; 2];
    for (parity, half) in halves.iter_mut().enumerate() {
        for (i, word) in a.iter().enumerate() {
            let bits = [1, 2, 4, 8, 16].into_iter().fold(word >> parity & runs(1), close_up);
            half[i / 2] |= bits << (32 * (i % 2));
        }
    }
    halves
}

pub(crate) fn bit(a: &Limbs, index: usize) -> u64 {
    a[index / 64] >> (index % 64) & 1
}

#[inline]
pub(crate) fn add(a: &Limbs, b: &Limbs) -> Limbs {
    core::array::from_fn(|i| a[i] ^ b[i])
}

#[inline]
pub(crate) fn is_zero(a: &Limbs) -> bool {
    a.iter().fold(0, |any, limb| any | limb) == 0
}

/// The first words of `words`, of which there may be fewer or more than an element has.
pub(crate) fn from_words(words: &[u64]) -> Limbs {
    core::array::from_fn(|i| words.get(i).copied().unwrap_or(0))
}
