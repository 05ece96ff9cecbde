//! Clearing the registers that a callee need not restore. The others hold the caller's values again.

/// One line of assembly for each number, which stands wherever `$part`s meet.
#[allow(unused_macros, reason = "some architectures have nothing to clear")]
macro_rules! each {
    ([$($n:literal)+] $first:literal $last:literal) => {
        concat!($($first, $n, $last, "\n"),+)
    };
    ([$($n:literal)+] $first:literal $second:literal $last:literal) => {
        concat!($($first, $n, $second, $n, $last, "\n"),+)
    };
    ([$($n:literal)+] $first:literal $second:literal $third:literal $last:literal) => {
        concat!($($first, $n, $second, $n, $third, $n, $last, "\n"),+)
    };
}

#[cfg(target_arch = "x86_64")]
#[inline]
pub(super) fn clear() {
    use core::arch::asm;

    use crate::detect::is_detected;

    // SAFETY: each block runs only instructions that the CPU has, and changes only registers that
    // it declares as clobbered.
    unsafe {
        if is_detected!("avx512vl") {
            asm!(
                each!([16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31] "vpxord xmm" ", xmm" ", xmm" ""),
                each!([0 1 2 3 4 5 6 7] "kxorw k" ", k" ", k" ""),
                clobber_abi("sysv64"),
                options(nostack),
            );
        }
        if is_detected!("avx") {
            asm!("vzeroupper", clobber_abi("sysv64"), options(nostack));
        }
        asm!(
            each!([0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] "pxor xmm" ", xmm" ""),
            each!(["eax" "ecx" "edx" "esi" "edi" "r8d" "r9d" "r10d" "r11d"] "xor " ", " ""),
            clobber_abi("sysv64"),
            options(nostack),
        );
    }
}

#[cfg(all(target_arch = "x86", target_feature = "sse2"))]
#[inline]
pub(super) fn clear() {
    use core::arch::asm;

    use crate::detect::is_detected;

    // SAFETY: each block runs only instructions that the CPU has, and changes only registers that
    // it declares as clobbered.
    unsafe {
        if is_detected!("avx") {
            asm!("vzeroupper", clobber_abi("C"), options(nostack));
        }
        asm!(
            each!([0 1 2 3 4 5 6 7] "pxor xmm" ", xmm" ""),
            each!(["eax" "ecx" "edx"] "xor " ", " ""),
            clobber_abi("C"),
            options(nostack),
        );
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[inline]
pub(super) fn clear() {
    // SAFETY: it changes only registers that it declares as clobbered.
    unsafe {
        core::arch::asm!(
            each!([0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] "movi v" ".2d, #0"),
            each!([16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31] "movi v" ".2d, #0"),
            each!([0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17] "mov x" ", xzr"),
            clobber_abi("C"),
            options(nostack),
        );
    }
}

#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "x86", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
)))]
pub(super) fn clear() {}
