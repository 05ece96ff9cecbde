//! Gaussian elimination in constant time.
//!
//! No row is ever chosen. The pivot row is the sum of the candidates up to the first that is not
//! zero in the pivot's column, taken with masks over all of them, so the test for a singular
//! matrix is exact.

use std::ops::Range;

use quadrica_simd::{ByteJob, ByteUnit, Words, mask};

use super::bytes::WIDEST;
use super::scaler::Scaler;
use super::{Matrix, SmallField};
use crate::buffer::Aligned;

pub(super) enum Goal<'a> {
    /// Count the pivots of any matrix.
    Rank,
    /// Make the leading square the identity.
    Identity,
    /// Solve the square system whose right side is the last column.
    Solution(&'a mut [u8]),
}

/// Returns the number of pivots found.
pub(super) struct Elimination<'a, 'b> {
    pub(super) matrix: &'a mut Matrix,
    pub(super) goal: Goal<'b>,
}

impl ByteJob for Elimination<'_, '_> {
    type Output = usize;

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) -> usize {
        let Matrix { field, rows, columns, pitch, .. } = *self.matrix;
        let height = rows.next_multiple_of(WIDEST);
        let mut scratch = Aligned::zeros(height + pitch);
        let (column, pivot_row) = scratch.split_at_mut(height);
        let mut state = State {
            unit,
            field,
            scaler: Scaler::new(unit, field),
            elements: &mut self.matrix.elements,
            columns,
            pitch,
            column,
            pivot_row,
            masks: &mut Aligned::zeros(rows),
            maps: &mut Aligned::zeros(rows.next_multiple_of(8)),
        };
        let mut pivots = 0;
        for j in 0..if matches!(self.goal, Goal::Rank) { columns } else { rows } {
            // For the rank all rows stay candidates: a pivot's own row is cleared with the others.
            let (candidates, cleared) = match self.goal {
                Goal::Rank => (0, 0),
                Goal::Identity => (j, 0),
                Goal::Solution(_) => (j, j),
            };
            state.read_column(j, cleared..rows);
            pivots += state.find_pivot(j, candidates..rows, cleared);
            state.clear_column(j, cleared..rows);
            if !matches!(self.goal, Goal::Rank) {
                state.keep_pivot_row(j);
            }
        }
        if let Goal::Solution(x) = self.goal {
            state.substitute_back(x);
        }
        pivots
    }
}

struct State<'a, B: ByteUnit> {
    unit: B,
    field: SmallField,
    scaler: Scaler<B>,
    elements: &'a mut [u8],
    columns: usize,
    pitch: usize,
    /// A copy of part of one column.
    column: &'a mut [u8],
    /// Scaled so that its pivot is one; zero if there is none.
    pivot_row: &'a mut [u8],
    masks: &'a mut [u64],
    maps: &'a mut [B::Map],
}

impl<B: ByteUnit> State<'_, B> {
    /// Where the vectors start that hold the columns from `j` on. Earlier columns are finished.
    #[inline(always)]
    fn vectors_from(&self, j: usize) -> impl Iterator<Item = usize> + use<B> {
        (j / B::BYTES..self.columns.div_ceil(B::BYTES)).map(|vector| vector * B::BYTES)
    }

    #[inline(always)]
    fn read_column(&mut self, j: usize, rows: Range<usize>) {
        let below = self.elements[rows.start * self.pitch..].chunks(self.pitch);
        for (to, row) in self.column[..rows.len()].iter_mut().zip(below) {
            *to = row[j];
        }
    }

    /// One if there is a pivot, else zero. The copy of the column starts at row `first_read`.
    #[inline(always)]
    fn find_pivot(&mut self, j: usize, rows: Range<usize>, first_read: usize) -> usize {
        let is_zero = |byte: u64| mask(byte.wrapping_sub(1) >> 63);
        let (unit, mut seen, mut pivot) = (self.unit, 0, 0);
        let column = &self.column[rows.start - first_read..][..rows.len()];
        for (wanted, &element) in self.masks.iter_mut().zip(column) {
            *wanted = is_zero(seen);
            pivot |= u64::from(element) & *wanted;
            seen |= u64::from(element);
        }
        let scale = unit.map(self.field.images(self.field.inverse_or_zero(pivot as u8)));
        for at in self.vectors_from(j) {
            let (mut sum, below) = (unit.zero(), &self.elements[rows.start * self.pitch..]);
            for (&wanted, row) in self.masks[..rows.len()].iter().zip(below.chunks(self.pitch)) {
                sum = sum ^ (unit.load_bytes(&row[at..]) & unit.splat(wanted));
            }
            unit.apply(&scale, &unit.operand(sum)).store_bytes(&mut self.pivot_row[at..]);
        }
        (!is_zero(pivot) & 1) as usize
    }

    #[inline(always)]
    fn clear_column(&mut self, j: usize, rows: Range<usize>) {
        let unit = self.unit;
        self.scaler.fill(&mut self.maps[..rows.len().next_multiple_of(8)], self.column);
        for at in self.vectors_from(j) {
            let pivot_row = unit.operand(unit.load_bytes(&self.pivot_row[at..]));
            let below = self.elements[rows.start * self.pitch..].chunks_mut(self.pitch);
            for (map, row) in self.maps[..rows.len()].iter().zip(below) {
                let row = &mut row[at..];
                (unit.load_bytes(row) ^ unit.apply(map, &pivot_row)).store_bytes(row);
            }
        }
    }

    /// Row j is always a term of the pivot row, so the rows lose nothing by the exchange.
    #[inline(always)]
    fn keep_pivot_row(&mut self, j: usize) {
        for at in self.vectors_from(j) {
            let row = &mut self.elements[j * self.pitch + at..];
            self.unit.load_bytes(&self.pivot_row[at..]).store_bytes(row);
        }
    }

    #[inline(always)]
    fn substitute_back(&mut self, x: &mut [u8]) {
        let (unit, size) = (self.unit, x.len());
        self.read_column(size, 0..size);
        self.pivot_row[..size].copy_from_slice(&self.column[..size]);
        for j in (0..size).rev() {
            self.read_column(j, 0..j);
            x[j] = self.pivot_row[j];
            let times = unit.map(self.field.images(x[j]));
            for at in (0..j).step_by(B::BYTES) {
                let term = unit.apply(&times, &unit.operand(unit.load_bytes(&self.column[at..])));
                let right_side = &mut self.pivot_row[at..];
                (unit.load_bytes(right_side) ^ term).store_bytes(right_side);
            }
        }
    }
}
