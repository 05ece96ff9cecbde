use core::fmt;

use quadrica_simd::{Backend, ByteJob, ByteUnit, MAX_LANES, Unit, Words, declassify, mask};

use super::{BitVector, words};
use crate::base::buffer::Buffer;
use crate::base::bytes::ones_before;
use crate::base::error::{Error, Result, check_limit, check_size};

/// Rows are padded to this many words: one short vector.
const CHUNK: usize = 4;

/// A matrix over GF(2), wiped on drop.
#[derive(Clone)]
pub struct BitMatrix {
    /// Row after row. The bits past the last column are zero.
    words: Buffer,
    rows: usize,
    columns: usize,
    pitch: usize,
    backend: Backend,
}

impl BitMatrix {
    /// The most rows, and the most columns.
    pub const MAX_SIZE: usize = 1 << 16;

    /// The zero matrix, whose arithmetic runs on `backend`.
    pub fn zeros(rows: usize, columns: usize, backend: Backend) -> Result<Self> {
        check_limit("rows", Self::MAX_SIZE, rows)?;
        check_limit("columns", Self::MAX_SIZE, columns)?;
        Ok(Self::blank(rows, columns, backend))
    }

    pub(crate) fn blank(rows: usize, columns: usize, backend: Backend) -> Self {
        let pitch = columns.div_ceil(64).next_multiple_of(CHUNK).max(CHUNK);
        Self { words: Buffer::zeros(rows * pitch), rows, columns, pitch, backend }
    }

    /// The matrix whose row i is the first `columns` bits of `row(i)`, with zeros if it is short.
    pub fn from_rows<'a>(
        rows: usize,
        columns: usize,
        backend: Backend,
        mut row: impl FnMut(usize) -> &'a [u8],
    ) -> Result<Self> {
        let mut matrix = Self::zeros(rows, columns, backend)?;
        for i in 0..rows {
            words::read(matrix.row_words_mut(i), row(i), columns);
        }
        Ok(matrix)
    }

    /// The matrix whose rows are the first `columns` coordinates of `rows`.
    pub fn from_vectors(rows: &[BitVector], columns: usize, backend: Backend) -> Result<Self> {
        let mut matrix = Self::zeros(rows.len(), columns, backend)?;
        for (i, row) in rows.iter().enumerate() {
            let words = &mut matrix.row_words_mut(i)[..columns.div_ceil(64)];
            words.iter_mut().zip(row.words()).for_each(|(to, from)| *to = *from);
            words::truncate(words, columns);
        }
        Ok(matrix)
    }

    /// The lower triangular matrix with ones on its diagonal whose row i starts with the first
    /// i bits of `row(i)`.
    pub fn unit_lower_triangular<'a>(
        size: usize,
        backend: Backend,
        mut row: impl FnMut(usize) -> &'a [u8],
    ) -> Result<Self> {
        let mut matrix = Self::zeros(size, size, backend)?;
        for i in 0..size {
            let words = matrix.row_words_mut(i);
            words::read(words, row(i), i);
            words[i / 64] |= 1 << (i % 64);
        }
        Ok(matrix)
    }

    /// The identity matrix.
    pub fn identity(size: usize, backend: Backend) -> Result<Self> {
        Self::unit_lower_triangular(size, backend, |_| &[])
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Row `index`, if there is one.
    pub fn row(&self, index: usize) -> Option<BitVector> {
        (index < self.rows).then(|| BitVector::from_words(self.row_words(index), self.columns))
    }

    #[inline]
    pub(crate) fn row_words(&self, index: usize) -> &[u64] {
        &self.words[index * self.pitch..][..self.pitch]
    }

    #[inline]
    pub(crate) fn row_words_mut(&mut self, index: usize) -> &mut [u64] {
        &mut self.words[index * self.pitch..][..self.pitch]
    }

    pub(crate) fn backend(&self) -> Backend {
        self.backend
    }

    /// x · M.
    pub fn apply(&self, x: &BitVector) -> Result<BitVector> {
        check_size("coordinates", self.rows, x.len())?;
        let mut image = Buffer::zeros(self.pitch);
        self.add_image(&mut image, x.words());
        Ok(BitVector::from_words(&image, self.columns))
    }

    /// Adds x · M to `sum`, which has the words of a padded row.
    pub(crate) fn add_image(&self, sum: &mut [u64], x: &[u64]) {
        let rows = &self.words[..];
        let pitch = self.pitch;
        self.backend.with_byte_unit(AddSelected { sum, selector: x, rows, pitch });
    }

    /// x · Mᵀ.
    pub fn apply_transposed(&self, x: &BitVector) -> Result<BitVector> {
        check_size("coordinates", self.columns, x.len())?;
        let mut image = BitVector::zeros(self.rows);
        let x = x.slice(0, 64 * self.pitch);
        let all = self.words.as_chunks::<CHUNK>().0;
        let pitch = self.pitch / CHUNK;
        for (chunk, x) in x.words().as_chunks::<CHUNK>().0.iter().enumerate() {
            for (word, rows) in image.words_mut().iter_mut().zip(all.chunks(64 * pitch)) {
                *word ^= rows
                    .rchunks_exact(pitch)
                    .fold(0, |word, row| word << 1 | words::dot(&row[chunk], x));
            }
        }
        Ok(image)
    }

    /// M · `right`.
    pub fn mul(&self, right: &Self) -> Result<Self> {
        check_size("rows", self.columns, right.rows)?;
        let mut product = Self::blank(self.rows, right.columns, self.backend);
        for i in 0..self.rows {
            right.add_image(product.row_words_mut(i), self.row_words(i));
        }
        Ok(product)
    }

    /// Mᵀ.
    pub fn transpose(&self) -> Self {
        let mut transpose = Self::blank(self.columns, self.rows, self.backend);
        let mut block = Buffer::zeros(64);
        for top in (0..self.rows).step_by(64) {
            for left in (0..self.columns).step_by(64) {
                for (i, word) in (top..).zip(block.iter_mut()) {
                    *word = if i < self.rows { self.row_words(i)[left / 64] } else { 0 };
                }
                transpose_block(&mut block);
                for (j, &word) in (left..self.columns).zip(block.iter()) {
                    transpose.row_words_mut(j)[top / 64] = word;
                }
            }
        }
        transpose
    }

    /// (A · Bᵀ)⁻¹ for two lower triangular matrices with ones on their diagonals, by substitution.
    /// Only the entries below the diagonals are read.
    pub fn inverse_of_triangular_product(a: &Self, b: &Self) -> Result<Self> {
        let size = a.rows;
        for found in [a.columns, b.rows, b.columns] {
            check_size("rows and columns", size, found)?;
        }
        let backend = a.backend;
        let mut inverse = Self::identity(size, backend)?;
        let pitch = inverse.pitch;
        for i in 0..size {
            let (rows, rest) = inverse.words.split_at_mut(i * pitch);
            let sum = &mut rest[..pitch];
            let selector = a.row_words(i);
            backend.with_byte_unit(AddSelected { sum, selector, rows, pitch });
        }
        inverse.substitute_back(&b.transpose());
        Ok(inverse)
    }

    /// M ← U⁻¹·M, where U is the left of `upper` above its diagonal, with ones on the diagonal.
    fn substitute_back(&mut self, upper: &Self) {
        let pitch = self.pitch;
        let mut selector = Buffer::zeros(self.rows.div_ceil(64));
        for i in (0..self.rows).rev() {
            for (k, word) in selector.iter_mut().enumerate() {
                *word = words::window(upper.row_words(i), i + 1 + 64 * k);
            }
            let (sum, rows) = self.words[i * pitch..].split_at_mut(pitch);
            self.backend.with_byte_unit(AddSelected { sum, selector: &selector, rows, pitch });
        }
    }

    /// M⁻¹, by Gaussian elimination. The result reveals only whether there is one.
    pub fn inverse(&self) -> Result<Self> {
        check_size("columns", self.rows, self.columns)?;
        let size = self.rows;
        let half = self.pitch;
        let mut joined = Self::blank(size, 2 * 64 * half, self.backend);
        for i in 0..size {
            let row = joined.row_words_mut(i);
            row[..half].copy_from_slice(self.row_words(i));
            row[half + i / 64] = 1 << (i % 64);
        }
        let job = Eliminate { rows: &mut joined.words, pitch: 2 * half };
        // As documented.
        if !declassify(self.backend.with_byte_unit(job)) {
            return Err(Error::Singular);
        }
        let mut inverse = Self::blank(size, size, self.backend);
        for i in 0..size {
            inverse.row_words_mut(i).copy_from_slice(&joined.row_words(i)[half..]);
        }
        inverse.substitute_back(&joined);
        Ok(inverse)
    }
}

impl PartialEq for BitMatrix {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.columns) == (other.rows, other.columns)
            && self.words.iter().zip(other.words.iter()).fold(0, |any, (a, b)| any | (a ^ b)) == 0
    }
}

impl Eq for BitMatrix {}

impl fmt::Debug for BitMatrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BitMatrix({} × {})", self.rows, self.columns)
    }
}

/// Transposes 64 × 64 bits by swapping the off-diagonal quarters of ever smaller squares.
fn transpose_block(block: &mut [u64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << side) + 1);
        for square in block.chunks_exact_mut(2 * side) {
            let (top, bottom) = square.split_at_mut(side);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                let difference = (*top >> side ^ *bottom) & low_halves;
                *top ^= difference << side;
                *bottom ^= difference;
            }
        }
    }
}

/// Adds to `sum` each of `rows` whose bit in `selector` is set.
struct AddSelected<'a> {
    sum: &'a mut [u64],
    selector: &'a [u64],
    rows: &'a [u64],
    pitch: usize,
}

impl ByteJob for AddSelected<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        if self.pitch.is_multiple_of(B::LANES) {
            self.by_rows::<_, 1>(unit);
        } else if 2 * self.pitch == B::LANES {
            self.by_rows::<_, 2>(unit);
        } else {
            self.by_rows::<_, 1>(unit.short());
        }
    }
}

impl AddSelected<'_> {
    /// A vector holds a part of one row, or the whole of `ROWS` rows.
    #[inline(always)]
    fn by_rows<U: Unit, const ROWS: usize>(self, unit: U) {
        let pitch = self.pitch;
        let words = U::LANES / ROWS;
        let first_row = ones_before(unit, 8 * words);
        for (chunk, to) in self.sum[..pitch].chunks_exact_mut(words).enumerate() {
            let mut sum = unit.zero();
            let mut lanes = [0; MAX_LANES];
            for (rows, &selector) in self.rows.chunks(64 * pitch).zip(self.selector) {
                let bits = unit.splat(selector.reverse_bits());
                let later = bits.shift_up(ROWS as u32 - 1);
                let mut bits = later ^ ((later ^ bits) & first_row);
                let mut rows = rows.chunks_exact(ROWS * pitch);
                for row in &mut rows {
                    sum = sum ^ (unit.load(&row[chunk * words..]) & bits.spread_top_bit());
                    bits = bits.shift_up(ROWS as u32);
                }
                if ROWS == 2 && !rows.remainder().is_empty() {
                    let last = mask(selector >> ((self.rows.len() / words - 1) % 64));
                    (0..words).for_each(|i| to[i] ^= rows.remainder()[i] & last);
                }
            }
            sum.store(&mut lanes);
            for i in 0..U::LANES {
                to[i % words] ^= lanes[i];
            }
        }
    }
}

/// Makes the square at the left of `rows` upper triangular with ones on its diagonal, and says
/// whether that was possible.
struct Eliminate<'a> {
    rows: &'a mut [u64],
    pitch: usize,
}

impl ByteJob for Eliminate<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) -> bool {
        let Self { rows, pitch } = self;
        let unit = unit.short();
        let mut regular = 1;
        for column in 0..rows.len() / pitch {
            let (pivot, below) = rows[column * pitch..].split_at_mut(pitch);
            let word = column / 64;
            let bit = column as u32 % 64;
            // Two vectors at a time, from the right, so that the column itself changes last.
            for at in (word / (2 * CHUNK)..pitch / (2 * CHUNK)).rev().map(|k| 2 * CHUNK * k) {
                // If the pivot is zero, add the first row below that has a one there.
                let mut found = spread_bit(unit, pivot[word], bit);
                let mut sums = [unit.load(&pivot[at..]), unit.load(&pivot[at + CHUNK..])];
                for row in below.chunks_exact(pitch) {
                    let one = spread_bit(unit, row[word], bit);
                    let first = one ^ (one & found);
                    found = found ^ first;
                    for k in 0..2 {
                        sums[k] = sums[k] ^ (unit.load(&row[at + k * CHUNK..][..CHUNK]) & first);
                    }
                }
                for k in 0..2 {
                    sums[k].store(&mut pivot[at + k * CHUNK..][..CHUNK]);
                }

                for row in below.chunks_exact_mut(pitch) {
                    let one = spread_bit(unit, row[word], bit);
                    for k in 0..2 {
                        let words = &mut row[at + k * CHUNK..][..CHUNK];
                        (unit.load(words) ^ (sums[k] & one)).store(words);
                    }
                }
            }
            regular &= pivot[word] >> bit;
        }
        regular == 1
    }
}

/// Copies of one bit of `word`, all over a vector.
#[inline(always)]
fn spread_bit<U: Unit>(unit: U, word: u64, bit: u32) -> U::Words {
    unit.splat(word).shift_up(63 - bit).spread_top_bit()
}
