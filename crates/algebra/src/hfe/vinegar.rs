//! The terms of a central map that have a vinegar bit as a factor: Σ w_k·G_k, with G_k linear.

use quadrica_simd::{ByteJob, ByteUnit, Words, mask};

use crate::kernel::polar::BAND;
use crate::row::Row;

/// w_k and G_k on each basis vector: for each tile of [`BAND`] of those, for each k.
pub(super) struct Vinegar {
    masks: Row,
    factors: Row,
    count: usize,
}

impl Vinegar {
    /// Bit k of each word of `w` is w_k.
    pub(super) fn new(w: &Row, factors: &[Row], limbs: usize) -> Self {
        let masks: Vec<Row> = (0..factors.len())
            .map(|k| {
                let mut masks = w.clone();
                masks.limb_mut(0).iter_mut().for_each(|bits| *bits = mask(*bits >> k));
                masks
            })
            .collect();
        let (masks, count) = (Row::interleave(1, &masks), factors.len());
        Self { masks, factors: Row::interleave(limbs, factors), count }
    }

    #[inline(always)]
    fn tile(&self, limb: usize, first: usize) -> [&[[u64; BAND]]; 2] {
        let start = first / BAND * self.count;
        [self.masks.limb(0), self.factors.limb(limb)]
            .map(|words| &words.as_chunks().0[start..][..self.count])
    }

    /// Adds the value on each basis vector.
    pub(super) fn add_values(&self, values: &mut Row) {
        for limb in 0..values.limbs() {
            for (tile, values) in values.limb_mut(limb).chunks_mut(BAND).enumerate() {
                let [masks, factors] = self.tile(limb, tile * BAND);
                for (w, g) in masks.iter().zip(factors) {
                    (0..BAND).for_each(|a| values[a] ^= w[a] & g[a]);
                }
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
