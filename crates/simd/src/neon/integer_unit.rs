//! 16-bit lanes and SMLAL. A vector proves that the CPU has NEON.

use core::arch::aarch64::*;

use super::Bytes;
use crate::shuffles::LOW_TRIPLES;
use crate::{IntegerUnit, Integers, Unit};

#[derive(Clone, Copy)]
pub(crate) struct Integers128(int16x8_t);

/// Methods on two vectors.
macro_rules! operations {
    ($($method:ident($a:ident, $b:ident) = $result:expr;)+) => {$(
        #[inline(always)]
        fn $method(self, Self($b): Self) -> Self {
            let $a = self.0;
            // SAFETY: `self` proves NEON.
            Self(unsafe { $result })
        }
    )+};
}

impl Integers for Integers128 {
    operations! {
        plus(a, b) = vaddq_s16(a, b);
        minus(a, b) = vsubq_s16(a, b);
        and(a, b) = vandq_s16(a, b);
        min_unsigned(a, b) =
            vreinterpretq_s16_u16(vminq_u16(vreinterpretq_u16_s16(a), vreinterpretq_u16_s16(b)));
        equals(a, b) = vreinterpretq_s16_u16(vceqq_s16(a, b));
        mul_low(a, b) = vmulq_s16(a, b);
        mul_high(a, b) = vuzp2q_s16(
            vreinterpretq_s16_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b))),
            vreinterpretq_s16_s32(vmull_high_s16(a, b)),
        );
    }

    #[inline(always)]
    fn store(self, to: &mut [i16]) {
        // SAFETY: `self` proves NEON, and the slice has room for every lane.
        unsafe { vst1q_s16(to[..8].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn unzip(self) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe {
            let low = vget_low_s16(self.0);
            let high = vget_high_s16(self.0);
            vcombine_s16(vuzp1_s16(low, high), vuzp2_s16(low, high))
        })
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        // SAFETY: `self` proves NEON.
        unsafe { [Self(vzip1q_s16(self.0, other.0)), Self(vzip2q_s16(self.0, other.0))] }
    }

    #[inline(always)]
    fn store_twelve_bits(self, to: &mut [u8]) {
        // SAFETY: `self` proves NEON, and the slice has room for a vector.
        unsafe {
            let pairs = vreinterpretq_u32_s16(self.0);
            let joined = vreinterpretq_u8_u32(vsliq_n_u32::<12>(pairs, vshrq_n_u32::<16>(pairs)));
            vst1q_u8(to[..16].as_mut_ptr(), vqtbl1q_u8(joined, vld1q_u8(LOW_TRIPLES.as_ptr())));
        }
    }
}

impl IntegerUnit for Bytes {
    const LANES: usize = 8;
    type Narrow = Self;
    type Integers = Integers128;
    /// A sum for each lane. Neighbours are only added up at the end.
    type Sums = [int32x4_t; 2];

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
        Unit::call(self, kernel)
    }

    #[inline(always)]
    fn splat_pair(self, pair: &[i16; 2]) -> Integers128 {
        // SAFETY: `self` proves NEON, and a pair has the size of an i32.
        Integers128(unsafe {
            vreinterpretq_s16_s32(vdupq_n_s32(pair.as_ptr().cast::<i32>().read_unaligned()))
        })
    }

    #[inline(always)]
    fn load(self, from: &[i16]) -> Integers128 {
        // SAFETY: `self` proves NEON, and the slice holds a whole vector.
        Integers128(unsafe { vld1q_s16(from[..8].as_ptr()) })
    }

    #[inline(always)]
    fn no_sums(self) -> Self::Sums {
        // SAFETY: `self` proves NEON.
        [unsafe { vdupq_n_s32(0) }; 2]
    }

    #[inline(always)]
    fn multiply_add(
        self,
        [low, high]: Self::Sums,
        Integers128(a): Integers128,
        Integers128(b): Integers128,
    ) -> Self::Sums {
        // SAFETY: `self` proves NEON.
        unsafe { [vmlal_s16(low, vget_low_s16(a), vget_low_s16(b)), vmlal_high_s16(high, a, b)] }
    }

    #[inline(always)]
    fn halves(self, even: Self::Sums, odd: Self::Sums) -> [Integers128; 2] {
        // SAFETY: `self` proves NEON.
        unsafe {
            let even = vreinterpretq_s16_s32(vpaddq_s32(even[0], even[1]));
            let odd = vreinterpretq_s16_s32(vpaddq_s32(odd[0], odd[1]));
            [Integers128(vtrn1q_s16(even, odd)), Integers128(vtrn2q_s16(even, odd))]
        }
    }
}
