//! Evaluation in constant time: first h = x·A for the triangle A, then h·x.
//!
//! A row of A is one long string of bytes that a single scalar multiplies, so no monomial is ever
//! computed and no lane is wasted, whatever the number of equations. The strings are cut into
//! tiles, and stored tile by tile. A tile of h is then summed in registers from consecutive,
//! aligned vectors, and it stays in the first-level cache for the next point.

use quadrica_simd::{ByteJob, ByteUnit, Words, mask};

use crate::buffer::Aligned;
use crate::small::SmallField;
use crate::small::batch::Layout;
use crate::small::bytes::{WIDEST, add_clipped};
use crate::small::scaler::Scaler;

/// The bytes in a tile's row. A row of A starts with half as many zeros, on average.
const TILE: usize = 2 * WIDEST;

/// The most vectors in a tile's row.
const VECTORS: usize = TILE / 32;

/// Points as the rows (1, x₀, x₁, …), one element to a byte.
pub(super) struct Points {
    elements: Aligned<u8>,
    pitch: usize,
    count: usize,
}

impl Points {
    /// `write(p, x)` fills in the coordinates of point p.
    pub(super) fn new(
        variables: usize,
        count: usize,
        mut write: impl FnMut(usize, &mut [u8]),
    ) -> Self {
        let pitch = (variables + 1).next_multiple_of(8);
        let mut elements = Aligned::zeros((count * pitch).next_multiple_of(WIDEST));
        for p in 0..count {
            elements[p * pitch] = 1;
            write(p, &mut elements[p * pitch + 1..][..variables]);
        }
        Self { elements, pitch, count }
    }
}

/// A triangle of entries, laid out for evaluation.
#[derive(Clone)]
pub(super) struct Tiles {
    field: SmallField,
    layout: Layout,
    bytes: Aligned<u8>,
}

/// For each tile, the number of rows that reach into it.
fn heights(layout: Layout) -> impl ExactSizeIterator<Item = usize> {
    let (size, width, mut rows) = (layout.rows(), layout.width(), 0);
    (0..(size * width).div_ceil(TILE)).map(move |tile| {
        while rows < size && rows * width < (tile + 1) * TILE {
            rows += 1;
        }
        rows
    })
}

impl Tiles {
    pub(super) fn new(field: SmallField, layout: Layout, entries: &[u8]) -> Self {
        let mut bytes = Aligned::zeros(heights(layout).sum::<usize>() * TILE);
        let places =
            heights(layout).enumerate().flat_map(|(t, rows)| (0..rows).map(move |i| (t, i)));
        for (to, (tile, i)) in bytes.chunks_exact_mut(TILE).zip(places) {
            let (row, left) = (&entries[layout.row(i)], i * layout.width());
            let stored = &row[(tile * TILE).saturating_sub(left)..];
            let to = &mut to[left.saturating_sub(tile * TILE)..];
            let len = stored.len().min(to.len());
            to[..len].copy_from_slice(&stored[..len]);
        }
        Self { field, layout, bytes }
    }

    /// Adds the packed value at each point to an entry of `values`.
    pub(super) fn add_values(&self, values: &mut [u8], points: &Points) {
        self.field.backend().with_byte_unit(Evaluate { tiles: self, values, points });
    }
}

struct Evaluate<'a> {
    tiles: &'a Tiles,
    values: &'a mut [u8],
    points: &'a Points,
}

impl ByteJob for Evaluate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let (field, points) = (self.tiles.field, self.points);
        if field.degree() == 1 {
            let mut masks = Aligned::zeros(points.count * points.pitch);
            masks.iter_mut().zip(&*points.elements).for_each(|(to, &bit)| *to = mask(bit.into()));
            self.sum(
                unit,
                &masks,
                #[inline(always)]
                |&mask, vector| vector & unit.splat(mask),
            );
        } else {
            let mut maps = Aligned::zeros(points.count * points.pitch);
            Scaler::new(unit, field).fill(&mut maps, &points.elements);
            self.sum(
                unit,
                &maps,
                #[inline(always)]
                |map, vector| unit.apply(map, &unit.operand(vector)),
            );
        }
    }
}

impl Evaluate<'_> {
    /// `scalars` are the points' elements, in the form that `times` takes.
    #[inline(always)]
    fn sum<B: ByteUnit, S>(self, unit: B, scalars: &[S], times: impl Fn(&S, B::Words) -> B::Words) {
        let Self { tiles, values, points } = self;
        let (size, width) = (tiles.layout.rows(), tiles.layout.width());
        // With room to read a whole vector at the last byte.
        let span = heights(tiles.layout).len() * TILE + WIDEST;
        let mut halves = Aligned::<u8>::zeros(points.count * span);
        let (mut rest, _) = tiles.bytes.as_chunks::<TILE>();
        for (tile, height) in heights(tiles.layout).enumerate() {
            let rows;
            (rows, rest) = rest.split_at(height);
            for p in 0..points.count {
                let mut sums = [unit.zero(); VECTORS];
                for (row, scalar) in rows.iter().zip(&scalars[p * points.pitch..]) {
                    for k in 0..TILE / B::BYTES {
                        sums[k] = sums[k] ^ times(scalar, unit.load_bytes(&row[k * B::BYTES..]));
                    }
                }
                let half = &mut halves[p * span + tile * TILE..][..TILE];
                for k in 0..TILE / B::BYTES {
                    sums[k].store_bytes(&mut half[k * B::BYTES..]);
                }
            }
        }
        for p in 0..points.count {
            let (half, x) = (&halves[p * span..], &scalars[p * points.pitch..][..size]);
            for at in (0..width).step_by(B::BYTES) {
                let mut sum = unit.zero();
                for (j, scalar) in x.iter().enumerate() {
                    sum = sum ^ times(scalar, unit.load_bytes(&half[j * width + at..]));
                }
                add_clipped(unit, &mut values[p * width..][..width], at, sum);
            }
        }
    }
}
