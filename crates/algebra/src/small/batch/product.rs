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
use crate::small::bytes::add_short;
use crate::small::scaler::Scaler;
use crate::tile::add_images;

/// The vectors in a tile, and the rows of the product that are summed at once: eight registers.
const TILE: usize = 4;
const ROWS: usize = 2;

/// A panel's row is no longer than this, unless one entry is.
const MAX_PANEL_BYTES: usize = 1024;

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
        let pitch = (panel * width).next_multiple_of(TILE * B::BYTES);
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
                gather(terms, pitch, batch, panel.clone());
                for part in pieces(panel.len() * width, TILE * B::BYTES) {
                    let covered = part.start / width..part.end.div_ceil(width);
                    let covered = panel.start + covered.start..panel.start + covered.end;
                    let live = live_rows(batch.layout, covered);
                    let tile = &mut tile[live.clone()];
                    prepare(unit, tile, &terms[live.start * pitch + part.start..], pitch);
                    let pairs = maps.chunks_exact(ROWS * maps_in_row);
                    for (maps, to) in pairs.zip(products.chunks_exact_mut(ROWS * pitch)) {
                        let maps = [&maps[live.clone()], &maps[maps_in_row..][live.clone()]];
                        multiply(unit, &mut to[part.start..], pitch, maps, tile);
                    }
                }
                for (i, products) in rows.clone().zip(products.chunks_exact(pitch)) {
                    scatter(unit, &mut sums, i, panel.clone(), products);
                }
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
    (1..=columns.min(MAX_PANEL_BYTES / width)).min_by_key(total).unwrap_or(1)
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

#[inline(always)]
fn gather(terms: &mut [u8], pitch: usize, batch: Batch<'_>, columns: Range<usize>) {
    let (layout, width) = (batch.layout, batch.layout.width);
    for i in live_rows(layout, columns.clone()) {
        let row = &mut terms[i * pitch..][..columns.len() * width];
        if let (false, (at, true)) = (layout.transposed, layout.locate(i, columns.start)) {
            row.copy_from_slice(&batch.bytes[at..][..row.len()]);
            continue;
        }
        for (k, j) in columns.clone().enumerate() {
            let entry = &mut row[k * width..][..width];
            match layout.locate(i, j) {
                (at, true) => entry.copy_from_slice(&batch.bytes[at..][..width]),
                (_, false) => entry.fill(0),
            }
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
    i: usize,
    columns: Range<usize>,
    products: &[u8],
) {
    let (layout, width) = (sums.layout, sums.layout.width);
    if let (false, (at, true)) = (layout.transposed, layout.locate(i, columns.start)) {
        return add_short(unit.short(), &mut sums.bytes[at..][..columns.len() * width], products);
    }
    for (k, j) in columns.enumerate() {
        let entry = &mut sums.bytes[layout.locate(i, j).0..][..width];
        add_short(unit.short(), entry, &products[k * width..]);
    }
}
