//! Dot products of bytes, by UMULL and pairwise sums.

use core::arch::aarch64::*;

use super::vectors::{Four, Vector};
use super::{Bytes, BytesSha3};
use crate::DotUnit;

#[inline(always)]
fn add_dots(Vector(sums): Four, Vector(a): Four, Vector(b): Four, half: usize) -> uint64x2_t {
    // SAFETY: the vectors prove NEON.
    unsafe {
        let a = vreinterpretq_u8_u64(a[half]);
        let b = vreinterpretq_u8_u64(b[half]);
        let pairs = vpaddq_u16(vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b));
        vreinterpretq_u64_u32(vpadalq_u16(vreinterpretq_u32_u64(sums[half]), pairs))
    }
}

/// The even and the odd quads of one vector.
#[inline(always)]
fn unzip(Vector([low, high]): Four) -> [uint64x2_t; 2] {
    // SAFETY: the vector proves NEON.
    unsafe {
        let uint32x4x2_t(even, odd) =
            vuzpq_u32(vreinterpretq_u32_u64(low), vreinterpretq_u32_u64(high));
        [vreinterpretq_u64_u32(even), vreinterpretq_u64_u32(odd)]
    }
}

macro_rules! dot_unit {
    ($unit:ident) => {
        impl DotUnit for $unit {
            #[inline(always)]
            fn add_dots(self, sums: Four, a: Four, b: Four) -> Four {
                Vector([add_dots(sums, a, b, 0), add_dots(sums, a, b, 1)])
            }

            #[inline(always)]
            fn unzip_quads(self, first: Four, second: Four) -> [Four; 2] {
                let [even, odd] = unzip(first);
                let [more_even, more_odd] = unzip(second);
                [Vector([even, more_even]), Vector([odd, more_odd])]
            }
        }
    };
}

dot_unit!(Bytes);
dot_unit!(BytesSha3);
