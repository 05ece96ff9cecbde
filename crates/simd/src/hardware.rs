//! What the units of every instruction set share.

/// Aligns the caller's stack frame for vectors of type `V`. The compiler does so only for a variable
/// that it has seen in memory, and not for the registers that it spills, which then straddle lines.
#[inline(always)]
pub(crate) fn align_frame<V>() {
    if const { size_of::<V>() > 16 } {
        let slot = core::mem::MaybeUninit::<V>::uninit();
        // SAFETY: the template is a comment, so nothing is executed.
        unsafe {
            core::arch::asm!("/* {0} */", in(reg) &raw const slot, options(readonly, nostack, preserves_flags));
        }
    }
}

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
                $crate::detect::is_detected!($($feature),+).then_some(Self(()))
            }
        }

        impl $crate::Unit for $name {
            const LANES: usize = <$vector>::LANES;
            type Words = $vector;

            #[inline(always)]
            fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn kernel_of<R>(kernel: impl FnOnce() -> R) -> R {
                    kernel()
                }
                // SAFETY: `self` exists, so the CPU has these features.
                unsafe { kernel_of(kernel) }
            }

            #[inline(always)]
            fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
                #[inline(never)]
                $(#[target_feature(enable = $feature)])+
                fn kernel_of<R>(kernel: impl FnOnce() -> R) -> R {
                    $crate::hardware::align_frame::<$vector>();
                    kernel()
                }
                // SAFETY: `self` exists, so the CPU has these features.
                unsafe { kernel_of(kernel) }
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
pub(crate) use unit;
