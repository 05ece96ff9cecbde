//! 16-bit lanes and their dot product.

use core::arch::wasm32::*;

use super::Simd128;
use crate::shuffles::LOW_TRIPLES;
use crate::{IntegerUnit, Integers, Unit};

#[derive(Clone, Copy)]
pub(crate) struct Integers128(v128);

/// Methods on two vectors.
macro_rules! operations {
    ($($method:ident = $instruction:expr;)+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self($instruction(self.0, other.0))
        }
    )+};
}

#[inline(always)]
fn high_halves_of_products(a: v128, b: v128) -> v128 {
    let low = i32x4_extmul_low_i16x8(a, b);
    i16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, i32x4_extmul_high_i16x8(a, b))
}

impl Integers for Integers128 {
    operations! {
        plus = i16x8_add;
        minus = i16x8_sub;
        and = v128_and;
        min_unsigned = u16x8_min;
        equals = i16x8_eq;
        mul_low = i16x8_mul;
        mul_high = high_halves_of_products;
    }

    #[inline(always)]
    fn store(self, to: &mut [i16]) {
        // SAFETY: the slice has room for every lane.
        unsafe { v128_store(to[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn unzip(self) -> Self {
        Self(i16x8_shuffle::<0, 2, 4, 6, 1, 3, 5, 7>(self.0, self.0))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let low = i16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(self.0, other.0);
        [Self(low), Self(i16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(self.0, other.0))]
    }

    #[inline(always)]
    fn store_twelve_bits(self, to: &mut [u8]) {
        let joined = i32x4_dot_i16x8(self.0, u32x4_splat(1 << 28 | 1));
        // SAFETY: the table holds a whole vector, and the slice has room for one.
        unsafe {
            let closed_up = u8x16_swizzle(joined, v128_load(LOW_TRIPLES.as_ptr().cast()));
            v128_store(to[..16].as_mut_ptr().cast(), closed_up);
        }
    }
}

impl IntegerUnit for Simd128 {
    const LANES: usize = 8;
    type Narrow = Self;
    type Integers = Integers128;
    type Sums = v128;

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
        Unit::call(self, kernel)
    }

    #[inline(always)]
    fn splat_pair(self, &[even, odd]: &[i16; 2]) -> Integers128 {
        Integers128(u32x4_splat(u32::from(odd as u16) << 16 | u32::from(even as u16)))
    }

    #[inline(always)]
    fn load(self, from: &[i16]) -> Integers128 {
        // SAFETY: the slice holds a whole vector.
        Integers128(unsafe { v128_load(from[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn no_sums(self) -> v128 {
        i32x4_splat(0)
    }

    #[inline(always)]
    fn multiply_add(self, sums: v128, a: Integers128, b: Integers128) -> v128 {
        i32x4_add(sums, i32x4_dot_i16x8(a.0, b.0))
    }

    #[inline(always)]
    fn halves(self, even: v128, odd: v128) -> [Integers128; 2] {
        let low = i16x8_shuffle::<0, 8, 2, 10, 4, 12, 6, 14>(even, odd);
        [Integers128(low), Integers128(i16x8_shuffle::<1, 9, 3, 11, 5, 13, 7, 15>(even, odd))]
    }
}
