//! P1 and P2 of a group of equations times a secret, with an equation in each lane (section 12).
//!
//! The streams are taken a band of rows at a time. Each stored entry of P1 serves both its row and
//! its column, so the triangle is never mirrored.

use core::ops::Range;

use quadrica_algebra::mersenne::{Extension, Left, Right, Sums};

use super::params::{Params, entries_before};
use super::streams::{Matrix, Origin, Plan, Streams, groups};

/// The rows of P1 in a band.
const BAND: usize = 8;

/// The bytes of whole streams that leave a signer of level I within 256 KiB.
const WHOLE_STREAMS: usize = 128 << 10;

/// The most entries in a band of P1 or P2.
fn band_len(p: &Params) -> usize {
    BAND * p.vinegar.max(p.oil)
}

pub(super) fn plan(p: &Params, extension: Extension, origin: Origin<'_>) -> Plan {
    Plan::new(p, origin, extension.lanes(), [WHOLE_STREAMS, band_len(p) * p.l])
}

/// The bytes of the sums of a product.
pub(super) fn sums_len(extension: Extension, rows: usize, columns: usize) -> usize {
    rows.next_multiple_of(4) * columns * extension.sums_len()
}

pub(super) struct Group<'a, 's> {
    pub(super) p: &'a Params,
    pub(super) extension: Extension,
    pub(super) streams: &'a mut Streams<'s>,
    pub(super) equations: Range<usize>,
    /// Of [`room`](Self::room) bytes.
    pub(super) room: &'a mut [u8],
}

impl Group<'_, '_> {
    pub(super) fn room(p: &Params, extension: Extension) -> usize {
        BAND * BAND * extension.entry_len() + extension.gathered_len(band_len(p))
    }

    /// Writes P1·X, where X has these `sequences` row by row.
    pub(super) fn multiply_p1(&mut self, sums: &mut [u8], sequences: &[u8], columns: usize) {
        let Self { p, extension, .. } = *self;
        let side = p.vinegar;
        let entry = extension.entry_len();
        let row_len = columns * extension.sums_len();
        let x_from = |row: usize| Right {
            sequences: &sequences[row * columns * extension.sequence_len()..],
            steps: [columns, 1],
        };
        let (square, band) = self.room.split_at_mut(BAND * BAND * entry);
        sums.fill(0);
        self.streams.open(Matrix::P1, self.equations.clone());
        for Range { start: top, end: bottom } in groups(side, BAND) {
            let stored = entries_before(side, top)..entries_before(side, bottom);
            let (streams, pitch) = self.streams.read(stored.start * p.l..stored.end * p.l);
            extension.gather(band, streams, pitch, stored.len());

            // The square on the diagonal is small, so it is mirrored after all.
            let height = bottom - top;
            for i in 0..height {
                let row = &band[entries_before(side - top, i) * entry..][..(height - i) * entry];
                square[(i * BAND + i) * entry..][..row.len()].copy_from_slice(row);
                for j in i + 1..height {
                    let from = row[(j - i) * entry..][..entry].as_chunks::<32>().0;
                    let to = square[(j * BAND + i) * entry..].as_chunks_mut::<32>().0;
                    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
                }
            }
            let mut add = |first_row: usize, rows, left, first_term, depth| {
                let sums =
                    Sums { bytes: &mut sums[first_row * row_len..], shape: [rows, depth, columns] };
                extension.add_product(sums, left, x_from(first_term));
            };
            add(top, height, Left::new(square, [BAND, 1]), top, height);
            let beside = Left {
                entries: &band[height * entry..],
                steps: [side - top - 1, 1],
                shrink: [1, 0],
            };
            add(top, height, beside, bottom, side - bottom);
            add(bottom, side - bottom, beside.t(), top, height);
        }
    }

    /// Shows `visit` each band of P2: its rows, and their entries.
    pub(super) fn for_each_band_of_p2(&mut self, mut visit: impl FnMut(Range<usize>, &mut [u8])) {
        let Self { p, extension, .. } = *self;
        let mut height = BAND;
        while (height + BAND) * p.oil <= band_len(p) {
            height += BAND;
        }
        self.streams.open(Matrix::P2, self.equations.clone());
        for rows in groups(p.vinegar, height) {
            let (streams, pitch) = self.streams.read(rows.start * p.m()..rows.end * p.m());
            extension.gather(self.room, streams, pitch, rows.len() * p.oil);
            visit(rows, self.room);
        }
    }
}
