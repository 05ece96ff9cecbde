//! The polynomial that defines a field, and the constants that follow from it.

use alloc::vec::Vec;

use crate::base::error::{Error, Result};
use crate::gf2::limbs::{self, Limbs};
use crate::gf2n::field::Field;

/// A term t^(64·`word` + `bits`) of a sparse modulus.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub(crate) word: usize,
    pub(crate) bits: u32,
}

/// How a product is brought below t^n.
#[derive(Clone)]
pub(crate) enum Reduction {
    /// By shifts, for t^n + (these few terms, in the lower half) + 1.
    Sparse(Vec<Term>),
    /// By two products, after Barrett: with the modulus and with t^2n / modulus, both less t^n.
    Dense { tail: Limbs, reciprocal: Limbs },
}

/// A binary polynomial of degree n, not yet known to be irreducible.
#[derive(Clone)]
pub(crate) struct Modulus {
    /// Descending, from n.
    exponents: Vec<usize>,
    /// The unused bits of an element's top limb.
    pub(crate) spare_bits: u32,
    pub(crate) reduction: Reduction,
    /// tⁿ and t^(64·limbs) reduced, if they fit half a word and a word, and there are several limbs.
    pub(crate) word_tail: Option<[u64; 2]>,
    /// The k of tⁿ + tᵏ + 1, if it is in the first word and the lower half.
    pub(crate) low_trinomial: Option<u32>,
}

impl Modulus {
    /// Past this many middle terms, two products cost less than the shifts.
    const MOST_SPARSE_TERMS: usize = 7;

    pub(crate) fn new(exponents: &[usize]) -> Result<Self> {
        let n = exponents.iter().copied().max().unwrap_or(0);
        if !(1..=Field::MAX_DEGREE).contains(&n) {
            return Err(Error::FieldDegree(n));
        }
        let mut exponents = exponents.to_vec();
        exponents.sort_unstable_by(|a, b| b.cmp(a));
        if let Some(pair) = exponents.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::RepeatedExponent(pair[0]));
        }
        let reduction = match &exponents[1..] {
            [middle @ .., 0]
                if middle.len() <= Self::MOST_SPARSE_TERMS && middle.iter().all(|e| 2 * e <= n) =>
            {
                let term = |e: &usize| Term { word: e / 64, bits: (e % 64) as u32 };
                Reduction::Sparse(middle.iter().map(term).collect())
            }
            tail => Reduction::Dense {
                tail: limbs::sum_of_monomials(tail.iter().copied()),
                reciprocal: reciprocal(n, tail),
            },
        };
        let spare_bits = (n.wrapping_neg() % 64) as u32;
        let fits = |&top: &usize| n > 64 && top <= 32 && top + (spare_bits as usize) < 64;
        let word_tail = exponents.get(1).is_some_and(fits).then(|| {
            let tail = exponents[1..].iter().fold(0, |tail, e| tail | 1 << e);
            [tail, tail << spare_bits]
        });
        let low_trinomial = match exponents[1..] {
            [k @ ..64, 0] if 2 * k <= n => Some(k as u32),
            _ => None,
        };
        Ok(Self { exponents, spare_bits, reduction, word_tail, low_trinomial })
    }

    pub(crate) fn degree(&self) -> usize {
        self.exponents[0]
    }

    pub(crate) fn limbs(&self) -> usize {
        self.degree().div_ceil(64)
    }

    pub(crate) fn exponents(&self) -> &[usize] {
        &self.exponents
    }

    /// Bit k is the trace of t^k: the k-th power sum of the roots, by Newton's identities.
    pub(crate) fn traces(&self) -> Limbs {
        let n = self.degree();
        let mut sums = limbs::ZERO;
        sums[0] = n as u64 & 1;
        for k in 1..n {
            let gaps = self.exponents[1..].iter().map(|e| n - e).take_while(|&gap| gap <= k);
            let term = |gap| if gap == k { k as u64 & 1 } else { limbs::bit(&sums, k - gap) };
            sums[k / 64] |= gaps.fold(0, |sum, gap| sum ^ term(gap)) << (k % 64);
        }
        sums
    }

    /// A number that tells moduli apart, except by a chance of about 2^-64.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mix = |hash: u64, &e: &usize| {
            (hash ^ e as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
        };
        self.exponents.iter().fold(u64::MAX, mix)
    }
}

/// The low n bits of t^2n / (t^n + Σ t^e), by long division.
fn reciprocal(n: usize, tail: &[usize]) -> Limbs {
    let mut digits = vec![false; 2 * n + 1];
    digits[2 * n] = true;
    let mut quotient = limbs::ZERO;
    for k in (0..=n).rev() {
        if digits[n + k] {
            tail.iter().for_each(|e| digits[k + e] ^= true);
            if k < n {
                quotient[k / 64] |= 1 << (k % 64);
            }
        }
    }
    quotient
}
