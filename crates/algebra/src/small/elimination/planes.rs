//! The elimination for short rows over a field of at most four bits.
//!
//! A vector holds the same word of four rows. The bits of each row's scalar then select multiples
//! of the step lane by lane, which is less work than making a map for each row.

use quadrica_simd::{SelectUnit, Words};

use super::{Tableau, is_zero, record};
use crate::base::buffer::Local;
use crate::base::bytes::WIDEST;

/// The rows in a vector.
const ROWS: usize = 4;

/// For rows that fit `WORDS` words, at most four, on a unit of four lanes.
#[inline(always)]
pub(super) fn eliminate<U: SelectUnit, const WORDS: usize>(
    unit: U,
    tableau: &mut Tableau,
) -> usize {
    unit.call(
        #[inline(always)]
        || {
            let field = tableau.field;
            let slot = tableau.slot as u64;
            let rows = tableau.rows.as_chunks_mut::<WIDEST>().0;
            let mut planes = Local::<u64, 272>::new();
            let planes = planes.zeros(rows.len().next_multiple_of(ROWS) * WORDS);
            let planes = planes.as_chunks_mut::<ROWS>().0.as_chunks_mut::<WORDS>().0;
            for (i, row) in rows.iter().enumerate() {
                for (plane, word) in planes[i / ROWS].iter_mut().zip(row.as_chunks().0) {
                    plane[i % ROWS] = u64::from_le_bytes(*word);
                }
            }
            let mut by_bit = [U::Map::default(); 4];
            for (map, images) in by_bit.iter_mut().zip(field.tables.images_by_bit) {
                *map = unit.map(images.to_le_bytes());
            }

            let mut taken = [0; WORDS];
            let mut rank = 0;
            for (i, recorded) in tableau.places.iter_mut().enumerate() {
                let mut row = [0; 4];
                for k in 0..WORDS {
                    row[k] = planes[i / ROWS][k][i % ROWS];
                }
                let (place, pivot) = find_pivot(|k| row[k], &taken, slot);
                let found = !is_zero(pivot) & 1;
                *recorded = record(place, found);
                rank += found as usize;
                let mut has_pivot = [unit.zero(); WORDS];
                for k in 0..WORDS {
                    let here = is_zero(k as u64 ^ (place / 64));
                    let one = found << (place % 64) & here;
                    taken[k] |= (one << slot).wrapping_sub(one);
                    (row[k], has_pivot[k]) = (row[k] ^ one, unit.splat(here));
                }
                let inverse = unit.splat(field.inverse_or_zero(pivot as u8).into());
                let step = select(masks(inverse), multiples(unit, &by_bit, unit.load(&row)));
                let mut steps = [multiples(unit, &by_bit, step); WORDS];
                for k in 0..WORDS {
                    for bit in 0..4 {
                        steps[k][bit] = unit.spread_lane(steps[k][bit], k as u64);
                    }
                }
                // The first of these may hold rows that are done with, which does no harm.
                for group in &mut planes[(i + 1) / ROWS..] {
                    let mut word = unit.zero();
                    for k in 0..WORDS {
                        word = word ^ (unit.load(&group[k]) & has_pivot[k]);
                    }
                    let scalars = masks(unit.shift_by_secret(word, place));
                    for k in 0..WORDS {
                        (unit.load(&group[k]) ^ select(scalars, steps[k])).store(&mut group[k]);
                    }
                }
            }

            for (i, row) in rows.iter_mut().enumerate().skip(tableau.places.len()) {
                for (plane, word) in planes[i / ROWS].iter().zip(row.as_chunks_mut().0) {
                    *word = plane[i % ROWS].to_le_bytes();
                }
            }
            rank
        },
    )
}

/// Each of the four lowest bits of a lane, spread over that lane.
#[inline(always)]
fn masks<W: Words>(words: W) -> [W; 4] {
    let mut masks = [words; 4];
    for bit in 0..4 {
        masks[bit] = words.shift_up(63 - bit as u32).spread_top_bit();
    }
    masks
}

/// The products with each element that has a single bit.
#[inline(always)]
fn multiples<U: SelectUnit>(unit: U, by_bit: &[U::Map; 4], packed: U::Words) -> [U::Words; 4] {
    let operand = unit.operand(packed);
    let mut multiples = [packed; 4];
    for bit in 1..4 {
        multiples[bit] = unit.apply(&by_bit[bit], &operand);
    }
    multiples
}

#[inline(always)]
fn select<W: Words>(masks: [W; 4], terms: [W; 4]) -> W {
    ((masks[0] & terms[0]) ^ (masks[1] & terms[1]))
        ^ ((masks[2] & terms[2]) ^ (masks[3] & terms[3]))
}

/// The first bit and the value of the first element that is neither zero nor taken, or zeros.
#[inline(always)]
fn find_pivot(word: impl Fn(usize) -> u64, taken: &[u64], slot: u64) -> (u64, u64) {
    let mut index = 0;
    let mut first = 0;
    for (i, taken) in taken.iter().enumerate().rev() {
        let free = word(i) & !taken;
        let empty = is_zero(free);
        (index, first) = (index & empty | i as u64 & !empty, first & empty | free);
    }
    let bit = u64::from((first | 1 << 63).trailing_zeros()) & !(slot - 1);
    (64 * index + bit, first >> bit & ((1 << slot) - 1))
}
