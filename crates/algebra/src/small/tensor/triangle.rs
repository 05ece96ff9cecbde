//! The form x·B·y of a triangle whose entries each fill most of one wide vector.
//!
//! The triangle is read once and in order, an entry to a vector, and every sum stays in a register.
//! That wastes some lanes, but needs no mask, and it pays only where a product is one instruction.

use quadrica_simd::{ByteJob, ByteUnit, Lines, Map, Words};

use super::Outline;
use super::source::{Block, STEP, Source};
use crate::base::bytes::{WIDEST, add_clipped, load_clipped};
use crate::small::SmallField;

const MAX_SIDE: usize = 124;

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
        // A row's last step reads on into the next row, and zero maps drop what it finds there.
        let mut y = [B::Map::default(); MAX_SIDE + STEP];
        y[..side].copy_from_slice(&B::Map::all_in(maps[1])[..side]);
        let y = &y[..side + STEP - 1];

        let mut form = unit.zero();
        let mut top = 0;
        while let Some(band) = block.band(top, source) {
            let bytes = band.row_from(top, block.outline.indent(top));
            let lines = Lines::spaced(unit, bytes, [width as u32; STEP]);
            let mut start = 0;
            for i in band.rows.clone() {
                let end = start + (side - i) * width;
                let mut halves = [unit.zero(); 2];
                if end <= lines.end() {
                    let mut at = start;
                    for maps in y[i..].as_chunks::<STEP>().0 {
                        let entries = lines.load(at);
                        for k in 0..2 {
                            let first = unit.apply(&maps[2 * k], &unit.operand(entries[2 * k]));
                            let second =
                                unit.apply(&maps[2 * k + 1], &unit.operand(entries[2 * k + 1]));
                            halves[k] = halves[k].xor3(first, second);
                        }
                        at += STEP * width;
                    }
                } else {
                    for (j, map) in y[i..side].iter().enumerate() {
                        let entry = unit.operand(load_clipped(unit, bytes, start + j * width));
                        halves[0] = halves[0] ^ unit.apply(map, &entry);
                    }
                }
                form = form ^ unit.apply(&x[i], &unit.operand(halves[0] ^ halves[1]));
                start = end;
            }
            top = band.rows.end;
        }
        add_clipped(unit, value, 0, form);
    }
}
