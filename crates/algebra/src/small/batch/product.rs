//! A matrix times a batch: the inner loop of key generation.
//!
//! The batch is cut into panels of a few columns. The entries of a panel's row are copied side by
//! side, so that they fill whole vectors whatever their width, and a tile of those vectors is
//! prepared once for all the rows of the matrix.

use std::ops::Range;

use quadrica_simd::{ByteJob, ByteUnit, Words};

use super::{Batch, BatchMut, Layout, Scratch};
use crate::buffer::Aligned;
use crate::small::Matrix;
use crate::small::bytes::{WIDEST, add_clipped, add_short, load_clipped, ones_before};
use crate::small::scaler::Scaler;
use crate::tile::add_images;

/// The vectors in a tile, and the rows of the product that are summed at once: eight registers.
const TILE: usize = 4;
const ROWS: usize = 2;

/// A panel's row is no longer than this, unless one entry is.
const MAX_PANEL_BYTES: usize = 1024;
const MAX_PANEL_COLUMNS: usize = 128;

/// The most maps held at once. It bounds the memory for a large matrix.
const MAX_MAPS: usize = 1 << 15;

pub(super) struct Job<'a> {
    pub(super) sums: BatchMut<'a>,
    pub(super) matrix: &'a Matrix,
    pub(super) batch: Batch<'a>,
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { mut sums, matrix, batch } = self;
        let (depth, columns, width) = (matrix.columns, batch.layout.columns(), batch.layout.width);
        if depth == 0 || batch.bytes.is_empty() {
            return;
        }
        let panel = panel_columns(columns, width, TILE * B::BYTES);
        // An odd number of cache lines spreads the rows over the cache's sets.
        let pitch = (panel * width).next_multiple_of(TILE * B::BYTES) + WIDEST;
        let maps_in_row = depth.next_multiple_of(8);
        let height = (MAX_MAPS / maps_in_row).min(matrix.rows).max(1).next_multiple_of(ROWS);
        let mut maps = Aligned::zeros(height * maps_in_row);
        let mut tile = Aligned::blanks(depth, [unit.operand(unit.zero()); TILE]);
        let mut scratch = Scratch::zeros((depth + height) * pitch);
        let (terms, products) = scratch.split_at_mut(depth * pitch);
        let scaler = Scaler::new(unit, batch.field);
        for rows in pieces(matrix.rows, height) {
            for (i, maps) in rows.clone().zip(maps.chunks_exact_mut(maps_in_row)) {
                scaler.fill(maps, matrix.padded_row(i));
            }
            let maps = &maps[..rows.len().next_multiple_of(ROWS) * maps_in_row];
            for panel in pieces(columns, panel) {
                // The rows of a rectangle can be read where they are, unless that would pass its end.
                let layout = batch.layout;
                let (terms, stride) = if layout.upper
                    || layout.transposed
                    || panel.start * width + pitch > layout.full_row_len()
                {
                    gather(unit, terms, pitch, batch, panel.clone());
                    (&*terms, pitch)
                } else {
                    (&batch.bytes[panel.start * width..], layout.full_row_len())
                };
                for part in pieces(panel.len() * width, TILE * B::BYTES) {
                    let covered = part.start / width..part.end.div_ceil(width);
                    let covered = panel.start + covered.start..panel.start + covered.end;
                    let live = live_rows(batch.layout, covered);
                    let tile = &mut tile[live.clone()];
                    prepare(unit, tile, &terms[live.start * stride + part.start..], stride);
                    let pairs = maps.chunks_exact(ROWS * maps_in_row);
                    for (maps, to) in pairs.zip(products.chunks_exact_mut(ROWS * pitch)) {
                        let maps = [&maps[live.clone()], &maps[maps_in_row..][live.clone()]];
                        multiply(unit, &mut to[part.start..], pitch, maps, tile);
                    }
                }
                scatter(unit, &mut sums, [rows.clone(), panel], products, pitch);
            }
        }
    }
}

/// `0..len`, cut into ranges of `step`.
#[inline(always)]
fn pieces(len: usize, step: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len).step_by(step).map(move |start| start..len.min(start + step))
}

/// The fewest columns in a panel that let the batch take the fewest tiles.
fn panel_columns(columns: usize, width: usize, tile: usize) -> usize {
    let tiles = |count: usize| (count * width).div_ceil(tile);
    let total = |&count: &usize| columns / count * tiles(count) + tiles(columns % count);
    (1..=columns.min(MAX_PANEL_BYTES / width).min(MAX_PANEL_COLUMNS)).min_by_key(total).unwrap_or(1)
}

/// The rows that store an entry in any of `columns`.
#[inline(always)]
fn live_rows(layout: Layout, columns: Range<usize>) -> Range<usize> {
    match (layout.upper, layout.transposed) {
        (false, _) => 0..layout.rows(),
        (true, false) => 0..columns.end.min(layout.rows()),
        (true, true) => columns.start..layout.rows(),
    }
}

/// Splits some `columns` of row `i` into those that lie end to end in stored row `i`, and those that
/// are in the stored row of their own number.
#[inline(always)]
fn along_and_across(layout: Layout, i: usize, columns: &Range<usize>) -> [Range<usize>; 2] {
    let first_along = match (layout.upper, layout.transposed) {
        (false, false) => columns.start,
        (false, true) => columns.end,
        (true, false) => i.clamp(columns.start, columns.end),
        (true, true) => (i + 1).clamp(columns.start, columns.end),
    };
    [first_along..columns.end, columns.start..first_along]
}

/// Where each stored row of these numbers would start.
#[inline(always)]
fn origins(layout: Layout, columns: &Range<usize>) -> [usize; MAX_PANEL_COLUMNS] {
    let mut origins = [0; MAX_PANEL_COLUMNS];
    if layout.upper || layout.transposed {
        origins.iter_mut().zip(columns.clone()).for_each(|(origin, j)| *origin = layout.origin(j));
    }
    origins
}

#[inline(always)]
fn gather<B: ByteUnit>(
    unit: B,
    terms: &mut [u8],
    pitch: usize,
    batch: Batch<'_>,
    columns: Range<usize>,
) {
    let Batch { layout, bytes, .. } = batch;
    let width = layout.width;
    let origins = origins(layout, &columns);
    for i in live_rows(layout, columns.clone()) {
        let row = &mut terms[i * pitch..];
        let [along, across] = along_and_across(layout, i, &columns);
        let (across_len, along_len) = (across.len() * width, along.len() * width);
        if layout.transposed {
            // What a vector writes past its entry, the next entry or row overwrites.
            for (k, origin) in origins[..across.len()].iter().enumerate() {
                let mut at = 0;
                while at < width {
                    let entry = load_clipped(unit, bytes, origin + i * width + at);
                    entry.store_bytes(&mut row[k * width + at..]);
                    at += B::BYTES;
                }
            }
            row[across_len..][..along_len].fill(0);
        } else {
            row[..across_len].fill(0);
            let entries = &bytes[layout.origin(i) + along.start * width..][..along_len];
            row[across_len..][..along_len].copy_from_slice(entries);
        }
    }
}

#[inline(always)]
fn prepare<B: ByteUnit>(unit: B, tile: &mut [[B::Operand; TILE]], terms: &[u8], pitch: usize) {
    for (i, operands) in tile.iter_mut().enumerate() {
        let row = &terms[i * pitch..][..TILE * B::BYTES];
        for k in 0..TILE {
            operands[k] = unit.operand(unit.load_bytes(&row[k * B::BYTES..]));
        }
    }
}

#[inline(always)]
fn multiply<B: ByteUnit>(
    unit: B,
    products: &mut [u8],
    pitch: usize,
    maps: [&[B::Map]; ROWS],
    tile: &[[B::Operand; TILE]],
) {
    let sums = add_images(unit, [[unit.zero(); TILE]; ROWS], maps, tile);
    for i in 0..ROWS {
        let row = &mut products[i * pitch..][..TILE * B::BYTES];
        for k in 0..TILE {
            sums[i][k].store_bytes(&mut row[k * B::BYTES..]);
        }
    }
}

#[inline(always)]
fn scatter<B: ByteUnit>(
    unit: B,
    sums: &mut BatchMut<'_>,
    [rows, columns]: [Range<usize>; 2],
    products: &[u8],
    pitch: usize,
) {
    let layout = sums.layout;
    let width = layout.width;
    let origins = origins(layout, &columns);
    for (index, i) in rows.enumerate() {
        let products = &products[index * pitch..];
        let [along, across] = along_and_across(layout, i, &columns);
        let mut at = 0;
        while at < width {
            let own = ones_before(unit, width - at);
            for (k, origin) in origins[..across.len()].iter().enumerate() {
                let entry = unit.load_bytes(&products[k * width + at..]) & own;
                add_clipped(unit, sums.bytes, origin + i * width + at, entry);
            }
            at += B::BYTES;
        }
        if !along.is_empty() {
            let entries = &mut sums.bytes[layout.origin(i) + along.start * width..];
            add_short(unit, &mut entries[..along.len() * width], &products[across.len() * width..]);
        }
    }
}
