//! Gauss–Jordan elimination in constant time.
//!
//! To solve x·M = y, each row of M in turn takes as its pivot the first place that no earlier row
//! has taken and where it is not zero. The change of coordinates that makes the row a unit vector
//! is then applied to the later rows and to y, which ends as x in the order of the places.
//!
//! A place is a secret, and is only ever used in masks, shifts and shuffles. Every place is a
//! candidate, so the test for a singular matrix is exact.

mod planes;
mod products;
mod rows;
mod system;

use quadrica_simd::{ByteJob, ByteUnit, Unit, declassify, mask};

use super::{SmallField, Vector};
use crate::base::bytes::WIDEST;
use crate::base::error::{Error, Result};
use planes::MAX_WORDS;
pub use system::LinearSystem;

/// Marks the place of a row that has no pivot.
const NO_PIVOT: u64 = 1 << 63;

/// Rows, and after them any number of right sides.
pub(super) struct Tableau<'a> {
    field: SmallField,
    /// The bits from one element to the next.
    slot: usize,
    /// The bytes in a row, and from one to the next: a whole number of any unit's vectors.
    width: usize,
    pitch: usize,
    /// The rows and right sides, and zero rows after them to fill a vector of [`planes`].
    rows: &'a mut [u8],
    right_sides: usize,
    /// For each row, as a little-endian word, the first bit of its pivot.
    places: &'a mut [[u8; 8]],
}

impl<'a> Tableau<'a> {
    /// The bytes for so many rows and right sides.
    pub(super) fn room(width: usize, rows: usize) -> usize {
        rows.next_multiple_of(planes::ROWS) * (width.max(1).next_multiple_of(WIDEST) + 8)
    }

    /// `count` rows and `right_sides` more, each of `width` bytes.
    pub(super) fn new<'r>(
        (field, slot): (SmallField, usize),
        width: usize,
        (count, right_sides): (usize, usize),
        row: impl Fn(usize) -> &'r [u8],
        room: &'a mut [u8],
    ) -> Self {
        let pitch = width.max(1).next_multiple_of(WIDEST);
        let (rows, places) =
            room.split_at_mut((count + right_sides).next_multiple_of(planes::ROWS) * pitch);
        rows.fill(0);
        for i in 0..count + right_sides {
            rows[i * pitch..][..width].copy_from_slice(&row(i)[..width]);
        }
        let places = &mut places.as_chunks_mut().0[..count];
        Self { field, slot, width, pitch, rows, right_sides, places }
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

    /// The solution for one right side, after an elimination. It is zero for a row with no pivot.
    pub(super) fn solution(&self, right_side: usize, x: &mut [u8]) {
        let row = &self.rows[(self.places.len() + right_side) * self.pitch..][..self.pitch];
        self.field.backend().with_byte_unit(rows::Pick { x, row, places: self.places });
        x.iter_mut().for_each(|element| *element &= u8::MAX >> (8 - self.slot));
    }
}

impl ByteJob for &mut Tableau<'_> {
    type Output = usize;

    /// The same code for every shape, with the loops unrolled for those of signatures.
    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) -> usize {
        let short = unit.short();
        let select = unit.select();
        if B::Select::LANES == planes::ROWS {
            // By the bits of an element and the words of a row. A longer row repays a map of its own.
            match (self.field.degree(), self.width.div_ceil(8)) {
                (..=4, ..=2) => return planes::eliminate::<_, 4, 2, 4>(short, self),
                (..=4, ..=4) => return planes::eliminate::<_, 4, 4, 4>(short, self),
                (..=4, ..=MAX_WORDS) => {
                    return planes::eliminate::<_, 4, 0, MAX_WORDS>(short, self);
                }
                // Where a map is software, planes gain nothing for wider elements.
                _ if const { size_of::<B::Operand>() > 2 * B::BYTES } => {}
                (_, ..=4) => return planes::eliminate::<_, 8, 4, 4>(short, self),
                (_, ..=6) => return planes::eliminate::<_, 8, 6, 8>(short, self),
                _ => {}
            }
        }
        match self.width.div_ceil(B::Select::BYTES) {
            ..=1 => rows::eliminate::<_, 1>(select, self),
            2 => rows::eliminate::<_, 2>(select, self),
            3 => rows::eliminate::<_, 3>(select, self),
            _ => rows::eliminate::<_, 0>(select, self),
        }
    }
}

#[inline(always)]
fn is_zero(word: u64) -> u64 {
    mask((!word & word.wrapping_sub(1)) >> 63)
}

/// What [`Tableau::places`] holds for a pivot, where `found` is one or zero.
#[inline(always)]
fn record(place: u64, found: u64) -> [u8; 8] {
    (place | (found.wrapping_sub(1) & NO_PIVOT)).to_le_bytes()
}
