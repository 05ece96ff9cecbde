//! One matrix.

use core::fmt;
use core::ops::Range;

use quadrica_simd::declassify;

use super::elimination::Tableau;
use super::entrywise::{AddMultiple, Multiply};
use super::product::{Left, Paired, Product};
use super::{PrimeField, product};
use crate::base::buffer::Aligned;
use crate::base::error::{Error, Result, check_limit, check_size};
use crate::base::interrupt::checkpoint;
use crate::base::tile::pieces;

/// The most rows and columns in a block of a product, which then fits the second-level cache.
const TILE: usize = 320;

/// A matrix over a [`PrimeField`]. It is wiped on drop, and its `Debug` form shows no entries.
#[derive(Clone)]
pub struct Matrix {
    field: PrimeField,
    rows: usize,
    columns: usize,
    /// Row by row, from 0 to q − 1, and then slack.
    pub(super) entries: Aligned<i16>,
}

impl Matrix {
    /// The most entries, and the most rows or columns.
    pub const MAX_ENTRIES: usize = 1 << 26;

    pub(super) fn blank(field: PrimeField, rows: usize, columns: usize) -> Self {
        Self { field, rows, columns, entries: product::entries(rows * columns) }
    }

    /// Refuses a shape that is past [`MAX_ENTRIES`](Self::MAX_ENTRIES).
    pub fn check_shape(rows: usize, columns: usize) -> Result<()> {
        check_limit("entries", Self::MAX_ENTRIES, rows.max(1).saturating_mul(columns.max(1)))
    }

    /// The zero matrix.
    pub fn zeros(field: PrimeField, rows: usize, columns: usize) -> Result<Self> {
        Self::check_shape(rows, columns)?;
        Ok(Self::blank(field, rows, columns))
    }

    /// The matrix with these entries, row by row. Reveals whether they are all below q.
    pub fn new(field: PrimeField, rows: usize, columns: usize, entries: &[u16]) -> Result<Self> {
        check_size("entries", rows.saturating_mul(columns), entries.len())?;
        let mut matrix = Self::zeros(field, rows, columns)?;
        field.check(entries.iter().copied())?;
        matrix.entries.iter_mut().zip(entries).for_each(|(to, &entry)| *to = entry as i16);
        Ok(matrix)
    }

    /// The identity.
    pub fn identity(field: PrimeField, size: usize) -> Result<Self> {
        let mut matrix = Self::zeros(field, size, size)?;
        matrix.entries[..size * size].iter_mut().step_by(size + 1).for_each(|entry| *entry = 1);
        Ok(matrix)
    }

    /// Reads what [`pack_into`](Self::pack_into) writes. Refuses an entry that is not below q and
    /// a padding bit that is set, and reveals whether it does.
    pub fn from_packed(
        field: PrimeField,
        rows: usize,
        columns: usize,
        bytes: &[u8],
    ) -> Result<Self> {
        let mut matrix = Self::zeros(field, rows, columns)?;
        field.unpack(&mut matrix.entries[..rows * columns], bytes)?;
        Ok(matrix)
    }

    /// Writes the entries row by row, each in [`PrimeField::bits`] bits, least significant first.
    /// Zero bits complete the last byte.
    pub fn pack_into(&self, bytes: &mut [u8]) -> Result<()> {
        check_size("bytes", self.field.packed_len(self.rows * self.columns), bytes.len())?;
        self.field.pack(bytes, &self.entries[..self.rows * self.columns]);
        Ok(())
    }

    /// The field of the entries.
    pub fn field(&self) -> PrimeField {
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

    /// The entries, row by row.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = u16> + DoubleEndedIterator {
        self.entries[..self.rows * self.columns].iter().map(|&entry| entry as u16)
    }

    /// The entries in these rows and columns.
    pub fn block(&self, rows: Range<usize>, columns: Range<usize>) -> Result<Self> {
        check_limit("rows", self.rows, rows.start.max(rows.end))?;
        check_limit("columns", self.columns, columns.start.max(columns.end))?;
        let mut block = Self::blank(self.field, rows.len(), columns.len());
        let len = columns.len();
        for (to, i) in rows.enumerate() {
            block.row_mut(to).copy_from_slice(&self.row(i)[columns.start..][..len]);
        }
        Ok(block)
    }

    /// The transpose.
    #[must_use]
    pub fn transpose(&self) -> Self {
        let mut transpose = Self::blank(self.field, self.columns, self.rows);
        for j in 0..self.columns {
            let column = self.entries.iter().skip(j).step_by(self.columns);
            transpose.row_mut(j).iter_mut().zip(column).for_each(|(to, entry)| *to = *entry);
        }
        transpose
    }

    /// Every entry times `factor`.
    #[must_use]
    pub fn scale(&self, factor: u16) -> Self {
        let mut scaled = Self::blank(self.field, self.rows, self.columns);
        let field = self.field;
        let scalar = field.reduce(factor.into()) as i16;
        let terms = &self.entries[..self.rows * self.columns];
        let job = AddMultiple { field, sums: &mut scaled.entries, scalar, terms };
        field.backend().with_integer_unit(job);
        scaled
    }

    /// The products, entry by entry.
    pub fn mul_entrywise(&self, other: &Self) -> Result<Self> {
        self.check_like(other)?;
        let mut products = self.clone();
        let job = Multiply { field: self.field, a: &mut products.entries, b: &other.entries };
        self.field.backend().with_integer_unit(job);
        Ok(products)
    }

    /// The sum.
    pub fn add(&self, other: &Self) -> Result<Self> {
        self.check_like(other)?;
        let mut sum = self.clone();
        add_entries(self.field, &mut sum.entries[..self.rows * self.columns], &other.entries);
        Ok(sum)
    }

    /// The product `self`·`other`.
    pub fn mul(&self, other: &Self) -> Result<Self> {
        self.field.check_same(other.field)?;
        check_size("rows", self.columns, other.rows)?;
        Self::check_shape(self.rows, other.columns)?;
        Ok(self.product(other))
    }

    /// As [`mul`](Self::mul), with no checks.
    pub(super) fn product(&self, other: &Self) -> Self {
        let mut product = Self::blank(self.field, self.rows, other.columns);
        product.add_product([0, 0], self, other);
        product
    }

    /// Adds `left`·`right` to the block with this first row and column.
    pub(super) fn add_product(&mut self, [top, first]: [usize; 2], left: &Self, right: &Self) {
        let field = self.field;
        let depth = field.most_terms().min(TILE);
        let mut out = product::entries(TILE.min(left.rows) * TILE.min(right.columns));
        for terms in pieces(left.columns, depth) {
            for columns in pieces(right.columns, TILE) {
                checkpoint();
                let width = columns.len();
                let entries = &right.entries[terms.start * right.columns + columns.start..];
                let mut paired = Paired::zeros(terms.len(), width);
                let block = Left { entries, rows: terms.len(), pitch: right.columns };
                paired.fill(field, block, 0, width);
                for rows in pieces(left.rows, TILE) {
                    let entries = &left.entries[rows.start * left.columns + terms.start..];
                    let left = Left { entries, rows: rows.len(), pitch: left.columns };
                    Product { field, out: &mut out, left, right: &paired, skip: 0 }.write();
                    for (i, part) in rows.zip(out.chunks(width)) {
                        let sums = &mut self.row_mut(top + i)[first..][columns.clone()];
                        add_entries(field, sums, part);
                    }
                }
            }
        }
    }

    pub(super) fn check_like(&self, other: &Self) -> Result<()> {
        self.field.check_same(other.field)?;
        check_size("rows", self.rows, other.rows)?;
        check_size("columns", self.columns, other.columns)
    }

    /// The rank.
    pub fn rank(&self) -> usize {
        if self.columns > self.rows {
            return self.transpose().rank();
        }
        Tableau::new(&[self]).eliminate()
    }

    /// The inverse. Reveals whether there is one.
    pub fn inverse(&self) -> Result<Self> {
        check_size("columns", self.rows, self.columns)?;
        let mut inverse = Self::identity(self.field, self.rows)?;
        let mut tableau = Tableau::new(&[self, &inverse]);
        // The caller learns this from the result.
        if declassify(tableau.eliminate() < self.rows) {
            return Err(Error::Singular);
        }
        for i in 0..self.rows {
            inverse.row_mut(i).copy_from_slice(&tableau.pivot_row(i)[..self.rows]);
        }
        Ok(inverse)
    }

    /// The matrix with the same row space that starts with the identity. There is none if the
    /// leading square is singular, and this reveals whether it is. Columns are never exchanged.
    pub fn systematic_form(&self) -> Result<Self> {
        self.block(0..self.rows, 0..self.rows)?.inverse()?.mul(self)
    }

    pub(super) fn row(&self, i: usize) -> &[i16] {
        &self.entries[i * self.columns..][..self.columns]
    }

    pub(super) fn row_mut(&mut self, i: usize) -> &mut [i16] {
        &mut self.entries[i * self.columns..][..self.columns]
    }

    pub(super) fn as_left(&self) -> Left<'_> {
        Left { entries: &self.entries, rows: self.rows, pitch: self.columns }
    }

    pub(super) fn paired(&self, rows: Range<usize>) -> Paired {
        let mut paired = Paired::zeros(rows.len(), self.columns);
        let pitch = self.columns;
        let entries = &self.entries[rows.start * pitch..];
        paired.fill(self.field, Left { entries, rows: rows.len(), pitch }, 0, pitch);
        paired
    }
}

/// Adds the start of `terms` to `sums`.
fn add_entries(field: PrimeField, sums: &mut [i16], terms: &[i16]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        let excess = *sum + term - field.q;
        *sum = excess + (field.q & excess >> 15);
    }
}

/// Reveals only whether the two are equal.
impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        (self.field, self.rows, self.columns) == (other.field, other.rows, other.columns)
            && declassify(
                self.entries().zip(other.entries()).fold(0, |any, (a, b)| any | a ^ b) == 0,
            )
    }
}

impl Eq for Matrix {}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Matrix({} × {} over {:?})", self.rows, self.columns, self.field)
    }
}
