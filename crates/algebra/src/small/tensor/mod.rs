//! Tensors: one matrix for each equation, interleaved as in a key. Internal to quadrica: there is
//! no stable API here, and sizes that do not go together panic.
//!
//! Entry (i, j) of a tensor is the packed vector of the coefficients at (i, j) in all equations.

mod blocks;
mod by_bits;
mod dots;
mod entries;
mod mix;
mod product;
mod quotient;
mod scalars;
mod side_by_side;
mod source;
mod step;
mod transpose;
mod triangle;
mod turns;
mod value;
mod vectors;
mod workspace;

use core::ops::Range;

pub use super::elimination::LinearSystem;
use super::{Matrix, SmallField};
use crate::base::buffer::{Aligned, Local};
pub use crate::base::bytes::add;
pub use blocks::split_blocks;
pub use entries::{Entries, EntriesMut};
pub use mix::Mix;
pub use product::{Factor, Streamed};
pub use quotient::Mixer;
pub use scalars::{Scalars, add_combinations};
pub use side_by_side::SideBySide;
pub use source::{Band, Block, Source};
pub use transpose::transpose_nibbles;
pub use turns::Turns;
pub use value::PublicValue;
pub use vectors::{Rows, Triangle, Vectors};
pub use workspace::{Workspace, carve, padded};

/// Bytes that start on a cache line and are wiped on drop.
pub type Scratch = Aligned<u8>;

/// Where the entries of a tensor lie: one after another, row by row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Outline {
    rows: usize,
    columns: usize,
    width: usize,
    upper: bool,
    /// Whether users of the outline see rows as columns. The other fields tell of the storage.
    transposed: bool,
}

impl Outline {
    /// A rectangle with `width` bytes to an entry.
    #[inline]
    pub const fn full(rows: usize, columns: usize, width: usize) -> Self {
        Self { rows, columns, width, upper: false, transposed: false }
    }

    /// A square that stores only the entries with i ≤ j. The others read as zero, and what is
    /// added to one goes to its mirror image, which keeps the quadratic form.
    #[inline]
    pub const fn upper(size: usize, width: usize) -> Self {
        Self { upper: true, ..Self::full(size, size, width) }
    }

    /// Up to `count` rows from row `top` on, and the first column that they have.
    pub fn band(self, top: usize, count: usize) -> (Self, usize) {
        assert!(!self.transposed);
        let left = self.first_column(top);
        (Self { rows: count.min(self.rows - top), columns: self.columns - left, ..self }, left)
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> usize {
        if self.transposed { self.columns } else { self.rows }
    }

    /// The number of columns.
    #[inline]
    pub const fn columns(self) -> usize {
        if self.transposed { self.rows } else { self.columns }
    }

    /// The bytes in an entry.
    #[inline]
    pub const fn width(self) -> usize {
        self.width
    }

    /// The bytes in the tensor.
    #[expect(clippy::len_without_is_empty, reason = "nothing asks")]
    #[inline]
    pub const fn len(self) -> usize {
        self.origin(self.rows) + self.first_column(self.rows) * self.width
    }

    /// The bytes of stored row `i`.
    #[inline]
    pub const fn row(self, i: usize) -> Range<usize> {
        self.entries(i, self.first_column(i)..self.columns)
    }

    /// The bytes of these `columns` of stored row `i`.
    #[inline(always)]
    const fn entries(self, i: usize, columns: Range<usize>) -> Range<usize> {
        let origin = self.origin(i);
        origin + columns.start * self.width..origin + columns.end * self.width
    }

    #[inline(always)]
    const fn first_column(self, i: usize) -> usize {
        if self.upper { i } else { 0 }
    }

    /// Where entry (i, 0) of the storage is, or would be.
    #[inline(always)]
    const fn origin(self, i: usize) -> usize {
        (i * self.columns - if self.upper { i * (i + 1) / 2 } else { 0 }) * self.width
    }

    /// The transpose, in place.
    #[must_use]
    pub fn t(self) -> Self {
        Self { transposed: !self.transposed, ..self }
    }
}

/// A tensor to read.
#[derive(Clone, Copy)]
pub struct Tensor<'a> {
    field: SmallField,
    outline: Outline,
    bytes: &'a [u8],
}

impl<'a> Tensor<'a> {
    /// The tensor in `bytes`.
    #[inline]
    pub fn new(field: SmallField, outline: Outline, bytes: &'a [u8]) -> Self {
        assert_eq!(bytes.len(), outline.len());
        Self { field, outline, bytes }
    }

    /// The tensor whose one column is the entries in `bytes`.
    #[inline]
    pub fn column(field: SmallField, width: usize, bytes: &'a [u8]) -> Self {
        Self::new(field, Outline::full(bytes.len() / width, 1, width), bytes)
    }

    /// The transpose, in place.
    #[must_use]
    pub fn t(self) -> Self {
        Self { outline: self.outline.t(), ..self }
    }

    /// Adds x·B to `sums`, which has an entry for each column. `x` has one element to a byte.
    pub fn add_combination(self, sums: &mut [u8], x: &[u8]) {
        assert_eq!(x.len(), self.outline.rows());
        assert_eq!(sums.len(), self.outline.columns() * self.outline.width);
        let Self { field, outline, mut bytes } = self;
        let mut room = Local::<u64, 128>::new();
        let x = Scalars::new(field, x, room.zeros(Scalars::room(field, x.len())));
        if outline.transposed {
            x.add_column_sums(sums, outline.t().at(0), &mut bytes);
        } else if outline.columns == 1 && !outline.upper {
            x.add_dot(sums, bytes);
        } else {
            x.add_row_sums(sums, outline.at(0), &mut bytes);
        }
    }

    /// The matrix whose rows are the entries, each of `len` elements.
    pub fn to_matrix(self, len: usize) -> Matrix {
        let width = self.outline.width;
        let mut matrix = Matrix::blank(self.field, self.bytes.len() / width, len);
        for (i, entry) in self.bytes.chunks_exact(width).enumerate() {
            self.field.unpack(matrix.row_mut(i), entry);
        }
        matrix
    }
}

/// A tensor to add to.
pub struct TensorMut<'a> {
    outline: Outline,
    bytes: &'a mut [u8],
}

impl<'a> TensorMut<'a> {
    /// The tensor in `bytes`.
    pub fn new(outline: Outline, bytes: &'a mut [u8]) -> Self {
        assert_eq!(bytes.len(), outline.len());
        Self { outline, bytes }
    }

    /// The transpose, in place.
    #[must_use]
    pub fn t(self) -> Self {
        Self { outline: self.outline.t(), ..self }
    }

    /// Adds M·B.
    pub fn add_product(self, matrix: &Matrix, tensor: Tensor<'_>) {
        assert_eq!((matrix.rows, matrix.columns), (self.outline.rows(), tensor.outline.rows()));
        let room = &mut Aligned::zeros(Factor::room(tensor.field, matrix.rows, tensor.outline));
        Factor::new(&matrix.packed_rows(), room).add_product(self, tensor);
    }
}

/// Adds to each of `sums` the inner product of `x` and one of `rows`, all one element to a byte.
pub fn add_dots(field: SmallField, sums: &mut [u8], rows: &[u8], x: &[u8]) {
    assert_eq!(rows.len(), sums.len() * x.len());
    field.backend().with_byte_unit(dots::Job { field, sums, rows, x });
}

/// Spreads the elements at the start of `packed` over the bytes of `elements`.
pub fn unpack_into(field: SmallField, elements: &mut [u8], packed: &[u8]) {
    field.unpack(elements, packed);
}

/// Packs `elements` at the start of `packed`.
pub fn pack_into(field: SmallField, packed: &mut [u8], elements: &[u8]) {
    field.pack(&mut packed[..field.packed_len(elements.len())], elements);
}
