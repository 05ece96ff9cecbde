//! Linear maps of bytes: two PSHUFB look-ups, or one GF2P8AFFINEQB.

use core::arch::asm;
use core::arch::x86_64::*;

use super::vectors::{Ymm, Zmm};
use crate::hardware::unit;
use crate::shuffles::SPREAD_IMAGE;
use crate::{ByteUnit, SelectUnit, Unit, Words};

unit!(Avx2: Ymm, "avx2", "bmi1", "bmi2", "popcnt");
unit!(Avx2Gfni: Ymm, "avx2", "bmi1", "bmi2", "popcnt", "gfni");
unit!(Avx512: Zmm, "avx2", "bmi1", "bmi2", "popcnt", "avx512f", "avx512bw", "avx512vl");
unit!(Avx512Gfni: Zmm, "avx2", "bmi1", "bmi2", "popcnt", "avx512f", "avx512bw", "avx512vl", "gfni", "avx512vbmi", "avx512vbmi2", "avx512vnni");

impl Avx2 {
    /// Every lane of `images` holds the same eight.
    #[inline(always)]
    fn nibble_tables(self, images: Ymm) -> [[u64; 2]; 2] {
        let mut sum = self.zero();
        for shuffle in &SPREAD_IMAGE {
            // SAFETY: `self` proves AVX2.
            sum = sum ^ Ymm(unsafe { _mm256_shuffle_epi8(images.0, self.load_bytes(shuffle).0) });
        }
        let mut tables = [[0; 2]; 2];
        sum.store(tables.as_flattened_mut());
        tables
    }
}

impl SelectUnit for Avx2 {
    type Choices = [u64; 8];

    #[inline(always)]
    fn choices(self, images: &[u64; 8]) -> [u64; 8] {
        *images
    }

    #[inline(always)]
    fn nonzero_lanes(self, words: Ymm) -> u64 {
        // SAFETY: `self` proves AVX2.
        let zero = unsafe {
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(words.0, self.zero().0)))
        };
        zero as u64 ^ 0b1111
    }

    #[inline(always)]
    fn spread_lane(self, words: Ymm, lane: u64) -> Ymm {
        let low_half = lane % 4 * 2;
        let halves = self.splat(low_half | (low_half + 1) << 32);
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_permutevar8x32_epi32(words.0, halves.0) })
    }

    /// With equal counts in sight the compiler would choose VPSRLQ. That takes constant time as well,
    /// but Valgrind cannot follow a secret through its count, and reports it.
    #[inline(always)]
    fn shift_by_secret(self, words: Ymm, bits: u64) -> Ymm {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn opaque(mut counts: __m256i) -> __m256i {
            // SAFETY: the template is a comment, so nothing is executed.
            unsafe {
                asm!("/* {0} */", inout(ymm_reg) counts, options(pure, nomem, nostack, preserves_flags));
            }
            counts
        }
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_srlv_epi64(words.0, opaque(self.splat(bits % 64).0)) })
    }

    #[inline(always)]
    fn select_map(self, terms: &[u64; 8], bits: Ymm) -> Self::Map {
        const BITS: [u64; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
        let mut sum = self.zero();
        for half in [0, 4] {
            let bit = self.load(&BITS[half..]);
            // SAFETY: `self` proves AVX2.
            let selected = Ymm(unsafe { _mm256_cmpeq_epi64((bits & bit).0, bit.0) });
            sum = sum ^ (selected & self.load(&terms[half..]));
        }
        // SAFETY: `self` proves AVX2.
        unsafe {
            sum = sum ^ Ymm(_mm256_shuffle_epi32(sum.0, 0b01_00_11_10));
            sum = sum ^ Ymm(_mm256_permute4x64_epi64(sum.0, 0b01_00_11_10));
        }
        self.nibble_tables(sum)
    }
}

/// The matrix of a sum of maps is linear in the bits that select them. Each lane makes one of its bytes.
impl SelectUnit for Avx512Gfni {
    type Choices = Zmm;

    #[inline(always)]
    fn choices(self, images: &[u64; 8]) -> Zmm {
        self.draft_maps(self.transpose(self.draft_maps(self.load(images))))
    }

    #[inline(always)]
    fn nonzero_lanes(self, words: Zmm) -> u64 {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_test_epi64_mask(words.0, words.0) }.into()
    }

    #[inline(always)]
    fn spread_lane(self, words: Zmm, lane: u64) -> Zmm {
        // SAFETY: `self` proves AVX-512 F.
        Zmm(unsafe { _mm512_permutexvar_epi64(self.splat(lane).0, words.0) })
    }

    #[inline(always)]
    fn select_map(self, choices: &Zmm, bits: Zmm) -> u64 {
        // SAFETY: `self` proves GFNI and AVX-512 F.
        unsafe {
            let bytes = Zmm(_mm512_gf2p8affine_epi64_epi8(bits.0, choices.0, 0));
            _mm_cvtsi128_si64(_mm512_castsi512_si128(self.transpose(bytes).0)) as u64
        }
    }
}

impl Avx512Gfni {
    /// Swaps byte j of lane i with byte i of lane j.
    #[inline(always)]
    fn transpose(self, words: Zmm) -> Zmm {
        let order: [u8; 64] = core::array::from_fn(|at| (at % 8 * 8 + at / 8) as u8);
        // SAFETY: `self` proves AVX-512 VBMI.
        Zmm(unsafe { _mm512_permutexvar_epi8(self.load_bytes(&order).0, words.0) })
    }
}

/// The shuffle that puts the even bytes of 16 before the odd ones.
const EVEN_BYTES_FIRST: [i64; 2] = [0x0e0c_0a08_0604_0200, 0x0f0d_0b09_0705_0301];

impl Ymm {
    #[inline(always)]
    fn funnel_bytes(self, low: Self, bytes: usize) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe {
            let by_16 = _mm256_permute2x128_si256(low.0, self.0, 0x21);
            match bytes {
                1 => _mm256_alignr_epi8(self.0, by_16, 15),
                2 => _mm256_alignr_epi8(self.0, by_16, 14),
                4 => _mm256_alignr_epi8(self.0, by_16, 12),
                8 => _mm256_alignr_epi8(self.0, by_16, 8),
                _ => by_16,
            }
        })
    }

    #[inline(always)]
    fn unzip_bytes(self, second: Self) -> [Self; 2] {
        let [even, odd] = EVEN_BYTES_FIRST;
        // SAFETY: `self` proves AVX2.
        unsafe {
            let order = _mm256_setr_epi64x(even, odd, even, odd);
            Self(_mm256_shuffle_epi8(self.0, order))
                .unzip_lanes(Self(_mm256_shuffle_epi8(second.0, order)))
        }
    }

    #[inline(always)]
    fn unzip_lanes(self, second: Self) -> [Self; 2] {
        const MIDDLE_SWAPPED: i32 = 0b11_01_10_00;
        let a = self.0;
        let b = second.0;
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                Self(_mm256_permute4x64_epi64(_mm256_unpacklo_epi64(a, b), MIDDLE_SWAPPED)),
                Self(_mm256_permute4x64_epi64(_mm256_unpackhi_epi64(a, b), MIDDLE_SWAPPED)),
            ]
        }
    }
}

impl Zmm {
    #[inline(always)]
    fn funnel_bytes(self, low: Self, bytes: usize) -> Self {
        // SAFETY: `self` proves AVX-512 F and BW.
        Self(unsafe {
            let by_16 = _mm512_alignr_epi32(self.0, low.0, 12);
            match bytes {
                1 => _mm512_alignr_epi8(self.0, by_16, 15),
                2 => _mm512_alignr_epi8(self.0, by_16, 14),
                4 => _mm512_alignr_epi32(self.0, low.0, 15),
                8 => _mm512_alignr_epi32(self.0, low.0, 14),
                16 => by_16,
                _ => _mm512_alignr_epi32(self.0, low.0, 8),
            }
        })
    }

    #[inline(always)]
    fn unzip_bytes(self, second: Self) -> [Self; 2] {
        let [even, odd] = EVEN_BYTES_FIRST;
        // SAFETY: `self` proves AVX-512 F and BW.
        unsafe {
            let order = _mm512_setr4_epi64(even, odd, even, odd);
            Self(_mm512_shuffle_epi8(self.0, order))
                .unzip_lanes(Self(_mm512_shuffle_epi8(second.0, order)))
        }
    }

    #[inline(always)]
    fn unzip_lanes(self, second: Self) -> [Self; 2] {
        let a = self.0;
        let b = second.0;
        // SAFETY: `self` proves AVX-512 F.
        unsafe {
            [
                Self(_mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14), b)),
                Self(_mm512_permutex2var_epi64(a, _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15), b)),
            ]
        }
    }
}

macro_rules! by_shuffle {
    ($unit:ident, $vector:ident, $broadcast:ident, $shuffle:ident) => {
        impl ByteUnit for $unit {
            type Short = Avx2;
            type Select = Avx2;
            /// The images of the 16 low nibbles and of the 16 high ones.
            type Map = [[u64; 2]; 2];
            /// The low and the high nibbles.
            type Operand = [$vector; 2];

            #[inline(always)]
            fn short(self) -> Avx2 {
                Avx2(())
            }

            #[inline(always)]
            fn select(self) -> Avx2 {
                Avx2(())
            }

            #[inline(always)]
            fn map(self, images: [u8; 8]) -> Self::Map {
                self.short().nibble_tables(self.short().splat(u64::from_le_bytes(images)))
            }

            #[inline(always)]
            fn operand(self, bytes: $vector) -> [$vector; 2] {
                let nibble = self.splat(0x0f0f_0f0f_0f0f_0f0f);
                [bytes & nibble, bytes.shift_down(4) & nibble]
            }

            #[inline(always)]
            fn apply(self, map: &Self::Map, [low, high]: &[$vector; 2]) -> $vector {
                // SAFETY: `self` proves the features of its vector, and each table has 16 bytes.
                unsafe {
                    let low_table = $broadcast(_mm_loadu_si128(map[0].as_ptr().cast()));
                    let high_table = $broadcast(_mm_loadu_si128(map[1].as_ptr().cast()));
                    $vector($shuffle(low_table, low.0)) ^ $vector($shuffle(high_table, high.0))
                }
            }

            #[inline(always)]
            fn unzip_bytes(self, first: $vector, second: $vector) -> [$vector; 2] {
                first.unzip_bytes(second)
            }

            #[inline(always)]
            fn unzip_lanes(self, first: $vector, second: $vector) -> [$vector; 2] {
                first.unzip_lanes(second)
            }

            #[inline(always)]
            fn funnel_bytes(self, high: $vector, low: $vector, bytes: usize) -> $vector {
                high.funnel_bytes(low, bytes)
            }
        }
    };
}

by_shuffle!(Avx2, Ymm, _mm256_broadcastsi128_si256, _mm256_shuffle_epi8);
by_shuffle!(Avx512, Zmm, _mm512_broadcast_i32x4, _mm512_shuffle_epi8);

/// Applied to these, GF2P8AFFINEQB transposes its own matrix operand.
const BITS_DESCENDING: i64 = 0x0102_0408_1020_4080;

macro_rules! by_gfni {
    ($unit:ident, $vector:ident, $select:ident, $affine:ident, $shuffle:ident) => {
        impl ByteUnit for $unit {
            const ROOMY: bool = $vector::LANES == 8;

            type Short = Avx2;
            type Select = $select;
            /// Byte `7 - i` selects the input bits whose sum is output bit `i`.
            type Map = u64;
            type Operand = [$vector; 1];

            #[inline(always)]
            fn short(self) -> Avx2 {
                Avx2(())
            }

            #[inline(always)]
            fn select(self) -> $select {
                $select(())
            }

            #[inline(always)]
            fn draft_maps(self, images: $vector) -> $vector {
                let reversal = [0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f];
                let reversal = [reversal; 4];
                let bits = self.splat(BITS_DESCENDING as u64);
                // SAFETY: `self` proves GFNI and the features of its vector.
                $vector(unsafe {
                    $affine(bits.0, $shuffle(images.0, self.load(reversal.as_flattened()).0), 0)
                })
            }

            #[inline(always)]
            fn finish_map(self, draft: u64) -> u64 {
                draft
            }

            #[inline(always)]
            fn map(self, images: [u8; 8]) -> u64 {
                // SAFETY: `self` proves GFNI.
                unsafe {
                    let matrix = _mm_cvtsi64_si128(i64::from_be_bytes(images));
                    let bits = _mm_cvtsi64_si128(BITS_DESCENDING);
                    _mm_cvtsi128_si64(_mm_gf2p8affine_epi64_epi8(bits, matrix, 0)) as u64
                }
            }

            #[inline(always)]
            fn operand(self, bytes: $vector) -> [$vector; 1] {
                [bytes]
            }

            #[inline(always)]
            fn apply(self, map: &u64, [bytes]: &[$vector; 1]) -> $vector {
                // SAFETY: `self` proves GFNI and the features of its vector.
                $vector(unsafe { $affine(bytes.0, self.splat(*map).0, 0) })
            }

            #[inline(always)]
            fn unzip_bytes(self, first: $vector, second: $vector) -> [$vector; 2] {
                first.unzip_bytes(second)
            }

            #[inline(always)]
            fn unzip_lanes(self, first: $vector, second: $vector) -> [$vector; 2] {
                first.unzip_lanes(second)
            }

            #[inline(always)]
            fn funnel_bytes(self, high: $vector, low: $vector, bytes: usize) -> $vector {
                high.funnel_bytes(low, bytes)
            }
        }
    };
}

by_gfni!(Avx2Gfni, Ymm, Avx2, _mm256_gf2p8affine_epi64_epi8, _mm256_shuffle_epi8);
by_gfni!(Avx512Gfni, Zmm, Avx512Gfni, _mm512_gf2p8affine_epi64_epi8, _mm512_shuffle_epi8);
