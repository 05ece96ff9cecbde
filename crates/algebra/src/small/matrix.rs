use core::fmt;

use quadrica_simd::{ByteJob, ByteUnit, Unit, Words, declassify};

use super::elimination::Tableau;
use super::tensor::{Outline, Tensor};
use super::{SmallField, Vector};
use crate::base::buffer::Aligned;
use crate::base::bytes::{self, WIDEST};
use crate::base::error::{Result, check_limit, check_size};
use crate::base::linear::{Dense, Scalars};
use crate::base::tile::transpose_bytes;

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
    pub const MAX_SIZE: usize = 1 << 14;

    /// Refuses a shape that is past [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn check_shape(rows: usize, columns: usize) -> Result<()> {
        check_limit("rows", Self::MAX_SIZE, rows)?;
        check_limit("columns", Self::MAX_SIZE, columns)
    }

    /// The zero matrix.
    pub fn zeros(field: SmallField, rows: usize, columns: usize) -> Result<Self> {
        Self::check_shape(rows, columns)?;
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

    /// The rows, packed and end to end.
    pub(super) fn packed_rows(&self) -> Aligned<u8> {
        let len = self.field.packed_len(self.columns);
        let mut packed = Aligned::zeros(self.rows * len);
        for i in 0..self.rows {
            self.field.pack(&mut packed[i * len..][..len], &self.padded_row(i)[..self.columns]);
        }
        packed
    }

    /// The rows as the entries of a tensor with one column.
    fn as_tensor(&self) -> Tensor<'_> {
        let outline = Outline::full(self.rows, 1, self.pitch);
        Tensor::new(self.field, outline, &self.elements[..outline.len()])
    }

    /// x·M.
    pub fn apply(&self, x: &Vector) -> Result<Vector> {
        self.field.check_same(x.field)?;
        check_size("elements", self.rows, x.len())?;
        let mut image = Aligned::zeros(self.pitch);
        self.as_tensor().add_combination(&mut image, x);
        Ok(Vector { field: self.field, elements: image[..self.columns].into() })
    }

    /// The sum, which is also the difference.
    pub fn add(&self, other: &Self) -> Result<Self> {
        self.field.check_same(other.field)?;
        check_size("rows", self.rows, other.rows)?;
        check_size("columns", self.columns, other.columns)?;
        let mut sum = self.clone();
        bytes::add(&mut sum.elements, &other.elements);
        Ok(sum)
    }

    /// Every element times `scalar`.
    pub fn scale(&self, scalar: u8) -> Result<Self> {
        self.field.check(&[scalar])?;
        let mut multiple = Self::blank(self.field, self.rows, self.columns);
        self.field.add_multiple(&mut multiple.elements, scalar, &self.elements);
        Ok(multiple)
    }

    /// The product with `right`.
    pub fn mul(&self, right: &Self) -> Result<Self> {
        self.field.check_same(right.field)?;
        check_size("rows", self.columns, right.rows)?;
        let mut product = Self::blank(self.field, self.rows, right.columns);
        product.add_product([0, 0], self, right);
        Ok(product)
    }

    /// The transpose.
    pub fn transpose(&self) -> Self {
        let mut transpose = Self::blank(self.field, self.columns, self.rows);
        self.field.backend().with_byte_unit(Transpose { from: self, to: &mut transpose });
        transpose
    }

    /// The rank.
    pub fn rank(&self) -> usize {
        self.tableau(0, |_| &[], &mut None).eliminate()
    }

    /// The x with x·M = y, for a square matrix. Reveals whether it is [singular](crate::Error::Singular),
    /// which is an error even if solutions exist.
    pub fn solve(&self, y: &Vector) -> Result<Vector> {
        self.field.check_same(y.field)?;
        check_size("columns", self.rows, self.columns)?;
        check_size("elements", self.rows, y.len())?;
        self.tableau(1, |_| y, &mut None).solve()
    }

    /// The inverse of a square matrix. Reveals whether it is [singular](crate::Error::Singular).
    pub fn inverse(&self) -> Result<Self> {
        check_size("columns", self.rows, self.columns)?;
        let mut inverse = Self::identity(self.field, self.rows)?;
        let mut room = None;
        let mut tableau = self.tableau(self.rows, |i| inverse.padded_row(i), &mut room);
        tableau.eliminate_regular()?;
        (0..self.rows).for_each(|i| tableau.solution(i, inverse.row_mut(i)));
        Ok(inverse)
    }

    fn tableau<'a, 'r>(
        &'a self,
        right_sides: usize,
        right_side: impl Fn(usize) -> &'a [u8],
        room: &'r mut Option<Aligned<u8>>,
    ) -> Tableau<'r> {
        let room =
            room.insert(Aligned::zeros(Tableau::room(self.columns, self.rows + right_sides)));
        let row = |i| if i < self.rows { self.padded_row(i) } else { right_side(i - self.rows) };
        Tableau::new((self.field, 8), self.columns, (self.rows, right_sides), row, room)
    }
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
        let Self { from, to } = self;
        let unit = unit.short();
        let pitch = to.pitch;
        let to = &mut *to.elements;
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

/// Reveals only whether the two are equal.
impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        let pairs = self.elements.iter().zip(other.elements.iter());
        (self.field, self.shape()) == (other.field, other.shape())
            && declassify(pairs.fold(0, |any, (a, b)| any | (a ^ b)) == 0)
    }
}

impl Eq for Matrix {}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Matrix of {} × {} over {:?}", self.rows, self.columns, self.field)
    }
}
