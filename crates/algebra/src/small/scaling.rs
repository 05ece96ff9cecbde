//! Two ways to multiply a vector by one secret scalar that is in a register.

use quadrica_simd::{ShortUnit, Words};

/// Each factor is prepared once for many products.
pub(super) trait Scaling<W>: Copy {
    type Scalar;
    type Vector: Copy;

    /// Prepares the element in the lowest slot of `word`, which is in every lane.
    fn scalar(self, word: W) -> Self::Scalar;

    fn vector(self, packed: W) -> Self::Vector;

    fn product(self, scalar: &Self::Scalar, vector: &Self::Vector) -> W;
}

/// Makes the scalar's map from those of its bits.
#[derive(Clone, Copy)]
pub(super) struct ByMaps<'a, U>(pub(super) U, pub(super) &'a [u64; 8]);

impl<U: ShortUnit> Scaling<U::Words> for ByMaps<'_, U> {
    type Scalar = U::Map;
    type Vector = U::Operand;

    #[inline(always)]
    fn scalar(self, word: U::Words) -> U::Map {
        self.0.select_map(self.1, word)
    }

    #[inline(always)]
    fn vector(self, packed: U::Words) -> U::Operand {
        self.0.operand(packed)
    }

    #[inline(always)]
    fn product(self, scalar: &U::Map, vector: &U::Operand) -> U::Words {
        self.0.apply(scalar, vector)
    }
}

/// Lets the bits of the scalar select multiples of the vector. With at most four bits, that is
/// less work than making a map.
#[derive(Clone, Copy)]
pub(super) struct ByMasks<U: ShortUnit>(U, [U::Map; 4]);

impl<U: ShortUnit> ByMasks<U> {
    #[inline(always)]
    pub(super) fn new(unit: U, images_by_bit: &[u64; 8]) -> Self {
        let mut maps = [U::Map::default(); 4];
        for (map, images) in maps.iter_mut().zip(images_by_bit) {
            *map = unit.map(images.to_le_bytes());
        }
        Self(unit, maps)
    }
}

impl<U: ShortUnit> Scaling<U::Words> for ByMasks<U> {
    type Scalar = [U::Words; 4];
    type Vector = [U::Words; 4];

    #[inline(always)]
    fn scalar(self, word: U::Words) -> [U::Words; 4] {
        let mut masks = [word; 4];
        for bit in 0..4 {
            masks[bit] = word.shift_up(63 - bit as u32).spread_top_bit();
        }
        masks
    }

    #[inline(always)]
    fn vector(self, packed: U::Words) -> [U::Words; 4] {
        let (operand, mut multiples) = (self.0.operand(packed), [packed; 4]);
        for bit in 1..4 {
            multiples[bit] = self.0.apply(&self.1[bit], &operand);
        }
        multiples
    }

    #[inline(always)]
    fn product(self, masks: &[U::Words; 4], multiples: &[U::Words; 4]) -> U::Words {
        let mut sum = masks[0] & multiples[0];
        for bit in 1..4 {
            sum = sum ^ (masks[bit] & multiples[bit]);
        }
        sum
    }
}
