//! Echelon forms and what follows from them: the odd primes' side of [`linear`].

use alloc::vec::Vec;

use super::entrywise::AddMultiple;
use super::{Matrix, PrimeField};
use crate::base::error::Result;
use crate::base::linear::{self, Dense, Scalars};

linear::linear_algebra!(Matrix, u16);

impl Scalars<i16> for PrimeField {
    fn times(self, a: i16, b: i16) -> i16 {
        self.mul(a as u16, b as u16) as i16
    }

    fn negative(self, a: i16) -> i16 {
        (self.q - a) & (-a >> 15)
    }

    fn reciprocal(self, a: i16) -> i16 {
        self.invert_or_zero(a as u16) as i16
    }

    fn add_multiple(self, sums: &mut [i16], scalar: i16, terms: &[i16]) {
        self.backend().with_integer_unit(AddMultiple { field: self, sums, scalar, terms });
    }
}

impl Dense for Matrix {
    type Entry = i16;
    type Field = PrimeField;

    fn scalars(&self) -> PrimeField {
        self.field()
    }

    fn shape(&self) -> [usize; 2] {
        [self.rows(), self.columns()]
    }

    fn blank_like(&self, rows: usize, columns: usize) -> Self {
        Self::blank(self.field(), rows, columns)
    }

    fn check_shape(rows: usize, columns: usize) -> Result<()> {
        Self::check_shape(rows, columns)
    }

    fn line(&self, i: usize) -> &[i16] {
        self.row(i)
    }

    fn line_mut(&mut self, i: usize) -> &mut [i16] {
        self.row_mut(i)
    }

    fn swap_rows(&mut self, i: usize, j: usize) {
        let len = self.columns();
        let (above, below) = self.entries.split_at_mut(j * len);
        above[i * len..][..len].swap_with_slice(&mut below[..len]);
    }

    fn negate(&mut self) {
        let field = self.field();
        let len = self.rows() * self.columns();
        self.entries[..len].iter_mut().for_each(|entry| *entry = field.negative(*entry));
    }

    fn add_product(&mut self, corner: [usize; 2], left: &Self, right: &Self) {
        Self::add_product(self, corner, left, right);
    }
}
