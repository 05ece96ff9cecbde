//! Matrices of one shape, one to a lane.
//!
//! Small matrices leave most of a vector idle, and a pivot stalls it. With a matrix in each lane,
//! elimination fills every vector and shares each inversion among the lanes.

mod kernels;

use quadrica_simd::{IntegerJob, IntegerUnit};

use super::{Matrix, PrimeField};
use crate::buffer::Aligned;
use kernels::{Dots, Eliminate};

/// The entries that go between a stack and its matrices at a time, to stay in the first cache.
const RUN: usize = 256;

/// As many matrices as a vector has lanes: a narrow vector, if they fit one.
pub struct Stack {
    field: PrimeField,
    rows: usize,
    columns: usize,
    lanes: usize,
    /// A vector for each entry, row by row, and within q of zero.
    entries: Aligned<i16>,
}

struct CountLanes;

impl IntegerJob for CountLanes {
    type Output = [usize; 2];

    fn run<I: IntegerUnit>(self, _: I) -> [usize; 2] {
        [I::Narrow::LANES, I::LANES]
    }
}

/// Runs a job on the unit that has this many lanes.
struct OnLanes<J>(usize, J);

impl<J: IntegerJob> IntegerJob for OnLanes<J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) -> J::Output {
        if I::LANES == I::Narrow::LANES || I::LANES == self.0 {
            self.1.run(unit)
        } else {
            self.1.run(unit.narrow())
        }
    }
}

impl Stack {
    /// The most matrices in a stack.
    pub fn lanes(field: PrimeField) -> usize {
        field.backend().with_integer_unit(CountLanes)[1]
    }

    /// Zeros, in as many lanes as `self` has.
    fn zeros(&self, rows: usize, columns: usize) -> Self {
        Self { rows, columns, entries: Aligned::zeros(rows * columns * self.lanes), ..*self }
    }

    /// Takes the entries of each matrix as `rows` rows. The lanes that are left hold zeros.
    pub fn new<'a>(rows: usize, matrices: impl IntoIterator<Item = &'a Matrix>) -> Self {
        let matrices: Vec<&Matrix> = matrices.into_iter().collect();
        let len = matrices[0].rows() * matrices[0].columns();
        let field = matrices[0].field();
        let mut widths = field.backend().with_integer_unit(CountLanes).into_iter();
        let lanes =
            widths.find(|&lanes| lanes >= matrices.len()).expect("the matrices fit a vector");
        let entries = Aligned::zeros(len * lanes);
        let mut stack = Self { field, rows, columns: len / rows, lanes, entries };
        for (index, vectors) in stack.entries.chunks_mut(RUN * stack.lanes).enumerate() {
            for (lane, matrix) in matrices.iter().enumerate() {
                let run = &matrix.entries[..len][index * RUN..];
                vectors[lane..]
                    .iter_mut()
                    .step_by(stack.lanes)
                    .zip(run)
                    .for_each(|(to, entry)| *to = *entry);
            }
        }
        stack
    }

    /// In each lane of `self`, the rows of the identity from row `top` on.
    pub fn identity(&self, size: usize, top: usize) -> Self {
        let mut stack = self.zeros(size - top, size);
        for i in top..size {
            stack.entries[((i - top) * size + i) * stack.lanes..][..stack.lanes].fill(1);
        }
        stack
    }

    /// The matrices in the first `count` lanes.
    pub fn matrices(&self, count: usize) -> Vec<Matrix> {
        assert!(count <= self.lanes);
        let (q, blank) = (self.field.q, |_| Matrix::blank(self.field, self.rows, self.columns));
        let mut matrices: Vec<Matrix> = (0..count).map(blank).collect();
        for (index, vectors) in self.entries.chunks(RUN * self.lanes).enumerate() {
            for (lane, matrix) in matrices.iter_mut().enumerate() {
                let run = matrix.entries[index * RUN..].iter_mut();
                run.zip(vectors[lane..].iter().step_by(self.lanes))
                    .for_each(|(to, entry)| *to = *entry);
            }
        }
        for matrix in &mut matrices {
            matrix.entries.iter_mut().for_each(|entry| *entry += q & *entry >> 15);
        }
        matrices
    }

    /// The listed rows, cut to their first `columns` entries.
    pub fn select(&self, rows: impl ExactSizeIterator<Item = usize>, columns: usize) -> Self {
        let (mut stack, len) = (self.zeros(rows.len(), columns), columns * self.lanes);
        for (to, i) in stack.entries.chunks_exact_mut(len).zip(rows) {
            to.copy_from_slice(&self.row(i)[..len]);
        }
        stack
    }

    /// The transposes.
    #[must_use]
    pub fn transpose(&self) -> Self {
        let mut stack = self.zeros(self.columns, self.rows);
        let mut vectors = stack.entries.chunks_exact_mut(self.lanes);
        for j in 0..self.columns {
            for (i, to) in (0..self.rows).zip(&mut vectors) {
                to.copy_from_slice(&self.row(i)[j * self.lanes..][..self.lanes]);
            }
        }
        stack
    }

    /// These rows, and then those of `lower`.
    #[must_use]
    pub fn above(&self, lower: &Self) -> Self {
        assert_eq!((self.columns, self.lanes), (lower.columns, lower.lanes));
        let mut stack = self.zeros(self.rows + lower.rows, self.columns);
        let (top, bottom) = stack.entries.split_at_mut(self.entries.len());
        top.copy_from_slice(&self.entries);
        bottom.copy_from_slice(&lower.entries);
        stack
    }

    /// The negatives.
    #[must_use]
    pub fn negate(mut self) -> Self {
        self.entries.iter_mut().for_each(|entry| *entry = -*entry);
        self
    }

    /// `self`·`other`ᵀ.
    #[must_use]
    pub fn mul_transposed(&self, other: &Self) -> Self {
        assert_eq!((self.columns, self.lanes), (other.columns, other.lanes));
        let mut stack = self.zeros(self.rows, other.rows);
        let dots = Dots { out: &mut stack.entries, rows: &self.entries, with: other };
        self.field.backend().with_integer_unit(OnLanes(self.lanes, dots));
        stack
    }

    /// The rows x, `step`·x, `step`²·x, …, where x is the last row of `self`.
    #[must_use]
    pub fn orbit(&self, step: &Self, count: usize) -> Self {
        assert_eq!([step.rows, step.columns, step.lanes], [self.columns, self.columns, self.lanes]);
        let (mut stack, mut x) = (self.zeros(count, self.columns), self.row(self.rows - 1));
        let mut rows = stack.entries.chunks_exact_mut(x.len());
        rows.next().into_iter().for_each(|first| first.copy_from_slice(x));
        for out in rows {
            self.field
                .backend()
                .with_integer_unit(OnLanes(self.lanes, Dots { out, rows: x, with: step }));
            x = out;
        }
        stack
    }

    /// `self`·C, for an invertible C with `divisor`·C = (I | 0); so for a square divisor,
    /// `self`·`divisor`⁻¹. Bit i of the mask tells whether lane i has such a C.
    pub fn divide(&self, divisor: &Self) -> (Self, u64) {
        let mut work = divisor.above(self);
        let regular = work.eliminate(divisor.rows);
        (work.select(divisor.rows..work.rows, work.columns), regular)
    }

    /// Bit i tells whether the rows in lane i are independent.
    pub fn regular_lanes(mut self) -> u64 {
        self.eliminate(self.rows)
    }

    fn eliminate(&mut self, pivots: usize) -> u64 {
        assert!(pivots <= self.columns);
        self.field
            .backend()
            .with_integer_unit(OnLanes(self.lanes, Eliminate { stack: self, pivots }))
    }

    fn row(&self, i: usize) -> &[i16] {
        &self.entries[i * self.columns * self.lanes..][..self.columns * self.lanes]
    }
}
