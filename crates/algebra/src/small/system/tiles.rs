//! Evaluation in constant time: first h = x·A for the triangle A, then h·x.
//!
//! A row of A is one long string of bytes that a single scalar multiplies, so no monomial is ever
//! computed and no lane is wasted, whatever the number of equations. The strings are cut into
//! tiles, and stored tile by tile. A tile of h is then summed in registers from consecutive,
//! aligned vectors, and it stays in the first-level cache for the next point.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::slice::ChunksMut;

use quadrica_simd::{ByteJob, ByteUnit, Words, mask};

use crate::base::buffer::{Aligned, Local};
use crate::base::bytes::WIDEST;
use crate::small::SmallField;
use crate::small::scaler::Scaler;
use crate::small::tensor::Outline;

/// The bytes in a tile's row. A row of A starts with half as many zeros, on average.
const TILE: usize = 2 * WIDEST;

/// The most vectors in a tile's row.
const VECTORS: usize = TILE / 32;

/// Operands are larger than their vectors, so storing them pays only in the first-level cache.
const MAX_OPERAND_BYTES: usize = 24 << 10;

/// Called with the values so far. It either writes the coordinates of each point to the start of a
/// row, one element to a byte, and returns true; or it ends the evaluations.
pub(super) type Feed<'a> = &'a mut dyn FnMut(&[u8], ChunksMut<'_, u8>) -> bool;

/// A triangle of entries, laid out for one unit.
pub(super) trait Tiles: Send + Sync {
    /// Overwrites the `count` entries of `values` for each group of points that `feed` gives.
    fn evaluate(&self, values: &mut [u8], count: usize, feed: Feed<'_>);
}

impl dyn Tiles {
    /// Evaluates one group, where `point(p, x)` writes the start of `x`.
    pub(super) fn evaluate_once(
        &self,
        values: &mut [u8],
        count: usize,
        point: impl Fn(usize, &mut [u8]),
    ) {
        let mut point = Some(point);
        self.evaluate(values, count, &mut |_, rows| {
            point.take().map(|point| rows.enumerate().for_each(|(p, x)| point(p, x))).is_some()
        });
    }
}

pub(super) fn lay_out(field: SmallField, outline: Outline, entries: &[u8]) -> Arc<dyn Tiles> {
    let size = outline.rows();
    let width = outline.width();
    let height = |tile: usize| ((tile + 1) * TILE).div_ceil(width).min(size);
    let heights: Vec<usize> = (0..(size * width).div_ceil(TILE)).map(height).collect();
    let mut bytes = Aligned::zeros(heights.iter().sum::<usize>() * TILE);
    let places = heights.iter().enumerate().flat_map(|(t, &rows)| (0..rows).map(move |i| (t, i)));
    for (to, (tile, i)) in bytes.chunks_exact_mut(TILE).zip(places) {
        let stored = &entries[outline.row(i)][(tile * TILE).saturating_sub(i * width)..];
        let to = &mut to[(i * width).saturating_sub(tile * TILE)..];
        let len = stored.len().min(to.len());
        to[..len].copy_from_slice(&stored[..len]);
    }
    field.backend().with_byte_unit(Prepare { field, shape: Shape { size, width, heights }, bytes })
}

struct Shape {
    /// The rows of A: one for the constant 1, and one for each variable.
    size: usize,
    width: usize,
    /// For each tile, the number of rows that reach into it.
    heights: Vec<usize>,
}

struct Prepare {
    field: SmallField,
    shape: Shape,
    bytes: Aligned<u8>,
}

impl ByteJob for Prepare {
    type Output = Arc<dyn Tiles>;

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) -> Arc<dyn Tiles> {
        let Self { field, shape, bytes } = self;
        let count = bytes.len() / B::BYTES;
        let rows = if field.degree() == 1 {
            Rows::Bits(bytes)
        } else if count * size_of::<B::Operand>() > MAX_OPERAND_BYTES {
            Rows::Bytes(bytes)
        } else {
            let mut operands = Aligned::blanks(count, unit.operand(unit.zero()));
            for (operand, vector) in operands.iter_mut().zip(bytes.chunks_exact(B::BYTES)) {
                *operand = unit.operand(unit.load_bytes(vector));
            }
            Rows::Operands(operands)
        };
        Arc::new(Tiled { unit, scaler: Scaler::new(unit, field), shape, rows })
    }
}

/// The rows of all tiles.
enum Rows<B: ByteUnit> {
    /// Over GF(2), where a scalar is a mask.
    Bits(Aligned<u8>),
    Bytes(Aligned<u8>),
    Operands(Aligned<B::Operand>),
}

struct Tiled<B: ByteUnit> {
    unit: B,
    scaler: Scaler<B>,
    shape: Shape,
    rows: Rows<B>,
}

impl<B: ByteUnit> Tiles for Tiled<B> {
    fn evaluate(&self, values: &mut [u8], count: usize, feed: Feed<'_>) {
        self.unit.enter(
            #[inline(always)]
            || self.run(values, count, feed),
        );
    }
}

impl<B: ByteUnit> Tiled<B> {
    #[inline(always)]
    fn run(&self, values: &mut [u8], count: usize, feed: Feed<'_>) {
        let unit = self.unit;
        let shape = &self.shape;
        let pitch = self.shape.pitch();
        // The points are the rows (1, x₀, x₁, …). Both parts have room to read whole vectors.
        let len = count * pitch;
        let mut room = Local::<u8, 2048>::new();
        let padded = len.next_multiple_of(WIDEST);
        let (elements, halves) =
            room.zeros(padded + count * shape.span() + WIDEST).split_at_mut(padded);
        elements.iter_mut().step_by(pitch).for_each(|one| *one = 1);
        let mut next =
            |values: &[u8], elements: &mut [u8]| feed(values, elements[1..len].chunks_mut(pitch));

        if let Rows::Bits(bytes) = &self.rows {
            let mut room = Local::<u64, 256>::new();
            let masks = room.zeros(len);
            while next(values, elements) {
                masks.iter_mut().zip(&*elements).for_each(|(to, &bit)| *to = mask(bit.into()));
                shape.write_halves(unit, halves, count, masks, bytes, Masked(unit));
                shape.write_values(unit, values, count, masks, halves, Masked(unit));
            }
            return;
        }
        let mut room = Local::<B::Map, 48>::new();
        let maps = room.zeros(len);
        while next(values, elements) {
            self.scaler.fill(maps, elements);
            match &self.rows {
                Rows::Bits(bytes) | Rows::Bytes(bytes) => {
                    shape.write_halves(unit, halves, count, maps, bytes, Mapped(unit));
                }
                Rows::Operands(operands) => {
                    shape.write_halves(unit, halves, count, maps, operands, Applied(unit));
                }
            }
            shape.write_values(unit, values, count, maps, halves, Mapped(unit));
        }
    }
}

/// A way to multiply the vector at the start of a slice of `T` by a scalar.
trait Product<B: ByteUnit, T>: Copy {
    type Scalar;

    /// The items that a vector takes.
    const STEP: usize = B::BYTES;

    fn of(self, scalar: &Self::Scalar, vector: &[T]) -> B::Words;
}

#[derive(Clone, Copy)]
struct Masked<B>(B);

impl<B: ByteUnit> Product<B, u8> for Masked<B> {
    type Scalar = u64;

    #[inline(always)]
    fn of(self, mask: &u64, vector: &[u8]) -> B::Words {
        self.0.load_bytes(vector) & self.0.splat(*mask)
    }
}

#[derive(Clone, Copy)]
struct Mapped<B>(B);

impl<B: ByteUnit> Product<B, u8> for Mapped<B> {
    type Scalar = B::Map;

    #[inline(always)]
    fn of(self, map: &B::Map, vector: &[u8]) -> B::Words {
        self.0.apply(map, &self.0.operand(self.0.load_bytes(vector)))
    }
}

#[derive(Clone, Copy)]
struct Applied<B>(B);

impl<B: ByteUnit> Product<B, B::Operand> for Applied<B> {
    type Scalar = B::Map;
    const STEP: usize = 1;

    #[inline(always)]
    fn of(self, map: &B::Map, vector: &[B::Operand]) -> B::Words {
        self.0.apply(map, &vector[0])
    }
}

impl Shape {
    /// The distance between the scalars of two points.
    #[inline(always)]
    fn pitch(&self) -> usize {
        self.size.next_multiple_of(8)
    }

    /// The distance between the h of two points.
    #[inline(always)]
    fn span(&self) -> usize {
        self.heights.len() * TILE
    }

    /// h = x·A for each point.
    #[inline(always)]
    fn write_halves<B: ByteUnit, T, P: Product<B, T>>(
        &self,
        unit: B,
        halves: &mut [u8],
        count: usize,
        scalars: &[P::Scalar],
        mut rest: &[T],
        product: P,
    ) {
        let vectors = TILE / B::BYTES;
        let pitch = self.pitch();
        let span = self.span();
        for (tile, &height) in self.heights.iter().enumerate() {
            let rows;
            (rows, rest) = rest.split_at(height * vectors * P::STEP);
            for p in 0..count {
                let mut sums = [unit.zero(); VECTORS];
                for (row, scalar) in rows.chunks_exact(vectors * P::STEP).zip(&scalars[p * pitch..])
                {
                    for k in 0..vectors {
                        sums[k] = sums[k] ^ product.of(scalar, &row[k * P::STEP..]);
                    }
                }
                let half = &mut halves[p * span + tile * TILE..][..TILE];
                for k in 0..vectors {
                    sums[k].store_bytes(&mut half[k * B::BYTES..]);
                }
            }
        }
    }

    /// h·x for each point.
    #[inline(always)]
    fn write_values<B: ByteUnit, P: Product<B, u8>>(
        &self,
        unit: B,
        values: &mut [u8],
        count: usize,
        scalars: &[P::Scalar],
        halves: &[u8],
        product: P,
    ) {
        let width = self.width;
        for p in 0..count {
            let half = &halves[p * self.span()..];
            let x = &scalars[p * self.pitch()..][..self.size];
            for at in (0..width).step_by(B::BYTES) {
                let mut sum = unit.zero();
                for (j, scalar) in x.iter().enumerate() {
                    sum = sum ^ product.of(scalar, &half[j * width + at..]);
                }
                let mut bytes = [0; WIDEST];
                let len = B::BYTES.min(width - at);
                sum.store_bytes(&mut bytes);
                values[p * width + at..][..len].copy_from_slice(&bytes[..len]);
            }
        }
    }
}
