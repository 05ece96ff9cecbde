//! The two points at which the compiler, and a reader, must be told about secrets.

/// All ones if the low bit of `bit` is set, else zero. The compiler cannot see that the result has
/// only two values, so it cannot turn the masking that follows into a branch.
#[inline(always)]
pub fn mask(bit: u64) -> u64 {
    opaque((bit & 1).wrapping_neg())
}

/// Marks a value computed from secrets as public from here on. Each call states its reason.
#[inline(always)]
pub fn declassify<T: Copy>(value: T) -> T {
    value
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
pub(crate) fn opaque(mut word: u64) -> u64 {
    // SAFETY: the template is a comment, so nothing is executed.
    unsafe {
        std::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
    }
    word
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
#[inline(always)]
pub(crate) fn opaque(word: u64) -> u64 {
    std::hint::black_box(word)
}
