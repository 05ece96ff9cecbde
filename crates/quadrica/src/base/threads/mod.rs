//! Spreading an operation over threads, and reporting how far it has come.

mod sharing;
#[cfg_attr(feature = "std", path = "several.rs")]
#[cfg_attr(not(feature = "std"), path = "single.rs")]
mod system;

use alloc::sync::Arc;
use core::num::NonZeroUsize;

pub(crate) use self::sharing::{FirstCome, InOrder};

/// Receives the units of work that are done, and their total.
type Observer = Arc<dyn Fn(u64, u64) + Send + Sync>;

/// The threads that an operation may use, and who watches them.
#[derive(Clone, Default)]
pub(crate) struct Threads {
    /// Without one, `QUADRICA_THREADS` is asked.
    pub(crate) limit: Option<NonZeroUsize>,
    pub(crate) observer: Option<Observer>,
}

impl Threads {
    /// The caller's thread alone.
    pub(crate) const ONE: Self = Self { limit: Some(NonZeroUsize::MIN), observer: None };

    /// The same threads, for a part of an operation that does not count as its progress.
    pub(crate) fn unobserved(&self) -> Self {
        Self { observer: None, ..*self }
    }

    pub(crate) fn report(&self, done: usize, total: usize) {
        self.observer.iter().for_each(|observer| observer(done as u64, total as u64));
    }
}
