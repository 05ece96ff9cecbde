//! 16-bit lanes, with PMADDWD or VPDPWSSD. A vector proves the features of the unit that made it.

use core::arch::x86_64::*;

use super::byte_units::{Avx2, Avx512, Avx512Gfni};
use crate::shuffles::LOW_TRIPLES;
use crate::{ByteUnit, IntegerUnit, Integers, Unit};

#[derive(Clone, Copy)]
pub(crate) struct Integers256(__m256i);

#[derive(Clone, Copy)]
pub(crate) struct Integers512(__m512i);

/// The factors 1 and 2¹², which join two lanes in 24 bits.
const JOIN_TWELVES: i32 = 1 | 1 << (16 + 12);

/// Methods that are one instruction on two vectors.
macro_rules! instructions {
    ($($method:ident: $instruction:ident),+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: `self` proves the features.
            Self(unsafe { $instruction(self.0, other.0) })
        }
    )+};
}

impl Integers for Integers256 {
    instructions!(
        plus: _mm256_add_epi16, minus: _mm256_sub_epi16, and: _mm256_and_si256,
        min_unsigned: _mm256_min_epu16, equals: _mm256_cmpeq_epi16,
        mul_low: _mm256_mullo_epi16, mul_high: _mm256_mulhi_epi16
    );

    #[inline(always)]
    fn store(self, to: &mut [i16]) {
        // SAFETY: `self` proves AVX2, and the slice has room for every lane.
        unsafe { _mm256_storeu_si256(to[..16].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn unzip(self) -> Self {
        const MIDDLE_SWAPPED: i32 = 0b11_01_10_00;
        // SAFETY: `self` proves AVX2.
        Self(unsafe {
            let order = _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);
            let halves = _mm256_shuffle_epi8(self.0, _mm256_broadcastsi128_si256(order));
            _mm256_permute4x64_epi64(halves, MIDDLE_SWAPPED)
        })
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let low = _mm256_unpacklo_epi16(self.0, other.0);
            let high = _mm256_unpackhi_epi16(self.0, other.0);
            [
                Self(_mm256_permute2x128_si256(low, high, 0x20)),
                Self(_mm256_permute2x128_si256(low, high, 0x31)),
            ]
        }
    }

    #[inline(always)]
    fn store_twelve_bits(self, to: &mut [u8]) {
        // SAFETY: `self` proves AVX2, and the slice has room for a vector.
        unsafe {
            let pairs = _mm256_madd_epi16(self.0, _mm256_set1_epi32(JOIN_TWELVES));
            let order = _mm256_broadcastsi128_si256(_mm_loadu_si128(LOW_TRIPLES.as_ptr().cast()));
            let words = _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 7, 7);
            let packed = _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(pairs, order), words);
            _mm256_storeu_si256(to[..32].as_mut_ptr().cast(), packed);
        }
    }
}

impl Integers for Integers512 {
    instructions!(
        plus: _mm512_add_epi16, minus: _mm512_sub_epi16, and: _mm512_and_si512,
        min_unsigned: _mm512_min_epu16, mul_low: _mm512_mullo_epi16, mul_high: _mm512_mulhi_epi16
    );

    #[inline(always)]
    fn store(self, to: &mut [i16]) {
        // SAFETY: `self` proves AVX-512 F, and the slice has room for every lane.
        unsafe { _mm512_storeu_si512(to[..32].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512 BW.
        Self(unsafe { _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(self.0, other.0)) })
    }

    #[inline(always)]
    fn unzip(self) -> Self {
        const ORDER: [i16; 32] = [
            0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, //
            1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31,
        ];
        // SAFETY: `self` proves AVX-512 BW, and the table fills a vector.
        Self(unsafe { _mm512_permutexvar_epi16(_mm512_loadu_epi16(ORDER.as_ptr()), self.0) })
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        const ORDER: [i16; 32] = [
            0, 32, 1, 33, 2, 34, 3, 35, 4, 36, 5, 37, 6, 38, 7, 39, //
            8, 40, 9, 41, 10, 42, 11, 43, 12, 44, 13, 45, 14, 46, 15, 47,
        ];
        // SAFETY: `self` proves AVX-512 BW, and the table fills a vector.
        unsafe {
            let low = _mm512_loadu_epi16(ORDER.as_ptr());
            let high = _mm512_add_epi16(low, _mm512_set1_epi16(16));
            [
                Self(_mm512_permutex2var_epi16(self.0, low, other.0)),
                Self(_mm512_permutex2var_epi16(self.0, high, other.0)),
            ]
        }
    }

    #[inline(always)]
    fn store_twelve_bits(self, to: &mut [u8]) {
        // SAFETY: `self` proves AVX-512 F and BW, and the slice has room for a vector.
        unsafe {
            let pairs = _mm512_madd_epi16(self.0, _mm512_set1_epi32(JOIN_TWELVES));
            let order = _mm512_broadcast_i32x4(_mm_loadu_si128(LOW_TRIPLES.as_ptr().cast()));
            let words = _mm512_setr_epi32(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 15, 15, 15, 15);
            let packed = _mm512_permutexvar_epi32(words, _mm512_shuffle_epi8(pairs, order));
            _mm512_storeu_si512(to[..64].as_mut_ptr().cast(), packed);
        }
    }
}

macro_rules! integer_unit {
    ($unit:ident: $vector:ident; $lanes:literal {
        $splat:ident, $read:ident, $multiply_add:ident, $up:ident, $down:ident, $blend:expr
    }) => {
        impl IntegerUnit for $unit {
            const LANES: usize = $lanes;
            type Narrow = Avx2;
            type Integers = $vector;
            type Sums = $vector;

            #[inline(always)]
            fn narrow(self) -> Avx2 {
                self.short()
            }

            #[inline(always)]
            fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
                Unit::call(self, kernel)
            }

            #[inline(always)]
            fn splat_pair(self, pair: &[i16; 2]) -> $vector {
                // SAFETY: `self` proves the features, and a pair has the size of an i32.
                $vector(unsafe { $splat(pair.as_ptr().cast::<i32>().read_unaligned()) })
            }

            #[inline(always)]
            fn load(self, from: &[i16]) -> $vector {
                // SAFETY: `self` proves the features, and the slice holds a whole vector.
                $vector(unsafe { $read(from[..$lanes].as_ptr().cast()) })
            }

            #[inline(always)]
            fn no_sums(self) -> $vector {
                self.splat_pair(&[0; 2])
            }

            #[inline(always)]
            fn multiply_add(self, sums: $vector, a: $vector, b: $vector) -> $vector {
                // SAFETY: `self` proves the features.
                $vector(unsafe { $multiply_add(sums.0, a.0, b.0) })
            }

            #[inline(always)]
            fn halves(self, $vector(even): $vector, $vector(odd): $vector) -> [$vector; 2] {
                // SAFETY: `self` proves the features.
                unsafe {
                    [$vector($blend(even, $up(odd, 16))), $vector($blend($down(even, 16), odd))]
                }
            }
        }
    };
}

/// The even lanes of `even`, and the odd lanes of `odd`.
#[inline]
#[target_feature(enable = "avx512bw")]
fn blend_512(even: __m512i, odd: __m512i) -> __m512i {
    _mm512_mask_blend_epi16(0xaaaa_aaaa, even, odd)
}

#[inline]
#[target_feature(enable = "avx2")]
fn multiply_add_256(sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
    _mm256_add_epi32(sums, _mm256_madd_epi16(a, b))
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn multiply_add_512(sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
    _mm512_add_epi32(sums, _mm512_madd_epi16(a, b))
}

integer_unit!(Avx2: Integers256; 16 {
    _mm256_set1_epi32, _mm256_loadu_si256, multiply_add_256,
    _mm256_slli_epi32, _mm256_srli_epi32, _mm256_blend_epi16::<0xaa>
});
integer_unit!(Avx512: Integers512; 32 {
    _mm512_set1_epi32, _mm512_loadu_si512, multiply_add_512,
    _mm512_slli_epi32, _mm512_srli_epi32, blend_512
});
integer_unit!(Avx512Gfni: Integers512; 32 {
    _mm512_set1_epi32, _mm512_loadu_si512, _mm512_dpwssd_epi32,
    _mm512_slli_epi32, _mm512_srli_epi32, blend_512
});
