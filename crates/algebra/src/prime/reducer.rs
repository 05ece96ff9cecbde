//! Montgomery's arithmetic in 16-bit lanes. Values stay plain: the radix 2¹⁶ goes into a factor.
//!
//! For q < 4096, the product of x and a factor f lies within |x·f|/2¹⁶ + q/2 of zero. So:
//!
//! | x | f | product |
//! | --- | --- | --- |
//! | any | a constant, within q/2 | within 0.75q |
//! | any | from [`Reducer::factor`], within 0.75q | within 0.875q |
//! | within q | the same | within 0.55q |

use quadrica_simd::{IntegerUnit, Integers};

use super::PrimeField;

/// How many products of the last kind a lane may gain between reductions: 1.75q + 11·0.55q < 2¹⁵.
pub(super) const LAZY_TERMS: usize = 11;

/// A multiplier, times 2¹⁶ modulo q; and that over q modulo 2¹⁶.
#[derive(Clone, Copy)]
pub(super) struct Factor<V>(V, V);

#[derive(Clone, Copy)]
pub(super) struct Reducer<I: IntegerUnit> {
    pub(super) unit: I,
    q: I::Integers,
    q_inverse: I::Integers,
    one: Factor<I::Integers>,
    radix: Factor<I::Integers>,
}

impl<I: IntegerUnit> Reducer<I> {
    #[inline(always)]
    pub(super) fn new(unit: I, field: PrimeField) -> Self {
        let q = unit.splat(field.q);
        let q_inverse = unit.splat(field.q_inverse);
        let one = unit.splat(field.radix[0]);
        let radix = unit.splat(field.radix[1]);
        let one = Factor(one, one.mul_low(q_inverse));
        Self { unit, q, q_inverse, one, radix: Factor(radix, radix.mul_low(q_inverse)) }
    }

    #[inline(always)]
    pub(super) fn factor(self, x: I::Integers) -> Factor<I::Integers> {
        let scaled = self.mul(x, self.radix);
        Factor(scaled, scaled.mul_low(self.q_inverse))
    }

    #[inline(always)]
    pub(super) fn mul(self, x: I::Integers, factor: Factor<I::Integers>) -> I::Integers {
        x.mul_high(factor.0).minus(x.mul_low(factor.1).mul_high(self.q))
    }

    /// The same residue, within 0.75q.
    #[inline(always)]
    pub(super) fn reduce(self, x: I::Integers) -> I::Integers {
        self.mul(x, self.one)
    }

    /// From within q of zero to the range from 0 to q − 1.
    #[inline(always)]
    pub(super) fn lift(self, x: I::Integers) -> I::Integers {
        x.min_unsigned(x.plus(self.q))
    }

    /// The residues, within 0.75q, of sums of up to [`PrimeField::most_terms`] products.
    #[inline(always)]
    pub(super) fn reduce_sums(self, even: I::Sums, odd: I::Sums) -> I::Integers {
        let [low, high] = self.unit.halves(even, odd);
        self.mul(high.minus(low.mul_low(self.q_inverse).mul_high(self.q)), self.radix)
    }
}
