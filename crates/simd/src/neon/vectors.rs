//! The registers of AArch64. A vector proves that the CPU has NEON: only units that have detected
//! it make one.

use core::arch::aarch64::*;
use core::ops::{BitAnd, BitXor};

use crate::Words;

/// `N` lanes in `R` registers, one or two. A lone lane is the low one, and the high one holds anything.
#[derive(Clone, Copy)]
pub(crate) struct Vector<const N: usize, const R: usize>(pub(super) [uint64x2_t; R]);

pub(super) type One = Vector<1, 1>;
pub(super) type Two = Vector<2, 1>;
pub(super) type Four = Vector<4, 2>;

impl<const N: usize, const R: usize> Vector<N, R> {
    pub(super) const LANES: usize = N;

    /// # Safety
    /// The CPU must have NEON.
    #[inline(always)]
    pub(super) unsafe fn splat(word: u64) -> Self {
        // SAFETY: the caller's promise.
        let register = unsafe { vdupq_n_u64(word) };
        Self(*[register, register].first_chunk().expect("R is one or two"))
    }

    /// # Safety
    /// As for `splat`, and `from` must point to `8 * N` readable bytes.
    #[inline(always)]
    pub(super) unsafe fn read(from: *const u8) -> Self {
        // SAFETY: the caller's promise; the reads need no alignment.
        unsafe {
            if N == 1 {
                Self::splat(from.cast::<u64>().read_unaligned())
            } else {
                Self(from.cast::<[uint64x2_t; R]>().read_unaligned())
            }
        }
    }

    /// # Safety
    /// `to` must point to `8 * N` writable bytes.
    #[inline(always)]
    unsafe fn write(self, to: *mut u8) {
        // SAFETY: the caller's promise, and `self` proves NEON; the writes need no alignment.
        unsafe {
            if N == 1 {
                to.cast::<u64>().write_unaligned(vgetq_lane_u64(self.0[0], 0));
            } else {
                to.cast::<[uint64x2_t; R]>().write_unaligned(self.0);
            }
        }
    }

    #[inline(always)]
    pub(super) fn zip(
        mut self,
        other: Self,
        combine: impl Fn(uint64x2_t, uint64x2_t) -> uint64x2_t,
    ) -> Self {
        // A loop would be inlined thousands of times, and take the compiler minutes to unroll.
        self.0[0] = combine(self.0[0], other.0[0]);
        if const { R == 2 } {
            self.0[R - 1] = combine(self.0[R - 1], other.0[R - 1]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn each(self, change: impl Fn(uint64x2_t) -> uint64x2_t) -> Self {
        self.zip(self, |register, _| change(register))
    }

    /// Up by `bits`, or down if that is negative. A shift by 64 gives zero.
    #[inline(always)]
    fn shift(self, bits: i64) -> Self {
        // SAFETY: `self` proves NEON.
        self.each(|register| unsafe { vshlq_u64(register, vdupq_n_s64(bits)) })
    }
}

impl<const N: usize, const R: usize> BitXor for Vector<N, R> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: `self` proves NEON.
        self.zip(other, |a, b| unsafe { veorq_u64(a, b) })
    }
}

impl<const N: usize, const R: usize> BitAnd for Vector<N, R> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: `self` proves NEON.
        self.zip(other, |a, b| unsafe { vandq_u64(a, b) })
    }
}

impl<const N: usize, const R: usize> Words for Vector<N, R> {
    #[inline(always)]
    fn store(self, to: &mut [u64]) {
        // SAFETY: the slice has room for every lane.
        unsafe { self.write(to[..N].as_mut_ptr().cast()) }
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [u8]) {
        // SAFETY: the slice has room for every lane.
        unsafe { self.write(to[..8 * N].as_mut_ptr()) }
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self.shift(bits.into())
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self.shift(-i64::from(bits))
    }

    #[inline(always)]
    fn spread_top_bit(self) -> Self {
        // SAFETY: `self` proves NEON.
        self.each(|register| unsafe { vcltzq_s64(vreinterpretq_s64_u64(register)) })
    }
}
