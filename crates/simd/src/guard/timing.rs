//! Arm's mode for data-independent timing, PSTATE.DIT. On x86 only the kernel can set such a mode.

/// Keeps the mode on for this thread, and then restores it.
pub(super) struct DataIndependentTiming {
    #[cfg(target_arch = "aarch64")]
    previous: Option<u64>,
}

#[cfg(not(target_arch = "aarch64"))]
impl DataIndependentTiming {
    #[inline(always)]
    pub(super) fn start() -> Self {
        Self {}
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use core::arch::asm;

    use crate::detect::is_detected;

    use super::DataIndependentTiming;

    const ON: u64 = 1 << 24;

    impl DataIndependentTiming {
        #[inline]
        pub(in crate::guard) fn start() -> Self {
            if !is_detected!("dit") {
                return Self { previous: None };
            }
            // SAFETY: the CPU has the register.
            let previous = unsafe { replace(ON) };
            if previous != ON {
                // SAFETY: a barrier changes nothing. It keeps later work from starting in the old mode.
                unsafe { asm!("isb", options(nostack, preserves_flags)) };
            }
            Self { previous: Some(previous) }
        }
    }

    impl Drop for DataIndependentTiming {
        #[inline]
        fn drop(&mut self) {
            if let Some(previous) = self.previous {
                // SAFETY: `start` has read the register, so the CPU has it.
                unsafe { replace(previous) };
            }
        }
    }

    #[target_feature(enable = "dit")]
    fn replace(mode: u64) -> u64 {
        let previous;
        // SAFETY: the register changes no result, only how long instructions take.
        unsafe {
            asm!(
                "mrs {previous}, dit",
                "msr dit, {mode}",
                previous = out(reg) previous,
                mode = in(reg) mode,
                options(nostack, preserves_flags),
            );
        }
        previous
    }
}
