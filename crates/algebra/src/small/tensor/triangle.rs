//! The form x·B·y of a triangle whose entries each fill most of one wide vector.
//!
//! The triangle is read once, two rows at a time, an entry to a vector, and every sum stays in a register.
//! That wastes some lanes, but needs no mask, and it pays only where a product is one instruction.

use quadrica_simd::{ByteJob, ByteUnit, Lines, Map, Words, prefetch};

use super::Outline;
use super::source::{Block, Source};
use crate::base::buffer::CACHE_LINE;
use crate::base::bytes::{WIDEST, add_clipped, load_clipped};
use crate::small::SmallField;

const MAX_SIDE: usize = 124;

/// The cache lines of the next two rows that are fetched with each four entries.
const LINES_IN_STEP: usize = 3;

pub(super) fn suits(field: SmallField, outline: Outline) -> bool {
    let is_snug = (WIDEST * 2 / 3..=WIDEST).contains(&outline.width);
    field.backend().is_roomy() && outline.upper && is_snug && outline.columns <= MAX_SIDE
}

pub(super) struct Job<'a> {
    pub(super) value: &'a mut [u8],
    /// Those of x, and of y.
    pub(super) maps: [&'a [u64]; 2],
    pub(super) block: Block,
    pub(super) source: &'a mut dyn Source,
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        if const { !B::ROOMY } {
            unreachable!();
        }
        let Self { value, maps, block, source } = self;
        let Outline { columns: side, width, .. } = block.outline;
        let x = &B::Map::all_in(maps[0])[..side];
        // A row's last step may read on into the next row, and a zero map drops what it finds there.
        let mut y = [B::Map::default(); MAX_SIDE + 1];
        y[..side].copy_from_slice(&B::Map::all_in(maps[1])[..side]);
        let y = &y[..=side];

        let mut form = unit.zero();
        let mut i = 0;
        while let Some(band) = block.band(i, source) {
            let is_far = band.is_far();
            let mut rows = band.row_from(i, block.outline.indent(i));
            while i < band.rows.end {
                let len = (side - i) * width;
                let diagonal = unit.apply(&y[i], &unit.operand(load_clipped(unit, rows, 0)));
                // Two entries of this row after its diagonal, and the two below them.
                let gaps = [width, len.saturating_sub(2 * width), width, 0].map(|gap| gap as u32);
                let square = Lines::spaced(unit, &rows[width..], gaps);
                if i + 1 == band.rows.end || len > square.end() {
                    let mut sum = diagonal;
                    for (j, map) in y[i..side].iter().enumerate().skip(1) {
                        sum = sum
                            ^ unit.apply(map, &unit.operand(load_clipped(unit, rows, j * width)));
                    }
                    form = form ^ unit.apply(&x[i], &unit.operand(sum));
                    rows = &rows[len..];
                    i += 1;
                    continue;
                }
                rows = &rows[2 * len - width..];
                let mut sums = [diagonal, unit.zero()];
                let mut at = 0;
                for [left, right] in y[i + 1..].as_chunks().0 {
                    for line in 0..if is_far { LINES_IN_STEP } else { 0 } {
                        prefetch(rows, 2 * at + line * CACHE_LINE);
                    }
                    let entries = square.load(at);
                    for k in 0..2 {
                        let first = unit.apply(left, &unit.operand(entries[2 * k]));
                        let second = unit.apply(right, &unit.operand(entries[2 * k + 1]));
                        sums[k] = sums[k].xor3(first, second);
                    }
                    at += 2 * width;
                }
                let upper = unit.apply(&x[i], &unit.operand(sums[0]));
                form = form.xor3(upper, unit.apply(&x[i + 1], &unit.operand(sums[1])));
                i += 2;
            }
        }
        add_clipped(unit, value, 0, form);
    }
}
