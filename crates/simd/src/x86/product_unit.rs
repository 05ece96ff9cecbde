//! GF2P8MULB and VPERMB.

use core::arch::x86_64::*;

use super::Avx512Gfni;
use super::vectors::Zmm;
use crate::{ProductUnit, Unit};

/// The bit matrix that changes nothing.
const IDENTITY: u64 = 0x0102_0408_1020_4080;

impl ProductUnit for Avx512Gfni {
    #[inline(always)]
    fn multiply_bytes(self, a: Zmm, b: Zmm) -> Zmm {
        // SAFETY: `self` proves GFNI and AVX-512 F.
        Zmm(unsafe { _mm512_gf2p8mul_epi8(a.0, b.0) })
    }

    #[inline(always)]
    fn invert_bytes(self, bytes: Zmm) -> Zmm {
        // SAFETY: `self` proves GFNI and AVX-512 F.
        Zmm(unsafe { _mm512_gf2p8affineinv_epi64_epi8(bytes.0, self.splat(IDENTITY).0, 0) })
    }

    #[inline(always)]
    fn permute_bytes(self, table: Zmm, indices: Zmm) -> Zmm {
        // SAFETY: `self` proves AVX-512 VBMI.
        Zmm(unsafe { _mm512_permutexvar_epi8(indices.0, table.0) })
    }

    #[inline(always)]
    fn permute_two(self, [low, high]: [Zmm; 2], indices: Zmm) -> Zmm {
        // SAFETY: `self` proves AVX-512 VBMI.
        Zmm(unsafe { _mm512_permutex2var_epi8(low.0, indices.0, high.0) })
    }

    #[inline(always)]
    fn nonzero_bytes(self, bytes: Zmm) -> u64 {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { _mm512_test_epi8_mask(bytes.0, bytes.0) }
    }

    #[inline(always)]
    fn keep_bytes(self, bytes: Zmm, bits: u64) -> Zmm {
        // SAFETY: `self` proves AVX-512 BW.
        Zmm(unsafe { _mm512_maskz_mov_epi8(bits, bytes.0) })
    }

    #[inline(always)]
    fn splat_byte(self, byte: u8) -> Zmm {
        // SAFETY: `self` proves AVX-512 F.
        Zmm(unsafe { _mm512_set1_epi8(byte as i8) })
    }
}
