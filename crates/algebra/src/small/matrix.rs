use std::fmt;

use quadrica_simd::{ByteJob, ByteUnit, Unit, Words, declassify};

use super::batch::{Batch, BatchMut, Layout};
use super::bytes::WIDEST;
use super::elimination::{Elimination, Goal};
use super::{SmallField, Vector};
use crate::buffer::Aligned;
use crate::error::{check_limit, check_size};
use crate::gf2::bulk_map::transpose_bytes;
use crate::{Error, Result};

/// A matrix over a [`SmallField`], wiped on drop.
#[derive(Clone)]
pub struct Matrix {
    pub(super) field: SmallField,
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// The distance between rows: whole vectors.
    pub(super) pitch: usize,
    /// One to a byte, with zeros after the last column, and zero rows up to a multiple of eight.
    pub(super) elements: Aligned<u8>,
}

impl Matrix {
    /// The most rows, and the most columns.
    pub const MAX_SIZE: usize = 1 << 13;

    /// The zero matrix.
    pub fn zeros(field: SmallField, rows: usize, columns: usize) -> Result<Self> {
        check_limit("rows", Self::MAX_SIZE, rows)?;
        check_limit("columns", Self::MAX_SIZE, columns)?;
        Ok(Self::blank(field, rows, columns))
    }

    pub(super) fn blank(field: SmallField, rows: usize, columns: usize) -> Self {
        let pitch = columns.next_multiple_of(WIDEST).max(WIDEST);
        let elements = Aligned::zeros(rows.next_multiple_of(8) * pitch);
        Self { field, rows, columns, pitch, elements }
    }

    /// The matrix with these elements, row after row.
    pub fn new(field: SmallField, rows: usize, columns: usize, elements: &[u8]) -> Result<Self> {
        let mut matrix = Self::zeros(field, rows, columns)?;
        check_size("elements", rows * columns, elements.len())?;
        field.check(elements)?;
        for i in 0..rows {
            matrix.row_mut(i).copy_from_slice(&elements[i * columns..][..columns]);
        }
        Ok(matrix)
    }

    /// The identity matrix.
    pub fn identity(field: SmallField, size: usize) -> Result<Self> {
        let mut matrix = Self::zeros(field, size, size)?;
        (0..size).for_each(|i| matrix.row_mut(i)[i] = 1);
        Ok(matrix)
    }

    /// The field of the elements.
    pub fn field(&self) -> SmallField {
        self.field
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The elements of row `index`, if there is one.
    pub fn row(&self, index: usize) -> Option<&[u8]> {
        (index < self.rows).then(|| &self.padded_row(index)[..self.columns])
    }

    #[inline(always)]
    pub(super) fn padded_row(&self, index: usize) -> &[u8] {
        &self.elements[index * self.pitch..][..self.pitch]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, index: usize) -> &mut [u8] {
        &mut self.elements[index * self.pitch..][..self.columns]
    }

    /// The rows as the entries of a batch with one column.
    fn as_batch(&self) -> Batch<'_> {
        let layout = Layout::full(self.rows, 1, self.pitch);
        Batch::new(self.field, layout, &self.elements[..layout.len()])
    }

    /// x·M.
    pub fn apply(&self, x: &Vector) -> Result<Vector> {
        self.field.check_same(x.field)?;
        check_size("elements", self.rows, x.len())?;
        let mut image = Aligned::zeros(self.pitch);
        self.as_batch().add_combination(&mut image, x);
        Ok(Vector { field: self.field, elements: image[..self.columns].into() })
    }

    /// The product with `right`.
    pub fn mul(&self, right: &Self) -> Result<Self> {
        self.field.check_same(right.field)?;
        check_size("rows", self.columns, right.rows)?;
        let mut product = Self::blank(self.field, self.rows, right.columns);
        let layout = Layout::full(self.rows, 1, right.pitch);
        BatchMut::new(layout, &mut product.elements[..layout.len()])
            .add_product(self, right.as_batch());
        Ok(product)
    }

    /// The transpose.
    pub fn transpose(&self) -> Self {
        let mut transpose = Self::blank(self.field, self.columns, self.rows);
        self.transpose_into(&mut transpose);
        transpose
    }

    /// Writes the transpose to the top left of `to`, and zeros up to a multiple of eight columns.
    fn transpose_into(&self, to: &mut Self) {
        self.field.backend().with_byte_unit(Transpose { from: self, to });
    }

    /// The rank.
    pub fn rank(&self) -> usize {
        self.clone().eliminate(Goal::Rank)
    }

    /// The x with x·M = y, for a square matrix. Reveals whether it is [singular](Error::Singular),
    /// which is an error even if solutions exist.
    pub fn solve(&self, y: &Vector) -> Result<Vector> {
        let size = self.rows;
        self.field.check_same(y.field)?;
        check_size("columns", size, self.columns)?;
        check_size("elements", size, y.len())?;
        let mut system = Self::blank(self.field, size, size + 1);
        self.transpose_into(&mut system);
        (0..size).for_each(|i| system.row_mut(i)[size] = y[i]);
        let mut x = Vector::blank(self.field, size);
        check_regular(system.eliminate(Goal::Solution(&mut x.elements)), size)?;
        Ok(x)
    }

    /// The inverse of a square matrix. Reveals whether it is [singular](Error::Singular).
    pub fn inverse(&self) -> Result<Self> {
        let size = self.rows;
        check_size("columns", size, self.columns)?;
        let mut both = Self::blank(self.field, size, 2 * size);
        for i in 0..size {
            both.row_mut(i)[..size].copy_from_slice(&self.padded_row(i)[..size]);
            both.row_mut(i)[size + i] = 1;
        }
        check_regular(both.eliminate(Goal::Identity), size)?;
        let mut inverse = Self::blank(self.field, size, size);
        (0..size).for_each(|i| inverse.row_mut(i).copy_from_slice(&both.row_mut(i)[size..]));
        Ok(inverse)
    }

    fn eliminate(&mut self, goal: Goal<'_>) -> usize {
        self.field.backend().with_byte_unit(Elimination { matrix: self, goal })
    }
}

fn check_regular(pivots: usize, size: usize) -> Result<()> {
    // The caller learns this from the result.
    if declassify(pivots == size) { Ok(()) } else { Err(Error::Singular) }
}

struct Transpose<'a> {
    from: &'a Matrix,
    to: &'a mut Matrix,
}

impl ByteJob for Transpose<'_> {
    type Output = ();

    /// Each lane of eight rows is a block of 8 × 8.
    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let (Self { from, to }, unit) = (self, unit.short());
        let (pitch, to) = (to.pitch, &mut *to.elements);
        for top in (0..from.rows).step_by(8) {
            for left in (0..from.columns).step_by(B::Short::BYTES) {
                let mut rows = [unit.zero(); 8];
                for i in 0..8 {
                    rows[i] = unit.load_bytes(&from.padded_row(top + i)[left..]);
                }
                let mut columns = [[0; 4]; 8];
                for (lanes, vector) in columns.iter_mut().zip(transpose_bytes(unit, rows)) {
                    vector.store(lanes);
                }
                for j in 0..(from.columns - left).min(B::Short::BYTES) {
                    let column = columns[j % 8][j / 8].to_le_bytes();
                    to[(left + j) * pitch + top..][..8].copy_from_slice(&column);
                }
            }
        }
    }
}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Matrix of {} × {} over {:?}", self.rows, self.columns, self.field)
    }
}
