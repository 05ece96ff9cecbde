//! A vector times a tensor, where a map of bytes is software and costs dozens of instructions.
//!
//! The rows are summed once for each bit of an element, under masks of where x has that bit. That is
//! plain enough for a compiler to vectorise. The sums are scaled between bits, as in Horner's rule, so
//! they need no other memory.

use core::array::from_fn;

use quadrica_simd::mask;

use super::Tensor;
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
    let (groups, rest) = x.as_chunks::<ROWS>();
    for bit in 0..field.degree() {
        let mask = |x: u8| mask(u64::from(x) >> bit) as u8;
        // The rows of a triangle end together, so those of a group share all but their starts.
        for (top, x) in (0..).step_by(ROWS).zip(groups) {
            let shared = outline.row(top + ROWS - 1).len();
            let rows: [_; ROWS] = from_fn(|k| &bytes[outline.row(top + k)]);
            let parts = rows.map(|row| row.split_at(row.len() - shared));
            let (before, end) = sums.split_at_mut(sums.len() - shared);
            add_masked(end, parts.map(|(_, end)| end), x.map(mask));
            parts.iter().zip(x).for_each(|((start, _), &x)| add_masked(before, [start], [mask(x)]));
        }
        for (i, &x) in (ROWS * groups.len()..).zip(rest) {
            add_masked(sums, [&bytes[outline.row(i)]], [mask(x)]);
        }
        // From multiples of this bit's element to multiples of the next one's. That of bit 0 is one.
        let next = if bit + 1 < field.degree() { 2 << bit } else { 1 };
        let images = field.images(field.product(1 << bit, field.tables.inverses[next]));
        match field.slot() {
            8 => scale::<8>(sums, images),
            4 => scale::<4>(sums, images),
            2 => scale::<2>(sums, images),
            _ => {}
        }
    }
}

/// Multiplies elements of `SLOT` bits by a public scalar. Byte j of `images` is that multiple of bit j,
/// which is added in every slot that has the bit.
fn scale<const SLOT: usize>(elements: &mut [u8], images: u64) {
    let lowest = u64::MAX / ((1 << SLOT) - 1);
    let images: [u64; SLOT] = from_fn(|j| (images >> (8 * j) & 0xff) * lowest);
    let image = |word: u64| {
        let term = |j: usize| {
            let bits = word >> j & lowest;
            (bits << SLOT).wrapping_sub(bits) & images[j]
        };
        (0..SLOT).fold(0, |sum, j| sum ^ term(j))
    };
    let (words, rest) = elements.as_chunks_mut();
    for word in words {
        *word = image(u64::from_le_bytes(*word)).to_le_bytes();
    }
    let last = rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    rest.iter_mut().zip(image(last).to_le_bytes()).for_each(|(to, byte)| *to = byte);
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
