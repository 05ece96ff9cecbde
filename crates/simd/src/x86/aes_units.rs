//! AESENC on one, two or four blocks.

use core::arch::x86_64::*;
use core::convert::identity;

use super::vectors::{Xmm, Ymm, Zmm};
use crate::AesUnit;
use crate::hardware::unit;

unit!(AesNi: Xmm, "avx2", "aes");
unit!(Vaes256: Ymm, "avx2", "aes", "vaes");
unit!(Vaes512: Zmm, "avx2", "aes", "vaes", "avx512f", "avx512bw");

macro_rules! aes_unit {
    ($unit:ident, $vector:ident, $broadcast:ident, $round:ident, $last_round:ident) => {
        impl AesUnit for $unit {
            #[inline(always)]
            fn splat_block(self, block: &[u8; 16]) -> $vector {
                // SAFETY: `self` proves the features of its vector, and the block has 16 bytes.
                $vector(unsafe { $broadcast(_mm_loadu_si128(block.as_ptr().cast())) })
            }

            #[inline(always)]
            fn round(self, state: $vector, key: $vector) -> $vector {
                // SAFETY: `self` proves AES at the width of its vector.
                $vector(unsafe { $round(state.0, key.0) })
            }

            #[inline(always)]
            fn last_round(self, state: $vector, key: $vector) -> $vector {
                // SAFETY: as in `round`.
                $vector(unsafe { $last_round(state.0, key.0) })
            }
        }
    };
}

aes_unit!(AesNi, Xmm, identity, _mm_aesenc_si128, _mm_aesenclast_si128);
aes_unit!(
    Vaes256,
    Ymm,
    _mm256_broadcastsi128_si256,
    _mm256_aesenc_epi128,
    _mm256_aesenclast_epi128
);
aes_unit!(Vaes512, Zmm, _mm512_broadcast_i32x4, _mm512_aesenc_epi128, _mm512_aesenclast_epi128);
