//! Gauss–Jordan elimination in constant time.
//!
//! To solve x·M = y, each row of M in turn takes as its pivot the first place that no earlier row
//! has taken and where it is not zero. The change of coordinates that makes the row a unit vector
//! is then applied to the later rows and to y, which ends as x in the order of the places.
//!
//! A place is a secret, and is only ever used in masks, shifts and shuffles. Every place is a
//! candidate, so the test for a singular matrix is exact.

mod planes;

use quadrica_simd::{ByteJob, ByteUnit, SelectUnit, Unit, Words, declassify, mask};

use super::bytes::WIDEST;
use super::{SmallField, Vector};
use crate::buffer::{Aligned, Buffer};
use crate::{Error, Result};

/// Rows, and after them any number of right sides.
pub(super) struct Tableau {
    field: SmallField,
    /// The bits from one element to the next.
    slot: usize,
    /// The bytes in a row, and from one to the next: a whole number of any unit's vectors.
    width: usize,
    pitch: usize,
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
        let pitch = width.max(1).next_multiple_of(WIDEST);
        let mut rows = Aligned::zeros((count + right_sides) * pitch);
        for (i, to) in rows.chunks_exact_mut(pitch).enumerate() {
            to[..width].copy_from_slice(&row(i)[..width]);
        }
        Self { field, slot, width, pitch, rows, places: Buffer::zeros(count) }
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
        let start = (self.places.len() + right_side) * self.pitch;
        let row = &self.rows[start..][..self.width.next_multiple_of(8)];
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
        let (short, select) = (unit.short(), unit.select());
        let small = self.field.degree() <= 4;
        match self.width.div_ceil(B::Select::BYTES) {
            _ if small && self.width <= 16 => planes::eliminate::<_, 2>(short, self),
            1 if small && B::Select::LANES == 4 => planes::eliminate::<_, 4>(short, self),
            ..=1 => eliminate::<_, 1>(select, self),
            2 => eliminate::<_, 2>(select, self),
            3 => eliminate::<_, 3>(select, self),
            _ => eliminate::<_, 0>(select, self),
        }
    }
}

#[inline(always)]
fn is_zero(word: u64) -> u64 {
    mask((!word & word.wrapping_sub(1)) >> 63)
}

/// `CHUNKS` is the number of vectors in a row, or zero to work it out.
#[inline(always)]
fn eliminate<U: SelectUnit, const CHUNKS: usize>(unit: U, tableau: &mut Tableau) -> usize {
    unit.call(
        #[inline(always)]
        || {
            let chunks = if CHUNKS == 0 { tableau.width.div_ceil(U::BYTES) } else { CHUNKS };
            let (field, slot, len) = (tableau.field, tableau.slot as u64, chunks * U::BYTES);
            let scalars = unit.choices(&field.tables.images_by_bit);
            let mut scratch = Buffer::zeros(3 * len / 8);
            let (taken, scratch) = scratch.split_at_mut(len / 8);
            let (pivot_one, pivot_chunk) = scratch.split_at_mut(len / 8);
            let mut steps = Aligned::blanks(chunks, unit.operand(unit.zero()));
            let (steps, mut rank, pitch) = (&mut steps[..chunks], 0, tableau.pitch);
            let mut rest = &mut tableau.rows[..];
            for recorded in tableau.places.iter_mut() {
                let row = &rest.split_off_mut(..pitch).expect("each place has a row")[..len];
                let words = row.as_chunks().0;
                let (place, pivot) = find_pivot(|i| u64::from_le_bytes(words[i]), taken, slot);
                let found = !is_zero(pivot) & 1;
                (*recorded, rank) = (place, rank + found as usize);
                for i in 0..len / 8 {
                    pivot_one[i] = found << (place % 64) & is_zero(i as u64 ^ (place / 64));
                    taken[i] |= (pivot_one[i] << slot).wrapping_sub(pivot_one[i]);
                }
                // The step is (row + e)/pivot, where e is one at the place. A vector that has s
                // there gains s times the step, and so the row itself would become e.
                let inverse = unit.splat(field.inverse_or_zero(pivot as u8).into());
                let inverse = unit.select_map(&scalars, inverse);
                for i in 0..chunks {
                    let sum = chunk(unit, row, i) ^ unit.load(&pivot_one[i * U::LANES..]);
                    steps[i] = unit.operand(unit.apply(&inverse, &unit.operand(sum)));
                    pivot_chunk[i] = is_zero(i as u64 ^ (place / 8 / U::BYTES as u64));
                }
                for row in rest.chunks_exact_mut(pitch) {
                    let row = &mut row[..len];
                    let mut chosen = chunk(unit, row, 0);
                    for i in 1..chunks {
                        chosen =
                            chosen ^ ((chosen ^ chunk(unit, row, i)) & unit.splat(pivot_chunk[i]));
                    }
                    let word = unit.spread_lane(chosen, place / 64);
                    let scalar = unit.select_map(&scalars, word.shift_down(place as u32 % 64));
                    for i in 0..chunks {
                        let sum = chunk(unit, row, i) ^ unit.apply(&scalar, &steps[i]);
                        sum.store_bytes(&mut row[i * U::BYTES..]);
                    }
                }
            }
            rank
        },
    )
}

#[inline(always)]
fn chunk<U: Unit>(unit: U, row: &[u8], index: usize) -> U::Words {
    unit.load_bytes(&row[index * U::BYTES..])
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
