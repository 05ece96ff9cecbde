//! Dot products and elimination with a matrix in each lane.

use quadrica_simd::{IntegerJob, IntegerUnit, Integers, MAX_INTEGER_LANES};

use super::Stack;
use super::layout::pair;
use crate::prime::product::is_roomy;
use crate::prime::reducer::{LAZY_TERMS, Reducer};

/// Writes the dot product of each of `count` rows of `columns` entries with each row of `with`, which
/// is paired.
pub(super) struct Dots<'a> {
    pub(super) out: &'a mut [i16],
    pub(super) rows: &'a [i16],
    pub(super) count: usize,
    pub(super) columns: usize,
    pub(super) with: &'a Stack<'a>,
}

impl Dots<'_> {
    /// A tile is `ROWS` rows against `OTHERS`. At the ends, the last row fills it.
    #[inline(always)]
    fn by_tiles<I: IntegerUnit, const ROWS: usize, const OTHERS: usize>(self, unit: I) {
        let Self { out, rows, count, columns, with } = self;
        let reducer = Reducer::new(unit, with.entries.pool.field);
        let len = columns * I::LANES;
        for top in (0..count).step_by(ROWS) {
            let row = |i: usize| (top + i).min(count - 1);
            for first in (0..with.rows).step_by(OTHERS) {
                let other = |j: usize| (first + j).min(with.rows - 1);
                let mut sums = [[[unit.no_sums(); 2]; OTHERS]; ROWS];
                let mut lefts = [rows; ROWS];
                let mut rights = [rows; OTHERS];
                (0..ROWS).for_each(|i| lefts[i] = &rows[row(i) * len..][..len]);
                (0..OTHERS).for_each(|j| rights[j] = with.row(other(j)));
                for at in (0..len).step_by(2 * I::LANES) {
                    let mut factors = [[unit.splat(0); 2]; ROWS];
                    for i in 0..ROWS {
                        factors[i] = pair(unit, &lefts[i][at..]);
                    }
                    for j in 0..OTHERS {
                        let terms = &rights[j][at..][..2 * I::LANES];
                        for half in 0..2 {
                            let terms = unit.load(&terms[half * I::LANES..]);
                            for i in 0..ROWS {
                                sums[i][j][half] =
                                    unit.multiply_add(sums[i][j][half], factors[i][half], terms);
                            }
                        }
                    }
                }
                for i in 0..ROWS {
                    for j in 0..OTHERS {
                        let values = reducer.reduce_sums(sums[i][j][0], sums[i][j][1]).unzip();
                        values.store(&mut out[(row(i) * with.rows + other(j)) * I::LANES..]);
                    }
                }
            }
        }
    }
}

impl IntegerJob for Dots<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) {
        if const { is_roomy::<I>() } && self.count > 1 {
            self.by_tiles::<I, 2, 4>(unit);
        } else {
            self.by_tiles::<I, 1, 4>(unit);
        }
    }
}

/// Applies to the rows `others` the column operations that would turn `stack` into (I | 0), and leaves
/// that spoilt. Returns a bit for each lane in which its rows are independent.
pub(super) struct Eliminate<'a, 'p> {
    pub(super) stack: &'a mut Stack<'p>,
    pub(super) others: &'a mut [i16],
    /// Room for a row.
    pub(super) masks: &'a mut [i16],
}

impl IntegerJob for Eliminate<'_, '_> {
    type Output = u64;

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) -> u64 {
        let Self { stack, others, masks } = self;
        let field = stack.entries.pool.field;
        let reducer = Reducer::new(unit, field);
        let zero = unit.splat(0);
        let pivots = stack.rows;
        let len = stack.columns * I::LANES;
        let entries = &mut stack.entries[..pivots * len];
        let mut regular = unit.splat(-1);
        for j in 0..pivots {
            let (row, later) = entries[j * len..].split_at_mut(len);
            reduce_all(reducer, row);
            // Where the pivot is zero, the first later column that is not zero is added to its own.
            let after = (j + 1) * I::LANES;
            let masks = &mut masks[after..len];
            let mut pivot = unit.load(&row[j * I::LANES..]);
            for (mask, entry) in
                masks.chunks_exact_mut(I::LANES).zip(row[after..].chunks_exact(I::LANES))
            {
                let sought = pivot.equals(zero);
                pivot = pivot.plus(unit.load(entry).and(sought));
                sought.minus(pivot.equals(zero)).store(mask);
            }
            regular = regular.and(pivot.equals(zero).equals(zero));
            let inverse = reducer.factor(field.invert_with(
                pivot,
                #[inline(always)]
                |a, b| reducer.mul(a, reducer.factor(b)),
            ));

            for other in later.chunks_exact_mut(len).chain(others.chunks_exact_mut(len)) {
                let mut added = zero;
                for (mask, entry) in
                    masks.chunks_exact(I::LANES).zip(other[after..].chunks_exact(I::LANES))
                {
                    added = added.plus(unit.load(entry).and(unit.load(mask)));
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
