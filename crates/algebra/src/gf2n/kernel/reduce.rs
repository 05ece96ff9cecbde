//! Reduction modulo p = tⁿ + tail.
//!
//! For c = low + tⁿ·high, the quotient is q = high + ⌊high·μ / tⁿ⌋ with tⁿ + μ = ⌊t²ⁿ / p⌋, and the
//! remainder is low + q·tail mod tⁿ. A tail of degree at most n/2 is its own μ, and if it is sparse
//! both products are a few shifts.

use quadrica_simd::Multiplier;

use super::lanes::{Elements, Lanes, Wide};
use crate::gf2::limbs::Limbs;
use crate::gf2n::field::modulus::{Reduction, Term};

impl<M: Multiplier, const L: usize> Lanes<'_, M, L> {
    #[inline(always)]
    pub(super) fn reduce(self, c: Wide<M, L>) -> Elements<M, L> {
        self.inline_if_small(
            #[inline(always)]
            move || {
                // The moduli of most keys get a copy with no loop and no branch.
                if const { M::LANES > 1 && L >= 3 }
                    && let Some(bits) = self.low_trinomial
                {
                    return self.remainder(
                        c,
                        self.fold_sparse(self.high_part(c), &[Term { word: 0, bits }]),
                    );
                }
                if const { M::LANES <= 2 && L > 1 }
                    && let Some(tail) = self.modulus.word_tail
                    && (M::LANES == 1 || self.modulus.exponents().len() > 3)
                {
                    return self.reduce_by_words(c, tail);
                }
                self.reduce_in_line(c)
            },
        )
    }

    #[inline(always)]
    fn reduce_in_line(self, c: Wide<M, L>) -> Elements<M, L> {
        let high = self.high_part(c);
        self.remainder(
            c,
            match &self.modulus.reduction {
                Reduction::Sparse(terms) => self.fold_sparse(high, terms),
                Reduction::Dense { tail, reciprocal } => self.fold_dense(high, tail, reciprocal),
            },
        )
    }

    /// c + `folded` mod tⁿ.
    #[inline(always)]
    fn remainder(self, [low, _]: Wide<M, L>, folded: Elements<M, L>) -> Elements<M, L> {
        let Elements(mut remainder) = Elements(low) ^ folded;
        remainder[L - 1] = remainder[L - 1] & self.unit.splat(u64::MAX >> self.spare_bits);
        Elements(remainder)
    }

    /// A product for each high word takes c to within a word of tⁿ, and one more clears that word.
    /// That beats the shifts for a lone element, and for two lanes unless p is a trinomial.
    #[inline(always)]
    fn reduce_by_words(self, [mut low, high]: Wide<M, L>, tails: [u64; 2]) -> Elements<M, L> {
        let unit = self.unit;
        let spare_bits = self.spare_bits;
        let tail = unit.splat(tails[0]);
        let aligned_tail = unit.splat(tails[1]);
        let mut overflow = unit.zero();
        // The top first: the last product waits for it.
        unroll!(I < L => {
            let k = L - 1 - I;
            let [lower, upper] = unit.halves(unit.multiply(high[k], aligned_tail));
            low[k] = low[k] ^ lower;
            if const { I == 0 } { overflow = upper } else { low[k + 1] = low[k + 1] ^ upper }
        });
        let quotient = unit.funnel(overflow, low[L - 1], spare_bits);
        low[L - 1] = low[L - 1] & unit.splat(u64::MAX >> spare_bits);
        low[0] = low[0] ^ unit.halves(unit.multiply(quotient, tail))[0];
        Elements(low)
    }

    /// ⌊c / tⁿ⌋.
    #[inline(always)]
    fn high_part(self, [low, high]: Wide<M, L>) -> Elements<M, L> {
        self.shifted_up(Elements(high), low[L - 1], self.spare_bits)
    }

    /// `a` shifted up by `bits`, with the top of `below` shifted in.
    #[inline(always)]
    fn shifted_up(self, a: Elements<M, L>, below: M::Words, bits: u32) -> Elements<M, L> {
        let mut shifted = a;
        unroll!(I < L => {
            let below = if const { I == 0 } { below } else { a.0[I.wrapping_sub(1)] };
            shifted.0[I] = self.unit.funnel(a.0[I], below, bits);
        });
        shifted
    }

    /// q·tail. Registers cannot be indexed, so each word offset of a term has its own branch.
    #[inline(always)]
    fn fold_sparse(self, high: Elements<M, L>, terms: &[Term]) -> Elements<M, L> {
        let zero = self.unit.zero();
        let Elements(top_aligned) = self.shifted_up(high, zero, self.spare_bits);
        let mut quotient = high;
        for &Term { word, bits } in terms {
            unroll!(WORD < L / 2 + 1 => if word == WORD {
                unroll!(I < WORD + 1 => {
                    let above = if const { I == WORD } { zero } else { top_aligned[L - WORD + I] };
                    let overflow = self.unit.funnel(above, top_aligned[L - WORD + I - 1], bits);
                    quotient.0[I] = quotient.0[I] ^ overflow;
                });
            });
        }
        let mut folded = quotient;
        for &Term { word, bits } in terms {
            let Elements(shifted) = self.shifted_up(quotient, zero, bits);
            unroll!(WORD < L / 2 + 1 => if word == WORD {
                unroll!(I < L.saturating_sub(WORD) => folded.0[WORD + I] = folded.0[WORD + I] ^ shifted[I]);
            });
        }
        folded
    }

    /// q·tail. Out of line, so that the kernels do not each carry two more products.
    #[inline(always)]
    fn fold_dense(self, high: Elements<M, L>, tail: &Limbs, reciprocal: &Limbs) -> Elements<M, L> {
        self.unit.call(
            #[inline(always)]
            move || {
                let quotient =
                    high ^ self.high_part(self.wide_product(high, self.splat(reciprocal)));
                Elements(self.wide_product(quotient, self.splat(tail))[0])
            },
        )
    }
}
