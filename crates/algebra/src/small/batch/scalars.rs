//! One vector times a batch: the inner loop of evaluation, which reads each byte of a key once.

use std::ops::Range;

use quadrica_simd::{ByteJob, ByteUnit, Lines, Map, Words, load_strided, prefetch};

use super::source::{Band, Block, STEP, Source};
use super::step::Step;
use super::{Batch, Layout, by_bits, padded};
use crate::buffer::CACHE_LINE;
use crate::small::SmallField;
use crate::small::bytes::{add_clipped, load_clipped, ones_before, ones_from};
use crate::small::scaler::Scaler;

/// A block of more bytes than this is unlikely to be in the second-level cache.
const FAR_LEN: usize = 256 << 10;

/// The elements of a vector x, each with the map that multiplies packed bytes by it.
///
/// Sums may be longer than their entries. What follows the entries is then overwritten, up to the
/// end of a vector, which saves clipping it.
#[derive(Clone, Copy)]
pub struct Scalars<'a> {
    field: SmallField,
    values: &'a [u8],
    maps: &'a [u64],
}

impl<'a> Scalars<'a> {
    /// The words that `len` elements need.
    pub fn room(field: SmallField, len: usize) -> usize {
        len.next_multiple_of(8) * field.backend().map_len()
    }

    /// `values` has one element to a byte.
    pub fn new(field: SmallField, values: &'a [u8], room: &'a mut [u64]) -> Self {
        let maps = &mut room[..Self::room(field, values.len())];
        field.backend().with_byte_unit(MakeMaps { field, values, maps });
        Self { field, values, maps }
    }

    /// The elements in `range`.
    #[must_use]
    pub fn part(self, range: Range<usize>) -> Self {
        let maps = &self.maps[range.start * self.field.backend().map_len()..];
        Self { field: self.field, values: &self.values[range], maps }
    }

    /// Adds x·B to `sums`, which has an entry for each column.
    pub fn add_row_sums(self, sums: &mut [u8], block: Block, source: &mut dyn Source) {
        self.add(Some(sums), None, block, source);
    }

    /// Adds B·x to `sums`, which has an entry for each row.
    pub fn add_column_sums(self, sums: &mut [u8], block: Block, source: &mut dyn Source) {
        self.add(None, Some(sums), block, source);
    }

    /// Both of these for a square B, which is read once.
    pub fn add_both_sums(self, sums: [&mut [u8]; 2], block: Block, source: &mut dyn Source) {
        let [row_sums, column_sums] = sums;
        self.add(Some(row_sums), Some(column_sums), block, source);
    }

    /// Adds Σ xᵢ·eᵢ to `sum`, where the eᵢ are as long as it is and lie end to end in `entries`.
    pub fn add_dot(self, sum: &mut [u8], mut entries: &[u8]) {
        let count = self.values.len();
        if by_bits::suits(self.field, count) {
            self.add_row_sums(sum, Layout::full(count, 1, sum.len()).at(0), &mut entries);
        } else {
            self.add_column_sums(sum, Layout::full(1, count, sum.len()).at(0), &mut entries);
        }
    }

    /// Adds x·B·y to `value`. `room` holds a [`padded`] row of B.
    pub fn add_form(
        self,
        value: &mut [u8],
        y: Self,
        block: Block,
        source: &mut dyn Source,
        room: &mut [u8],
    ) {
        let len = padded(block.layout.full_row_len());
        room[..len].fill(0);
        self.add_row_sums(&mut room[..len], block, source);
        y.add_dot(value, room);
    }

    fn add(
        self,
        row_sums: Option<&mut [u8]>,
        column_sums: Option<&mut [u8]>,
        block: Block,
        source: &mut dyn Source,
    ) {
        assert!(row_sums.is_none() || self.values.len() == block.layout.rows);
        assert!(column_sums.is_none() || self.values.len() == block.layout.columns);
        if block.layout.len() > 0 {
            self.field.backend().with_byte_unit(Job {
                x: self,
                row_sums,
                column_sums,
                block,
                source,
            });
        }
    }
}

struct MakeMaps<'a> {
    field: SmallField,
    values: &'a [u8],
    maps: &'a mut [u64],
}

impl ByteJob for MakeMaps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        Scaler::new(unit, self.field).fill(Map::all_in_mut(self.maps), self.values);
    }
}

struct Job<'a> {
    x: Scalars<'a>,
    row_sums: Option<&'a mut [u8]>,
    column_sums: Option<&'a mut [u8]>,
    block: Block,
    source: &'a mut dyn Source,
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { x, mut row_sums, mut column_sums, block, source } = self;
        let maps = &B::Map::all_in(x.maps)[..x.values.len()];
        let mut top = 0;
        while let Some(band) = block.band(top, source) {
            if let Some(sums) = &mut row_sums {
                if by_bits::suits(x.field, band.rows.len()) {
                    add_rows_by_bits(x, sums, &band);
                } else {
                    for (step, maps) in maps[band.rows.clone()].chunks(STEP).enumerate() {
                        add_rows(unit, sums, maps, top + step * STEP, &band);
                    }
                }
            }
            if let Some(sums) = &mut column_sums {
                add_columns(unit, sums, maps, &band);
            }
            top = band.rows.end;
        }
    }
}

fn add_rows_by_bits(x: Scalars<'_>, sums: &mut [u8], band: &Band<'_>) {
    let top = band.rows.start;
    let indent = band.layout.indent(top);
    let (layout, _) = band.layout.band(top, band.rows.len());
    let batch = Batch::new(x.field, layout, &band.row_from(top, indent)[..layout.len()]);
    let sums = &mut sums[indent..band.layout.full_row_len()];
    by_bits::add_combination(sums, &x.values[band.rows.clone()], batch);
}

/// Adds multiples of up to [`STEP`] rows from `top` on.
#[inline(always)]
fn add_rows<B: ByteUnit>(
    unit: B,
    sums: &mut [u8],
    scalars: &[B::Map],
    top: usize,
    band: &Band<'_>,
) {
    let layout = band.layout;
    let left = layout.indent(top) / B::BYTES * B::BYTES;
    let len = layout.full_row_len() - left;
    let sums = &mut sums[left..];
    // A missing row keeps the zero map, so it needs no mask.
    let mut maps = [B::Map::default(); STEP];
    let mut rows = [band.row_from(top, left); STEP];
    for k in 0..STEP {
        if k < scalars.len() {
            maps[k] = scalars[k];
            rows[k] = band.row_from(top + k, left);
        }
    }
    let lines = Lines::new(unit, rows);
    let end = len.min(lines.end()).min(sums.len().saturating_sub(B::BYTES - 1));
    let whole_from = layout.indent(top + scalars.len() - 1) - left;

    let mut at = 0;
    if whole_from > 0 && Step::<B>::suits(band) {
        let step = Step::new(unit, band, top, left);
        while at < whole_from.min(end) {
            add_terms(unit, &mut sums[at..], &maps, step.mask(lines.load(at), at));
            at += B::BYTES;
        }
    }
    while at < whole_from {
        add_clipped_terms(unit, sums, scalars, band, [top, left, at]);
        at += B::BYTES;
    }
    // The next rows follow these, and are fetched as fast as these are read.
    let next = rows[scalars.len() - 1].get(len..).unwrap_or_default();
    let is_far = layout.len() > FAR_LEN && next.len() > len * STEP;
    while at < end {
        add_terms(unit, &mut sums[at..], &maps, lines.load(at));
        if is_far {
            for line in 0..STEP * B::BYTES / CACHE_LINE {
                prefetch(next, STEP * at + line * CACHE_LINE);
            }
        }
        at += B::BYTES;
    }
    if at < len {
        add_clipped_terms(unit, sums, scalars, band, [top, left, at]);
    }
}

#[inline(always)]
fn add_terms<B: ByteUnit>(unit: B, to: &mut [u8], maps: &[B::Map; STEP], rows: [B::Words; STEP]) {
    let mut sum = unit.load_bytes(to);
    for k in 0..STEP {
        sum = sum ^ unit.apply(&maps[k], &unit.operand(rows[k]));
    }
    sum.store_bytes(to);
}

/// One vector of [`add_rows`], where the band or the sums may end within it.
#[inline(always)]
fn add_clipped_terms<B: ByteUnit>(
    unit: B,
    sums: &mut [u8],
    scalars: &[B::Map],
    band: &Band<'_>,
    [top, left, at]: [usize; 3],
) {
    let mut sum = unit.zero();
    for (i, map) in (top..).zip(scalars) {
        let own = ones_from(unit, band.layout.indent(i).saturating_sub(left + at));
        let row = load_clipped(unit, band.row_from(i, left), at) & own;
        sum = sum ^ unit.apply(map, &unit.operand(row));
    }
    add_clipped(unit, sums, at, sum);
}

/// Adds to entry i of `sums` a combination of the entries of row i.
#[inline(always)]
fn add_columns<B: ByteUnit>(unit: B, sums: &mut [u8], maps: &[B::Map], band: &Band<'_>) {
    let layout = band.layout;
    let width = layout.width;
    for i in band.rows.clone() {
        let row = band.row_from(i, layout.indent(i));
        let maps = &maps[layout.first_column(i)..];
        for left in (0..width.div_ceil(B::BYTES)).map(|vector| vector * B::BYTES) {
            let mut halves = [unit.zero(); 2];
            let mut maps = maps;
            let mut rest = &row[left..];
            while let Some((step, later)) = maps.split_first_chunk::<STEP>()
                && rest.len() >= STEP * width + B::BYTES
            {
                let mut entries = [unit.zero(); STEP];
                load_strided(unit, &mut entries, rest, width);
                for k in 0..STEP {
                    halves[k / 2] = halves[k / 2] ^ unit.apply(&step[k], &unit.operand(entries[k]));
                }
                maps = later;
                rest = &rest[STEP * width..];
            }
            let mut sum = halves[0] ^ halves[1];
            for (j, map) in maps.iter().enumerate() {
                sum = sum ^ unit.apply(map, &unit.operand(load_clipped(unit, rest, j * width)));
            }
            add_clipped(unit, sums, i * width + left, sum & ones_before(unit, width - left));
        }
    }
}
