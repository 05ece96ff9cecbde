//! A matrix with an equation in each lane, times one matrix over GF(q^l) that all the lanes share.

use quadrica_simd::{ByteJob, ByteUnit, Lines, load_strided, store_strided};

use super::Extension;

/// The left factor, in entries.
#[derive(Clone, Copy)]
pub struct Left<'a> {
    /// The bytes, from entry (0, 0) on.
    pub entries: &'a [u8],
    /// The entries between the first two rows, and between the first two columns.
    pub steps: [usize; 2],
    /// By how much each further step is less. It is one along the rows of a stored triangle.
    pub shrink: [usize; 2],
}

impl<'a> Left<'a> {
    /// A rectangle.
    pub fn new(entries: &'a [u8], steps: [usize; 2]) -> Self {
        Self { entries, steps, shrink: [0, 0] }
    }

    /// The transpose, in place.
    #[must_use]
    pub fn t(self) -> Self {
        let Self { entries, steps: [rows, columns], shrink: [first, second] } = self;
        Self { entries, steps: [columns, rows], shrink: [second, first] }
    }
}

/// The right factor, in [sequences](Extension::write_sequences).
#[derive(Clone, Copy)]
pub struct Right<'a> {
    /// The bytes, from that of element (0, 0) on.
    pub sequences: &'a [u8],
    /// The sequences between rows, and between columns.
    pub steps: [usize; 2],
}

/// A product, row by row. For each of its entries, sum t is a vector of quads that stand for φ of the
/// element times x^t.
pub struct Sums<'a> {
    /// The bytes, with room for rows up to a multiple of four, unless there is only one.
    pub bytes: &'a mut [u8],
    /// The rows, the terms of each sum, and the columns.
    pub shape: [usize; 3],
}

impl Extension {
    /// Adds `left` times `right` to `sums`.
    pub fn add_product(self, sums: Sums<'_>, left: Left<'_>, right: Right<'_>) {
        if !sums.shape.contains(&0) {
            self.field.backend.with_byte_unit(Job { extension: self, sums, left, right });
        }
    }
}

struct Job<'a> {
    extension: Extension,
    sums: Sums<'a>,
    left: Left<'a>,
    right: Right<'a>,
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(mut self, unit: B) {
        if self.sums.shape[0] == 1 {
            self.columns::<B, 1>(unit);
        } else if const { B::ROOMY } {
            self.columns::<B, 4>(unit);
        } else {
            self.columns::<B, 2>(unit);
        }
    }
}

impl Job<'_> {
    /// Takes as many sums of a row at once as fit in registers.
    #[inline(always)]
    fn columns<B: ByteUnit, const ROWS: usize>(&mut self, unit: B) {
        let count = self.sums.shape[2];
        if self.extension.l == 10 {
            return self.tiles::<B, ROWS, 5, 10>(unit, 0, 10 * count);
        }
        let paired = if const { B::ROOMY || ROWS == 1 } { 3 * (count & !1) } else { 0 };
        if paired > 0 {
            self.tiles::<B, ROWS, 6, 3>(unit, 0, paired);
        }
        if paired < 3 * count {
            self.tiles::<B, ROWS, 3, 3>(unit, paired, 3 * count);
        }
    }

    /// Makes the sums of each row from number `first` to `end`, in tiles of `ROWS` × `SUMS`.
    #[inline(always)]
    fn tiles<B: ByteUnit, const ROWS: usize, const SUMS: usize, const L: usize>(
        &mut self,
        unit: B,
        first: usize,
        end: usize,
    ) {
        unit.call(
            #[inline(always)]
            || {
                let Self { left, right, .. } = *self;
                let [rows, depth, columns] = self.sums.shape;
                let quads = L.div_ceil(4);
                let entry_len = quads * B::BYTES;
                let sequence_len = super::extension::sequence_len(L);
                let sums_pitch = columns * L * B::BYTES;
                let mut row_start = 0;
                let mut row_step = left.steps[0];
                for top in (0..rows.div_ceil(ROWS)).map(|tile| tile * ROWS) {
                    let mut entries = [left.entries; ROWS];
                    for (index, row) in entries.iter_mut().enumerate() {
                        if top + index < rows {
                            *row = &row[row_start * entry_len..];
                        }
                        row_start = row_start.wrapping_add(row_step);
                        row_step = row_step.wrapping_sub(left.shrink[0]);
                    }
                    let entries = Lines::new(unit, entries);
                    for sum in (first / SUMS..end / SUMS).map(|tile| tile * SUMS) {
                        let to = &mut self.sums.bytes[top * sums_pitch + sum * B::BYTES..];
                        let mut tile = [[unit.zero(); SUMS]; ROWS];
                        unroll!(ROW < ROWS => {
                            load_strided(unit, &mut tile[ROW], &to[ROW * sums_pitch..], B::BYTES);
                        });
                        // A tile has windows of one sequence, or all those of two.
                        let windows = &right.sequences[sum / L * right.steps[1] * sequence_len + sum % L..];
                        let second = if SUMS > L { right.steps[1] * sequence_len } else { 0 };
                        let window_len = SUMS.min(L) - 1 + 4 * quads;
                        let mut at = 0;
                        let mut step = left.steps[1] * entry_len;
                        for term in 0..depth {
                            let start = term * right.steps[0] * sequence_len;
                            let windows = [0, second].map(|at| &windows[start + at..][..window_len]);
                            for quad in 0..quads {
                                let a = entries.load(at + quad * B::BYTES);
                                unroll!(SUM < SUMS => {
                                    let b = windows[SUM / L][SUM % L + 4 * quad..].first_chunk();
                                    let b = unit.splat_quad(u32::from_le_bytes(*b.expect("it is in the window")));
                                    unroll!(ROW < ROWS => tile[ROW][SUM] = unit.add_dots(tile[ROW][SUM], a[ROW], b));
                                });
                            }
                            at += step;
                            step = step.wrapping_sub(left.shrink[1] * entry_len);
                        }
                        unroll!(ROW < ROWS => {
                            store_strided::<B>(&tile[ROW], &mut to[ROW * sums_pitch..], B::BYTES);
                        });
                    }
                }
            },
        );
    }
}
