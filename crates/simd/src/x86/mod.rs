//! The units of x86-64.

mod byte_units;
mod integer_units;
mod multipliers;
mod vectors;

use std::arch::x86_64::__cpuid;

pub(crate) use byte_units::{Avx2, Avx2Gfni, Avx512, Avx512Gfni};
pub(crate) use multipliers::{Pclmul, Vpclmul256, Vpclmul512};

/// Declares a unit. One list of features serves both to detect it and to compile its kernels, so
/// the two cannot disagree.
macro_rules! unit {
    ($(#[$doc:meta])* $name:ident: $vector:ty, $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name(());

        impl $name {
            #[allow(dead_code, reason = "some units are only reached through a wider one")]
            pub(crate) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }
        }

        impl $crate::Unit for $name {
            const LANES: usize = <$vector>::LANES;
            type Words = $vector;

            #[inline(always)]
            fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
                    kernel()
                }
                // SAFETY: `self` exists, so the CPU has these features.
                unsafe { enabled(kernel) }
            }

            #[inline(always)]
            fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
                #[inline(never)]
                $(#[target_feature(enable = $feature)])+
                fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
                    kernel()
                }
                // SAFETY: `self` exists, so the CPU has these features.
                unsafe { enabled(kernel) }
            }

            #[inline(always)]
            fn splat(self, word: u64) -> $vector {
                // SAFETY: `self` exists, and its features include those of its vector.
                unsafe { <$vector>::splat(word) }
            }

            #[inline(always)]
            fn load(self, from: &[u64]) -> $vector {
                // SAFETY: as in `splat`, and the slice holds a whole vector.
                unsafe { <$vector>::read(from[..Self::LANES].as_ptr().cast()) }
            }

            #[inline(always)]
            fn load_bytes(self, from: &[u8]) -> $vector {
                // SAFETY: as in `splat`, and the slice holds a whole vector.
                unsafe { <$vector>::read(from[..8 * Self::LANES].as_ptr()) }
            }
        }
    };
}
use unit;

/// The brand string of CPUID.
pub(crate) fn cpu_name() -> Option<String> {
    const LEAVES: std::ops::RangeInclusive<u32> = 0x8000_0002..=0x8000_0004;
    (__cpuid(0x8000_0000).eax >= *LEAVES.end()).then(|| {
        let registers = LEAVES.map(__cpuid).flat_map(|r| [r.eax, r.ebx, r.ecx, r.edx]);
        let bytes: Vec<u8> = registers.flat_map(u32::to_le_bytes).collect();
        String::from_utf8_lossy(&bytes).trim_matches(['\0', ' ']).to_owned()
    })
}
