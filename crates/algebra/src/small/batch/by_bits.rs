//! A vector times a batch, where a map of bytes is software and costs dozens of instructions.
//!
//! The rows are first summed once for each bit of an element, under masks of where x has that bit.
//! That is plain enough for a compiler to vectorise, and leaves only those sums to be scaled.

use core::array::from_fn;

use quadrica_simd::mask;

use super::{Batch, Layout};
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
    Batch { field, layout, bytes }: Batch<'_>,
) {
    let mut room = Local::<u8, 512>::new();
    let by_bit = room.zeros(field.degree() * sums.len());
    let (groups, rest) = x.as_chunks::<ROWS>();
    for (bit, sum) in by_bit.chunks_exact_mut(sums.len()).enumerate() {
        let mask = |x: u8| mask(u64::from(x) >> bit) as u8;
        // The rows of a triangle end together, so those of a group share all but their starts.
        for (top, x) in (0..).step_by(ROWS).zip(groups) {
            let shared = layout.row(top + ROWS - 1).len();
            let rows: [_; ROWS] = from_fn(|k| &bytes[layout.row(top + k)]);
            let parts = rows.map(|row| row.split_at(row.len() - shared));
            let (before, end) = sum.split_at_mut(sums.len() - shared);
            add_masked(end, parts.map(|(_, end)| end), x.map(mask));
            parts.iter().zip(x).for_each(|((start, _), &x)| add_masked(before, [start], [mask(x)]));
        }
        for (i, &x) in (ROWS * groups.len()..).zip(rest) {
            add_masked(sum, [&bytes[layout.row(i)]], [mask(x)]);
        }
    }
    let bits: [u8; 8] = from_fn(|bit| 1 << bit);
    Batch::new(field, Layout::full(field.degree(), layout.columns, layout.width), by_bit)
        .add_combination(sums, &bits[..field.degree()]);
}

/// Adds rows of one length to the end of `sum`.
fn add_masked<const N: usize>(sum: &mut [u8], rows: [&[u8]; N], masks: [u8; N]) {
    let (start, len) = (sum.len() - rows[0].len(), rows[0].len());
    let (sum, rows) = (&mut sum[start..][..len], rows.map(|row| &row[..len]));
    for at in 0..len {
        sum[at] ^= (0..N).fold(0, |terms, k| terms ^ rows[k][at] & masks[k]);
    }
}
