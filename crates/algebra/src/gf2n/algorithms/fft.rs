//! Products by the additive FFT of Gao and Mateer.
//!
//! A factor is cut into blocks, which are the coefficients of a polynomial in Y = X^block. That is
//! evaluated at the points of a subspace of the field, the values are multiplied as polynomials in
//! X, and the result is interpolated. So every operation is on a whole block, which fills the
//! vectors, and the choice of the block's length absorbs the rounding to a power of two.
//!
//! To evaluate f on the span of β, β₁, β₂ …, write f(βY) = g(Y² + Y) + Y·h(Y² + Y). As Y² + Y is
//! linear and sends 1 to 0, g and h are only needed on a subspace of half the size. Each such
//! halving is a [`Level`], and all the polynomials of a level are interleaved in one array.

use alloc::vec::Vec;

use super::product::{add_clipped, sum_of_products};
use super::{accumulate, window};
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::{Row, padded};
use crate::gf2n::field::arithmetic::Arithmetic;

/// With fewer than 2⁴ points, Karatsuba's method does as well.
const LEAST_LEVELS: usize = 4;

/// What a level costs for each coefficient, in the multiplications of a schoolbook product.
const LEVEL_COST: usize = 8;

/// Whether the field has enough points.
pub(super) fn suits(field: &Arithmetic) -> bool {
    field.degree() >= LEAST_LEVELS
}

/// Adds Σ a · b to `sum`, which has room for each product.
pub(super) fn add_products(field: &Arithmetic, sum: &mut Row, pairs: &[[&Row; 2]]) {
    let block_len = |levels: usize| padded((sum.len() + 1).div_ceil(1 << levels));
    let cost = |&levels: &usize| {
        let block = block_len(levels) as u64;
        (block << levels) * (block + (LEVEL_COST * levels) as u64)
    };
    let most_levels = field.degree().min(sum.len().ilog2() as usize);
    let levels = (LEAST_LEVELS..=most_levels).min_by_key(cost).unwrap_or(LEAST_LEVELS);
    let transform = Transform::new(field, levels);
    let block = block_len(levels);

    let factors: Vec<_> =
        pairs.iter().map(|pair| pair.map(|factor| transform.evaluate(factor, block))).collect();
    let value_at = |point: usize| {
        let pairs: Vec<_> = factors.iter().map(|[a, b]| [&a[point], &b[point]]).collect();
        sum_of_products(field, &pairs)
    };
    let mut blocks: Vec<_> = (0..1 << levels).map(value_at).collect();
    transform.interpolate(&mut blocks);
    for (i, part) in blocks.iter().enumerate() {
        add_clipped(sum, i * block, part);
    }
}

/// The transform on the span of 1, t, t² …, with one level for each of them.
struct Transform<'a> {
    field: &'a Arithmetic,
    levels: Vec<Level>,
}

struct Level {
    /// The distance between the coefficients of one polynomial.
    stride: usize,
    beta: Limbs,
    beta_inverse: Limbs,
    /// The span of the βᵢ/β, in binary order.
    points: Vec<Limbs>,
}

impl<'a> Transform<'a> {
    fn new(field: &'a Arithmetic, levels: usize) -> Self {
        let mut basis: Vec<_> = (0..levels).map(limbs::monomial).collect();
        let level = |depth: usize| {
            let beta = basis.remove(0);
            let beta_inverse = field.invert(&beta);
            let mut points = vec![limbs::ZERO];
            for element in &mut basis {
                let ratio = field.mul(element, &beta_inverse);
                for i in 0..points.len() {
                    points.push(limbs::add(&points[i], &ratio));
                }
                *element = limbs::add(&field.square(&ratio), &ratio);
            }
            Level { stride: 1 << depth, beta, beta_inverse, points }
        };
        Self { field, levels: (0..levels).map(level).collect() }
    }

    /// The values of `f` at every point, each a row of `block` coefficients.
    fn evaluate(&self, f: &Row, block: usize) -> Vec<Row> {
        let count = f.len().div_ceil(block).next_power_of_two();
        let mut blocks: Vec<_> = (0..count).map(|i| window(f, i * block, block)).collect();
        blocks.iter_mut().for_each(|part| part.resize(block));

        let levels = &self.levels[..count.ilog2() as usize];
        for level in levels {
            self.substitute(&mut blocks, level.stride, &level.beta);
            for quarter in taylor_quarters(count, level.stride).rev() {
                add_quarters(&mut blocks, quarter, [2, 1]);
            }
        }
        // The polynomials are now constants, with one value at all the points of the levels left.
        while blocks.len() < 1 << self.levels.len() {
            blocks.extend_from_within(..);
        }
        for level in levels.iter().rev() {
            for (point, g, h) in level.butterflies(&mut blocks) {
                self.field.add_scaled(g, 0, point, h);
                accumulate(h, g);
            }
        }
        blocks
    }

    /// Turns the values at every point into coefficients, by undoing each step of the evaluation.
    fn interpolate(&self, blocks: &mut [Row]) {
        for level in &self.levels {
            for (point, g, h) in level.butterflies(blocks) {
                accumulate(h, g);
                self.field.add_scaled(g, 0, point, h);
            }
        }
        for level in self.levels.iter().rev() {
            for quarter in taylor_quarters(blocks.len(), level.stride) {
                add_quarters(blocks, quarter, [1, 2]);
            }
            self.substitute(blocks, level.stride, &level.beta_inverse);
        }
    }

    /// f(Y) ← f(`scalar`·Y), for each of the `stride` interleaved polynomials.
    fn substitute(&self, blocks: &mut [Row], stride: usize, scalar: &Limbs) {
        if *scalar == limbs::ONE {
            return;
        }
        let mut power = limbs::ONE;
        let mut scratch = self.field.row(blocks[0].len());
        for coefficients in blocks.chunks_mut(stride).skip(1) {
            power = self.field.mul(&power, scalar);
            for block in coefficients {
                scratch.clear();
                self.field.add_scaled(&mut scratch, 0, &power, block);
                core::mem::swap(block, &mut scratch);
            }
        }
    }
}

impl Level {
    /// Each point y with the values of g and h at y² + y, which give those of f at βy and β(y + 1).
    fn butterflies<'a>(
        &'a self,
        blocks: &'a mut [Row],
    ) -> impl Iterator<Item = (&'a Limbs, &'a mut Row, &'a mut Row)> {
        blocks.chunks_mut(2 * self.stride).zip(&self.points).flat_map(|(chunk, point)| {
            let (g, h) = chunk.split_at_mut(self.stride);
            g.iter_mut().zip(h).map(move |(g, h)| (point, g, h))
        })
    }
}

/// The expansion in powers of Y² + Y divides by (Y² + Y)^q = Y^2q + Y^q, for q a quarter of the
/// length and then for each half of that. These are the q, ascending, times the stride.
fn taylor_quarters(len: usize, stride: usize) -> impl DoubleEndedIterator<Item = usize> {
    (stride.ilog2() + 2..=len.ilog2()).map(|log| 1 << (log - 2))
}

/// In each run of four quarters, adds to each of the `targets` in turn the quarter above it.
fn add_quarters(blocks: &mut [Row], quarter: usize, targets: [usize; 2]) {
    for run in blocks.chunks_mut(4 * quarter) {
        for target in targets {
            let (to, from) = run[target * quarter..].split_at_mut(quarter);
            to.iter_mut().zip(from).for_each(|(to, from)| accumulate(to, from));
        }
    }
}
