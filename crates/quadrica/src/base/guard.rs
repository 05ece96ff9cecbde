//! The guard around work on secrets. The API applies it, so a family need not.

use quadrica_simd::StackDepth;

/// Runs `work` with data-independent timing, and then clears the stack and the registers.
pub(crate) fn secretly<R>(work: impl FnOnce() -> R) -> R {
    quadrica_simd::secretly(StackDepth::ANY, work)
}

/// As [`secretly`], for work that can fail.
pub(crate) fn try_secretly<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    try_secretly_to(StackDepth::ANY, work)
}

/// As [`try_secretly`], for work that uses the stack only to `depth`.
pub(crate) fn try_secretly_to<T, E>(
    depth: StackDepth,
    work: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    // A whole `Result` would bring out its unused bytes, which hold whatever the stack held.
    let mut value = None;
    let mut error = None;
    quadrica_simd::secretly(depth, || match work() {
        Ok(own) => value = Some(own),
        Err(own) => error = Some(own),
    });
    value.ok_or_else(|| error.expect("the work gave one or the other"))
}
