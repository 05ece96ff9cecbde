//! The elimination for short rows.
//!
//! A vector holds the same word of four rows. The bits of each row's scalar then select multiples
//! of the step lane by lane, which is less work than making a map for each row.

use core::mem::take;

use quadrica_simd::{SelectUnit, Words};

use super::{Tableau, is_zero, record};

/// The rows in a vector, and so the words of one row that a vector holds.
pub(super) const ROWS: usize = 4;

/// The most words in a row.
pub(super) const MAX_WORDS: usize = 16;

type Word = [u8; 8];

/// On a unit of four lanes, for elements of up to `BITS` bits. `WORDS` is the number of words in a row,
/// or zero to work it out. `ROOM` is no less than that number, and is whole vectors.
#[inline(always)]
pub(super) fn eliminate<U: SelectUnit, const BITS: usize, const WORDS: usize, const ROOM: usize>(
    unit: U,
    tableau: &mut Tableau,
) -> usize {
    unit.call(
        #[inline(always)]
        || {
            let words = if WORDS == 0 { tableau.width.div_ceil(8).min(ROOM) } else { WORDS };
            let field = tableau.field;
            let slot = tableau.slot as u64;
            let pitch = tableau.pitch / 8;
            // Each four rows give their place to a plane for each word.
            let groups = tableau.rows.as_chunks_mut::<8>().0;
            for group in groups.chunks_exact_mut(ROWS * pitch) {
                move_words::<ROOM>(group, words, [pitch, 1], [1, ROWS]);
            }
            let mut by_bit = [U::Map::default(); BITS];
            for (map, images) in by_bit.iter_mut().zip(field.tables.images_by_bit) {
                *map = unit.map(images.to_le_bytes());
            }
            let scalars = unit.choices(&field.tables.images_by_bit);

            let mut row = [0; ROOM];
            let mut taken = [0; ROOM];
            let mut has_pivot = [unit.zero(); ROOM];
            let mut steps = [[0; ROOM]; BITS];
            let mut rank = 0;
            for (i, recorded) in tableau.places.iter_mut().enumerate() {
                let planes = &groups[i / ROWS * ROWS * pitch..].as_chunks::<ROWS>().0[..words];
                for k in 0..words {
                    row[k] = u64::from_le_bytes(planes[k][i % ROWS]);
                }
                let (place, pivot) = find_pivot(|k| row[k], &taken[..words], slot);
                let found = !is_zero(pivot) & 1;
                *recorded = record(place, found);
                rank += found as usize;
                for k in 0..words {
                    let here = is_zero(k as u64 ^ (place / 64));
                    let one = found << (place % 64) & here;
                    taken[k] |= (one << slot).wrapping_sub(one);
                    row[k] ^= one;
                    has_pivot[k] = unit.splat(here);
                }
                // The step is (row + e)/pivot, with a multiple for each bit of a scalar.
                let inverse = unit.splat(field.inverse_or_zero(pivot as u8).into());
                let inverse = unit.select_map(&scalars, inverse);
                for at in (0..words.div_ceil(ROWS)).map(|vector| ROWS * vector) {
                    let step = unit.apply(&inverse, &unit.operand(unit.load(&row[at..])));
                    step.store(&mut steps[0][at..]);
                    let step = unit.operand(step);
                    for bit in 1..BITS {
                        unit.apply(&by_bit[bit], &step).store(&mut steps[bit][at..]);
                    }
                }
                // The first of these may hold rows that are done with, which does no harm.
                let mut later = &mut groups[(i + 1) / ROWS * ROWS * pitch..];
                while let Some(group) = later.split_off_mut(..ROWS * pitch) {
                    let planes = &mut group.as_chunks_mut::<ROWS>().0[..words];
                    let mut word = unit.zero();
                    for k in 0..words {
                        word = word ^ (unit.load_bytes(planes[k].as_flattened()) & has_pivot[k]);
                    }
                    let bits = masks::<_, BITS>(unit.shift_by_secret(word, place));
                    for k in 0..words {
                        let plane = planes[k].as_flattened_mut();
                        let mut sum = unit.load_bytes(plane);
                        for bit in 0..BITS {
                            sum = sum ^ (bits[bit] & unit.splat(steps[bit][k]));
                        }
                        sum.store_bytes(plane);
                    }
                }
            }

            for group in groups.chunks_exact_mut(ROWS * pitch).skip(tableau.places.len() / ROWS) {
                move_words::<ROOM>(group, words, [1, ROWS], [pitch, 1]);
            }
            rank
        },
    )
}

/// Moves so many `words` of four rows. `from` and `to` are the distances between rows and between words.
#[inline(always)]
fn move_words<const ROOM: usize>(
    group: &mut [Word],
    words: usize,
    from: [usize; 2],
    to: [usize; 2],
) {
    let mut planes = [[[0; 8]; ROWS]; ROOM];
    for k in 0..words {
        for i in 0..ROWS {
            planes[k][i] = take(&mut group[i * from[0] + k * from[1]]);
        }
    }
    for k in 0..words {
        for i in 0..ROWS {
            group[i * to[0] + k * to[1]] = planes[k][i];
        }
    }
}

/// Each of the lowest bits of a lane, spread over that lane.
#[inline(always)]
fn masks<W: Words, const BITS: usize>(words: W) -> [W; BITS] {
    let mut masks = [words; BITS];
    for bit in 0..BITS {
        masks[bit] = words.shift_up(63 - bit as u32).spread_top_bit();
    }
    masks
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
