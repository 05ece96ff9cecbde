//! Echelon forms and what follows from them: the small fields' side of [`linear`].

use alloc::vec::Vec;

use super::products::{AddMultiple, AddProduct};
use super::{Matrix, SmallField};
use crate::base::error::Result;
use crate::base::linear::{self, Dense, Scalars};

linear::linear_algebra!(Matrix, u8);

impl Scalars<u8> for SmallField {
    fn times(self, a: u8, b: u8) -> u8 {
        self.product(a, b)
    }

    fn negative(self, a: u8) -> u8 {
        a
    }

    fn reciprocal(self, a: u8) -> u8 {
        self.tables.inverses[usize::from(a)]
    }

    fn add_multiple(self, sums: &mut [u8], scalar: u8, terms: &[u8]) {
        self.backend().with_byte_unit(AddMultiple { field: self, sums, scalar, terms });
    }
}

impl Dense for Matrix {
    type Entry = u8;
    type Field = SmallField;

    fn scalars(&self) -> SmallField {
        self.field
    }

    fn shape(&self) -> [usize; 2] {
        [self.rows, self.columns]
    }

    fn blank_like(&self, rows: usize, columns: usize) -> Self {
        Self::blank(self.field, rows, columns)
    }

    fn check_shape(rows: usize, columns: usize) -> Result<()> {
        Self::check_shape(rows, columns)
    }

    fn line(&self, i: usize) -> &[u8] {
        &self.padded_row(i)[..self.columns]
    }

    fn line_mut(&mut self, i: usize) -> &mut [u8] {
        self.row_mut(i)
    }

    fn swap_rows(&mut self, i: usize, j: usize) {
        let (above, below) = self.elements.split_at_mut(j * self.pitch);
        above[i * self.pitch..][..self.pitch].swap_with_slice(&mut below[..self.pitch]);
    }

    fn negate(&mut self) {}

    fn add_product(&mut self, corner: [usize; 2], left: &Self, right: &Self) {
        self.field.backend().with_byte_unit(AddProduct { sums: self, corner, left, right });
    }
}
