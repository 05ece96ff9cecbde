//! Several vectors at once times a batch, over a field of 16 elements.
//!
//! A byte that holds an element from each of two rows is a column of two, and one map of bytes
//! applies a 2 × 2 matrix to it: four products, for two vectors. So two rows are first shuffled into
//! one string of their even elements and one of their odd. The sums come out shuffled likewise, and
//! the same shuffle parts them again.

use core::ops::Range;

use quadrica_simd::{ByteJob, ByteUnit, Lines, MAX_LANES, Map, Words, load_strided, store_strided};

use super::source::{Band, Block, STEP, Source};
use super::step::Step;
use super::{Entries, EntriesMut, Layout};
use crate::small::SmallField;

/// The most steps that are summed in registers, before the sums go back to memory.
const MAX_STEPS: usize = 12;

/// The rows of a matrix X, in pairs, as the maps that multiply by them.
#[derive(Clone, Copy)]
pub struct Vectors<'a> {
    field: SmallField,
    /// For each step of four elements, for each pair of vectors, two maps.
    maps: &'a [u64],
    all_pairs: usize,
    first_pair: usize,
    pairs: usize,
}

impl<'a> Vectors<'a> {
    /// The bytes that a vector of `len` elements takes, with the zeros that must follow it.
    pub const fn pitch(len: usize) -> usize {
        len.next_multiple_of(STEP)
    }

    /// The words that `count` vectors of `len` elements need.
    pub fn room(field: SmallField, count: usize, len: usize) -> usize {
        let maps = count.div_ceil(2) * Self::pitch(len) / 2;
        maps.next_multiple_of(MAX_LANES) * field.backend().map_len()
    }

    /// The first `len` elements of `count` vectors, an even number, with one element to a byte.
    pub fn new(
        field: SmallField,
        vectors: &[u8],
        [count, len, pitch]: [usize; 3],
        room: &'a mut [u64],
    ) -> Self {
        assert!(field.degree() == 4 && count % 2 == 0);
        let maps = &mut room[..Self::room(field, count, len)];
        let pairs = count / 2;
        // A word gets what two rows are multiplied by, in its two lowest bytes.
        for pair in 0..pairs {
            let [first, second] =
                [0, 1].map(|i| &vectors[(2 * pair + i) * pitch..][..Self::pitch(len)]);
            let to = &mut maps.as_chunks_mut::<2>().0[pair..];
            let mut at = 0;
            for (first, second) in first.as_chunks().0.iter().zip(second.as_chunks().0) {
                let both = u64::from(u32::from_le_bytes(*first) | u32::from_le_bytes(*second) << 4);
                to[at] = [both, both >> 16];
                at += pairs;
            }
        }
        let count = (pairs * Self::pitch(len) / 2).next_multiple_of(MAX_LANES);
        field.backend().with_byte_unit(MakeMaps { field, maps, count });
        Self { field, maps, all_pairs: pairs, first_pair: 0, pairs }
    }

    /// The vectors in `range`, whose ends are even.
    #[must_use]
    pub fn part(self, range: Range<usize>) -> Self {
        assert!((range.start | range.end).is_multiple_of(2) && range.end <= 2 * self.pairs);
        Self { first_pair: self.first_pair + range.start / 2, pairs: range.len() / 2, ..self }
    }

    /// Writes X·B. Its rows start `pitch` bytes apart, and each is overwritten as far as it is
    /// [`padded`](super::padded). X may have more columns than B has rows. A padded row of B must
    /// lie within the source.
    pub fn multiply(self, product: &mut [u8], pitch: usize, block: Block, source: &mut dyn Source) {
        let mut top = 0;
        while let Some(band) = block.band(top, source) {
            top = band.rows.end;
            let pieces = Pieces::one(block.layout.full_row_len());
            self.field.backend().with_byte_unit(Job {
                vectors: self,
                product,
                pitch,
                band,
                pieces,
            });
        }
    }

    /// Writes X·B likewise, where B is `count` rows of `len` bytes that start `stride` apart.
    pub fn multiply_rows(self, product: &mut [u8], pitch: usize, b: &[u8], shape: [usize; 3]) {
        let [count, len, stride] = shape;
        let band =
            Band { rows: 0..count, layout: Layout::full(count, 1, stride), bytes: b, base: 0 };
        let pieces = Pieces::one(len);
        self.field.backend().with_byte_unit(Job { vectors: self, product, pitch, band, pieces });
    }

    /// Writes X·Bᵀ likewise, where B has `shape` and the entries of `b`, which lie end to end in its
    /// rows.
    pub fn multiply_transposed(self, product: EntriesMut<'_>, b: Entries<'_>, shape: [usize; 2]) {
        let [count, columns] = shape;
        let [from_step, width] = b.steps;
        let EntriesMut { bytes: product, steps: [pitch, to_step] } = product;
        let layout = Layout::full(columns, 1, width);
        let band = Band { rows: 0..columns, layout, bytes: b.bytes, base: 0 };
        let pieces = Pieces { count, len: width, from_step, to_step };
        self.field.backend().with_byte_unit(Job { vectors: self, product, pitch, band, pieces });
    }
}

struct MakeMaps<'a> {
    field: SmallField,
    maps: &'a mut [u64],
    count: usize,
}

impl ByteJob for MakeMaps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let mut by_bit = [B::Map::default(); 4];
        for (map, images) in by_bit.iter_mut().zip(self.field.tables.images_by_bit) {
            *map = unit.map(images.to_le_bytes());
        }
        // A map may be longer than a word, so the last come first.
        for at in (0..self.count / B::LANES).rev().map(|vector| vector * B::LANES) {
            // Bytes 0 and 4 are the images of the lowest bit of each nibble.
            let words = unit.load(&self.maps[at..]);
            let mut images = (words & unit.splat(0xff)) ^ (words & unit.splat(0xff00)).shift_up(24);
            let lowest = unit.operand(images);
            for bit in 1..4 {
                images = images ^ unit.apply(&by_bit[bit], &lowest).shift_up(8 * bit as u32);
            }
            let mut drafts = [0; MAX_LANES];
            unit.draft_maps(images).store(&mut drafts);
            let maps = &mut B::Map::all_in_mut(self.maps)[at..][..B::LANES];
            for lane in 0..B::LANES {
                maps[lane] = unit.finish_map(drafts[lane]);
            }
        }
    }
}

/// Copies of a band's shape, and how far apart they start in its bytes and in the product.
#[derive(Clone, Copy)]
struct Pieces {
    count: usize,
    /// The bytes of a full row that count.
    len: usize,
    from_step: usize,
    to_step: usize,
}

impl Pieces {
    fn one(len: usize) -> Self {
        Self { count: 1, len, from_step: 0, to_step: 0 }
    }
}

struct Job<'a> {
    vectors: Vectors<'a>,
    product: &'a mut [u8],
    pitch: usize,
    band: Band<'a>,
    pieces: Pieces,
}

impl ByteJob for Job<'_> {
    type Output = ();

    /// As many pairs at a time as have their sums in registers, in groups of about one size.
    #[inline(always)]
    fn run<B: ByteUnit>(mut self, unit: B) {
        assert!(Step::<B>::suits(&self.band));
        let pairs = self.vectors.pairs;
        let most = if const { B::ROOMY } { 9 } else { 4 };
        let mut done = 0;
        while let left @ 1.. = pairs - done {
            let group = if left <= most { left } else { left.div_ceil(2).min(most) };
            match group {
                1 => self.add::<B, 1>(unit, done),
                2 => self.add::<B, 2>(unit, done),
                3 => self.add::<B, 3>(unit, done),
                4 => self.add::<B, 4>(unit, done),
                _ if const { B::ROOMY } => match group {
                    5 => self.add::<B, 5>(unit, done),
                    6 => self.add::<B, 6>(unit, done),
                    7 => self.add::<B, 7>(unit, done),
                    8 => self.add::<B, 8>(unit, done),
                    _ => self.add::<B, 9>(unit, done),
                },
                _ => unreachable!(),
            }
            done += group;
        }
    }
}

/// A step, with all that does not change from one place to the next.
#[derive(Clone, Copy)]
struct Ready<'a, B: ByteUnit, const PAIRS: usize> {
    rows: Lines<'a, B, STEP>,
    maps: &'a [[B::Map; 2]; PAIRS],
    /// From this place on, it has four rows and all have started.
    whole_from: usize,
}

impl<'a, B: ByteUnit, const PAIRS: usize> Ready<'a, B, PAIRS> {
    /// From place `left` on, where `count` rows are left.
    #[inline(always)]
    fn new(step: Step<'a, B>, left: usize, count: usize, maps: &'a [[B::Map; 2]]) -> Self {
        let whole_from = if count < STEP { usize::MAX } else { step.whole_from() - left };
        Self {
            rows: step.rows(count, left),
            maps: maps.first_chunk().expect("X has these"),
            whole_from,
        }
    }
}

impl Job<'_> {
    #[inline(always)]
    fn add<B: ByteUnit, const PAIRS: usize>(&mut self, unit: B, first_pair: usize) {
        unit.call(
            #[inline(always)]
            || {
                let vectors = self.vectors;
                let maps = &B::Map::all_in(vectors.maps).as_chunks::<2>().0
                    [vectors.first_pair + first_pair..];
                let Range { start: mut top, end } = self.band.rows;
                let mut step = Step::first(unit, &self.band);
                while top < end {
                    let first = step;
                    let left = first.start / B::BYTES * B::BYTES;
                    let rows = top..end.min(top + MAX_STEPS * STEP);
                    let maps = &maps[top / STEP * vectors.all_pairs..];
                    let mut steps = [Ready::new(step, left, rows.len(), maps); MAX_STEPS];
                    let steps = &mut steps[..rows.len().div_ceil(STEP)];
                    for (index, ready) in steps.iter_mut().enumerate() {
                        *ready =
                            Ready::new(step, left, end - top, &maps[index * vectors.all_pairs..]);
                        step.advance();
                        top += STEP;
                    }
                    self.add_steps::<B, PAIRS>(unit, first_pair, steps, first, rows);
                }
            },
        );
    }

    /// Adds the terms of `rows`, which are those of `steps`, from left to right.
    #[inline(always)]
    fn add_steps<B: ByteUnit, const PAIRS: usize>(
        &mut self,
        unit: B,
        first_pair: usize,
        steps: &[Ready<'_, B, PAIRS>],
        first: Step<'_, B>,
        rows: Range<usize>,
    ) {
        let Self { pitch, pieces, band: Band { layout, .. }, .. } = *self;
        let left = first.start / B::BYTES * B::BYTES;
        // No later row adds to the places before this.
        let finished =
            if rows.end == layout.rows { usize::MAX } else { layout.indent(rows.end) - left };
        for piece in 0..pieces.count {
            let product =
                &mut self.product[2 * first_pair * pitch + piece * pieces.to_step + left..];
            let mut at = 0;
            while at < pieces.len - left {
                let to = &mut product[at..];
                let mut sums = [[unit.zero(); 2]; PAIRS];
                if rows.start > 0 {
                    load_strided(unit, sums.as_flattened_mut(), to, pitch);
                }
                for (index, step) in steps.iter().enumerate() {
                    let mut terms = step.rows.load(piece * pieces.from_step + at);
                    if at < step.whole_from {
                        let mut edge = first;
                        edge.start += layout.indent(index * STEP);
                        if edge.start >= left + at + B::BYTES {
                            break;
                        }
                        if left + at < edge.whole_from() {
                            terms = edge.mask(terms, left + at);
                        }
                        for k in 1..STEP {
                            if index * STEP + k >= rows.len() {
                                terms[k] = unit.zero();
                            }
                        }
                    }
                    add_step(unit, &mut sums, terms, step.maps);
                }
                at += B::BYTES;
                if at <= finished {
                    unroll!(PAIR < PAIRS => sums[PAIR] = unit.shuffle_nibbles(sums[PAIR]));
                }
                store_strided::<B>(sums.as_flattened(), to, pitch);
            }
        }
    }
}

#[inline(always)]
fn add_step<B: ByteUnit, const PAIRS: usize>(
    unit: B,
    sums: &mut [[B::Words; 2]; PAIRS],
    [a, b, c, d]: [B::Words; STEP],
    maps: &[[B::Map; 2]; PAIRS],
) {
    if const { B::ROOMY } {
        let upper = unit.shuffled_operands([a, b]);
        let lower = unit.shuffled_operands([c, d]);
        unroll!(PAIR < PAIRS => for half in 0..2 {
            let [first, second] = &maps[PAIR];
            let sum = &mut sums[PAIR][half];
            *sum = sum.xor3(unit.apply(first, &upper[half]), unit.apply(second, &lower[half]));
        });
    } else {
        for (index, rows) in [[a, b], [c, d]].into_iter().enumerate() {
            let operands = unit.shuffled_operands(rows);
            unroll!(PAIR < PAIRS => for half in 0..2 {
                let sum = &mut sums[PAIR][half];
                *sum = *sum ^ unit.apply(&maps[PAIR][index], &operands[half]);
            });
        }
    }
}
