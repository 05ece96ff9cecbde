//! From scalars to the linear maps that multiply packed bytes by them.

use quadrica_simd::ByteUnit;

use super::SmallField;
use crate::base::bytes::load_clipped;
use crate::base::tile::fill_maps;

/// Makes the maps of many secret scalars at once.
pub(super) struct Scaler<B: ByteUnit> {
    unit: B,
    /// Map i sends a scalar to its product with bit i of a packed byte.
    by_bit: [B::Map; 8],
}

impl<B: ByteUnit> Scaler<B> {
    #[inline(always)]
    pub(super) fn new(unit: B, field: SmallField) -> Self {
        let mut by_bit = [B::Map::default(); 8];
        for (map, products) in by_bit.iter_mut().zip(field.tables.products) {
            *map = unit.map(products);
        }
        Self { unit, by_bit }
    }

    /// Fills `maps`, whose length is a multiple of eight, from the start of `scalars`.
    #[inline(always)]
    pub(super) fn fill(&self, maps: &mut [B::Map], scalars: &[u8]) {
        let unit = self.unit;
        unit.call(
            #[inline(always)]
            || {
                for (index, maps) in maps.chunks_mut(B::BYTES).enumerate() {
                    let operand = unit.operand(load_clipped(unit, scalars, index * B::BYTES));
                    let mut products = [unit.zero(); 8];
                    for bit in 0..8 {
                        products[bit] = unit.apply(&self.by_bit[bit], &operand);
                    }
                    fill_maps(unit, maps, products);
                }
            },
        );
    }
}
