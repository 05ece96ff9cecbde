//! A vector times a tensor, where a map of bytes is software and costs dozens of instructions.
//!
//! The rows are first summed once for each bit of an element, under masks of where x has that bit.
//! That is plain enough for a compiler to vectorise, and leaves only those sums to be scaled.

use core::array::from_fn;

use quadrica_simd::mask;

use super::{Tensor, add};
use crate::base::buffer::Local;
use crate::small::SmallField;

/// The rows that are added in one pass.
const ROWS: usize = 4;

/// Whether this way is the faster one for `rows` rows.
#[inline(always)]
pub(super) fn suits(field: SmallField, rows: usize) -> bool {
    field.backend().is_portable() && rows > field.degree()
}

pub(super) fn add_combination(
    sums: &mut [u8],
    x: &[u8],
    Tensor { field, outline, bytes }: Tensor<'_>,
) {
    let mut room = Local::<u8, 512>::new();
    let by_bit = room.zeros(field.degree() * sums.len());
    let (groups, rest) = x.as_chunks::<ROWS>();
    for (bit, sum) in by_bit.chunks_exact_mut(sums.len()).enumerate() {
        let mask = |x: u8| mask(u64::from(x) >> bit) as u8;
        // The rows of a triangle end together, so those of a group share all but their starts.
        for (top, x) in (0..).step_by(ROWS).zip(groups) {
            let shared = outline.row(top + ROWS - 1).len();
            let rows: [_; ROWS] = from_fn(|k| &bytes[outline.row(top + k)]);
            let parts = rows.map(|row| row.split_at(row.len() - shared));
            let (before, end) = sum.split_at_mut(sums.len() - shared);
            add_masked(end, parts.map(|(_, end)| end), x.map(mask));
            parts.iter().zip(x).for_each(|((start, _), &x)| add_masked(before, [start], [mask(x)]));
        }
        for (i, &x) in (ROWS * groups.len()..).zip(rest) {
            add_masked(sum, [&bytes[outline.row(i)]], [mask(x)]);
        }
    }
    for (bit, sum) in by_bit.chunks_exact(sums.len()).enumerate() {
        match field.slot() {
            _ if bit == 0 => add(sums, sum),
            8 => add_multiple::<8>(sums, sum, field.tables.images_by_bit[bit]),
            4 => add_multiple::<4>(sums, sum, field.tables.images_by_bit[bit]),
            _ => add_multiple::<2>(sums, sum, field.tables.images_by_bit[bit]),
        }
    }
}

/// Adds a public multiple of `terms`, whose elements take `SLOT` bits. Byte j of `images` is that
/// multiple of bit j, and one product of integers puts it in every slot that has the bit.
fn add_multiple<const SLOT: usize>(sums: &mut [u8], terms: &[u8], images: u64) {
    let lowest = u64::MAX / ((1 << SLOT) - 1);
    let image = |word: u64| {
        let term = |j: usize| (word >> j & lowest).wrapping_mul(images >> (8 * j) & 0xff);
        (0..SLOT).fold(0, |sum, j| sum ^ term(j))
    };
    let (words, rest) = sums.as_chunks_mut();
    let (term_words, last_terms) = terms.as_chunks();
    for (sum, term) in words.iter_mut().zip(term_words) {
        *sum = (u64::from_le_bytes(*sum) ^ image(u64::from_le_bytes(*term))).to_le_bytes();
    }
    let last = last_terms.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    add(rest, &image(last).to_le_bytes());
}

/// Adds rows of one length to the end of `sum`.
fn add_masked<const N: usize>(sum: &mut [u8], rows: [&[u8]; N], masks: [u8; N]) {
    let start = sum.len() - rows[0].len();
    let len = rows[0].len();
    let sum = &mut sum[start..][..len];
    let rows = rows.map(|row| &row[..len]);
    for at in 0..len {
        sum[at] ^= (0..N).fold(0, |terms, k| terms ^ rows[k][at] & masks[k]);
    }
}
