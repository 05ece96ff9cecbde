//! The polar form of Q(x) = Σᵢ Vᵢ(x)·Uᵢ(x) + (a quadratic form in the bits w(x)), with Vᵢ, Uᵢ and w
//! linear over GF(2), on pairs of basis vectors a and b:
//!
//! Σᵢ (Vᵢ\[a\] + Vᵢ\[b\])(Uᵢ\[a\] + Uᵢ\[b\]) + d\[a\] + d\[b\] + Σₖ wₖ\[a\]·Γₖ\[b\],
//!
//! where d = Σᵢ Vᵢ·Uᵢ, and Γₖ\[b\] is the second form's polar on bit k and w\[b\].

use quadrica_simd::{MAX_LANES, Multiplier, Words};

use super::lanes::{Lanes, View};
use crate::row::Row;

/// The rows in a band, and the basis vectors in a tile of the table.
pub(crate) const BAND: usize = MAX_LANES;

/// Everything that is known of each basis vector, tile by tile, so that one band against one tile
/// works within the first-level cache.
pub(crate) struct Table {
    /// Each tile holds the sections d, V₀, U₀, V₁, U₁, …, Γ₀, Γ₁, …
    tiles: Row,
    products: usize,
    /// The bits w of each basis vector, at most 64.
    bits: Row,
    bit_count: usize,
}

impl Table {
    pub(crate) fn new(d: &Row, factors: &[[Row; 2]], gamma: &[Row], bits: Row) -> Self {
        let sections: Vec<&Row> =
            [d].into_iter().chain(factors.as_flattened()).chain(gamma).collect();
        let mut tiles = Row::zeros(d.limbs(), d.len().next_multiple_of(BAND) * sections.len());
        for limb in 0..d.limbs() {
            let (to, _) = tiles.limb_mut(limb).as_chunks_mut::<BAND>();
            for (s, section) in sections.iter().enumerate() {
                for (tile, words) in section.limb(limb).as_chunks().0.iter().enumerate() {
                    to[tile * sections.len() + s] = *words;
                }
            }
        }
        Self { tiles, products: factors.len(), bits, bit_count: gamma.len() }
    }

    /// The index of basis vector `a` in the first section. Each later one is `BAND` further on.
    #[inline(always)]
    fn index(&self, a: usize) -> usize {
        a / BAND * BAND * (1 + 2 * self.products + self.bit_count) + a % BAND
    }
}

impl<M: Multiplier, const L: usize> Lanes<'_, M, L> {
    /// Fills `out` with `BAND` rows of equal width, for the a from `first` on. Each holds the polar
    /// form for the b from `first` on.
    #[inline(always)]
    pub(super) fn polar_band(self, out: &mut Row, table: &Table, first: usize) {
        let (width, mut out, tiles) = (out.len() / BAND, View::of_mut(out), View::of(&table.tiles));
        let gamma = (1 + 2 * table.products) * BAND;
        for column in self.vectors(width) {
            let b = table.index(first + column);
            for row in 0..BAND {
                let a = table.index(first + row);
                let mut polar = self.reduce(sum_of_products!(self, |sum| {
                    for i in 0..table.products {
                        let (v, u) = ((2 * i + 1) * BAND, (2 * i + 2) * BAND);
                        sum.add(
                            self.broadcast(&tiles, a + v) ^ self.load(&tiles, b + v),
                            self.broadcast(&tiles, a + u) ^ self.load(&tiles, b + u),
                        );
                    }
                })) ^ self.broadcast(&tiles, a)
                    ^ self.load(&tiles, b);

                let w = table.bits.limb(0)[first + row];
                let mut bits = self.unit.splat(w.unbounded_shl(64 - table.bit_count as u32));
                for k in (0..table.bit_count).rev() {
                    let (selected, term) =
                        (bits.spread_top_bit(), self.load(&tiles, b + gamma + k * BAND));
                    for i in 0..L {
                        polar.0[i] = polar.0[i] ^ (term.0[i] & selected);
                    }
                    bits = bits.shift_up(1);
                }
                out.store(row * width + column, polar);
            }
        }
    }
}
