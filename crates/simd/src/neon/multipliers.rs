//! PMULL, which Rust counts as part of the feature `aes`. A vector of products is the low lane's
//! and then the high lane's.

use core::arch::aarch64::*;

use super::vectors::{One, Two, Vector};
use crate::hardware::unit;
use crate::{Multiplier, Unit, Words};

unit!(PmullSingle: One, "neon", "aes");
unit!(Pmull: Two, "neon", "aes");
unit!(PmullSha3: Two, "neon", "aes", "sha3");

#[inline]
#[target_feature(enable = "neon,aes")]
fn products(a: uint64x2_t, b: uint64x2_t) -> [uint64x2_t; 2] {
    let a = vreinterpretq_p64_u64(a);
    let b = vreinterpretq_p64_u64(b);
    let low = vmull_p64(vgetq_lane_p64(a, 0), vgetq_lane_p64(b, 0));
    [vreinterpretq_u64_p128(low), vreinterpretq_u64_p128(vmull_high_p64(a, b))]
}

impl Multiplier for PmullSingle {
    type Single = Self;

    #[inline(always)]
    fn single(self) -> Self {
        self
    }

    #[inline(always)]
    fn multiply(self, Vector([a]): One, Vector([b]): One) -> [One; 2] {
        // SAFETY: `self` proves PMULL.
        [Vector([unsafe { products(a, b) }[0]]), self.zero()]
    }

    #[inline(always)]
    fn halves(self, [product, _]: [One; 2]) -> [One; 2] {
        // SAFETY: `self` proves NEON.
        [product, product.each(|both| unsafe { vdupq_laneq_u64(both, 1) })]
    }

    #[inline(always)]
    fn funnel(self, high: One, low: One, bits: u32) -> One {
        high.shift_up(bits) ^ low.shift_down(64 - bits)
    }

    #[inline(always)]
    fn unzip(self, first: One, second: One) -> [One; 2] {
        [first, second]
    }
}

macro_rules! two_lanes {
    ($unit:ident, $three_way_xor:literal) => {
        impl Multiplier for $unit {
            const THREE_WAY_XOR: bool = $three_way_xor;

            type Single = PmullSingle;

            #[inline(always)]
            fn single(self) -> PmullSingle {
                PmullSingle(())
            }

            #[inline(always)]
            fn multiply(self, Vector([a]): Two, Vector([b]): Two) -> [Two; 2] {
                // SAFETY: `self` proves PMULL.
                let [low, high] = unsafe { products(a, b) };
                [Vector([low]), Vector([high])]
            }

            #[inline(always)]
            fn halves(self, [first, second]: [Two; 2]) -> [Two; 2] {
                self.unzip(first, second)
            }

            #[inline(always)]
            fn funnel(self, high: Two, low: Two, bits: u32) -> Two {
                high.shift_up(bits) ^ low.shift_down(64 - bits)
            }

            #[inline(always)]
            fn unzip(self, Vector([first]): Two, Vector([second]): Two) -> [Two; 2] {
                // SAFETY: `self` proves NEON.
                unsafe {
                    [Vector([vuzp1q_u64(first, second)]), Vector([vuzp2q_u64(first, second)])]
                }
            }
        }
    };
}

two_lanes!(Pmull, false);
two_lanes!(PmullSha3, true);
