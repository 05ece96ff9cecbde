//! A vector times a batch: the inner loop of evaluation, which reads each byte of a key once.

use quadrica_simd::{ByteJob, ByteUnit, Words, prefetch};

use super::{Batch, Layout};
use crate::buffer::{CACHE_LINE, wipe};
use crate::small::bytes::{add_clipped, load_clipped, ones_before, ones_from};
use crate::small::scaler::Scaler;

/// The rows whose tables fit in registers together.
const ROWS: usize = 4;

/// The scalars whose maps are made together.
const SCALARS: usize = 32;

pub(super) struct Job<'a> {
    pub(super) sums: &'a mut [u8],
    pub(super) x: &'a [u8],
    pub(super) batch: Batch<'a>,
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { sums, x, batch: Batch { field, mut layout, bytes } } = self;
        if layout.columns() == 1 && !layout.upper {
            // One column is stored as one row would be.
            layout = Layout::full(1, x.len(), layout.width).t();
        }
        let (scaler, mut all_maps) = (Scaler::new(unit, field), [B::Map::default(); SCALARS]);
        for (index, x) in x.chunks(SCALARS).enumerate() {
            let (first, maps) = (index * SCALARS, &mut all_maps[..x.len().next_multiple_of(8)]);
            scaler.fill(maps, x);
            if layout.transposed {
                add_columns(unit, sums, &maps[..x.len()], first, layout, bytes);
            } else {
                for (group, maps) in maps.as_chunks().0[..x.len().div_ceil(ROWS)].iter().enumerate()
                {
                    add_rows(unit, sums, maps, first + group * ROWS, layout, bytes);
                }
            }
        }
        wipe(&mut all_maps, B::Map::default());
    }
}

/// Adds multiples of the rows from `top` on. A row is one long string, whatever its entries are,
/// so no lane is wasted on entries that do not fill their vectors.
#[inline(always)]
fn add_rows<B: ByteUnit>(
    unit: B,
    sums: &mut [u8],
    maps: &[B::Map; ROWS],
    top: usize,
    layout: Layout,
    bytes: &[u8],
) {
    // In a triangle each row starts one entry later than the one above. It is read from the same
    // column all the same, and what that takes from the end of the row above is masked.
    let (sums, count) = (&mut sums[layout.first_column(top) * layout.width..], layout.rows - top);
    let (len, indent) = (sums.len(), layout.first_column(1) * layout.width);
    let (mut rest, mut rows) = (&bytes[layout.row(top).start..], [&bytes[..0]; ROWS]);
    for k in 0..ROWS {
        // The maps of the rows past the last are zero, so any bytes will do for them.
        if k > 0 && k < count {
            rest = &rest[len - k * indent..];
        }
        rows[k] = &rest[..len];
    }
    if len < B::BYTES {
        return add_clipped(unit, sums, 0, masked_sum(unit, maps, rows, indent, 0));
    }
    let (last, mut at) = (len - B::BYTES, 0);
    while at < (ROWS - 1) * indent && at <= last {
        let sum = load(unit, sums, at) ^ masked_sum(unit, maps, rows, indent, at);
        sum.store_bytes(&mut sums[at..]);
        at += B::BYTES;
    }
    // The next rows follow these, and are fetched as fast as these are read.
    let (next, held) = (&rest[len..], *maps);
    while at <= last {
        let mut sum = load(unit, sums, at);
        for k in 0..ROWS {
            sum = sum ^ unit.apply(&held[k], &unit.operand(load(unit, rows[k], at)));
        }
        sum.store_bytes(&mut sums[at..]);
        for line in 0..ROWS * B::BYTES / CACHE_LINE {
            prefetch(next, ROWS * at + line * CACHE_LINE);
        }
        at += B::BYTES;
    }
    if at < len {
        let fresh = masked_sum(unit, maps, rows, indent, last) & ones_from(unit, at - last);
        (load(unit, sums, last) ^ fresh).store_bytes(&mut sums[last..]);
    }
}

#[inline(always)]
fn load<B: ByteUnit>(unit: B, bytes: &[u8], at: usize) -> B::Words {
    unit.load_bytes(&bytes[at..at + B::BYTES])
}

/// One vector of a combination of rows, of which row k starts k·`indent` bytes late.
#[inline(always)]
fn masked_sum<B: ByteUnit>(
    unit: B,
    maps: &[B::Map; ROWS],
    rows: [&[u8]; ROWS],
    indent: usize,
    at: usize,
) -> B::Words {
    let mut sum = unit.apply(&maps[0], &unit.operand(load_clipped(unit, rows[0], at)));
    for k in 1..ROWS {
        let row =
            load_clipped(unit, rows[k], at) & ones_from(unit, (k * indent).saturating_sub(at));
        sum = sum ^ unit.apply(&maps[k], &unit.operand(row));
    }
    sum
}

/// Adds to entry i of `sums` a combination of the entries of stored row i from column `left` on.
#[inline(always)]
fn add_columns<B: ByteUnit>(
    unit: B,
    sums: &mut [u8],
    maps: &[B::Map],
    left: usize,
    layout: Layout,
    bytes: &[u8],
) {
    let width = layout.width;
    for i in 0..layout.rows {
        let first = layout.first_column(i).max(left);
        let Some(maps) = maps.get(first - left..) else { break };
        let row = &bytes[layout.origin(i) + first * width..];
        for at in (0..width.div_ceil(B::BYTES)).map(|vector| vector * B::BYTES) {
            let mut sum = unit.zero();
            for (j, map) in maps.iter().enumerate() {
                sum = sum ^ unit.apply(map, &unit.operand(load_clipped(unit, row, j * width + at)));
            }
            add_clipped(unit, sums, i * width + at, sum & ones_before(unit, width - at));
        }
    }
}
