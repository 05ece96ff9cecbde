//! P1 and P2 of a group of equations times a secret, with an equation in each lane (section 12).
//!
//! The streams are taken a band of rows at a time. Each stored entry of P1 serves both its row and
//! its column, so the triangle is never mirrored.

use core::ops::Range;

use quadrica_algebra::mersenne::{Extension, Left, Right, Sums};

use super::params::{Matrix, Params, Prg, entries_before};
use super::streams::{Streams, piece_len};
use crate::base::parts::groups;

/// How much of the matrices is held at once.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The rows of P1 in a band.
    pub(super) band: usize,
    /// The most bytes of each stream.
    pub(super) held: usize,
}

impl Plan {
    /// The fastest plan, and then those that take less and less memory.
    pub(super) fn all(p: &Params, extension: Extension) -> [Self; 3] {
        /// Up to here, whole streams gain more by fewer calls than they lose in the cache.
        const WHOLE_STREAMS: usize = 128 << 10;
        let whole = p.p1().tau.max(p.p2().tau);
        let piece = piece_len(p.prg);
        // A stream of SHAKE that is not held whole has to be made twice.
        let is_whole = p.prg == Prg::Shake || extension.lanes() * whole <= WHOLE_STREAMS;
        [
            Self { band: 8, held: if is_whole { whole } else { 4 * piece } },
            Self { band: 8, held: 4 * piece },
            Self { band: 4, held: piece },
        ]
    }

    /// The most entries in a band of P1 or P2.
    fn band_len(self, p: &Params) -> usize {
        self.band * p.vinegar.max(p.oil)
    }

    /// The bytes that a [`Group`] works in.
    pub(super) fn band_room(self, p: &Params, extension: Extension) -> usize {
        self.band * self.band * extension.entry_len() + extension.gathered_len(self.band_len(p))
    }
}

/// The bytes of the sums of a product.
pub(super) fn sums_len(extension: Extension, rows: usize, columns: usize) -> usize {
    rows.next_multiple_of(4) * columns * extension.sums_len()
}

/// As many equations as there are lanes, or the last few.
pub(super) struct Group<'a, 's, 'g> {
    pub(super) p: &'a Params,
    pub(super) extension: Extension,
    pub(super) plan: Plan,
    pub(super) streams: &'a mut Streams<'s, 'g>,
    pub(super) equations: Range<usize>,
    /// Of [`Plan::band_room`] bytes.
    pub(super) room: &'a mut [u8],
}

impl Group<'_, '_, '_> {
    /// Writes P1·X, where X has these `sequences` row by row.
    pub(super) fn multiply_p1(&mut self, sums: &mut [u8], sequences: &[u8], columns: usize) {
        self.multiply_bands(sums, sequences, None, columns);
    }

    /// Writes U·X for some U with U + Uᵀ = P1, given the sequences of X and of X/2. U is zero to the
    /// left of each band's square, and half of P1 in it.
    pub(super) fn multiply_upper(
        &mut self,
        sums: &mut [u8],
        [x, half_x]: [&[u8]; 2],
        columns: usize,
    ) {
        self.multiply_bands(sums, x, Some(half_x), columns);
    }

    fn multiply_bands(&mut self, sums: &mut [u8], x: &[u8], half_x: Option<&[u8]>, columns: usize) {
        let Self { p, extension, plan, .. } = *self;
        let side = p.vinegar;
        let entry = extension.entry_len();
        let row_len = columns * extension.sums_len();
        let (square, band) = self.room.split_at_mut(plan.band * plan.band * entry);
        sums.fill(0);
        self.streams.open(Matrix::P1, self.equations.clone());
        for Range { start: top, end: bottom } in groups(side, plan.band) {
            self.streams.gather(band, entries_before(side, bottom) - entries_before(side, top));

            // The square on the diagonal is small, so it is mirrored after all.
            let height = bottom - top;
            for i in 0..height {
                let row = &band[entries_before(side - top, i) * entry..][..(height - i) * entry];
                square[(i * plan.band + i) * entry..][..row.len()].copy_from_slice(row);
                for j in i + 1..height {
                    let from = row[(j - i) * entry..][..entry].as_chunks::<32>().0;
                    let to = square[(j * plan.band + i) * entry..].as_chunks_mut::<32>().0;
                    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
                }
            }
            let mut add = |first_row: usize, rows, left, right: &[u8], first_term: usize, depth| {
                let sums =
                    Sums { bytes: &mut sums[first_row * row_len..], shape: [rows, depth, columns] };
                let sequences = &right[first_term * columns * extension.sequence_len()..];
                extension.add_product(sums, left, Right { sequences, steps: [columns, 1] });
            };
            add(top, height, Left::new(square, [plan.band, 1]), half_x.unwrap_or(x), top, height);
            let beside = Left {
                entries: &band[height * entry..],
                steps: [side - top - 1, 1],
                shrink: [1, 0],
            };
            add(top, height, beside, x, bottom, side - bottom);
            if half_x.is_none() {
                add(bottom, side - bottom, beside.t(), x, top, height);
            }
        }
    }

    /// Shows `visit` each band of P2: its rows, and their entries.
    pub(super) fn for_each_band_of_p2(&mut self, mut visit: impl FnMut(Range<usize>, &mut [u8])) {
        let Self { p, plan, .. } = *self;
        let height = plan.band_len(p) / p.oil;
        self.streams.open(Matrix::P2, self.equations.clone());
        for rows in groups(p.vinegar, height) {
            self.streams.gather(self.room, rows.len() * p.oil);
            visit(rows, self.room);
        }
    }
}
