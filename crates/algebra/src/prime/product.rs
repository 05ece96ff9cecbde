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
use crate::base::buffer::Aligned;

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
    /// The entries from one pair of rows to the next: whole vectors, with room for a short row to spill.
    pitch: usize,
    pub(super) columns: usize,
}

impl Paired {
    pub(super) fn zeros(rows: usize, columns: usize) -> Self {
        let pairs = rows.div_ceil(2);
        let pitch = (2 * columns).next_multiple_of(MAX_INTEGER_LANES) + 2 * MAX_INTEGER_LANES;
        Self { entries: entries(pairs * pitch), pairs, pitch, columns }
    }

    /// Writes the first `len` entries of each row of `rows`, from column `left` on.
    pub(super) fn fill(&mut self, field: PrimeField, rows: Left<'_>, left: usize, len: usize) {
        field.backend().with_integer_unit(Fill { paired: self, rows, left, len });
    }

    /// Writes as many rows as `to` holds, from 0 to q − 1.
    pub(super) fn unpair(&self, to: &mut [i16], q: i16) {
        for (i, row) in to.chunks_exact_mut(self.columns).enumerate() {
            let pairs = self.entries[i / 2 * self.pitch..].as_chunks::<2>().0;
            row.iter_mut()
                .zip(pairs)
                .for_each(|(to, pair)| *to = pair[i % 2] + (q & pair[i % 2] >> 15));
        }
    }

    /// Each pair of rows in turn.
    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = &[i16]> {
        let mut rest = &self.entries[..];
        (0..self.pairs).map(move |_| {
            let rows;
            (rows, rest) = rest.split_at(self.pitch);
            rows
        })
    }
}

struct Fill<'a> {
    paired: &'a mut Paired,
    rows: Left<'a>,
    left: usize,
    len: usize,
}

impl IntegerJob for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) {
        let Self { paired, rows, left, len } = self;
        let unit = unit.narrow();
        let lanes = I::Narrow::LANES;
        for pair in 0..rows.rows.div_ceil(2) {
            let to = &mut paired.entries[pair * paired.pitch + 2 * left..][..2 * len];
            let even = &rows.entries[2 * pair * rows.pitch..][..len];
            let odd = (2 * pair + 1 < rows.rows)
                .then(|| &rows.entries[(2 * pair + 1) * rows.pitch..][..len]);
            if len < lanes {
                for (k, to) in to.as_chunks_mut().0.iter_mut().enumerate() {
                    *to = [even[k], odd.map_or(0, |odd| odd[k])];
                }
                continue;
            }
            for vector in 0..len.div_ceil(lanes) {
                let at = (vector * lanes).min(len - lanes);
                let below = match odd {
                    Some(odd) => unit.load(&odd[at..]),
                    None => unit.splat(0),
                };
                let [low, high] = unit.load(&even[at..]).zip(below);
                low.store(&mut to[2 * at..]);
                high.store(&mut to[2 * at + lanes..]);
            }
        }
    }
}

/// Whether a unit has 32 registers, each of which holds a vector of sums. The widest has.
pub(super) const fn is_roomy<I: IntegerUnit>() -> bool {
    I::LANES == MAX_INTEGER_LANES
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
    fn by_tiles<I: IntegerUnit, const ROWS: usize>(mut self, reducer: Reducer<I>) {
        // Between the first and the last, each vector of `right` is aligned.
        let last = self.right.columns.saturating_sub(I::LANES).max(self.skip);
        let skip = self.skip;
        let start = |column: usize| column.clamp(skip, last);
        let mut column = if last == skip { skip } else { skip - skip % (I::LANES / 2) };
        while column < self.right.columns {
            if const { is_roomy::<I>() } && column + I::LANES < self.right.columns {
                self.write_strip::<I, ROWS, 2>(reducer, [start(column), start(column + I::LANES)]);
                column += 2 * I::LANES;
            } else {
                self.write_strip::<I, ROWS, 1>(reducer, [start(column)]);
                column += I::LANES;
            }
        }
    }

    /// Writes a vector of every row from each of the columns `starts` on.
    #[inline(always)]
    fn write_strip<I: IntegerUnit, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        reducer: Reducer<I>,
        starts: [usize; VECTORS],
    ) {
        let Self { left, right, skip, .. } = *self;
        let unit = reducer.unit;
        let columns = right.columns - skip;
        for top in (0..left.rows).step_by(ROWS) {
            let mut rows = [left.pairs(top, right.pairs); ROWS];
            for i in 1..ROWS {
                rows[i] = left.pairs(top + i, right.pairs);
            }
            let mut sums = [[[unit.no_sums(); 2]; VECTORS]; ROWS];
            for (pair, terms) in right.rows().enumerate() {
                let mut vectors = [[unit.splat(0); 2]; VECTORS];
                for j in 0..VECTORS {
                    let terms = &terms[2 * starts[j]..][..2 * I::LANES];
                    vectors[j] = [unit.load(terms), unit.load(&terms[I::LANES..])];
                }
                for i in 0..ROWS {
                    let scalars = unit.splat_pair(&rows[i][pair]);
                    for j in 0..VECTORS {
                        for half in 0..2 {
                            sums[i][j][half] =
                                unit.multiply_add(sums[i][j][half], scalars, vectors[j][half]);
                        }
                    }
                }
            }
            for i in 0..ROWS {
                let row = (top + i).min(left.rows - 1) * columns;
                for j in 0..VECTORS {
                    let values = reducer.lift(reducer.reduce_sums(sums[i][j][0], sums[i][j][1]));
                    values.unzip().store(&mut self.out[row + starts[j] - skip..]);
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
        // A strip has two sums for each row, and five rows still fit AVX2's registers.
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
    /// A tile is `VECTORS` vectors of `PAIRS` pairs of rows. Those go block by block, and then down.
    #[inline(always)]
    fn by_tiles<I: IntegerUnit, const PAIRS: usize, const VECTORS: usize>(self, unit: I) {
        let Self { field, out, left, blocks, right } = self;
        let reducer = Reducer::new(unit, field);
        let height = left.rows / blocks;
        let out_pitch = out.pitch;
        let out = &mut out.entries[..];
        let width = I::LANES / 2;
        let last = right.columns.saturating_sub(width);
        let mut block = 0;
        let mut row = 0;
        for _ in 0..(blocks * height.div_ceil(2)).div_ceil(PAIRS) {
            let mut rows = [[left.pairs(0, right.pairs); 2]; PAIRS];
            let mut places = [0; PAIRS];
            let mut present = [[-1; 2]; PAIRS];
            for i in 0..PAIRS {
                rows[i] = [
                    left.pairs(block * height + row, right.pairs),
                    left.pairs(block * height + row + 1, right.pairs),
                ];
                places[i] = row / 2 * out_pitch + 2 * block * right.columns;
                present[i][1] = -i16::from(row + 1 < height);
                // The last pair fills the last tile.
                if block + 1 < blocks {
                    block += 1;
                } else if row + 2 < height {
                    (block, row) = (0, row + 2);
                }
            }
            for start in (0..right.columns).step_by(VECTORS * width) {
                let at = |j: usize| 2 * (start + j * width).min(last);
                let mut sums = [[[unit.no_sums(); VECTORS]; 2]; PAIRS];
                for (pair, terms) in right.rows().enumerate() {
                    let mut vectors = [unit.splat(0); VECTORS];
                    for j in 0..VECTORS {
                        vectors[j] = unit.load(&terms[at(j)..]);
                    }
                    for i in 0..2 * PAIRS {
                        let scalars = unit.splat_pair(&rows[i / 2][i % 2][pair]);
                        let sums = &mut sums[i / 2][i % 2];
                        for j in 0..VECTORS {
                            sums[j] = unit.multiply_add(sums[j], scalars, vectors[j]);
                        }
                    }
                }
                for i in 0..PAIRS {
                    for j in 0..VECTORS {
                        let values = reducer.reduce_sums(sums[i][0][j], sums[i][1][j]);
                        values
                            .and(unit.splat_pair(&present[i]))
                            .store(&mut out[places[i] + at(j)..]);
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
        let vectors = self.right.columns.div_ceil(I::LANES / 2);
        if const { is_roomy::<I>() } {
            match vectors % 6 {
                0 | 2 | 4 => self.by_tiles::<I, 4, 2>(unit),
                3 => self.by_tiles::<I, 3, 3>(unit),
                _ => self.by_tiles::<I, 4, 1>(unit),
            }
        } else {
            match vectors % 6 {
                0 | 2 | 4 => self.by_tiles::<I, 2, 2>(unit),
                3 => self.by_tiles::<I, 2, 3>(unit),
                _ => self.by_tiles::<I, 3, 1>(unit),
            }
        }
    }
}
