//! The unit of WebAssembly's SIMD128. A module either validates as a whole or does not load, so the
//! unit is chosen when compiling. It has no carry-less multiply.

mod aes_unit;
mod byte_unit;
mod integer_unit;

use core::arch::wasm32::*;
use core::ops::{BitAnd, BitXor};

use crate::{Unit, Words};

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

impl Simd128 {
    pub(crate) fn detect() -> Option<Self> {
        Some(Self)
    }
}

/// Four lanes in two registers.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Vector([v128; 2]);

impl Vector {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(v128, v128) -> v128) -> Self {
        Self([combine(self.0[0], other.0[0]), combine(self.0[1], other.0[1])])
    }

    #[inline(always)]
    fn each(self, change: impl Fn(v128) -> v128) -> Self {
        Self([change(self.0[0]), change(self.0[1])])
    }
}

impl BitXor for Vector {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, |a, b| v128_xor(a, b))
    }
}

impl BitAnd for Vector {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| v128_and(a, b))
    }
}

impl Words for Vector {
    #[inline(always)]
    fn store(self, to: &mut [u64]) {
        // SAFETY: the slice has room for every lane, and the write needs no alignment.
        unsafe { to[..4].as_mut_ptr().cast::<Self>().write_unaligned(self) }
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [u8]) {
        // SAFETY: as in `store`.
        unsafe { to[..32].as_mut_ptr().cast::<Self>().write_unaligned(self) }
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self.each(|register| u64x2_shl(register, bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self.each(|register| u64x2_shr(register, bits))
    }

    #[inline(always)]
    fn spread_top_bit(self) -> Self {
        self.each(|register| i64x2_shr(register, 63))
    }
}

impl Unit for Simd128 {
    const LANES: usize = 4;
    type Words = Vector;

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(never)]
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Vector {
        Vector([u64x2_splat(word); 2])
    }

    #[inline(always)]
    fn load(self, from: &[u64]) -> Vector {
        // SAFETY: the slice holds a whole vector, and the read needs no alignment.
        unsafe { from[..4].as_ptr().cast::<Vector>().read_unaligned() }
    }

    #[inline(always)]
    fn load_bytes(self, from: &[u8]) -> Vector {
        // SAFETY: as in `load`.
        unsafe { from[..32].as_ptr().cast::<Vector>().read_unaligned() }
    }
}
