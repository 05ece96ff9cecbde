//! The registers of x86-64. A value of one of these types proves that the CPU has AVX2, and for
//! `Zmm` also AVX-512 F and BW: only units that have detected those make one.

use core::arch::x86_64::*;
use core::ops::{BitAnd, BitXor};

use crate::Words;

macro_rules! vector {
    ($(#[$doc:meta])* $name:ident($register:ty; $lanes:literal) {
        $splat:ident, $read:ident, $write:ident, $xor:ident, $and:ident, $up:ident, $down:ident,
        $x:ident => $spread:expr $(, $ternary:ident)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name(pub(super) $register);

        impl $name {
            pub(super) const LANES: usize = $lanes;

            /// # Safety
            /// The CPU must have the features that this type stands for.
            #[inline(always)]
            pub(super) unsafe fn splat(word: u64) -> Self {
                // SAFETY: the caller's promise.
                Self(unsafe { $splat(word as i64) })
            }

            /// # Safety
            /// As for `splat`, and `from` must point to `8 * LANES` readable bytes.
            #[inline(always)]
            pub(super) unsafe fn read(from: *const u8) -> Self {
                // SAFETY: the caller's promise; the load needs no alignment.
                Self(unsafe { $read(from.cast()) })
            }
        }

        impl BitXor for $name {
            type Output = Self;

            #[inline(always)]
            fn bitxor(self, other: Self) -> Self {
                // SAFETY: `self` proves the features.
                Self(unsafe { $xor(self.0, other.0) })
            }
        }

        impl BitAnd for $name {
            type Output = Self;

            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                // SAFETY: `self` proves the features.
                Self(unsafe { $and(self.0, other.0) })
            }
        }

        impl Words for $name {
            #[inline(always)]
            fn store(self, to: &mut [u64]) {
                // SAFETY: `self` proves the features, and the slice has room for every lane.
                unsafe { $write(to[..$lanes].as_mut_ptr().cast(), self.0) }
            }

            #[inline(always)]
            fn store_bytes(self, to: &mut [u8]) {
                // SAFETY: as in `store`; the write needs no alignment.
                unsafe { $write(to[..8 * $lanes].as_mut_ptr().cast(), self.0) }
            }

            #[inline(always)]
            fn shift_up(self, bits: u32) -> Self {
                // SAFETY: `self` proves the features.
                Self(unsafe { $up(self.0, $splat(bits.into())) })
            }

            #[inline(always)]
            fn shift_down(self, bits: u32) -> Self {
                // SAFETY: `self` proves the features.
                Self(unsafe { $down(self.0, $splat(bits.into())) })
            }

            #[inline(always)]
            fn spread_top_bit(self) -> Self {
                let $x = self.0;
                // SAFETY: `self` proves the features.
                Self(unsafe { $spread })
            }

            $(#[inline(always)]
            fn xor3(self, a: Self, b: Self) -> Self {
                // SAFETY: `self` proves the features.
                Self(unsafe { $ternary(self.0, a.0, b.0, 0x96) })
            }

            #[inline(always)]
            fn xor_and(self, a: Self, b: Self) -> Self {
                // SAFETY: `self` proves the features.
                Self(unsafe { $ternary(self.0, a.0, b.0, 0x78) })
            })?
        }
    };
}

vector! {
    /// The low lane of an XMM register. The high lane holds anything.
    Low(__m128i; 1) {
        _mm_cvtsi64_si128, _mm_loadl_epi64, _mm_storel_epi64, _mm_xor_si128, _mm_and_si128,
        _mm_sllv_epi64, _mm_srlv_epi64, x => _mm_cmpgt_epi64(_mm_setzero_si128(), x)
    }
}

vector! {
    Xmm(__m128i; 2) {
        _mm_set1_epi64x, _mm_loadu_si128, _mm_storeu_si128, _mm_xor_si128, _mm_and_si128,
        _mm_sllv_epi64, _mm_srlv_epi64, x => _mm_cmpgt_epi64(_mm_setzero_si128(), x)
    }
}

vector! {
    Ymm(__m256i; 4) {
        _mm256_set1_epi64x, _mm256_loadu_si256, _mm256_storeu_si256, _mm256_xor_si256,
        _mm256_and_si256, _mm256_sllv_epi64, _mm256_srlv_epi64,
        x => _mm256_cmpgt_epi64(_mm256_setzero_si256(), x)
    }
}

vector! {
    Zmm(__m512i; 8) {
        _mm512_set1_epi64, _mm512_loadu_si512, _mm512_storeu_si512, _mm512_xor_si512,
        _mm512_and_si512, _mm512_sllv_epi64, _mm512_srlv_epi64, x => _mm512_srai_epi64(x, 63),
        _mm512_ternarylogic_epi64
    }
}
