//! Gauss–Jordan elimination in constant time.
//!
//! To solve x·M = y, each row of M in turn takes as its pivot the first place that no earlier row
//! has taken and where it is not zero. The change of coordinates that makes the row a unit vector
//! is then applied to the later rows and to y, which ends as x in the order of the places.
//!
//! A place is a secret, and is only ever used in masks, shifts and shuffles. Every place is a
//! candidate, so the test for a singular matrix is exact.

mod planes;

use quadrica_simd::{ByteJob, ByteUnit, ShortUnit, Words, declassify, mask};

use super::{SmallField, Vector};
use crate::buffer::{Aligned, Buffer};
use crate::{Error, Result};

/// The bytes in a short vector.
const CHUNK: usize = 32;

type Chunk = [u8; CHUNK];

/// Rows, and after them any number of right sides.
pub(super) struct Tableau {
    field: SmallField,
    /// The bits from one element to the next.
    slot: usize,
    /// The bytes in a row, and the chunks that hold them.
    width: usize,
    chunks: usize,
    rows: Aligned<u8>,
    /// The first bit of each row's pivot.
    places: Buffer,
}

impl Tableau {
    /// `count` rows and `right_sides` more, each of `width` bytes.
    pub(super) fn new<'a>(
        (field, slot): (SmallField, usize),
        width: usize,
        (count, right_sides): (usize, usize),
        row: impl Fn(usize) -> &'a [u8],
    ) -> Self {
        let chunks = width.div_ceil(CHUNK).max(1);
        let mut rows = Aligned::zeros((count + right_sides) * chunks * CHUNK);
        for (i, to) in rows.chunks_exact_mut(chunks * CHUNK).enumerate() {
            to[..width].copy_from_slice(&row(i)[..width]);
        }
        Self { field, slot, width, chunks, rows, places: Buffer::zeros(count) }
    }

    /// Returns the rank of the rows.
    pub(super) fn eliminate(&mut self) -> usize {
        self.field.backend().with_byte_unit(self)
    }

    /// Eliminates, and reveals whether the rows are independent.
    pub(super) fn eliminate_regular(&mut self) -> Result<()> {
        // The caller learns this from the result.
        if declassify(self.eliminate() == self.places.len()) {
            Ok(())
        } else {
            Err(Error::Singular)
        }
    }

    /// The solution of a square system with one right side.
    pub(super) fn solve(mut self) -> Result<Vector> {
        self.eliminate_regular()?;
        let mut x = Vector::blank(self.field, self.places.len());
        self.solution(0, &mut x.elements);
        Ok(x)
    }

    /// The solution for one right side, after an elimination that found every pivot.
    pub(super) fn solution(&self, right_side: usize, x: &mut [u8]) {
        let len = self.chunks * CHUNK;
        let row = &self.rows[(self.places.len() + right_side) * len..][..len];
        x.fill(0);
        for (index, word) in (0..).zip(row.as_chunks().0) {
            let word = u64::from_le_bytes(*word);
            for (element, &place) in x.iter_mut().zip(self.places.iter()) {
                *element |= (word >> (place % 64) & is_zero((place / 64) ^ index)) as u8;
            }
        }
        x.iter_mut().for_each(|element| *element &= u8::MAX >> (8 - self.slot));
    }
}

impl ByteJob for &mut Tableau {
    type Output = usize;

    /// The same code for every shape, with the loops unrolled for those of signatures.
    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) -> usize {
        let short = unit.short();
        match (self.field.degree(), self.chunks) {
            (..=4, 1) if self.width <= CHUNK / 2 => planes::eliminate::<_, 2>(short, self),
            (..=4, 1) => planes::eliminate::<_, 4>(short, self),
            (_, 1) => eliminate::<_, 1>(short, self),
            (_, 2) => eliminate::<_, 2>(short, self),
            (_, 3) => eliminate::<_, 3>(short, self),
            _ => eliminate::<_, 0>(short, self),
        }
    }
}

#[inline(always)]
fn is_zero(word: u64) -> u64 {
    mask((!word & word.wrapping_sub(1)) >> 63)
}

/// `CHUNKS` is the tableau's, or zero to read it from there.
#[inline(always)]
fn eliminate<U: ShortUnit, const CHUNKS: usize>(unit: U, tableau: &mut Tableau) -> usize {
    unit.call(
        #[inline(always)]
        || {
            let chunks = if CHUNKS == 0 { tableau.chunks } else { CHUNKS };
            let (field, slot) = (tableau.field, tableau.slot as u64);
            let images = &field.tables.images_by_bit;
            let mut scratch = Buffer::zeros(3 * 4 * chunks);
            let (taken, scratch) = scratch.split_at_mut(4 * chunks);
            let (pivot_one, pivot_chunk) = scratch.split_at_mut(4 * chunks);
            let mut steps = Aligned::blanks(chunks, unit.operand(unit.zero()));
            let (steps, mut rank) = (&mut steps[..chunks], 0);
            let mut rest: &mut [Chunk] = tableau.rows.as_chunks_mut().0;
            for recorded in tableau.places.iter_mut() {
                let row = rest.split_off_mut(..chunks).expect("each place has a row");
                let words = row.as_flattened().as_chunks().0;
                let (place, pivot) = find_pivot(|i| u64::from_le_bytes(words[i]), taken, slot);
                let found = !is_zero(pivot) & 1;
                (*recorded, rank) = (place, rank + found as usize);
                for i in 0..4 * chunks {
                    pivot_one[i] = found << (place % 64) & is_zero(i as u64 ^ (place / 64));
                    taken[i] |= (pivot_one[i] << slot).wrapping_sub(pivot_one[i]);
                }
                // The step is (row + e)/pivot, where e is one at the place. A vector that has s
                // there gains s times the step, and so the row itself would become e.
                let inverse =
                    unit.select_map(images, unit.splat(field.inverse_or_zero(pivot as u8).into()));
                for i in 0..chunks {
                    let sum = unit.load_bytes(&row[i]) ^ unit.load(&pivot_one[4 * i..]);
                    steps[i] = unit.operand(unit.apply(&inverse, &unit.operand(sum)));
                    pivot_chunk[i] = is_zero(i as u64 ^ (place / 256));
                }
                for row in rest.chunks_exact_mut(chunks) {
                    let mut chunk = unit.load_bytes(&row[0]);
                    for i in 1..chunks {
                        let change = chunk ^ unit.load_bytes(&row[i]);
                        chunk = chunk ^ (change & unit.splat(pivot_chunk[i]));
                    }
                    let word = unit.spread_lane(chunk, place / 64);
                    let scalar = unit.select_map(images, word.shift_down(place as u32 % 64));
                    for i in 0..chunks {
                        let sum = unit.load_bytes(&row[i]) ^ unit.apply(&scalar, &steps[i]);
                        sum.store_bytes(&mut row[i]);
                    }
                }
            }
            rank
        },
    )
}

/// The first bit and the value of the first element that is neither zero nor taken, or zeros.
#[inline(always)]
fn find_pivot(word: impl Fn(usize) -> u64, taken: &[u64], slot: u64) -> (u64, u64) {
    let (mut index, mut first) = (0, 0);
    for (i, taken) in taken.iter().enumerate().rev() {
        let free = word(i) & !taken;
        let empty = is_zero(free);
        (index, first) = (index & empty | i as u64 & !empty, first & empty | free);
    }
    let bit = u64::from((first | 1 << 63).trailing_zeros()) & !(slot - 1);
    (64 * index + bit, first >> bit & ((1 << slot) - 1))
}
