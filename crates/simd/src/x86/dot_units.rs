//! Dot products of bytes: VPMADDUBSW with VPMADDWD, or one VPDPBUSD.

use core::arch::x86_64::*;

use super::vectors::{Ymm, Zmm};
use super::{Avx2, Avx2Gfni, Avx512, Avx512Gfni};
use crate::DotUnit;

macro_rules! in_256_bits {
    ($unit:ident) => {
        impl DotUnit for $unit {
            #[inline(always)]
            fn add_dots(self, sums: Ymm, a: Ymm, b: Ymm) -> Ymm {
                // SAFETY: `self` proves AVX2.
                Ymm(unsafe {
                    let pairs = _mm256_maddubs_epi16(a.0, b.0);
                    _mm256_add_epi32(sums.0, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
                })
            }

            #[inline(always)]
            fn splat_quad(self, quad: u32) -> Ymm {
                // SAFETY: `self` proves AVX2.
                Ymm(unsafe { _mm256_set1_epi32(quad as i32) })
            }

            #[inline(always)]
            fn unzip_quads(self, first: Ymm, second: Ymm) -> [Ymm; 2] {
                const MIDDLE_SWAPPED: i32 = 0b11_01_10_00;
                // SAFETY: `self` proves AVX2.
                unsafe {
                    let (a, b) = (_mm256_castsi256_ps(first.0), _mm256_castsi256_ps(second.0));
                    let even = _mm256_castps_si256(_mm256_shuffle_ps(a, b, 0b10_00_10_00));
                    let odd = _mm256_castps_si256(_mm256_shuffle_ps(a, b, 0b11_01_11_01));
                    [
                        Ymm(_mm256_permute4x64_epi64(even, MIDDLE_SWAPPED)),
                        Ymm(_mm256_permute4x64_epi64(odd, MIDDLE_SWAPPED)),
                    ]
                }
            }

            #[inline(always)]
            fn equal_bytes(self, a: Ymm, b: Ymm) -> u64 {
                // SAFETY: `self` proves AVX2.
                u64::from(unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(a.0, b.0)) } as u32)
            }
        }
    };
}

in_256_bits!(Avx2);
in_256_bits!(Avx2Gfni);

macro_rules! in_512_bits {
    ($unit:ident { $($own:item)+ }) => {
        impl DotUnit for $unit {
            $($own)+

            #[inline(always)]
            fn splat_quad(self, quad: u32) -> Zmm {
                // SAFETY: `self` proves AVX-512 F.
                Zmm(unsafe { _mm512_set1_epi32(quad as i32) })
            }

            #[inline(always)]
            fn unzip_quads(self, first: Zmm, second: Zmm) -> [Zmm; 2] {
                // SAFETY: `self` proves AVX-512 F.
                unsafe {
                    let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
                    let odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
                    [
                        Zmm(_mm512_permutex2var_epi32(first.0, even, second.0)),
                        Zmm(_mm512_permutex2var_epi32(first.0, odd, second.0)),
                    ]
                }
            }

            #[inline(always)]
            fn equal_bytes(self, a: Zmm, b: Zmm) -> u64 {
                // SAFETY: `self` proves AVX-512 BW.
                unsafe { _mm512_cmpeq_epi8_mask(a.0, b.0) }
            }
        }
    };
}

in_512_bits!(Avx512 {
    #[inline(always)]
    fn add_dots(self, sums: Zmm, a: Zmm, b: Zmm) -> Zmm {
        // SAFETY: `self` proves AVX-512 F and BW.
        Zmm(unsafe {
            let pairs = _mm512_maddubs_epi16(a.0, b.0);
            _mm512_add_epi32(sums.0, _mm512_madd_epi16(pairs, _mm512_set1_epi16(1)))
        })
    }
});

in_512_bits!(Avx512Gfni {
    const EXPANDS: bool = true;

    #[inline(always)]
    fn add_dots(self, sums: Zmm, a: Zmm, b: Zmm) -> Zmm {
        // SAFETY: `self` proves AVX-512 VNNI.
        Zmm(unsafe { _mm512_dpbusd_epi32(sums.0, a.0, b.0) })
    }

    #[inline(always)]
    fn expand_bytes(self, words: Zmm, places: u64, from: Zmm) -> Zmm {
        // SAFETY: `self` proves AVX-512 VBMI2.
        Zmm(unsafe { _mm512_mask_expand_epi8(words.0, places, from.0) })
    }

    #[inline(always)]
    fn compress_bytes(self, words: Zmm, places: u64) -> Zmm {
        // SAFETY: `self` proves AVX-512 VBMI2.
        Zmm(unsafe { _mm512_maskz_compress_epi8(places, words.0) })
    }
});
