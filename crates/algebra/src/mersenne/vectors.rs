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
    /// a + b, where b may also be q.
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

    /// Adds to byte i of each quad of `bytes` that quad of `sums[i]`. There are at most four.
    #[inline(always)]
    pub(super) fn add_sums<const N: usize>(self, bytes: D::Words, sums: [D::Words; N]) -> D::Words {
        let Self { unit, worths, divisor, .. } = self;
        let mut pairs = [unit.zero(); 2];
        for i in (0..N).rev() {
            pairs[i % 2] = unit.add_dots(pairs[i % 2].shift_up(16), sums[i], worths);
        }
        // These are below 2¹³, so what is left of them is at most q.
        let even = unit.shrink_pairs(pairs[0], divisor);
        let odd = unit.shrink_pairs(pairs[1], divisor);
        self.add(bytes, even ^ odd.shift_up(8))
    }

    /// Adds to an `entry` over GF(q³) the element that its sums stand for. There π swaps 1 and 2.
    #[inline(always)]
    pub(super) fn add_cubic(self, entry: D::Words, sums: [D::Words; 3]) -> D::Words {
        self.add_sums(entry, [sums[0], sums[2], sums[1]])
    }
}

/// The first `N` vectors of `bytes`.
#[inline(always)]
pub(super) fn load<U: Unit, const N: usize>(unit: U, bytes: &[u8]) -> [U::Words; N] {
    let mut vectors = [unit.zero(); N];
    load_strided(unit, &mut vectors, bytes, U::BYTES);
    vectors
}
