//! Stopping long work from another thread, for a front end that must answer Ctrl-C.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::cell::RefCell;
use core::sync::atomic::{AtomicBool, Ordering};
use std::panic::{self, AssertUnwindSafe};

std::thread_local! {
    /// The interrupt under which this thread is running, if any.
    static CURRENT: RefCell<Option<Interrupt>> = const { RefCell::new(None) };
}

/// A request to stop, which clones share.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

/// What unwinds from a [`checkpoint`].
struct Stopped;

impl Interrupt {
    /// The result of `work`, or `None` if it was stopped.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let outer = CURRENT.replace(Some(self.clone()));
        // Nothing that has a checkpoint changes its operands.
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        CURRENT.set(outer);
        match outcome {
            Ok(result) => Some(result),
            Err(cause) if cause.is::<Stopped>() => None,
            Err(cause) => panic::resume_unwind(cause),
        }
    }

    /// Stops the work at its next [`checkpoint`].
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Unwinds to [`Interrupt::run`], if this thread is inside it and the interrupt was raised.
pub fn checkpoint() {
    let is_raised = |interrupt: &Interrupt| interrupt.0.load(Ordering::Relaxed);
    if CURRENT.try_with(|current| current.borrow().as_ref().is_some_and(is_raised)) == Ok(true) {
        panic::resume_unwind(Box::new(Stopped));
    }
}
