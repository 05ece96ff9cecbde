//! The polar form of Q(x) = Σᵢ Vᵢ(x)·Uᵢ(x), with Vᵢ and Uᵢ linear over GF(2), on pairs of basis
//! vectors a and b. It is Σᵢ (Vᵢ\[a\] + Vᵢ\[b\])(Uᵢ\[a\] + Uᵢ\[b\]) + Q\[a\] + Q\[b\].

use quadrica_simd::{MAX_LANES, Multiplier};

use super::lanes::{Lanes, View};
use crate::gf2::row::Row;

/// The rows in a band, and the basis vectors in a tile of the table.
pub(crate) const BAND: usize = MAX_LANES;

/// Everything that is known of each basis vector, tile by tile, so that one band against one tile
/// works within the first-level cache.
pub(crate) struct Table {
    tiles: Row,
    products: usize,
}

impl Table {
    /// `sections` are Q, V₀, U₀, V₁, U₁, …
    pub(crate) fn new(sections: &[Row]) -> Self {
        let tiles = Row::interleave(sections[0].limbs(), sections[0].len(), sections.iter());
        Self { tiles, products: sections.len() / 2 }
    }

    /// The index of basis vector `a` in the first section. Each later one is `BAND` further on.
    #[inline(always)]
    fn index(&self, a: usize) -> usize {
        a / BAND * BAND * (1 + 2 * self.products) + a % BAND
    }
}

impl<M: Multiplier, const L: usize> Lanes<'_, M, L> {
    /// Fills `out` with `BAND` rows of equal width, for the a from `first` on. Each holds the polar
    /// form for the b from `first` on.
    #[inline(always)]
    pub(super) fn polar_band(self, out: &mut Row, table: &Table, first: usize) {
        let width = out.len() / BAND;
        let mut out = View::of_mut(out);
        let tiles = View::of(&table.tiles);
        for column in self.vectors(width) {
            let b = table.index(first + column);
            for row in 0..BAND {
                let a = table.index(first + row);
                let polar = self.reduce(sum_of_products!(self, |sum| {
                    for i in 0..table.products {
                        let v = (2 * i + 1) * BAND;
                        let u = (2 * i + 2) * BAND;
                        sum.add(
                            self.broadcast(&tiles, a + v) ^ self.load(&tiles, b + v),
                            self.broadcast(&tiles, a + u) ^ self.load(&tiles, b + u),
                        );
                    }
                }));
                out.store(
                    row * width + column,
                    polar ^ self.broadcast(&tiles, a) ^ self.load(&tiles, b),
                );
            }
        }
    }
}
