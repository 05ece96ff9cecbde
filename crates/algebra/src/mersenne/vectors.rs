//! GF(q) in every byte of a vector.

use quadrica_simd::{DotUnit, Unit, Words, load_strided};

use super::Mersenne;
use super::oblivious::ONES;

/// A unit, with the constants of one field.
#[derive(Clone, Copy)]
pub(super) struct Vectors<D: DotUnit> {
    unit: D,
    bits: u32,
    q: D::Words,
    /// In each quad, what its four bytes are worth modulo q.
    worths: D::Words,
    /// In each pair of bytes, q and 2¹⁶/q.
    divisor: [D::Words; 2],
}

impl Mersenne {
    #[inline(always)]
    pub(super) fn vectors<D: DotUnit>(self, unit: D) -> Vectors<D> {
        const PAIRS: u64 = 0x0001_0001_0001_0001;
        let q = u64::from(self.q);
        let reciprocal = self.short_reciprocal() as u64 - 1;
        Vectors {
            unit,
            bits: self.bits() as u32,
            q: unit.splat(q * ONES),
            worths: unit.splat_quad(self.byte_worths()),
            divisor: [unit.splat(q * PAIRS), unit.splat(reciprocal * PAIRS)],
        }
    }
}

impl<D: DotUnit> Vectors<D> {
    #[inline(always)]
    pub(super) fn add(self, a: D::Words, b: D::Words) -> D::Words {
        self.unit.reduce_bytes(self.unit.add_lanes(a, b), self.q)
    }

    #[inline(always)]
    pub(super) fn subtract(self, a: D::Words, b: D::Words) -> D::Words {
        self.add(a, b ^ self.q)
    }

    /// a/2, which is a rotation of its bits.
    #[inline(always)]
    pub(super) fn halve(self, a: D::Words) -> D::Words {
        let lowest = a & self.unit.splat(ONES);
        (a ^ lowest).shift_down(1) ^ lowest.shift_up(self.bits - 1)
    }

    /// Byte i of each quad is that quad of `sums[i]`, modulo q.
    #[inline(always)]
    pub(super) fn reduce(self, sums: [D::Words; 4]) -> D::Words {
        let Self { unit, worths, divisor, .. } = self;
        let mut folded = sums;
        for i in 0..4 {
            folded[i] = unit.add_dots(unit.zero(), sums[i], worths);
        }
        let even = unit.shrink_pairs(folded[0] ^ folded[2].shift_up(16), divisor);
        let odd = unit.shrink_pairs(folded[1] ^ folded[3].shift_up(16), divisor);
        unit.reduce_bytes(even ^ odd.shift_up(8), self.q)
    }

    /// The entry that the three sums of a product in GF(q³) stand for. There π swaps 1 and 2.
    #[inline(always)]
    pub(super) fn cubic_entry(self, sums: [D::Words; 3]) -> D::Words {
        self.reduce([sums[0], sums[2], sums[1], self.unit.zero()])
    }
}

/// The first `N` vectors of `bytes`.
#[inline(always)]
pub(super) fn load<U: Unit, const N: usize>(unit: U, bytes: &[u8]) -> [U::Words; N] {
    let mut vectors = [unit.zero(); N];
    load_strided(unit, &mut vectors, bytes, U::BYTES);
    vectors
}
