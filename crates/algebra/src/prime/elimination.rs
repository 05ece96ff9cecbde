//! Gauss–Jordan elimination, with the vectors inside one matrix.
//!
//! The pivot row of a column is the first that is not zero there, gathered with masks. Its multiples
//! clear the column in every row, its own included, which so drops out without being marked.

use quadrica_simd::{IntegerJob, IntegerUnit, Integers, MAX_INTEGER_LANES, mask};

use super::reducer::Reducer;
use super::{Matrix, PrimeField};
use crate::base::buffer::Aligned;

/// The rows of some matrices side by side, and below them a place for each pivot row.
pub(super) struct Tableau {
    field: PrimeField,
    entries: Aligned<i16>,
    rows: usize,
    pitch: usize,
    /// The columns of the first matrix, in which pivots are sought.
    steps: usize,
}

impl Tableau {
    pub(super) fn new(parts: &[&Matrix]) -> Self {
        let field = parts[0].field();
        let rows = parts[0].rows();
        let steps = parts[0].columns();
        let columns: usize = parts.iter().map(|part| part.columns()).sum();
        let pitch = columns.max(1).next_multiple_of(MAX_INTEGER_LANES);
        let mut entries = Aligned::zeros((rows + steps) * pitch);
        for (i, mut to) in entries.chunks_exact_mut(pitch).take(rows).enumerate() {
            for row in parts.iter().map(|part| part.row(i)) {
                to.split_off_mut(..row.len()).expect("a row has room").copy_from_slice(row);
            }
        }
        Self { field, entries, rows, pitch, steps }
    }

    /// Returns the rank of the first matrix.
    pub(super) fn eliminate(&mut self) -> usize {
        self.field.backend().with_integer_unit(self)
    }

    /// The pivot row of a column, past the first matrix.
    pub(super) fn pivot_row(&self, column: usize) -> &[i16] {
        &self.entries[(self.rows + column) * self.pitch + self.steps..]
    }
}

impl IntegerJob for &mut Tableau {
    type Output = usize;

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) -> usize {
        let field = self.field;
        let pitch = self.pitch;
        let mut rank = 0;
        let reducer = Reducer::new(unit, field);
        for j in 0..self.steps {
            let (rows, pivot_row) = self.entries.split_at_mut((self.rows + j) * pitch);
            let pivot_row = &mut pivot_row[..pitch];
            let mut sought = -1;
            for row in rows.chunks_exact(pitch).take(self.rows) {
                let chosen = sought & mask((-row[j] >> 15) as u64) as i16;
                sought ^= chosen;
                for (to, part) in
                    pivot_row.chunks_exact_mut(I::LANES).zip(row.chunks_exact(I::LANES))
                {
                    unit.load(to).plus(unit.load(part).and(unit.splat(chosen))).store(to);
                }
            }
            rank += (sought + 1) as usize;
            let inverse = field.invert_or_zero(pivot_row[j] as u16);
            let inverse = reducer.factor(unit.splat(inverse as i16));
            for part in pivot_row.chunks_exact_mut(I::LANES) {
                reducer.lift(reducer.mul(unit.load(part), inverse)).store(part);
            }
            // The columns before j are zero in the pivot row.
            let start = j / I::LANES * I::LANES;
            for row in rows.chunks_exact_mut(pitch) {
                let factor = reducer.factor(unit.splat(row[j]));
                let terms = pivot_row[start..].chunks_exact(I::LANES);
                for (part, terms) in row[start..].chunks_exact_mut(I::LANES).zip(terms) {
                    let product = reducer.lift(reducer.mul(unit.load(terms), factor));
                    reducer.lift(unit.load(part).minus(product)).store(part);
                }
            }
        }
        rank
    }
}
