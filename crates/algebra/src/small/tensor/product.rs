//! A matrix times a tensor: the inner loop of key generation.
//!
//! The tensor is cut into panels of a few columns. The entries of a panel's row are copied side by
//! side, so that they fill whole vectors whatever their width, and a tile of those vectors is
//! prepared once for all the rows of the matrix.

use core::ops::Range;

use quadrica_simd::{
    Backend, ByteJob, ByteUnit, Map, Unit, Words, bytes_in, operands_in, store_strided,
};

use super::{Outline, Source, Tensor, TensorMut, padded};
use crate::base::bytes::{WIDEST, add_short, load_clipped};
use crate::base::tile::{add_images, pieces};
use crate::small::SmallField;
use crate::small::scaler::Scaler;

/// The vectors in a tile.
const TILE: usize = 4;

/// A panel's row is no longer than this, unless one entry is.
const MAX_PANEL_BYTES: usize = 1024;

/// The most maps held at once. It bounds the memory for a large matrix.
const MAX_MAPS: usize = 1 << 15;

/// A tensor at the start of a source.
pub struct Streamed<'a> {
    /// The field of its elements.
    pub field: SmallField,
    /// Its shape.
    pub outline: Outline,
    /// Its bytes. A read must reach over a stored row.
    pub source: &'a mut dyn Source,
}

/// A matrix M that multiplies tensors over its field, with the memory for that.
pub struct Factor<'a> {
    rows: &'a [u8],
    room: &'a mut [u64],
    /// Whether the room starts with the maps of all rows, from an earlier product.
    has_maps: bool,
}

impl<'a> Factor<'a> {
    /// The words of working memory, for an M of so many `rows` and a B with this `outline`.
    pub fn room(field: SmallField, rows: usize, outline: Outline) -> usize {
        Plan::new(rows, outline, field.backend()).lens.into_iter().map(padded).sum::<usize>() / 8
    }

    /// The matrix with these packed `rows`. The `room` starts on a cache line.
    pub fn new(rows: &'a [u8], room: &'a mut [u64]) -> Self {
        Self { rows, room, has_maps: false }
    }

    /// Adds M·B to `sums`.
    pub fn add_product(&mut self, sums: TensorMut<'_>, tensor: Tensor<'_>) {
        let Tensor { field, outline, mut bytes } = tensor;
        self.add_streamed_product(sums, Streamed { field, outline, source: &mut bytes });
    }

    /// Adds M·B to `sums`, where B need not be stored whole.
    pub fn add_streamed_product(&mut self, sums: TensorMut<'_>, tensor: Streamed<'_>) {
        let Streamed { field, outline, source } = tensor;
        let count = sums.outline.rows();
        assert_eq!(self.rows.len(), count * field.packed_len(outline.rows()));
        assert_eq!(
            (sums.outline.columns(), sums.outline.width),
            (outline.columns(), outline.width)
        );
        if outline.len() > 0 {
            let plan = Plan::new(count, outline, field.backend());
            let matrix = Factor { room: self.room, ..*self };
            let tensor = Streamed { field, outline, source };
            field.backend().with_byte_unit(Job { sums, matrix, tensor, plan });
            self.has_maps = count <= plan.height;
        }
    }
}

/// How a product is cut up on one unit.
#[derive(Clone, Copy)]
struct Plan {
    /// The columns of a panel, and the bytes from one of its rows to the next.
    panel: usize,
    pitch: usize,
    /// The rows of the matrix whose maps are held at once.
    height: usize,
    /// The bytes of the maps, of a panel, of its product, of one column of that, and of a prepared tile.
    lens: [usize; 5],
}

impl Plan {
    /// For a matrix of so many `rows` times a tensor with this `outline`.
    fn new(rows: usize, outline: Outline, backend: Backend) -> Self {
        backend.with_byte_unit(MakePlan { rows, outline })
    }
}

/// The rows of the product that are summed at once.
const fn rows_at_once<B: ByteUnit>() -> usize {
    if B::ROOMY {
        3
    } else if size_of::<B::Operand>() > 2 * B::BYTES {
        // Where a map is software, a compiler vectorises one row and gives up on two.
        1
    } else {
        2
    }
}

struct MakePlan {
    rows: usize,
    outline: Outline,
}

impl ByteJob for MakePlan {
    type Output = Plan;

    #[inline(always)]
    fn run<B: ByteUnit>(self, _: B) -> Plan {
        let Self { rows, outline } = self;
        let depth = outline.rows();
        let width = outline.width.max(1);
        let panel = panel_columns(outline.columns(), width, TILE * B::BYTES);
        // An odd number of cache lines spreads the rows over the cache's sets.
        let pitch = (panel * width).next_multiple_of(TILE * B::BYTES) + WIDEST;
        let maps_in_row = depth.next_multiple_of(8);
        let height = (MAX_MAPS / maps_in_row.max(1)).min(rows).max(1);
        let height = height.next_multiple_of(rows_at_once::<B>());
        let tile = depth * size_of::<[B::Operand; TILE]>();
        let maps = height * maps_in_row * size_of::<B::Map>();
        let lens = [maps, depth * pitch, height * pitch, height * width + WIDEST, tile];
        Plan { panel, pitch, height, lens }
    }
}

struct Job<'a> {
    sums: TensorMut<'a>,
    matrix: Factor<'a>,
    tensor: Streamed<'a>,
    plan: Plan,
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        if const { rows_at_once::<B>() == 3 } {
            self.add::<B, 3>(unit)
        } else if const { rows_at_once::<B>() == 2 } {
            self.add::<B, 2>(unit)
        } else {
            self.add::<B, 1>(unit)
        }
    }
}

impl Job<'_> {
    /// `ROWS` rows of the product are summed at once.
    #[inline(always)]
    fn add<B: ByteUnit, const ROWS: usize>(self, unit: B) {
        let Self { mut sums, matrix, tensor, plan } = self;
        let Factor { rows: matrix, mut room, has_maps } = matrix;
        let Streamed { field, outline, source } = tensor;
        let Plan { panel, pitch, height, lens } = plan;
        let columns = outline.columns();
        let width = outline.width;
        let depth = outline.rows();
        let row_len = field.packed_len(depth);
        let is_stored_rectangle =
            !outline.upper && !outline.transposed && source.reach() >= outline.len();
        let maps_in_row = depth.next_multiple_of(8);
        let [maps, terms, products, column, tile] =
            lens.map(|len| room.split_off_mut(..padded(len) / 8).expect("there is room"));
        let [terms, products, column] = [terms, products, column].map(bytes_in);
        let tile = operands_in(unit, tile).as_chunks_mut::<TILE>().0;
        let maps = B::Map::all_in_mut(maps);
        let scaler = Scaler::new(unit, field);
        for rows in pieces(sums.outline.rows(), height) {
            if !has_maps {
                for (i, maps) in rows.clone().zip(maps.chunks_exact_mut(maps_in_row)) {
                    field.unpack(&mut terms[..depth], &matrix[i * row_len..]);
                    scaler.fill(maps, terms);
                }
            }
            let maps = &maps[..rows.len().next_multiple_of(ROWS) * maps_in_row];
            for mut panel in pieces(columns, panel) {
                // The last panel may leave most of a tile empty, so it goes where a triangle is shallow.
                if outline.upper && !outline.transposed {
                    panel = columns - panel.end..columns - panel.start;
                }
                // The rows of a rectangle can be read where they are, unless that would pass its end.
                let left = panel.start * width;
                let (terms, stride) =
                    if is_stored_rectangle && left + pitch <= outline.full_row_len() {
                        (source.read(left..outline.len()), outline.full_row_len())
                    } else {
                        gather(unit, (terms, pitch), (outline, source), panel.clone());
                        (&*terms, pitch)
                    };
                for part in pieces(panel.len() * width, TILE * B::BYTES) {
                    let covered = part.start / width..part.end.div_ceil(width);
                    let covered = panel.start + covered.start..panel.start + covered.end;
                    let live = live_rows(outline, covered);
                    let tile = &mut tile[live.clone()];
                    prepare(unit, tile, &terms[live.start * stride + part.start..], stride);
                    let products = (&mut products[part.start..], pitch);
                    multiply::<B, ROWS>(unit, products, (maps, maps_in_row), live, tile);
                }
                scatter(unit, &mut sums, [rows.clone(), panel], (products, pitch), column);
            }
        }
    }
}

/// Writes the product of each row of `maps`, in its `live` columns, with `tile`.
#[inline(always)]
fn multiply<B: ByteUnit, const ROWS: usize>(
    unit: B,
    (products, pitch): (&mut [u8], usize),
    (maps, maps_in_row): (&[B::Map], usize),
    live: Range<usize>,
    tile: &[[B::Operand; TILE]],
) {
    unit.call(
        #[inline(always)]
        || {
            let mut at = 0;
            let mut rest = maps;
            while let Some(maps) = rest.split_off(..ROWS * maps_in_row) {
                let mut rows = [maps; ROWS];
                for i in 0..ROWS {
                    rows[i] = &maps[i * maps_in_row..][live.clone()];
                }
                for sums in &add_images(unit, [[unit.zero(); TILE]; ROWS], rows, tile) {
                    store_strided::<B>(sums, &mut products[at..], B::BYTES);
                    at += pitch;
                }
            }
        },
    );
}

/// The columns of the shortest panel that lets the tensor take the fewest tiles.
fn panel_columns(columns: usize, width: usize, tile: usize) -> usize {
    let tiles = |count: usize| (count * width).div_ceil(tile);
    let total = |&count: &usize| columns / count * tiles(count) + tiles(columns % count);
    let fullest = (1..=MAX_PANEL_BYTES / tile).map(|tiles| (tiles * tile / width).min(columns));
    fullest.filter(|&count| count > 0).min_by_key(total).unwrap_or(1)
}

/// The rows that store an entry in any of `columns`.
#[inline(always)]
fn live_rows(outline: Outline, columns: Range<usize>) -> Range<usize> {
    match (outline.upper, outline.transposed) {
        (false, _) => 0..outline.rows(),
        (true, false) => 0..columns.end.min(outline.rows()),
        (true, true) => columns.start..outline.rows(),
    }
}

/// Those of `columns` whose entries in row `i` lie end to end in stored row `i`.
#[inline(always)]
fn along(outline: Outline, i: usize, columns: &Range<usize>) -> Range<usize> {
    let first = match (outline.upper, outline.transposed) {
        (false, false) => columns.start,
        (false, true) => columns.end,
        (true, transposed) => i + usize::from(transposed),
    };
    first.clamp(columns.start, columns.end)..columns.end
}

/// Those of `rows` whose entries in column `j` lie end to end in stored row `j`.
#[inline(always)]
fn across(outline: Outline, j: usize, rows: &Range<usize>) -> Range<usize> {
    along(outline.t(), j, rows)
}

/// Whether two vectors, which may overlap, cover an entry exactly.
#[inline(always)]
fn is_two_vectors<U: Unit>(width: usize) -> bool {
    (U::BYTES..=2 * U::BYTES).contains(&width)
}

/// Copies `count` entries of `width` bytes, which start `steps` apart in `to` and in `from`. The rest
/// of an entry's last vector may be overwritten.
#[inline(always)]
fn copy_entries<B: ByteUnit>(
    unit: B,
    to: &mut [u8],
    from: &[u8],
    steps: [usize; 2],
    [count, width]: [usize; 2],
) {
    if is_two_vectors::<B::Short>(width) {
        let last = width - B::Short::BYTES;
        for i in 0..count {
            let to = &mut to[i * steps[0]..][..width];
            let from = &from[i * steps[1]..][..width];
            unit.short().load_bytes(from).store_bytes(to);
            unit.short().load_bytes(&from[last..]).store_bytes(&mut to[last..]);
        }
        return;
    }
    // Where entries lie end to end, what each writes past its end is overwritten later.
    for left in (0..width.div_ceil(B::BYTES)).rev().map(|vector| vector * B::BYTES) {
        let [mut to_at, mut from_at] = [left; 2];
        for _ in 0..count {
            load_clipped(unit, from, from_at).store_bytes(&mut to[to_at..to_at + B::BYTES]);
            to_at += steps[0];
            from_at += steps[1];
        }
    }
}

#[inline(always)]
fn gather<B: ByteUnit>(
    unit: B,
    (terms, pitch): (&mut [u8], usize),
    (outline, source): (Outline, &mut dyn Source),
    columns: Range<usize>,
) {
    let width = outline.width;
    let rows = live_rows(outline, columns.clone());
    if outline.transposed {
        for (k, j) in columns.clone().enumerate() {
            let rows = across(outline, j, &rows);
            let from = source.read(outline.entries(j, rows.clone()));
            copy_entries(
                unit,
                &mut terms[rows.start * pitch + k * width..],
                from,
                [pitch, width],
                [rows.len(), width],
            );
        }
    }
    for i in rows {
        let along = along(outline, i, &columns);
        let row = &mut terms[i * pitch..][..columns.len() * width];
        let (before, entries) = row.split_at_mut((along.start - columns.start) * width);
        if outline.transposed {
            // These are the mirror images of entries, which read as zero.
            entries.fill(0);
        } else {
            before.fill(0);
            entries.copy_from_slice(&source.read(outline.entries(i, along))[..entries.len()]);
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

/// Adds the `products` to these rows and columns. `column` has room for the entries of one.
#[inline(always)]
fn scatter<B: ByteUnit>(
    unit: B,
    sums: &mut TensorMut<'_>,
    [rows, columns]: [Range<usize>; 2],
    (products, pitch): (&[u8], usize),
    column: &mut [u8],
) {
    let outline = sums.outline;
    let width = outline.width;
    for (index, i) in rows.clone().enumerate() {
        let along = along(outline, i, &columns);
        if !along.is_empty() {
            let entries = &mut sums.bytes[outline.entries(i, along.clone())];
            add_short(
                unit,
                entries,
                &products[index * pitch + (along.start - columns.start) * width..],
            );
        }
    }
    for (index, j) in columns.enumerate() {
        let across = across(outline, j, &rows);
        if !across.is_empty() {
            let from = &products[(across.start - rows.start) * pitch + index * width..];
            let entries = &mut sums.bytes[outline.entries(j, across.clone())];
            if is_two_vectors::<B::Short>(width) {
                add_entries(unit.short(), entries, width, (from, pitch));
            } else {
                copy_entries(unit, column, from, [width, pitch], [across.len(), width]);
                add_short(unit, entries, column);
            }
        }
    }
}

/// Adds `terms` that start `pitch` bytes apart to `entries` of [two vectors](is_two_vectors).
#[inline(always)]
fn add_entries<U: Unit>(unit: U, entries: &mut [u8], width: usize, (terms, pitch): (&[u8], usize)) {
    let last = width - U::BYTES;
    for (i, entry) in entries.chunks_exact_mut(width).enumerate() {
        let term = &terms[i * pitch..][..width];
        let head = unit.load_bytes(entry) ^ unit.load_bytes(term);
        let tail = unit.load_bytes(&entry[last..]) ^ unit.load_bytes(&term[last..]);
        head.store_bytes(entry);
        tail.store_bytes(&mut entry[last..]);
    }
}
