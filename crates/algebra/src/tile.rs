//! Tiles of vectors in registers, for the kernels of a byte unit.

use quadrica_simd::{ByteUnit, Unit, Words};

/// For two rows of maps, adds Σᵢ maps\[i\](terms\[i\]) to that row of `sums`.
#[inline(always)]
pub(crate) fn add_images<B: ByteUnit, const TILE: usize>(
    unit: B,
    mut sums: [[B::Words; TILE]; 2],
    [first, second]: [&[B::Map]; 2],
    terms: &[[B::Operand; TILE]],
) -> [[B::Words; TILE]; 2] {
    for ((operands, first), second) in terms.iter().zip(first).zip(second) {
        for k in 0..TILE {
            sums[0][k] = sums[0][k] ^ unit.apply(first, &operands[k]);
            sums[1][k] = sums[1][k] ^ unit.apply(second, &operands[k]);
        }
    }
    sums
}

/// In each lane, swaps byte j of vector i with byte i of vector j.
#[inline(always)]
pub(crate) fn transpose_bytes<U: Unit>(unit: U, vectors: [U::Words; 8]) -> [U::Words; 8] {
    transpose::<U, 8>(unit, vectors)
}

/// In each byte, swaps bit j of vector i with bit i of vector j.
#[inline(always)]
pub(crate) fn transpose_bits<U: Unit>(unit: U, vectors: [U::Words; 8]) -> [U::Words; 8] {
    transpose::<U, 1>(unit, vectors)
}

#[inline(always)]
fn transpose<U: Unit, const BITS: u32>(unit: U, mut vectors: [U::Words; 8]) -> [U::Words; 8] {
    for level in 0..3 {
        let (side, bits) = (1 << level, BITS << level);
        let low_halves = unit.splat(u64::MAX / ((1 << bits) + 1));
        for pair in 0..4 {
            let i = pair + (pair & !(side - 1));
            let difference = (vectors[i].shift_down(bits) ^ vectors[i + side]) & low_halves;
            vectors[i] = vectors[i] ^ difference.shift_up(bits);
            vectors[i + side] = vectors[i + side] ^ difference;
        }
    }
    vectors
}
