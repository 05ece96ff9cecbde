//! Products of matrices over GF(q³) in five products over GF(q), with an equation in each lane.
//!
//! Sum t of a·b is Σⱼ aⱼ·hⱼ₊ₜ, where h is the sequence of b. Give each point x among 0, 1, −1, 2 and ∞
//! a *weight* wₓ, so that hₙ = Σₓ xⁿ·wₓ, where ∞ counts only in the last term. Then sum t is
//! Σₓ xᵗ·a(x)·wₓ. This is Toom's method transposed: all divisions fall to the shared factor b.
//!
//! A quad holds the values at one point of four terms of a sum, so none of its bytes is idle.

use quadrica_simd::{ByteJob, ByteUnit, Words, load_strided, store_strided};

use super::vectors::{Vectors, load};
use super::{Left, Mersenne};

const POINTS: usize = 5;

/// The most columns whose sums are in registers at once.
const TILE: usize = 6;

/// A matrix over GF(q³) that all the lanes share, as weights.
#[derive(Clone, Copy)]
pub struct Toom<'a> {
    field: Mersenne,
    shape: [usize; 2],
    /// For each point, each four rows and each column, a quad.
    weights: &'a [u8],
}

/// Some rows of a left factor.
#[derive(Clone, Copy)]
pub struct Strip<'a> {
    /// The entries.
    pub left: Left<'a>,
    /// At most [`Strip::ROWS`].
    pub rows: usize,
    /// For rows of a symmetric matrix, the number of the first, which is a multiple of four. They then
    /// start at that column, and count as zero below the diagonal and as half on it.
    pub diagonal: Option<usize>,
}

impl Strip<'_> {
    /// The most rows.
    pub const ROWS: usize = 4;
}

const ROWS: usize = Strip::ROWS;

/// The bytes of the weights of four rows at one point.
fn pitch(columns: usize) -> usize {
    4 * columns.next_multiple_of(TILE)
}

impl<'a> Toom<'a> {
    /// The bytes of the weights of so many rows and columns.
    pub fn weights_len([rows, columns]: [usize; 2]) -> usize {
        POINTS * rows.div_ceil(4) * pitch(columns)
    }

    /// The bytes that a product with so many `rows` of weights works in.
    pub fn room(field: Mersenne, rows: usize) -> usize {
        POINTS * ROWS * (TILE + rows.div_ceil(4)) * field.backend.vector_len()
    }

    /// Takes `elements` row by row. `weights` must be zeros.
    pub fn new(field: Mersenne, shape: [usize; 2], elements: &[u8], weights: &'a mut [u8]) -> Self {
        let weights = &mut weights[..Self::weights_len(shape)];
        weigh(field, weights, elements, shape[1]);
        Self { field, shape, weights }
    }

    /// Adds `strip` times this matrix to `entries`, which lie row by row.
    pub fn add_product(self, entries: &mut [u8], strip: Strip<'_>, room: &mut [u8]) {
        self.field.backend.with_byte_unit(Product { right: self, entries, strip, room });
    }
}

/// Writes the weights of `elements`, which lie in rows of so many `columns`.
fn weigh(field: Mersenne, weights: &mut [u8], elements: &[u8], columns: usize) {
    let len = weights.len() / POINTS;
    let (zero, weights) = weights.split_at_mut(len);
    let (one, weights) = weights.split_at_mut(len);
    let (minus_one, weights) = weights.split_at_mut(len);
    let (two, infinity) = weights.split_at_mut(len);
    for (i, row) in elements.chunks_exact(3 * columns).enumerate() {
        for (j, &b) in row.as_chunks().0.iter().enumerate() {
            let at = i / 4 * pitch(columns) + 4 * j + i % 4;
            [zero[at], one[at], minus_one[at]] = b;
        }
    }

    let reducer = field.reducer();
    let sixth = u32::from(field.inverse_or_zero(6));
    let minus = |a: u8, b: u8| field.add(a, field.q ^ b);
    let twice = |a: u8| field.add(a, a);
    let infinity = &mut infinity[..len];
    for at in 0..len {
        // The sequence goes on with h₃ = h₁ + h₀ and h₄ = h₂ + h₁.
        let h0 = zero[at];
        let h1 = minus_one[at];
        let h2 = one[at];
        let w2 = reducer.reduce_short(u32::from(h0).wrapping_mul(sixth)) as u8;
        let sum = minus(h2, twice(twice(w2)));
        let difference = minus(h1, twice(w2));
        zero[at] = minus(h0, field.add(sum, w2));
        one[at] = field.halve(field.add(sum, difference));
        minus_one[at] = field.halve(minus(sum, difference));
        two[at] = w2;
        // h₄ − h₂ − 12·w₂.
        infinity[at] = minus(h1, twice(h0));
    }
}

struct Product<'a> {
    right: Toom<'a>,
    entries: &'a mut [u8],
    strip: Strip<'a>,
    room: &'a mut [u8],
}

impl ByteJob for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        if const { B::ROOMY } { self.tiles::<B, TILE>(unit) } else { self.tiles::<B, 2>(unit) }
    }
}

impl Product<'_> {
    #[inline(always)]
    fn tiles<B: ByteUnit, const COLUMNS: usize>(self, unit: B) {
        let Self { right: Toom { field, shape: [side, columns], weights }, entries, strip, room } =
            self;
        let first = strip.diagonal.unwrap_or(0);
        let depth = side - first;
        let values_len = depth.div_ceil(4) * ROWS * B::BYTES;
        let sums_len = ROWS * COLUMNS * B::BYTES;
        let (sums, values) = room.split_at_mut(POINTS * sums_len);
        evaluate(unit, field.vectors(unit), values, strip, depth);

        for start in (0..columns).step_by(COLUMNS) {
            for point in 0..POINTS {
                let values = &values[point * values_len..][..values_len];
                let at = point * (weights.len() / POINTS) + first / 4 * pitch(columns) + 4 * start;
                let sums = &mut sums[point * sums_len..];
                multiply::<B, COLUMNS>(unit, sums, values, &weights[at..], pitch(columns));
            }
            for row in 0..strip.rows {
                let sums = &sums[row * COLUMNS * B::BYTES..];
                let entries = &mut entries[(row * columns + start) * B::BYTES..];
                if start + COLUMNS <= columns {
                    add_row::<B, COLUMNS>(unit, field, entries, sums, sums_len);
                    continue;
                }
                for at in (0..columns - start).map(|column| column * B::BYTES) {
                    add_row::<B, 1>(unit, field, &mut entries[at..], &sums[at..], sums_len);
                }
            }
        }
    }
}

/// Writes for each point, each four terms and each row a vector of values.
#[inline(always)]
fn evaluate<B: ByteUnit>(
    unit: B,
    vectors: Vectors<B>,
    values: &mut [u8],
    Strip { left, rows, diagonal }: Strip<'_>,
    depth: usize,
) {
    let quads = depth.div_ceil(4);
    let step = left.steps[1] * B::BYTES;
    let mut start = 0;
    for row in 0..rows {
        for quad in 0..quads {
            let mut terms = [unit.zero(); 4];
            let entries = &left.entries[start * B::BYTES + 4 * quad * step..];
            if 4 * quad + 4 <= depth {
                load_strided(unit, &mut terms, entries, step);
            } else {
                // The last term stands in for those after it, whose weights are zero.
                for i in 0..4 {
                    terms[i] = unit.load_bytes(&entries[i.min(depth % 4 - 1) * step..]);
                }
            }
            let mut a = coefficients(unit, terms);
            if quad == 0 && diagonal.is_some() {
                let on = unit.splat_quad(0xff << (8 * row));
                let above = unit.splat_quad(0xffff_ff00 << (8 * row));
                for a in &mut a {
                    *a = vectors.halve(*a & on) ^ (*a & above);
                }
            }
            let even = vectors.add(a[0], a[2]);
            let at_one = vectors.add(even, a[1]);
            let at_minus_one = vectors.subtract(even, a[1]);
            let half = vectors.add(at_one, a[2]);
            let at_two = vectors.subtract(vectors.add(half, half), a[0]);
            let to = &mut values[(quad * ROWS + row) * B::BYTES..];
            let at_points = [a[0], at_one, at_minus_one, at_two, a[2]];
            store_strided::<B>(&at_points, to, quads * ROWS * B::BYTES);
        }
        start += left.steps[0].saturating_sub(row * left.shrink[0]);
    }
}

/// Byte i of each quad of vector j is coefficient j of `terms[i]`.
#[inline(always)]
fn coefficients<B: ByteUnit>(unit: B, terms: [B::Words; 4]) -> [B::Words; 3] {
    let bytes = unit.splat_quad(0x00ff_00ff);
    let pairs = unit.splat_quad(0x0000_ffff);
    let first_even = select(bytes, terms[0], terms[1].shift_up(8));
    let first_odd = select(bytes, terms[0].shift_down(8), terms[1]);
    let last_even = select(bytes, terms[2], terms[3].shift_up(8));
    let last_odd = select(bytes, terms[2].shift_down(8), terms[3]);
    [
        select(pairs, first_even, last_even.shift_up(16)),
        select(pairs, first_odd, last_odd.shift_up(16)),
        select(pairs, first_even.shift_down(16), last_even),
    ]
}

#[inline(always)]
fn select<W: Words>(mask: W, inside: W, outside: W) -> W {
    outside ^ ((outside ^ inside) & mask)
}

/// Writes one tile of the product at one point, row by row.
#[inline(always)]
fn multiply<B: ByteUnit, const COLUMNS: usize>(
    unit: B,
    sums: &mut [u8],
    values: &[u8],
    weights: &[u8],
    pitch: usize,
) {
    let mut tile = [[unit.zero(); COLUMNS]; ROWS];
    for (quad, values) in values.chunks_exact(ROWS * B::BYTES).enumerate() {
        let weights = &weights[quad * pitch..][..4 * COLUMNS].as_chunks().0;
        let a = load::<B, ROWS>(unit, values);
        unroll!(COLUMN < COLUMNS => {
            let w = unit.splat_quad(u32::from_le_bytes(weights[COLUMN]));
            for row in 0..ROWS {
                tile[row][COLUMN] = unit.add_dots(tile[row][COLUMN], a[row], w);
            }
        });
    }
    store_strided::<B>(tile.as_flattened(), sums, B::BYTES);
}

/// Adds to `N` entries the elements whose products at the points are `pitch` apart in `sums`.
#[inline(always)]
fn add_row<B: ByteUnit, const N: usize>(
    unit: B,
    field: Mersenne,
    entries: &mut [u8],
    sums: &[u8],
    pitch: usize,
) {
    // It is a multiple of q, and larger than any product.
    let bias = unit.splat_quad(u32::from(field.q) << 20);
    let vectors = field.vectors(unit);
    let sums = &sums[..(POINTS - 1) * pitch + N * B::BYTES];
    let mut row = load::<B, N>(unit, entries);
    for column in 0..N {
        let mut products = [unit.zero(); POINTS];
        load_strided(unit, &mut products, &sums[column * B::BYTES..], pitch);
        row[column] = vectors.add_cubic(row[column], combine(unit, products, bias));
    }
    store_strided::<B>(&row, entries, B::BYTES);
}

/// The three sums Σₓ xᵗ·mₓ, from the products mₓ at the points. `bias` keeps them positive.
#[inline(always)]
fn combine<B: ByteUnit>(unit: B, products: [B::Words; POINTS], bias: B::Words) -> [B::Words; 3] {
    let [zero, one, minus_one, two, infinity] = products;
    let even = unit.add_lanes(one, minus_one);
    let odd = unit.subtract_lanes(unit.add_lanes(one, bias), minus_one);
    [
        unit.add_lanes(unit.add_lanes(even, two), zero),
        unit.add_lanes(odd, two.shift_up(1)),
        unit.add_lanes(unit.add_lanes(even, two.shift_up(2)), infinity),
    ]
}
