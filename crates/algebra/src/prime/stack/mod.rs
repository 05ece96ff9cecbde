//! Matrices of one shape, one to a lane.
//!
//! Small matrices leave most of a vector idle, and a pivot stalls it. With a matrix in each lane,
//! elimination fills every vector and shares each inversion among the lanes.

mod kernels;
mod layout;
mod pool;

use alloc::vec::Vec;

use quadrica_simd::{IntegerJob, IntegerUnit};

use super::Matrix;
use kernels::{Dots, Eliminate};
use layout::{Columns, Pair, Transpose};
pub use pool::Pool;
use pool::Slot;

/// As many matrices as a vector has lanes: a narrow vector, if they fit one.
pub struct Stack<'p> {
    rows: usize,
    columns: usize,
    lanes: usize,
    /// A vector for each entry, row by row, and within q of zero.
    entries: Slot<'p>,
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

impl<'p> Stack<'p> {
    /// `count` matrices of this shape. `write` is given each lane, and room for its entries from 0 to
    /// q − 1, row by row. The lanes that are left hold zeros.
    pub fn from_fn(
        pool: &'p Pool,
        (rows, columns): (usize, usize),
        count: usize,
        mut write: impl FnMut(usize, &mut [i16]),
    ) -> Self {
        let lanes = pool.width(count);
        let len = rows * columns;
        let mut matrices = pool.slot();
        for lane in 0..lanes {
            let matrix = &mut matrices[lane * pool.pitch..][..pool.pitch];
            if lane < count { write(lane, matrix) } else { matrix.fill(0) }
        }
        let mut entries = pool.slot();
        let job = Transpose {
            field: pool.field,
            to: &mut entries,
            from: &matrices,
            len,
            pitch: pool.pitch,
            into_lanes: true,
        };
        pool.field.backend().with_integer_unit(OnLanes(lanes, job));
        Self { rows, columns, lanes, entries }
    }

    /// Takes the entries of each matrix as `rows` rows.
    pub fn new(pool: &'p Pool, rows: usize, matrices: &[Matrix]) -> Self {
        let len = matrices[0].rows() * matrices[0].columns();
        Self::from_fn(pool, (rows, len / rows), matrices.len(), |lane, to| {
            to[..len].copy_from_slice(&matrices[lane].entries[..len]);
        })
    }

    /// Gives `read` each of the first `count` lanes, with its entries from 0 to q − 1.
    pub fn for_each(&self, count: usize, mut read: impl FnMut(usize, &[i16])) {
        assert!(count <= self.lanes);
        let Pool { field, pitch, .. } = *self.entries.pool;
        let len = self.rows * self.columns;
        let mut matrices = self.entries.pool.slot();
        self.run(Transpose {
            field,
            to: &mut matrices,
            from: &self.entries,
            len,
            pitch,
            into_lanes: false,
        });
        (0..count).for_each(|lane| read(lane, &matrices[lane * pitch..][..len]));
    }

    /// The matrices in the first `count` lanes.
    pub fn matrices(&self, count: usize) -> Vec<Matrix> {
        let mut matrices = Vec::with_capacity(count);
        self.for_each(count, |_, entries| {
            let mut matrix = Matrix::blank(self.entries.pool.field, self.rows, self.columns);
            matrix.entries[..entries.len()].copy_from_slice(entries);
            matrices.push(matrix);
        });
        matrices
    }

    /// In each lane of `self`, the rows of the identity from row `top` on.
    pub fn identity(&self, size: usize, top: usize) -> Self {
        let mut stack = self.blank(size - top, size);
        for i in top..size {
            let row = stack.row_mut(i - top);
            row.fill(0);
            row[i * self.lanes..][..self.lanes].fill(1);
        }
        stack
    }

    /// The listed rows, cut to their first `columns` entries.
    pub fn select(&self, rows: impl ExactSizeIterator<Item = usize>, columns: usize) -> Self {
        let mut stack = self.blank(rows.len(), columns);
        for (to, from) in rows.enumerate() {
            stack.row_mut(to).copy_from_slice(&self.row(from)[..columns * self.lanes]);
        }
        stack
    }

    /// The transposes.
    #[must_use]
    pub fn transpose(&self) -> Self {
        let mut stack = self.blank(self.columns, self.rows);
        self.run(Columns { to: &mut stack.entries, from: self });
        stack
    }

    /// These rows, and then those of `lower`.
    #[must_use]
    pub fn above(mut self, lower: &Self) -> Self {
        assert_eq!((self.columns, self.lanes), (lower.columns, lower.lanes));
        let top = self.rows;
        self.rows += lower.rows;
        (0..lower.rows).for_each(|i| self.row_mut(top + i).copy_from_slice(lower.row(i)));
        self
    }

    /// The negatives.
    #[must_use]
    pub fn negate(mut self) -> Self {
        let len = self.rows * self.columns * self.lanes;
        self.entries[..len].iter_mut().for_each(|entry| *entry = -*entry);
        self
    }

    /// `self`·`other`ᵀ.
    #[must_use]
    pub fn mul_transposed(&self, other: Self) -> Self {
        assert_eq!((self.columns, self.lanes), (other.columns, other.lanes));
        let with = other.paired();
        let mut stack = self.blank(self.rows, with.rows);
        self.run(Dots {
            out: &mut stack.entries,
            rows: &self.entries,
            count: self.rows,
            columns: self.columns,
            with: &with,
        });
        stack
    }

    /// The rows x, `step`·x, `step`²·x, …, where x is the last row of `self`.
    #[must_use]
    pub fn orbit(&self, step: Self, count: usize) -> Self {
        assert_eq!([step.rows, step.columns, step.lanes], [self.columns, self.columns, self.lanes]);
        let with = step.paired();
        let mut stack = self.blank(count, self.columns);
        stack.row_mut(0).copy_from_slice(self.row(self.rows - 1));
        let len = self.columns * self.lanes;
        for i in 1..count {
            let (rows, out) = stack.entries[(i - 1) * len..].split_at_mut(len);
            self.run(Dots { out, rows, count: 1, columns: self.columns, with: &with });
        }
        stack
    }

    /// `self`·C, for an invertible C with `divisor`·C = (I | 0); so for a square divisor,
    /// `self`·`divisor`⁻¹. Bit i of the mask tells whether lane i has such a C.
    pub fn divide(mut self, mut divisor: Self) -> (Self, u64) {
        assert_eq!((self.columns, self.lanes), (divisor.columns, divisor.lanes));
        let len = self.rows * self.columns * self.lanes;
        let regular = divisor.eliminate(&mut self.entries[..len]);
        (self, regular)
    }

    /// Bit i tells whether the rows in lane i are independent.
    pub fn regular_lanes(mut self) -> u64 {
        self.eliminate(&mut [])
    }

    fn eliminate(&mut self, others: &mut [i16]) -> u64 {
        assert!(self.rows <= self.columns);
        let pool = self.entries.pool;
        let lanes = self.lanes;
        let job = Eliminate { stack: self, others, masks: &mut pool.slot() };
        pool.field.backend().with_integer_unit(OnLanes(lanes, job))
    }

    /// Each two entries of a row interleaved, as [`Dots`] takes them. A zero completes the last two.
    fn paired(self) -> Self {
        let mut stack = self.blank(self.rows, self.columns.next_multiple_of(2));
        self.run(Pair { to: &mut stack.entries, from: &self });
        stack
    }

    /// A stack with as many lanes as `self`, whose entries are yet to be written.
    fn blank(&self, rows: usize, columns: usize) -> Self {
        Self { rows, columns, lanes: self.lanes, entries: self.entries.pool.slot() }
    }

    fn run<J: IntegerJob>(&self, job: J) -> J::Output {
        self.entries.pool.field.backend().with_integer_unit(OnLanes(self.lanes, job))
    }

    #[inline(always)]
    fn row(&self, i: usize) -> &[i16] {
        let len = self.columns * self.lanes;
        &self.entries[i * len..][..len]
    }

    fn row_mut(&mut self, i: usize) -> &mut [i16] {
        let len = self.columns * self.lanes;
        &mut self.entries[i * len..][..len]
    }
}
