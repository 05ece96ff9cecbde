//! Products, with the vectors inside one matrix.
//!
//! A multiply-add takes two terms of a sum at once. So the left operand is read in pairs along its
//! rows, as it is stored, and the right operand is *paired*: each two rows are interleaved. A whole
//! sum is taken in 32 bits and reduced once.
//!
//! The last vector of a row is moved back to end with it. Only a row shorter than a vector spills,
//! into the next row before that is written, or into the slack that every buffer ends with.

use quadrica_simd::{IntegerJob, IntegerUnit, Integers, MAX_INTEGER_LANES};

use super::PrimeField;
use super::reducer::Reducer;
use crate::buffer::Aligned;

/// A buffer for `len` entries, with slack.
pub(super) fn entries(len: usize) -> Aligned<i16> {
    Aligned::zeros(len + 2 * MAX_INTEGER_LANES)
}

/// Entries within q of zero, row by row.
#[derive(Clone, Copy)]
pub(super) struct Left<'a> {
    pub(super) entries: &'a [i16],
    pub(super) rows: usize,
    pub(super) pitch: usize,
}

impl<'a> Left<'a> {
    /// Past the last row, that row. An odd row ends in a stray entry, which meets zeros.
    #[inline(always)]
    fn pairs(self, row: usize, count: usize) -> &'a [[i16; 2]] {
        &self.entries[row.min(self.rows - 1) * self.pitch..].as_chunks().0[..count]
    }
}

/// A right operand. A row of zeros completes the last pair of rows.
pub(super) struct Paired {
    entries: Aligned<i16>,
    pairs: usize,
    pub(super) columns: usize,
}

impl Paired {
    pub(super) fn zeros(rows: usize, columns: usize) -> Self {
        Self { entries: entries(rows.div_ceil(2) * 2 * columns), pairs: rows.div_ceil(2), columns }
    }

    /// Writes each row of `rows`, from column `left` on.
    pub(super) fn fill(&mut self, rows: Left<'_>, left: usize, len: usize) {
        for pair in 0..rows.rows.div_ceil(2) {
            let to = &mut self.entries[2 * (pair * self.columns + left)..][..2 * len];
            let to = to.as_chunks_mut().0.iter_mut();
            let row = |i: usize| &rows.entries[(2 * pair + i) * rows.pitch..][..len];
            if 2 * pair + 1 < rows.rows {
                to.zip(row(0).iter().zip(row(1))).for_each(|(to, (&a, &b))| *to = [a, b]);
            } else {
                to.zip(row(0)).for_each(|(to, &a)| *to = [a, 0]);
            }
        }
    }

    /// Writes as many rows as `to` holds, from 0 to q − 1.
    pub(super) fn unpair(&self, to: &mut [i16], q: i16) {
        for (i, row) in to.chunks_exact_mut(self.columns).enumerate() {
            let pairs = &self.entries.as_chunks::<2>().0[i / 2 * self.columns..];
            row.iter_mut()
                .zip(pairs)
                .for_each(|(to, pair)| *to = pair[i % 2] + (q & pair[i % 2] >> 15));
        }
    }

    /// A pair of rows from `column` on, as far as `len` entries.
    #[inline(always)]
    fn rows(&self, column: usize, len: usize) -> impl Iterator<Item = &[i16]> {
        let (entries, pitch) = (&self.entries[2 * column..], 2 * self.columns);
        (0..self.pairs).map(move |pair| &entries[pair * pitch..][..len])
    }
}

/// The starts of the vectors that cover `columns`.
#[inline(always)]
fn starts(columns: usize, lanes: usize) -> impl Iterator<Item = usize> {
    (0..columns.div_ceil(lanes)).map(move |i| (i * lanes).min(columns.saturating_sub(lanes)))
}

/// Writes `left`·`right`, less its first `skip` columns, row by row and from 0 to q − 1.
pub(super) struct Product<'a> {
    pub(super) field: PrimeField,
    pub(super) out: &'a mut [i16],
    pub(super) left: Left<'a>,
    pub(super) right: &'a Paired,
    pub(super) skip: usize,
}

impl Product<'_> {
    pub(super) fn write(self) {
        assert!(2 * self.right.pairs <= self.field.most_terms());
        self.field.backend().with_integer_unit(self);
    }

    #[inline(always)]
    fn by_tiles<I: IntegerUnit, const ROWS: usize>(self, reducer: Reducer<I>) {
        let Self { out, left, right, skip, .. } = self;
        let (unit, columns) = (reducer.unit, right.columns - skip);
        for at in starts(columns, I::LANES) {
            for top in (0..left.rows).step_by(ROWS) {
                let mut rows = [left.pairs(top, right.pairs); ROWS];
                for i in 1..ROWS {
                    rows[i] = left.pairs(top + i, right.pairs);
                }
                let mut sums = [[unit.no_sums(); 2]; ROWS];
                for (pair, terms) in right.rows(skip + at, 2 * I::LANES).enumerate() {
                    let terms = [unit.load(terms), unit.load(&terms[I::LANES..])];
                    for i in 0..ROWS {
                        let scalars = unit.splat_pair(&rows[i][pair]);
                        sums[i][0] = unit.multiply_add(sums[i][0], scalars, terms[0]);
                        sums[i][1] = unit.multiply_add(sums[i][1], scalars, terms[1]);
                    }
                }
                for i in 0..ROWS {
                    let values = reducer.lift(reducer.reduce_sums(sums[i][0], sums[i][1]));
                    values.unzip().store(&mut out[(top + i).min(left.rows - 1) * columns + at..]);
                }
            }
        }
    }
}

impl IntegerJob for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) {
        let reducer = Reducer::new(unit, self.field);
        // A tile has two sums for each row, and five rows still fit AVX2's registers.
        match self.left.rows {
            1 => self.by_tiles::<I, 1>(reducer),
            2 => self.by_tiles::<I, 2>(reducer),
            rows if rows.next_multiple_of(4) < rows.next_multiple_of(5) => {
                self.by_tiles::<I, 4>(reducer)
            }
            _ => self.by_tiles::<I, 5>(reducer),
        }
    }
}

/// Takes `left` as `blocks` matrices of equal height, one below the other. Writes their products
/// with `right` side by side, as the right operand of a further product.
pub(super) struct PairedProducts<'a> {
    pub(super) field: PrimeField,
    pub(super) out: &'a mut Paired,
    pub(super) left: Left<'a>,
    pub(super) blocks: usize,
    pub(super) right: &'a Paired,
}

impl PairedProducts<'_> {
    /// A tile is `VECTORS` vectors of the same two rows in each of `BLOCKS` blocks.
    #[inline(always)]
    fn by_tiles<I: IntegerUnit, const BLOCKS: usize, const VECTORS: usize>(self, unit: I) {
        let Self { field, out, left, blocks, right } = self;
        let (reducer, height) = (Reducer::new(unit, field), left.rows / blocks);
        let (out_columns, out) = (out.columns, &mut out.entries[..]);
        let (width, last) = (I::LANES / 2, right.columns.saturating_sub(I::LANES / 2));
        for row in (0..height).step_by(2) {
            let present = unit.splat_pair(&[-1, -i16::from(row + 1 < height)]);
            for first in (0..blocks).step_by(BLOCKS) {
                let block = |i: usize| (first + i).min(blocks - 1);
                let mut rows = [[left.pairs(0, right.pairs); 2]; BLOCKS];
                for i in 0..2 * BLOCKS {
                    rows[i / 2][i % 2] =
                        left.pairs(block(i / 2) * height + row + i % 2, right.pairs);
                }
                for start in (0..right.columns).step_by(VECTORS * width) {
                    let at = |j: usize| (start + j * width).min(last);
                    let mut sums = [[[unit.no_sums(); VECTORS]; 2]; BLOCKS];
                    for (pair, terms) in right.rows(0, 2 * last + I::LANES).enumerate() {
                        let mut vectors = [present; VECTORS];
                        for j in 0..VECTORS {
                            vectors[j] = unit.load(&terms[2 * at(j)..]);
                        }
                        for i in 0..2 * BLOCKS {
                            let scalars = unit.splat_pair(&rows[i / 2][i % 2][pair]);
                            let sums = &mut sums[i / 2][i % 2];
                            for j in 0..VECTORS {
                                sums[j] = unit.multiply_add(sums[j], scalars, vectors[j]);
                            }
                        }
                    }
                    for i in 0..BLOCKS {
                        for j in 0..VECTORS {
                            let values = reducer.reduce_sums(sums[i][0][j], sums[i][1][j]);
                            let column = block(i) * right.columns + at(j);
                            values.and(present).store(&mut out[row * out_columns + 2 * column..]);
                        }
                    }
                }
            }
        }
    }
}

impl IntegerJob for PairedProducts<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) {
        match self.right.columns.div_ceil(I::LANES / 2) % 6 {
            0 | 2 | 4 => self.by_tiles::<I, 2, 2>(unit),
            3 => self.by_tiles::<I, 2, 3>(unit),
            _ => self.by_tiles::<I, 3, 1>(unit),
        }
    }
}
