//! The features of this CPU.

/// Whether the CPU has all of these features. `std` asks it once for all units, which matters where
/// a hypervisor traps each question.
#[cfg(feature = "std")]
macro_rules! is_detected {
    ($($feature:tt),+) => {{
        #[cfg(target_arch = "aarch64")]
        use std::arch::is_aarch64_feature_detected as has;
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        use std::arch::is_x86_feature_detected as has;
        $(has!($feature))&&+
    }};
}

#[cfg(not(feature = "std"))]
macro_rules! is_detected {
    ($($feature:tt),+) => {{
        cpufeatures::new!(features, $($feature),+);
        features::get()
    }};
}
pub(crate) use is_detected;
