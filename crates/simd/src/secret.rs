//! The points at which the compiler, Valgrind and a reader must be told about secrets.

use crate::valgrind;

/// All ones if the low bit of `bit` is set, else zero. The compiler cannot see that the result has
/// only two values, so it cannot turn the masking that follows into a branch.
#[inline(always)]
pub fn mask(bit: u64) -> u64 {
    // Hiding `bit` too keeps a secret shift from becoming a BT, which Valgrind takes for a look-up.
    opaque((opaque(bit) & 1).wrapping_neg())
}

/// Marks a value computed from secrets as public from here on. Each call states its reason.
#[inline(always)]
pub fn declassify<T: Copy>(value: T) -> T {
    let mut value = [value];
    declassify_all(&mut value);
    value[0]
}

/// As [`declassify`], in place.
#[inline(always)]
pub fn declassify_all<T: Copy>(values: &mut [T]) {
    valgrind::mark(values, true);
}

/// Marks values as secret: Valgrind then reports each branch or address that depends on them.
#[inline(always)]
pub fn classify_all<T: Copy>(values: &mut [T]) {
    valgrind::mark(values, false);
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
pub(crate) fn opaque(mut word: u64) -> u64 {
    // SAFETY: the template is a comment, so nothing is executed.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
    }
    word
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
#[inline(always)]
pub(crate) fn opaque(word: u64) -> u64 {
    core::hint::black_box(word)
}
