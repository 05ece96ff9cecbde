//! The threads of the operating system.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, panic, thread};

use quadrica_simd::{StackDepth, secretly};

use super::Threads;
use crate::base::{Error, Result};

impl Threads {
    /// Does each of `tasks`, starting them in order, on at most `most` threads. A thread calls `worker`
    /// once, for a function that owns its working memory. Progress is counted in tasks.
    ///
    /// A task should write only to memory that it borrows itself: then no result can depend on
    /// the number of threads.
    pub(crate) fn for_each<T: Send, W: FnMut(T) -> Result<()>>(
        &self,
        tasks: Vec<T>,
        most: usize,
        worker: impl Fn() -> W + Sync,
    ) -> Result<()> {
        let total = tasks.len();
        let wanted = most.min(tasks.len());
        let count = if wanted > 1 { self.allowed()?.min(wanted) } else { 1 };
        self.report(0, total);
        let queue = Lock::new(tasks.into_iter());
        let done = Lock::new(0);
        let next = || queue.lock().next();
        let drain = || {
            let mut work = worker();
            while let Some(task) = next() {
                work(task)?;
                // Reported under the lock, so that the observer sees the counts in order.
                let mut done = done.lock();
                *done += 1;
                self.report(*done, total);
            }
            Ok(())
        };
        // The threads end with the operation, since a pool would not survive a `fork`. The caller's
        // is one of them, and does the work of any that the system refuses.
        thread::scope(|scope| {
            // The system keeps a thread's stack for the next one.
            let guarded = move || secretly(StackDepth::ANY, drain);
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, guarded).ok();
            let others: Vec<_> = (1..count).filter_map(spawn).collect();
            let own = drain();
            let joined = others.into_iter().map(|other| other.join());
            joined
                .fold(own, |all, one| all.and(one.unwrap_or_else(|why| panic::resume_unwind(why))))
        })
    }

    fn allowed(&self) -> Result<usize> {
        if let Some(limit) = self.limit {
            return Ok(limit.get());
        }
        let value = env::var_os("QUADRICA_THREADS").unwrap_or_default();
        let limit = match value.to_string_lossy().trim() {
            "" => NonZeroUsize::MAX,
            text => text.parse().map_err(|_| Error::ThreadLimit { value: text.to_owned() })?,
        };
        Ok(thread::available_parallelism().map_or(1, |cores| cores.min(limit).get()))
    }
}

/// A panic in another thread reaches the caller when it is joined, so poison adds nothing.
pub(super) struct Lock<T>(Mutex<T>);

impl<T> Lock<T> {
    pub(super) fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn try_lock(&self) -> Option<MutexGuard<'_, T>> {
        self.0.try_lock().ok()
    }
}
