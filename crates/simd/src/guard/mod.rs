//! What surrounds all work on secrets.

mod registers;
mod timing;

use core::hint::black_box;
use core::mem::MaybeUninit;

use self::timing::DataIndependentTiming;

const MOST: usize = 64 << 10;

/// Runs `work` with data-independent timing, where the CPU has such a mode. Then, even after a
/// panic, clears the registers that a call may change and the stack that `work` has used.
///
/// The result passes through the caller's frame, so it should hold secrets only on the heap.
#[inline]
pub fn secretly<R>(depth: StackDepth, work: impl FnOnce() -> R) -> R {
    let _timing = DataIndependentTiming::start();
    let _cleaner = Cleaner(depth);
    below_a_gap(work)
}

/// How far below its caller some work may write to the stack.
#[derive(Clone, Copy)]
pub struct StackDepth {
    clear: fn(),
}

impl StackDepth {
    /// Enough for any operation of quadrica, and little enough for a stack of 128 KiB.
    pub const ANY: Self = Self::of::<MOST>();

    /// `BYTES` of stack. Clearing takes about 10 ns for each KiB.
    pub const fn of<const BYTES: usize>() -> Self {
        // Frames are larger in a debug build.
        Self {
            clear: if cfg!(debug_assertions) { clear_stack::<MOST> } else { clear_stack::<BYTES> },
        }
    }
}

struct Cleaner(StackDepth);

impl Drop for Cleaner {
    #[inline(always)]
    fn drop(&mut self) {
        // The registers go first, because a lazily bound call of `memset` saves them on the stack.
        registers::clear();
        (self.0.clear)();
    }
}

/// The frame of `clear_stack` starts with a few words that it does not write. This keeps `work` away
/// from them.
#[inline(never)]
fn below_a_gap<R>(work: impl FnOnce() -> R) -> R {
    let mut gap = MaybeUninit::<[u8; 128]>::uninit();
    black_box(&mut gap);
    let result = in_its_own_frame(work);
    black_box(&mut gap);
    result
}

#[inline(never)]
fn in_its_own_frame<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(never)]
fn clear_stack<const BYTES: usize>() {
    let mut frame = [0_u8; BYTES];
    black_box(&mut frame);
}
