//! Other views of words, so that one allocation can hold all that a kernel needs.

use crate::ByteUnit;

/// The bytes of `words`, in the machine's order.
#[inline(always)]
pub fn bytes_in(words: &mut [u64]) -> &mut [u8] {
    // SAFETY: neither type has padding or an invalid value.
    unsafe { words.align_to_mut().1 }
}

/// The 16-bit integers that fit in `bytes`, from the first place that is aligned for one.
#[inline(always)]
pub fn integers_in(bytes: &mut [u8]) -> &mut [i16] {
    // SAFETY: neither type has padding or an invalid value.
    unsafe { bytes.align_to_mut().1 }
}

/// The operands that fit in `words`, from the first place that is aligned for one.
#[inline(always)]
pub fn operands_in<B: ByteUnit>(_unit: B, words: &mut [u64]) -> &mut [B::Operand] {
    // SAFETY: each unit's operand is an array of vectors, which have no padding and no invalid value,
    // and the unit proves what those vectors stand for.
    unsafe { words.align_to_mut().1 }
}
