//! Dot products and elimination with a matrix in each lane.

use quadrica_simd::{IntegerJob, IntegerUnit, Integers, MAX_INTEGER_LANES};

use super::Stack;
use crate::buffer::Aligned;
use crate::prime::reducer::{LAZY_TERMS, Reducer};

/// Writes the dot product of each of `rows` with each row of `with`.
pub(super) struct Dots<'a> {
    pub(super) out: &'a mut [i16],
    pub(super) rows: &'a [i16],
    pub(super) with: &'a Stack,
}

impl IntegerJob for Dots<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) {
        let Self { out, rows, with } = self;
        let (reducer, len) = (Reducer::new(unit, with.field), with.columns * I::LANES);
        let mut factors = Aligned::blanks(with.columns, reducer.factor(unit.splat(0)));
        let mut out = out.chunks_exact_mut(I::LANES);
        for row in rows.chunks_exact(len) {
            for (factor, entry) in factors.iter_mut().zip(row.chunks_exact(I::LANES)) {
                *factor = reducer.factor(unit.load(entry));
            }
            for (other, out) in with.entries.chunks_exact(len).zip(&mut out) {
                let mut total = unit.splat(0);
                for (factors, terms) in
                    factors.chunks(LAZY_TERMS).zip(other.chunks(LAZY_TERMS * I::LANES))
                {
                    let mut sum = unit.splat(0);
                    for (&factor, term) in factors.iter().zip(terms.chunks_exact(I::LANES)) {
                        sum = sum.plus(reducer.mul(unit.load(term), factor));
                    }
                    total = reducer.reduce(total.plus(sum));
                }
                total.store(out);
            }
        }
    }
}

/// Applies to all rows the column operations that would turn the first `pivots` into (I | 0), and
/// leaves those spoilt. Returns a bit for each lane in which they are independent.
pub(super) struct Eliminate<'a> {
    pub(super) stack: &'a mut Stack,
    pub(super) pivots: usize,
}

impl IntegerJob for Eliminate<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) -> u64 {
        let Self { stack: Stack { field, columns, entries, .. }, pivots } = self;
        let (reducer, zero, len) = (Reducer::new(unit, *field), unit.splat(0), *columns * I::LANES);
        let (mut masks, mut regular) = (Aligned::blanks(*columns, zero), unit.splat(-1));
        for j in 0..pivots {
            let (row, later) = entries[j * len..].split_at_mut(len);
            reduce_all(reducer, row);
            // Where the pivot is zero, the first later column that is not zero is added to its own.
            let (masks, after) = (&mut masks[j + 1..], (j + 1) * I::LANES);
            let mut pivot = unit.load(&row[j * I::LANES..]);
            for (mask, entry) in masks.iter_mut().zip(row[after..].chunks_exact(I::LANES)) {
                let sought = pivot.equals(zero);
                pivot = pivot.plus(unit.load(entry).and(sought));
                *mask = sought.minus(pivot.equals(zero));
            }
            regular = regular.and(pivot.equals(zero).equals(zero));
            let inverse = reducer.factor(field.invert_with(
                pivot,
                #[inline(always)]
                |a, b| reducer.mul(a, reducer.factor(b)),
            ));

            for other in later.chunks_exact_mut(len) {
                let mut added = zero;
                for (&mask, entry) in masks.iter().zip(other[after..].chunks_exact(I::LANES)) {
                    added = added.plus(unit.load(entry).and(mask));
                }
                let own = reducer.mul(unit.load(&other[j * I::LANES..]), inverse);
                let scaled = own.plus(reducer.mul(added, inverse));
                let factor = reducer.factor(scaled);
                for (entry, term) in
                    other.chunks_exact_mut(I::LANES).zip(row.chunks_exact(I::LANES))
                {
                    unit.load(entry).minus(reducer.mul(unit.load(term), factor)).store(entry);
                }
                scaled.store(&mut other[j * I::LANES..]);
                if (j + 1) % LAZY_TERMS == 0 || j + 1 == pivots {
                    reduce_all(reducer, other);
                }
            }
        }
        let mut lanes = [0; MAX_INTEGER_LANES];
        regular.store(&mut lanes);
        lanes.iter().rfold(0, |bits, &lane| bits << 1 | lane as u64 & 1)
    }
}

/// Within 0.75q, the only multiple of q is zero.
#[inline(always)]
fn reduce_all<I: IntegerUnit>(reducer: Reducer<I>, row: &mut [i16]) {
    for entry in row.chunks_exact_mut(I::LANES) {
        reducer.reduce(reducer.unit.load(entry)).store(entry);
    }
}
