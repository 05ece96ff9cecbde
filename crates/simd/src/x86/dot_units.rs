//! Dot products of bytes: VPMADDUBSW with VPMADDWD, or one VPDPBUSD.

use core::arch::asm;
use core::arch::x86_64::*;

use super::vectors::{Ymm, Zmm};
use super::{Avx2, Avx2Gfni, Avx512, Avx512Gfni};
use crate::{DotUnit, Unit};

/// VPMULHUW. Its intrinsic widens both factors, and stays wide if the compiler lifts one out of a loop.
macro_rules! mul_high {
    ($name:ident, $feature:literal, $register:ty, $class:ident) => {
        #[inline]
        #[target_feature(enable = $feature)]
        fn $name(a: $register, b: $register) -> $register {
            let high;
            // SAFETY: the function has the feature, and the instruction touches only these registers.
            unsafe {
                asm!(
                    "vpmulhuw {0}, {1}, {2}", lateout($class) high, in($class) a, in($class) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            high
        }
    };
}

mul_high!(mul_high_256, "avx2", __m256i, ymm_reg);
mul_high!(mul_high_512, "avx512bw", __m512i, zmm_reg);

/// The methods that differ between the widths only in the names of their instructions.
macro_rules! arithmetic {
    ($vector:ident {
        $add_64:ident, $sub_64:ident, $sub_8:ident, $min_8:ident,
        $sub_16:ident, $mul_low:ident, $mul_high:ident
    }) => {
        #[inline(always)]
        fn add_lanes(self, a: $vector, b: $vector) -> $vector {
            // SAFETY: `self` proves the features of its vector.
            $vector(unsafe { $add_64(a.0, b.0) })
        }

        #[inline(always)]
        fn subtract_lanes(self, a: $vector, b: $vector) -> $vector {
            // SAFETY: `self` proves the features of its vector.
            $vector(unsafe { $sub_64(a.0, b.0) })
        }

        #[inline(always)]
        fn reduce_bytes(self, words: $vector, moduli: $vector) -> $vector {
            // SAFETY: `self` proves the features of its vector.
            $vector(unsafe { $min_8(words.0, $sub_8(words.0, moduli.0)) })
        }

        #[inline(always)]
        fn shrink_pairs(self, words: $vector, [modulus, reciprocal]: [$vector; 2]) -> $vector {
            // SAFETY: `self` proves the features of its vector.
            $vector(unsafe {
                $sub_16(words.0, $mul_low($mul_high(words.0, reciprocal.0), modulus.0))
            })
        }
    };
}

macro_rules! in_256_bits {
    ($unit:ident) => {
        impl DotUnit for $unit {
            arithmetic!(Ymm {
                _mm256_add_epi64,
                _mm256_sub_epi64,
                _mm256_sub_epi8,
                _mm256_min_epu8,
                _mm256_sub_epi16,
                _mm256_mullo_epi16,
                mul_high_256
            });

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
                    let a = _mm256_castsi256_ps(first.0);
                    let b = _mm256_castsi256_ps(second.0);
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

            #[inline(always)]
            fn replace_bytes(self, words: Ymm, old: Ymm, from: &[u8]) -> (Ymm, usize) {
                let from = &from[..32];
                // SAFETY: `self` proves AVX2, and each half starts at most 16 bytes into `from`.
                unsafe {
                    let equal = _mm256_cmpeq_epi8(words.0, old.0);
                    let places = _mm256_movemask_epi8(equal);
                    let upper = from.as_ptr().add((places as u16).count_ones() as usize);
                    let new = _mm256_loadu2_m128i(upper.cast(), from.as_ptr().cast());
                    // Equal bytes are −1. So the complement of a running sum is an index in each half.
                    let sums = _mm256_add_epi8(equal, _mm256_bslli_epi128(equal, 1));
                    let sums = _mm256_add_epi8(sums, _mm256_bslli_epi128(sums, 2));
                    let sums = _mm256_add_epi8(sums, _mm256_bslli_epi128(sums, 4));
                    let sums = _mm256_add_epi8(sums, _mm256_bslli_epi128(sums, 8));
                    let new = _mm256_shuffle_epi8(new, _mm256_andnot_si256(sums, equal));
                    (Ymm(_mm256_blendv_epi8(words.0, new, equal)), places.count_ones() as usize)
                }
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

            arithmetic!(Zmm {
                _mm512_add_epi64, _mm512_sub_epi64, _mm512_sub_epi8, _mm512_min_epu8,
                _mm512_sub_epi16, _mm512_mullo_epi16, mul_high_512
            });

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

    /// As in 256 bits, with four quarters.
    #[inline(always)]
    fn replace_bytes(self, words: Zmm, old: Zmm, from: &[u8]) -> (Zmm, usize) {
        let from = &from[..64];
        let places = self.equal_bytes(words, old);
        let start = |quarter: u32| (places << (64 - 16 * quarter)).count_ones() as usize;
        // SAFETY: `self` proves AVX-512 F and BW, and quarter i starts at most 16·i bytes into `from`.
        unsafe {
            let from = from.as_ptr();
            let low = _mm256_loadu2_m128i(from.add(start(1)).cast(), from.cast());
            let high = _mm256_loadu2_m128i(from.add(start(3)).cast(), from.add(start(2)).cast());
            let new = _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
            let equal = _mm512_movm_epi8(places);
            let sums = _mm512_add_epi8(equal, _mm512_bslli_epi128(equal, 1));
            let sums = _mm512_add_epi8(sums, _mm512_bslli_epi128(sums, 2));
            let sums = _mm512_add_epi8(sums, _mm512_bslli_epi128(sums, 4));
            let sums = _mm512_add_epi8(sums, _mm512_bslli_epi128(sums, 8));
            let indices = _mm512_andnot_si512(sums, equal);
            let replaced = _mm512_mask_shuffle_epi8(words.0, places, new, indices);
            (Zmm(replaced), places.count_ones() as usize)
        }
    }
});

in_512_bits!(Avx512Gfni {
    const COMPRESSES: bool = true;

    #[inline(always)]
    fn add_dots(self, sums: Zmm, a: Zmm, b: Zmm) -> Zmm {
        // SAFETY: `self` proves AVX-512 VNNI.
        Zmm(unsafe { _mm512_dpbusd_epi32(sums.0, a.0, b.0) })
    }

    #[inline(always)]
    fn replace_bytes(self, words: Zmm, old: Zmm, from: &[u8]) -> (Zmm, usize) {
        let places = self.equal_bytes(words, old);
        // SAFETY: `self` proves AVX-512 VBMI2.
        let replaced = unsafe { _mm512_mask_expand_epi8(words.0, places, self.load_bytes(from).0) };
        (Zmm(replaced), places.count_ones() as usize)
    }

    #[inline(always)]
    fn compress_bytes(self, words: Zmm, places: u64) -> Zmm {
        // SAFETY: `self` proves AVX-512 VBMI2.
        Zmm(unsafe { _mm512_maskz_compress_epi8(places, words.0) })
    }
});
