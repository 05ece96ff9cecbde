//! The guard around work on secrets. The API applies it, so a family need not.

use quadrica_simd::StackDepth;

/// Runs `work` with data-independent timing, and then clears the stack and the registers.
pub(crate) fn secretly<R>(work: impl FnOnce() -> R) -> R {
    quadrica_simd::secretly(StackDepth::ANY, work)
}
