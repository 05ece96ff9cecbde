//! The terms of a central map that have a vinegar bit as a factor: Σ w_k·G_k, with G_k linear.

use quadrica_simd::{ByteJob, ByteUnit, Words, mask};

use crate::base::buffer::Buffer;
use crate::gf2::BitMatrix;
use crate::gf2::row::Row;
use crate::gf2n::kernel::polar::BAND;

/// w_k and G_k on each basis vector: for each tile of [`BAND`] of those, for each k.
pub(super) struct Vinegar {
    masks: Row,
    factors: Row,
    count: usize,
}

impl Vinegar {
    /// Bit k of each word of `w` is w_k.
    pub(super) fn new(w: &Row, factors: impl ExactSizeIterator<Item = Row>, limbs: usize) -> Self {
        let count = factors.len();
        let tiles = w.limb(0).as_chunks::<BAND>().0;
        let mut masks = Row::zeros(1, tiles.len() * count * BAND);
        let mut places = masks.limb_mut(0).as_chunks_mut::<BAND>().0.iter_mut();
        for tile in tiles {
            for (k, place) in (0..count).zip(&mut places) {
                *place = tile.map(|bits| mask(bits >> k));
            }
        }
        Self { masks, factors: Row::interleave(limbs, w.len(), factors), count }
    }

    #[inline(always)]
    fn tile(&self, limb: usize, first: usize) -> [&[[u64; BAND]]; 2] {
        let start = first / BAND * self.count;
        [self.masks.limb(0), self.factors.limb(limb)]
            .map(|words| &words.as_chunks().0[start..][..self.count])
    }
}

/// Adds Σ γ_{k,l}·w_l over l ≥ k to each G_k. The rows of `gamma` are that triangle.
pub(super) struct AddGamma<'a> {
    pub(super) vinegar: &'a mut Vinegar,
    pub(super) gamma: &'a BitMatrix,
}

impl ByteJob for AddGamma<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { vinegar: Vinegar { masks, factors, count }, gamma } = self;
        let mut triangle = Buffer::zeros(gamma.rows());
        for limb in 0..factors.limbs() {
            (0..gamma.rows()).for_each(|row| triangle[row] = gamma.row_words(row)[limb]);
            let mut masks = masks.limb(0).as_chunks::<BAND>().0;
            let mut factors = factors.limb_mut(limb).as_chunks_mut::<BAND>().0.iter_mut();
            while let Some(tile @ [_, ..]) = masks.split_off(..*count) {
                let mut rows = &triangle[..];
                for (k, factor) in (0..*count).zip(&mut factors) {
                    let row;
                    (row, rows) = rows.split_at(*count - k);
                    let mut sums = [unit.zero(); BAND];
                    for (&word, w) in row.iter().zip(&tile[k..]) {
                        for (sum, w) in sums.iter_mut().zip(w.chunks_exact(B::LANES)) {
                            *sum = sum.xor_and(unit.load(w), unit.splat(word));
                        }
                    }
                    for (words, sum) in factor.chunks_exact_mut(B::LANES).zip(sums) {
                        (unit.load(words) ^ sum).store(words);
                    }
                }
            }
        }
    }
}

/// Adds the value on each basis vector.
pub(super) struct AddValues<'a> {
    pub(super) vinegar: &'a Vinegar,
    pub(super) values: &'a mut Row,
}

impl ByteJob for AddValues<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        for limb in 0..self.values.limbs() {
            for (i, values) in self.values.limb_mut(limb).chunks_exact_mut(B::LANES).enumerate() {
                let [masks, factors] = self.vinegar.tile(limb, i * B::LANES);
                let lane = i * B::LANES % BAND;
                let mut sum = unit.load(values);
                for (w, g) in masks.iter().zip(factors) {
                    sum = sum.xor_and(unit.load(&w[lane..]), unit.load(&g[lane..]));
                }
                sum.store(values);
            }
        }
    }
}

/// Adds Σ w_k\[a\]·G_k\[b\] + w_k\[b\]·G_k\[a\] to the band of a polar form from row `first` on.
pub(super) struct AddPolar<'a> {
    pub(super) vinegar: &'a Vinegar,
    pub(super) band: &'a mut Row,
    pub(super) first: usize,
}

impl ByteJob for AddPolar<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(mut self, unit: B) {
        let width = self.band.len() / BAND;
        // With 32 registers, two vectors of columns share each broadcast.
        let in_pairs = if B::LANES == BAND { width & !(2 * BAND - 1) } else { 0 };
        for limb in 0..self.band.limbs() {
            for column in (0..in_pairs).step_by(2 * BAND) {
                self.add_columns::<B, 2>(unit, limb, column);
            }
            for column in (in_pairs..width).step_by(B::LANES) {
                self.add_columns::<B, 1>(unit, limb, column);
            }
        }
    }
}

impl AddPolar<'_> {
    /// Handles one limb of `N` vectors of columns, from number `column` on.
    #[inline(always)]
    fn add_columns<B: ByteUnit, const N: usize>(&mut self, unit: B, limb: usize, column: usize) {
        let Self { vinegar, first, .. } = *self;
        let [w_a, g_a] = vinegar.tile(limb, first);
        let mut tiles = [[w_a, g_a]; N];
        for n in 0..N {
            tiles[n] = vinegar.tile(limb, first + column + n * B::LANES);
        }
        let lane = column % BAND / B::LANES * B::LANES;
        let mut sums = [[unit.zero(); N]; BAND];
        for k in 0..vinegar.count {
            for (n, [w_b, g_b]) in tiles.iter().enumerate() {
                let w = unit.load(&w_b[k][lane..]);
                let g = unit.load(&g_b[k][lane..]);
                for a in 0..BAND {
                    sums[a][n] = sums[a][n]
                        .xor_and(g, unit.splat(w_a[k][a]))
                        .xor_and(w, unit.splat(g_a[k][a]));
                }
            }
        }
        let width = self.band.len() / BAND;
        let band = self.band.limb_mut(limb);
        for a in 0..BAND {
            for n in 0..N {
                let words = &mut band[a * width + column + n * B::LANES..];
                (unit.load(words) ^ sums[a][n]).store(words);
            }
        }
    }
}
