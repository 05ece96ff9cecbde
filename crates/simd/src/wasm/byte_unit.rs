//! Linear maps of bytes by two swizzles, and dot products of bytes.

use core::arch::wasm32::*;

use super::{Simd128, Vector};
use crate::shuffles::SPREAD_IMAGE;
use crate::{ByteUnit, DotUnit, SelectUnit, Unit, Words};

/// The images of the 16 low nibbles and of the 16 high ones.
type Tables = [[u64; 2]; 2];

/// An index past 15 gives zero.
#[inline(always)]
fn look_up(table: v128, indices: Vector) -> Vector {
    indices.each(|indices| u8x16_swizzle(table, indices))
}

impl Simd128 {
    /// The low lane of `images` holds the eight.
    #[inline(always)]
    fn nibble_tables(self, images: v128) -> Tables {
        let mut sum = self.zero();
        for shuffle in &SPREAD_IMAGE {
            sum = sum ^ look_up(images, self.load_bytes(shuffle));
        }
        let mut tables = Tables::default();
        sum.store(tables.as_flattened_mut());
        tables
    }
}

/// Applies `shuffle` to the two registers of each vector.
#[inline(always)]
fn gather(first: Vector, second: Vector, shuffle: impl Fn(v128, v128) -> v128) -> Vector {
    Vector([shuffle(first.0[0], first.0[1]), shuffle(second.0[0], second.0[1])])
}

impl ByteUnit for Simd128 {
    type Short = Self;
    type Select = Self;
    type Map = Tables;
    /// The low and the high nibbles.
    type Operand = [Vector; 2];

    #[inline(always)]
    fn short(self) -> Self {
        self
    }

    #[inline(always)]
    fn select(self) -> Self {
        self
    }

    #[inline(always)]
    fn map(self, images: [u8; 8]) -> Tables {
        self.nibble_tables(u64x2_splat(u64::from_le_bytes(images)))
    }

    #[inline(always)]
    fn operand(self, bytes: Vector) -> [Vector; 2] {
        let low = self.splat(0x0f0f_0f0f_0f0f_0f0f);
        [bytes & low, bytes.shift_down(4) & low]
    }

    #[inline(always)]
    fn apply(self, map: &Tables, &[low, high]: &[Vector; 2]) -> Vector {
        let Vector([low_table, high_table]) = self.load(map.as_flattened());
        look_up(low_table, low) ^ look_up(high_table, high)
    }

    #[inline(always)]
    fn unzip_bytes(self, first: Vector, second: Vector) -> [Vector; 2] {
        let even =
            |a, b| u8x16_shuffle::<0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30>(a, b);
        let odd =
            |a, b| u8x16_shuffle::<1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31>(a, b);
        [gather(first, second, even), gather(first, second, odd)]
    }
}

impl SelectUnit for Simd128 {
    type Choices = [u64; 8];

    #[inline(always)]
    fn choices(self, images: &[u64; 8]) -> [u64; 8] {
        *images
    }

    #[inline(always)]
    fn spread_lane(self, Vector([low, high]): Vector, lane: u64) -> Vector {
        let indices = u64x2_splat(0x0706_0504_0302_0100 | (lane % 4 * 0x0808_0808_0808_0808));
        let from_high = u8x16_swizzle(high, v128_xor(indices, u8x16_splat(16)));
        Vector([v128_or(u8x16_swizzle(low, indices), from_high); 2])
    }

    #[inline(always)]
    fn select_map(self, terms: &[u64; 8], bits: Vector) -> Tables {
        const BITS: [u64; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
        let mut sum = self.zero();
        for half in [0, 4] {
            let own = self.load(&BITS[half..]);
            sum = sum ^ ((bits & own).zip(own, |a, b| u64x2_eq(a, b)) & self.load(&terms[half..]));
        }
        let two = v128_xor(sum.0[0], sum.0[1]);
        self.nibble_tables(v128_xor(two, u64x2_shuffle::<1, 0>(two, two)))
    }
}

impl DotUnit for Simd128 {
    #[inline(always)]
    fn add_dots(self, sums: Vector, a: Vector, b: Vector) -> Vector {
        let low = u16x8_splat(0xff);
        let even = a.zip(b, |a, b| i32x4_dot_i16x8(v128_and(a, low), v128_and(b, low)));
        let odd = a.zip(b, |a, b| i32x4_dot_i16x8(u16x8_shr(a, 8), u16x8_shr(b, 8)));
        let add = |a, b| u32x4_add(a, b);
        sums.zip(even.zip(odd, add), add)
    }

    #[inline(always)]
    fn unzip_quads(self, first: Vector, second: Vector) -> [Vector; 2] {
        let even = gather(first, second, |a, b| u32x4_shuffle::<0, 2, 4, 6>(a, b));
        [even, gather(first, second, |a, b| u32x4_shuffle::<1, 3, 5, 7>(a, b))]
    }

    #[inline(always)]
    fn equal_bytes(self, a: Vector, b: Vector) -> u64 {
        let Vector([low, high]) = a.zip(b, |a, b| u8x16_eq(a, b));
        u64::from(u8x16_bitmask(high)) << 16 | u64::from(u8x16_bitmask(low))
    }
}
