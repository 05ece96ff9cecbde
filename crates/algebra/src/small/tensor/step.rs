//! The four rows of a band that a kernel takes at once.
//!
//! A row is one long string, whatever its entries are, so no lane is wasted on entries that do not
//! fill their vectors. In a triangle each row starts one entry later than the one above. All four are
//! read in line with the columns all the same, and what that takes from the row above is masked.

use quadrica_simd::{Lines, Unit};

use super::source::{Band, STEP};
use crate::base::bytes::WIDEST;

/// The most bytes by which a step's last row may start after its first.
const MAX_STAGGER: usize = 448;

static RAMP: [[u8; MAX_STAGGER + WIDEST]; 2] = [[0; _], [u8::MAX; _]];

/// A step, which moves down a band. Places count in bytes from the start of a full row.
#[derive(Clone, Copy)]
pub(super) struct Step<'a, U> {
    unit: U,
    bytes: &'a [u8],
    /// Where the first row has place zero, which may wrap.
    origin: usize,
    /// From there to the same place of the second row.
    gap: u32,
    /// By how much each row starts later than the one above, and so is shorter.
    indent: u32,
    /// The place at which the first row starts.
    pub(super) start: usize,
}

impl<'a, U: Unit> Step<'a, U> {
    /// Whether the rows of this band can be masked.
    #[inline(always)]
    pub(super) fn suits(band: &Band<'_>) -> bool {
        band.outline.indent(STEP - 1) <= MAX_STAGGER
            && u32::try_from(band.outline.full_row_len()).is_ok()
    }

    /// The first step of a band.
    #[inline(always)]
    pub(super) fn first(unit: U, band: &Band<'a>) -> Self {
        let Band { outline, bytes, base, .. } = *band;
        let top = band.rows.start;
        let origin = outline.origin(top).wrapping_sub(base);
        let gap = (outline.full_row_len() - outline.indent(top + 1)) as u32;
        Self {
            unit,
            bytes,
            origin,
            gap,
            indent: outline.indent(1) as u32,
            start: outline.indent(top),
        }
    }

    #[inline(always)]
    pub(super) fn advance(&mut self) {
        let gap = self.gap as usize;
        let indent = self.indent as usize;
        self.origin = self.origin.wrapping_add(4 * gap).wrapping_sub(6 * indent);
        self.gap = self.gap.wrapping_sub(4 * self.indent);
        self.start += STEP * indent;
    }

    /// From this place on every row has started.
    #[inline(always)]
    pub(super) fn whole_from(&self) -> usize {
        self.start + (STEP - 1) * self.indent as usize
    }

    /// The first `count` rows from place `at` on. The last stands in for those that are missing.
    #[inline(always)]
    pub(super) fn rows(&self, count: usize, at: usize) -> Lines<'a, U, STEP> {
        let mut gaps = [0; STEP];
        for k in 0..STEP - 1 {
            if k + 1 < count {
                gaps[k] = self.gap.wrapping_sub(k as u32 * self.indent);
            }
        }
        Lines::spaced(self.unit, &self.bytes[self.origin.wrapping_add(at)..], gaps)
    }

    /// Keeps what belongs to the rows, of their `vectors` at a place before `whole_from`.
    #[inline(always)]
    pub(super) fn mask(&self, mut vectors: [U::Words; STEP], at: usize) -> [U::Words; STEP] {
        let ramps = Lines::spaced(self.unit, RAMP.as_flattened(), [self.indent; STEP]);
        let masks = ramps.load(MAX_STAGGER + WIDEST + at - self.whole_from());
        for k in 0..STEP {
            vectors[k] = vectors[k] & masks[STEP - 1 - k];
        }
        vectors
    }
}
