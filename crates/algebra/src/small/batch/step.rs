//! The four rows of a band that a kernel takes at once.
//!
//! A row is one long string, whatever its entries are, so no lane is wasted on entries that do not
//! fill their vectors. In a triangle each row starts one entry later than the one above. All four are
//! read in line with the columns all the same, and what that takes from the row above is masked.

use quadrica_simd::{Lines, Unit};

use super::source::{Band, STEP};
use crate::small::bytes::WIDEST;

/// The most bytes by which a row may start after its step's first vector.
const MAX_INDENT: usize = 512;

static RAMP: [[u8; 2 * MAX_INDENT]; 2] = [[0; _], [u8::MAX; _]];

/// Places count in bytes from a column of the caller's choice.
#[derive(Clone, Copy)]
pub(super) struct Step<'a, U> {
    pub(super) rows: Lines<'a, U, STEP>,
    masks: Lines<'static, U, STEP>,
    /// The place of the first vector that holds any of the rows.
    pub(super) start: usize,
    /// From this place on no mask is needed.
    pub(super) whole_from: usize,
}

impl<'a, U: Unit> Step<'a, U> {
    /// Whether the steps of this band can be masked.
    #[inline(always)]
    pub(super) fn suits(band: &Band<'_>) -> bool {
        band.layout.indent(STEP - 1) + WIDEST <= MAX_INDENT
    }

    /// The rows from `top` on, from byte `left` of a full row. Those after the band's last are zero.
    #[inline(always)]
    pub(super) fn new(unit: U, band: &Band<'a>, top: usize, left: usize) -> Self {
        let start = band.layout.indent(top) / U::BYTES * U::BYTES;
        let mut rows = [band.row_from(top, left); STEP];
        let mut masks = [RAMP.as_flattened(); STEP];
        let mut whole_from = usize::MAX;
        for k in 0..STEP {
            if top + k < band.rows.end {
                let indent = band.layout.indent(top + k);
                rows[k] = band.row_from(top + k, left);
                masks[k] = &masks[k][2 * MAX_INDENT + start - indent..];
                if k == STEP - 1 {
                    whole_from = indent - left;
                }
            }
        }
        let (rows, masks) = (Lines::new(unit, rows), Lines::new(unit, masks));
        Self { rows, masks, start: start - left, whole_from }
    }

    /// Keeps what belongs to the rows, of their `vectors` at place `at`.
    #[inline(always)]
    pub(super) fn mask(&self, mut vectors: [U::Words; STEP], at: usize) -> [U::Words; STEP] {
        let masks = self.masks.load(MAX_INDENT.min(at - self.start));
        for k in 0..STEP {
            vectors[k] = vectors[k] & masks[k];
        }
        vectors
    }
}
