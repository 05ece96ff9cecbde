//! From scalars to the linear maps that multiply packed bytes by them.

use quadrica_simd::{ByteUnit, MAX_LANES, Words};

use super::SmallField;
use super::bytes::load_clipped;
use crate::tile::transpose_bytes;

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
                    let mut images = [[0; MAX_LANES]; 8];
                    for (lanes, vector) in images.iter_mut().zip(transpose_bytes(unit, products)) {
                        vector.store(lanes);
                    }
                    for (lane, maps) in (0..B::LANES).zip(maps.as_chunks_mut::<8>().0) {
                        for byte in 0..8 {
                            maps[byte] = unit.map(images[byte][lane].to_le_bytes());
                        }
                    }
                }
            },
        );
    }
}
