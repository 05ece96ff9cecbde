//! Several vectors at once times a tensor, over a field of 16 elements.
//!
//! A byte that holds an element from each of two rows is a column of two, and one map of bytes
//! applies a 2 × 2 matrix to it: four products, for two vectors. So two rows are first shuffled into
//! one string of their even elements and one of their odd. The sums come out shuffled likewise, and
//! the same shuffle parts them again.

use core::ops::Range;

use quadrica_simd::{ByteJob, ByteUnit, Lines, MAX_LANES, Map, Words, load_strided, store_strided};

use super::padded;
use super::source::STEP;
use crate::small::SmallField;

/// Some consecutive rows of a matrix B, which is multiplied a few rows at a time.
#[derive(Clone)]
pub struct Rows<'a> {
    /// Which they are. The first is a multiple of four, and row zero starts the product afresh.
    pub range: Range<usize>,
    /// The bytes from the first on. Each row is read as far as it is [`padded`].
    pub bytes: &'a [u8],
    /// The bytes of a row.
    pub len: usize,
    /// The bytes from one row to the next.
    pub pitch: usize,
    /// How many matrices there are of this shape, and the bytes from one to the next. Their products
    /// lie side by side, each padded.
    pub copies: [usize; 2],
    /// Where the rows end in a triangle, if they do.
    pub triangle: Option<Triangle>,
    /// Whether the product is complete with them. Until then its bytes are shuffled.
    pub are_last: bool,
}

impl<'a> Rows<'a> {
    /// The last rows of one rectangle.
    #[inline]
    pub fn new(range: Range<usize>, bytes: &'a [u8], len: usize, pitch: usize) -> Self {
        Self { range, bytes, len, pitch, copies: [1, 0], triangle: None, are_last: true }
    }
}

/// Rows that each start with more zeros than the one above, which need not be multiplied.
#[derive(Clone, Copy)]
pub struct Triangle {
    /// The last row that starts with no zeros, a multiple of four.
    pub top: usize,
    /// The further bytes of zeros in each row.
    pub indent: usize,
}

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
    #[inline]
    pub const fn pitch(len: usize) -> usize {
        len.next_multiple_of(STEP)
    }

    /// The words that `count` vectors of `len` elements need.
    #[inline]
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
        let len = Self::pitch(len);
        let steps = &mut maps.as_chunks_mut::<2>().0[..pairs * len / STEP];
        for pair in 0..pairs {
            let first = vectors[2 * pair * pitch..][..len].as_chunks().0;
            let second = vectors[(2 * pair + 1) * pitch..][..len].as_chunks().0;
            let mut at = pair;
            for (first, second) in first.iter().zip(second) {
                let both = u64::from(u32::from_le_bytes(*first) | u32::from_le_bytes(*second) << 4);
                steps[at] = [both, both >> 16];
                at += pairs;
            }
        }
        let count = (pairs * len / 2).next_multiple_of(MAX_LANES);
        field.backend().with_byte_unit(MakeMaps { field, maps, count });
        Self::from_maps(field, 2 * pairs, maps)
    }

    /// The `count` vectors whose maps [`new`](Self::new) has written.
    #[inline]
    pub(super) fn from_maps(field: SmallField, count: usize, maps: &'a [u64]) -> Self {
        Self { field, maps, all_pairs: count / 2, first_pair: 0, pairs: count / 2 }
    }

    /// The number of vectors.
    #[inline]
    pub fn count(self) -> usize {
        2 * self.pairs
    }

    /// The vectors in `range`, whose ends are even.
    #[inline]
    #[must_use]
    pub fn part(self, range: Range<usize>) -> Self {
        assert!((range.start | range.end).is_multiple_of(2) && range.end <= 2 * self.pairs);
        Self { first_pair: self.first_pair + range.start / 2, pairs: range.len() / 2, ..self }
    }

    /// Adds the terms of some `rows` of B to X·B. The rows of that start `pitch` bytes apart, and each
    /// is overwritten as far as it is [`padded`]. Up to a whole step after the last
    /// row, the elements of X must be zero.
    pub fn multiply(self, product: &mut [u8], pitch: usize, rows: &Rows<'_>) {
        self.field.backend().with_byte_unit(&mut Job { vectors: self, product, pitch, rows });
    }

    /// Writes X·B likewise, where all of B is `count` rows of `len` bytes that start `stride` apart.
    #[inline]
    pub fn multiply_rows(self, product: &mut [u8], pitch: usize, b: &[u8], shape: [usize; 3]) {
        let [count, len, stride] = shape;
        self.multiply(product, pitch, &Rows::new(0..count, b, len, stride));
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

/// The pairs whose sums fit in half of sixteen registers.
const NARROW: usize = 4;

/// The pairs that share a pass over the rows. Where a row must be split into nibbles, it costs less to
/// keep sums in memory than to split it again.
const fn most_pairs<B: ByteUnit>() -> usize {
    if B::ROOMY || size_of::<B::Operand>() == 2 * B::BYTES { 9 } else { NARROW }
}

struct Job<'a> {
    vectors: Vectors<'a>,
    product: &'a mut [u8],
    pitch: usize,
    rows: &'a Rows<'a>,
}

// By reference, since a copy for the kernels would wait for the stores that made the job.
impl ByteJob for &mut Job<'_> {
    type Output = ();

    /// In groups of about one size.
    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let pairs = self.vectors.pairs;
        let most = const { most_pairs::<B>() };
        let mut done = 0;
        while let left @ 1.. = pairs - done {
            let size = if left <= most { left } else { left.div_ceil(2).min(most) };
            // The last two groups share what is left.
            let groups = done..done + size.max(left.saturating_sub(most + 1) / most * most);
            done = groups.end;
            match size {
                1 => self.add::<B, 1>(unit, groups),
                2 => self.add::<B, 2>(unit, groups),
                3 => self.add::<B, 3>(unit, groups),
                4 => self.add::<B, 4>(unit, groups),
                _ if const { most_pairs::<B>() > NARROW } => match size {
                    5 => self.add::<B, 5>(unit, groups),
                    6 => self.add::<B, 6>(unit, groups),
                    7 => self.add::<B, 7>(unit, groups),
                    8 => self.add::<B, 8>(unit, groups),
                    _ => self.add::<B, 9>(unit, groups),
                },
                _ => unreachable!(),
            }
        }
    }
}

impl Job<'_> {
    /// Makes the products of these `pairs`, `PAIRS` at a time, down each vector's column in turn.
    #[inline(always)]
    fn add<B: ByteUnit, const PAIRS: usize>(&mut self, unit: B, pairs: Range<usize>) {
        unit.call(
            #[inline(always)]
            || {
                let Self { vectors, pitch, rows, .. } = *self;
                let Rows { ref range, bytes, len, copies, triangle, are_last, .. } = *rows;
                let gap = u32::try_from(rows.pitch).expect("a row is below 4 GiB");
                let whole_steps = range.len() / STEP;
                let whole = Lines::spaced(unit, bytes, [gap; STEP]);
                // In a last step that is short, the last row stands in for those that are missing.
                let gaps =
                    core::array::from_fn(|k| if k + 1 < range.len() % STEP { gap } else { 0 });
                let short = Lines::spaced(unit, bytes, gaps);
                let all_maps = B::Map::all_in(vectors.maps).as_chunks::<2>().0;
                let first_map = range.start / STEP * vectors.all_pairs + vectors.first_pair;

                for first in (0..pairs.len() / PAIRS).map(|group| pairs.start + group * PAIRS) {
                    let product = &mut self.product[2 * first * pitch..];
                    // The steps that are not all zeros here, and the place where the next one starts.
                    let (mut steps, mut next_start) = match triangle {
                        Some(Triangle { top, .. }) => ((top - range.start) / STEP, 0),
                        None => (range.len().div_ceil(STEP), usize::MAX),
                    };
                    let mut at = 0;
                    let mut copy_from = 0;
                    let mut copy_to = 0;
                    while copy_to < copies[0] * padded(len) {
                        while next_start < at + B::BYTES && steps * STEP < range.len() {
                            steps += 1;
                            next_start += triangle.map_or(0, |triangle| STEP * triangle.indent);
                        }
                        let to = &mut product[copy_to + at..];
                        let mut sums = [[unit.zero(); 2]; PAIRS];
                        if range.start > 0 {
                            load_strided(unit, sums.as_flattened_mut(), to, pitch);
                        }
                        let mut from = copy_from + at;
                        let mut map = first_map + first;
                        for _ in 0..steps.min(whole_steps) {
                            add_step(unit, &mut sums, whole.load(from), &all_maps[map..]);
                            from += STEP * rows.pitch;
                            map += vectors.all_pairs;
                        }
                        if steps > whole_steps {
                            add_step(unit, &mut sums, short.load(from), &all_maps[map..]);
                        }
                        if are_last {
                            unroll!(PAIR < PAIRS => sums[PAIR] = unit.shuffle_nibbles(sums[PAIR]));
                        }
                        store_strided::<B>(sums.as_flattened(), to, pitch);
                        at += B::BYTES;
                        if at >= len {
                            at = 0;
                            copy_from += copies[1];
                            copy_to += padded(len);
                        }
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn add_step<B: ByteUnit, const PAIRS: usize>(
    unit: B,
    sums: &mut [[B::Words; 2]; PAIRS],
    [a, b, c, d]: [B::Words; STEP],
    maps: &[[B::Map; 2]],
) {
    let maps: &[_; PAIRS] = maps.first_chunk().expect("X has these");
    if const { B::ROOMY || PAIRS > NARROW } {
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
