//! PCLMULQDQ at each width. It multiplies one lane of every pair, so a vector of products is the
//! even lanes' and then the odd lanes'.

use core::arch::x86_64::*;

use super::vectors::{Low, Xmm, Ymm, Zmm};
use crate::hardware::unit;
use crate::{Multiplier, Unit, Words};

unit!(PclmulSingle: Low, "avx2", "pclmulqdq");
unit!(Pclmul: Xmm, "avx2", "pclmulqdq");
unit!(Vpclmul256: Ymm, "avx2", "pclmulqdq", "vpclmulqdq");
unit!(Vpclmul512: Zmm, "avx2", "pclmulqdq", "vpclmulqdq", "avx512f", "avx512bw", "avx512vl", "avx512vbmi2");

/// A funnel shift from two plain ones. AVX2 defines a shift by 64 to give zero.
#[inline(always)]
fn two_shifts<W: Words>(high: W, low: W, bits: u32) -> W {
    high.shift_up(bits) ^ low.shift_down(64 - bits)
}

impl Multiplier for PclmulSingle {
    type Single = Self;

    #[inline(always)]
    fn single(self) -> Self {
        self
    }

    #[inline(always)]
    fn multiply(self, Low(a): Low, Low(b): Low) -> [Low; 2] {
        // SAFETY: `self` proves PCLMULQDQ.
        [Low(unsafe { _mm_clmulepi64_si128(a, b, 0x00) }), self.zero()]
    }

    #[inline(always)]
    fn halves(self, [Low(product), _]: [Low; 2]) -> [Low; 2] {
        // SAFETY: `self` proves AVX2.
        [Low(product), Low(unsafe { _mm_unpackhi_epi64(product, product) })]
    }

    #[inline(always)]
    fn funnel(self, high: Low, low: Low, bits: u32) -> Low {
        two_shifts(high, low, bits)
    }

    #[inline(always)]
    fn unzip(self, first: Low, second: Low) -> [Low; 2] {
        [first, second]
    }
}

/// The methods that differ between the widths only in the names of their instructions.
macro_rules! paired_lanes {
    ($vector:ident, $multiply:ident, $low:ident, $high:ident) => {
        type Single = PclmulSingle;

        #[inline(always)]
        fn single(self) -> PclmulSingle {
            PclmulSingle(())
        }

        #[inline(always)]
        fn multiply(self, $vector(a): $vector, $vector(b): $vector) -> [$vector; 2] {
            // SAFETY: `self` proves the carry-less multiply of this width.
            unsafe { [$vector($multiply(a, b, 0x00)), $vector($multiply(a, b, 0x11))] }
        }

        #[inline(always)]
        fn halves(self, [$vector(even), $vector(odd)]: [$vector; 2]) -> [$vector; 2] {
            // SAFETY: `self` proves the features of its vector.
            unsafe { [$vector($low(even, odd)), $vector($high(even, odd))] }
        }
    };
}

impl Multiplier for Pclmul {
    paired_lanes!(Xmm, _mm_clmulepi64_si128, _mm_unpacklo_epi64, _mm_unpackhi_epi64);

    #[inline(always)]
    fn funnel(self, high: Xmm, low: Xmm, bits: u32) -> Xmm {
        two_shifts(high, low, bits)
    }

    #[inline(always)]
    fn unzip(self, first: Xmm, second: Xmm) -> [Xmm; 2] {
        self.halves([first, second])
    }
}

impl Multiplier for Vpclmul256 {
    paired_lanes!(Ymm, _mm256_clmulepi64_epi128, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64);

    #[inline(always)]
    fn funnel(self, high: Ymm, low: Ymm, bits: u32) -> Ymm {
        two_shifts(high, low, bits)
    }

    #[inline(always)]
    fn unzip(self, first: Ymm, second: Ymm) -> [Ymm; 2] {
        const MIDDLE_SWAPPED: i32 = 0b11_01_10_00;
        let [Ymm(even), Ymm(odd)] = self.halves([first, second]);
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                Ymm(_mm256_permute4x64_epi64(even, MIDDLE_SWAPPED)),
                Ymm(_mm256_permute4x64_epi64(odd, MIDDLE_SWAPPED)),
            ]
        }
    }
}

impl Multiplier for Vpclmul512 {
    paired_lanes!(Zmm, _mm512_clmulepi64_epi128, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64);

    #[inline(always)]
    fn funnel(self, Zmm(high): Zmm, Zmm(low): Zmm, bits: u32) -> Zmm {
        // SAFETY: `self` proves AVX-512 VBMI2.
        Zmm(unsafe { _mm512_shldv_epi64(high, low, self.splat(bits.into()).0) })
    }

    #[inline(always)]
    fn unzip(self, Zmm(first): Zmm, Zmm(second): Zmm) -> [Zmm; 2] {
        let Zmm(even) = self.load(&[0, 2, 4, 6, 8, 10, 12, 14]);
        let Zmm(odd) = self.load(&[1, 3, 5, 7, 9, 11, 13, 15]);
        // SAFETY: `self` proves AVX-512 F.
        unsafe {
            [
                Zmm(_mm512_permutex2var_epi64(first, even, second)),
                Zmm(_mm512_permutex2var_epi64(first, odd, second)),
            ]
        }
    }
}
