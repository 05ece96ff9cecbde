//! One vector times a tensor: the inner loop of evaluation, which reads each byte of a key once.

use core::ops::Range;

use quadrica_simd::{ByteJob, ByteUnit, Lines, Map, Words, load_strided, prefetch, store_strided};

use super::source::{Band, Block, STEP, Source};
use super::step::Step;
use super::{Outline, Tensor, by_bits, padded, triangle};
use crate::base::buffer::CACHE_LINE;
use crate::base::bytes::{add_clipped, load_clipped, ones_before, ones_from};
use crate::small::SmallField;
use crate::small::scaler::Scaler;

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
            self.add_row_sums(sum, Outline::full(count, 1, sum.len()).at(0), &mut entries);
        } else {
            self.add_column_sums(sum, Outline::full(1, count, sum.len()).at(0), &mut entries);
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
        let outline = block.outline;
        assert_eq!(value.len(), outline.width);
        if triangle::suits(self.field, outline) {
            let job = triangle::Job { value, maps: [self.maps, y.maps], block, source };
            return self.field.backend().with_byte_unit(job);
        }
        let len = padded(outline.full_row_len());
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
        assert!(row_sums.is_none() || self.values.len() == block.outline.rows);
        assert!(column_sums.is_none() || self.values.len() == block.outline.columns);
        if block.outline.len() > 0 {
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

/// Adds to entry i of `sums` the combination of `entries` by row i of a matrix, whose packed `rows`
/// are `row_len` bytes each. `room` holds a row's [`padded`] elements, and `words` its [`Scalars`].
pub fn add_combinations(
    field: SmallField,
    (sums, width): (&mut [u8], usize),
    (rows, row_len): (&[u8], usize),
    entries: &[u8],
    (room, words): (&mut [u8], &mut [u64]),
) {
    field.backend().with_byte_unit(Combinations {
        field,
        sums,
        width,
        rows,
        row_len,
        entries,
        room,
        words,
    });
}

struct Combinations<'a> {
    field: SmallField,
    sums: &'a mut [u8],
    width: usize,
    rows: &'a [u8],
    row_len: usize,
    entries: &'a [u8],
    room: &'a mut [u8],
    words: &'a mut [u64],
}

impl ByteJob for Combinations<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { field, mut sums, width, mut rows, row_len, entries, room, words } = self;
        let count = row_len << (3 - field.slot().ilog2());
        let scaler = Scaler::new(unit, field);
        let maps = &mut B::Map::all_in_mut(words)[..count.next_multiple_of(8)];
        while let Some(row) = rows.split_off(..row_len) {
            field.unpack(&mut room[..count], row);
            scaler.fill(maps, room);
            add_dot(unit, sums, width, &maps[..count], entries);
            sums = &mut sums[width..];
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
                let maps = &maps[band.rows.clone()];
                if by_bits::suits(x.field, band.rows.len()) {
                    add_rows_by_bits(x, sums, &band);
                } else if const { B::ROOMY } && suits_tiles::<B>(sums, &band) {
                    if band.is_on_cache_lines() {
                        add_tiles::<B, false>(unit, sums, maps, &band);
                    } else {
                        add_tiles::<B, true>(unit, sums, maps, &band);
                    }
                } else if band.is_far() {
                    add_rows::<B, true>(unit, sums, maps, &band);
                } else {
                    add_rows::<B, false>(unit, sums, maps, &band);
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
    let indent = band.outline.indent(top);
    let (outline, _) = band.outline.band(top, band.rows.len());
    let tensor = Tensor::new(x.field, outline, &band.row_from(top, indent)[..outline.len()]);
    let sums = &mut sums[indent..band.outline.full_row_len()];
    by_bits::add_combination(sums, &x.values[band.rows.clone()], tensor);
}

/// The vectors of a row that are summed in registers.
const TILE: usize = 16;

/// Whether `band` is a rectangle of whole tiles, that is tall and likely to be in the second-level cache.
#[inline(always)]
fn suits_tiles<B: ByteUnit>(sums: &[u8], band: &Band<'_>) -> bool {
    let len = padded(band.outline.full_row_len());
    let is_whole = !band.outline.upper && len.is_multiple_of(TILE * B::BYTES) && len <= sums.len();
    is_whole && band.rows.len() >= 4 * STEP && band.outline.len() <= 512 << 10
}

/// As [`add_rows`], down each tile in turn. That takes half the instructions. If a vector
/// `STRADDLES` cache lines, two rows are fetched during the two before.
#[inline(always)]
fn add_tiles<B: ByteUnit, const STRADDLES: bool>(
    unit: B,
    sums: &mut [u8],
    maps: &[B::Map],
    band: &Band<'_>,
) {
    unit.call(
        #[inline(always)]
        || {
            let len = band.outline.full_row_len();
            for (index, to) in sums[..padded(len)].chunks_exact_mut(TILE * B::BYTES).enumerate() {
                let mut tile = [unit.zero(); TILE];
                load_strided(unit, &mut tile, to, B::BYTES);
                let mut rows = band.row_from(band.rows.start, index * TILE * B::BYTES);
                let mut maps = maps;
                while let [first, second, later @ ..] = maps
                    && let Some(upper) = rows.get(..TILE * B::BYTES)
                    && let Some(lower) = rows.get(len..len + TILE * B::BYTES)
                {
                    for k in 0..TILE {
                        if STRADDLES {
                            prefetch(rows, 2 * len + k * B::BYTES);
                            prefetch(rows, 3 * len + k * B::BYTES);
                        }
                        let upper = unit.operand(unit.load_bytes(&upper[k * B::BYTES..]));
                        let lower = unit.operand(unit.load_bytes(&lower[k * B::BYTES..]));
                        tile[k] =
                            tile[k].xor3(unit.apply(first, &upper), unit.apply(second, &lower));
                    }
                    maps = later;
                    rows = rows.get(2 * len..).unwrap_or_default();
                }
                store_strided::<B>(&tile, to, B::BYTES);
                // One row may be left over, and the last may end within its last vector.
                for (i, map) in maps.iter().enumerate() {
                    for at in (0..TILE).map(|k| k * B::BYTES) {
                        let term =
                            unit.apply(map, &unit.operand(load_clipped(unit, rows, i * len + at)));
                        add_clipped(unit, to, at, term);
                    }
                }
            }
        },
    );
}

/// Adds multiples of the rows of a band. If they are `FAR`, each step's are fetched during the last.
#[inline(always)]
fn add_rows<B: ByteUnit, const FAR: bool>(
    unit: B,
    sums: &mut [u8],
    maps: &[B::Map],
    band: &Band<'_>,
) {
    unit.call(
        #[inline(always)]
        || {
            let len = band.outline.full_row_len();
            let end = len.min(sums.len().saturating_sub(B::BYTES - 1));
            let end = if Step::<B>::suits(band) { end } else { 0 };
            let mut step = Step::first(unit, band);
            let mut top = band.rows.start;
            let mut rest = maps;
            while !rest.is_empty() {
                // A missing row keeps the zero map, so any bytes will do for it.
                let count = rest.len().min(STEP);
                let mut maps = [B::Map::default(); STEP];
                match rest.first_chunk() {
                    Some(whole) => maps = *whole,
                    None => (0..STEP - 1)
                        .for_each(|k| maps[k] = rest.get(k).copied().unwrap_or_default()),
                }
                let left = step.start / B::BYTES * B::BYTES;
                let rows = step.rows(count, left);
                let vectors = end.saturating_sub(left).min(rows.end()).div_ceil(B::BYTES);
                let head = (step.whole_from() - left).div_ceil(B::BYTES).min(vectors);
                let head = if band.outline.upper { head } else { 0 };
                let (first, later) =
                    sums[left..][..vectors * B::BYTES].split_at_mut(head * B::BYTES);
                let mut at = 0;
                for to in first.chunks_exact_mut(B::BYTES) {
                    add_terms(unit, to, &maps, step.mask(rows.load(at), left + at));
                    at += B::BYTES;
                }
                let next = if FAR { band.row_from(top + count - 1, len) } else { &[] };
                for to in later.chunks_exact_mut(B::BYTES) {
                    add_terms(unit, to, &maps, rows.load(at));
                    for line in 0..usize::from(FAR) * STEP * B::BYTES / CACHE_LINE {
                        prefetch(next, STEP * at + line * CACHE_LINE);
                    }
                    at += B::BYTES;
                }
                if left + at < len {
                    add_clipped_rows(unit, sums, &rest[..count], band, [top, left, at]);
                }
                rest = &rest[count..];
                top += STEP;
                step.advance();
            }
        },
    );
}

#[inline(always)]
fn add_terms<B: ByteUnit>(unit: B, to: &mut [u8], maps: &[B::Map; STEP], rows: [B::Words; STEP]) {
    let mut sum = unit.load_bytes(to);
    for k in 0..STEP {
        sum = sum ^ unit.apply(&maps[k], &unit.operand(rows[k]));
    }
    sum.store_bytes(to);
}

/// A step of [`add_rows`] from place `left + at` on, where the band or the sums may end in a vector.
#[inline(always)]
fn add_clipped_rows<B: ByteUnit>(
    unit: B,
    sums: &mut [u8],
    maps: &[B::Map],
    band: &Band<'_>,
    [top, left, mut at]: [usize; 3],
) {
    unit.call(
        #[inline(always)]
        || {
            let mut rows = [(&[][..], 0); STEP];
            for (k, row) in rows[..maps.len()].iter_mut().enumerate() {
                *row = (band.row_from(top + k, left), band.outline.indent(top + k) - left);
            }
            while left + at < band.outline.full_row_len() {
                let mut sum = unit.zero();
                for (map, (row, start)) in maps.iter().zip(rows) {
                    let row =
                        load_clipped(unit, row, at) & ones_from(unit, start.saturating_sub(at));
                    sum = sum ^ unit.apply(map, &unit.operand(row));
                }
                add_clipped(unit, sums, left + at, sum);
                at += B::BYTES;
            }
        },
    );
}

/// Adds to entry i of `sums` a combination of the entries of row i.
#[inline(always)]
fn add_columns<B: ByteUnit>(unit: B, sums: &mut [u8], maps: &[B::Map], band: &Band<'_>) {
    let outline = band.outline;
    for i in band.rows.clone() {
        let row = band.row_from(i, outline.indent(i));
        add_dot(
            unit,
            &mut sums[i * outline.width..],
            outline.width,
            &maps[outline.first_column(i)..],
            row,
        );
    }
}

/// Adds a combination of `entries` to the first `width` bytes of `sum`.
#[inline(always)]
fn add_dot<B: ByteUnit>(unit: B, sum: &mut [u8], width: usize, maps: &[B::Map], entries: &[u8]) {
    let gap = u32::try_from(width).expect("an entry is below 4 GiB");
    let lines = Lines::spaced(unit, entries, [gap; STEP]);
    for left in (0..width.div_ceil(B::BYTES)).map(|vector| vector * B::BYTES) {
        let mut halves = [unit.zero(); 2];
        let mut maps = maps;
        let mut at = left;
        while let Some((step, later)) = maps.split_first_chunk::<STEP>()
            && at < lines.end()
        {
            let entries = lines.load(at);
            for k in 0..2 {
                let first = unit.apply(&step[2 * k], &unit.operand(entries[2 * k]));
                halves[k] = halves[k]
                    .xor3(first, unit.apply(&step[2 * k + 1], &unit.operand(entries[2 * k + 1])));
            }
            maps = later;
            at += STEP * width;
        }
        let mut dot = halves[0] ^ halves[1];
        for map in maps {
            dot = dot ^ unit.apply(map, &unit.operand(load_clipped(unit, entries, at)));
            at += width;
        }
        add_clipped(unit, sum, left, dot & ones_before(unit, width - left));
    }
}
