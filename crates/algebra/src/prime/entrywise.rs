//! Kernels that take rows entry by entry. Entries are from 0 to q − 1.

use quadrica_simd::{IntegerJob, IntegerUnit, Integers};

use super::PrimeField;
use super::reducer::Reducer;

/// Adds `scalar`·`terms` to the start of `sums`.
pub(super) struct AddMultiple<'a> {
    pub(super) field: PrimeField,
    pub(super) sums: &'a mut [i16],
    pub(super) scalar: i16,
    pub(super) terms: &'a [i16],
}

impl IntegerJob for AddMultiple<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) {
        let Self { field, sums, scalar, terms } = self;
        let reducer = Reducer::new(unit, field);
        let factor = reducer.factor(unit.splat(-scalar));
        let mut sums = sums[..terms.len()].chunks_exact_mut(I::LANES);
        let mut terms = terms.chunks_exact(I::LANES);
        for (sum, term) in (&mut sums).zip(&mut terms) {
            let negative = reducer.lift(reducer.mul(unit.load(term), factor));
            reducer.lift(unit.load(sum).minus(negative)).store(sum);
        }
        for (sum, &term) in sums.into_remainder().iter_mut().zip(terms.remainder()) {
            *sum = field.reduce(*sum as u32 + scalar as u32 * term as u32) as i16;
        }
    }
}

/// Replaces each entry of `a` by its product with that of `b`, as far as both have whole vectors.
pub(super) struct Multiply<'a> {
    pub(super) field: PrimeField,
    pub(super) a: &'a mut [i16],
    pub(super) b: &'a [i16],
}

impl IntegerJob for Multiply<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) {
        let reducer = Reducer::new(unit, self.field);
        for (a, b) in self.a.chunks_exact_mut(I::LANES).zip(self.b.chunks_exact(I::LANES)) {
            reducer.lift(reducer.mul(unit.load(a), reducer.factor(unit.load(b)))).store(a);
        }
    }
}
