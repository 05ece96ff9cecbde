//! A vector times a batch: the inner loop of evaluation, which reads each byte of a key once.

use quadrica_simd::{ByteJob, ByteUnit, Words};

use super::{Batch, Layout};
use crate::small::bytes::{add_clipped, load_clipped, ones_before, ones_from};
use crate::small::scaler::Scaler;

/// The rows whose tables fit in registers together.
const ROWS: usize = 4;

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
        let maps = Scaler::new(unit, field).maps(x);
        if layout.columns() == 1 && !layout.upper {
            // One column is stored as one row would be.
            layout = Layout::full(1, x.len(), layout.width).t();
        }
        if layout.transposed {
            return add_columns(unit, sums, &maps[..x.len()], layout, bytes);
        }
        for (top, maps) in (0..layout.rows).step_by(ROWS).zip(maps.as_chunks().0) {
            add_rows(unit, sums, *maps, top, layout, bytes);
        }
    }
}

/// Adds multiples of the rows from `top` on. A row is one long string, whatever its entries are,
/// so no lane is wasted on entries that do not fill their vectors.
#[inline(always)]
fn add_rows<B: ByteUnit>(
    unit: B,
    sums: &mut [u8],
    maps: [B::Map; ROWS],
    top: usize,
    layout: Layout,
    bytes: &[u8],
) {
    let (mut origins, mut starts) = ([0; ROWS], [0; ROWS]);
    for k in 0..ROWS {
        // The maps of the rows past the last are zero.
        let i = (top + k).min(layout.rows - 1);
        (origins[k], starts[k]) = (layout.origin(i), layout.first_column(i) * layout.width);
    }
    // From `body` to the end there are whole vectors of every row. Before it, masks cut them.
    let end = sums.len();
    let body = starts[ROWS - 1] + (end - starts[ROWS - 1]) % B::BYTES;
    for at in (starts[0]..body).step_by(B::BYTES) {
        let mut sum = unit.zero();
        for k in 0..ROWS {
            let stored = ones_from(unit, starts[k].saturating_sub(at));
            let row = load_clipped(unit, bytes, origins[k] + at) & stored;
            sum = sum ^ unit.apply(&maps[k], &unit.operand(row));
        }
        add_clipped(unit, sums, at, sum & ones_before(unit, body - at));
    }
    let [a, b, c, d] =
        origins.map(|origin| bytes[origin + body..][..end - body].chunks_exact(B::BYTES));
    let sums = sums[body..].chunks_exact_mut(B::BYTES);
    for ((((to, a), b), c), d) in sums.zip(a).zip(b).zip(c).zip(d) {
        let mut sum = unit.load_bytes(to);
        for (map, row) in maps.iter().zip([a, b, c, d]) {
            sum = sum ^ unit.apply(map, &unit.operand(unit.load_bytes(row)));
        }
        sum.store_bytes(to);
    }
}

/// Adds to entry i of `sums` a combination of the entries of stored row i.
#[inline(always)]
fn add_columns<B: ByteUnit>(
    unit: B,
    sums: &mut [u8],
    maps: &[B::Map],
    layout: Layout,
    bytes: &[u8],
) {
    let width = layout.width;
    for i in 0..layout.rows {
        let (row, maps) = (&bytes[layout.row(i).start..], &maps[layout.first_column(i)..]);
        for at in (0..width).step_by(B::BYTES) {
            let mut sum = unit.zero();
            for (j, map) in maps.iter().enumerate() {
                sum = sum ^ unit.apply(map, &unit.operand(load_clipped(unit, row, j * width + at)));
            }
            add_clipped(unit, sums, i * width + at, sum & ones_before(unit, width - at));
        }
    }
}
