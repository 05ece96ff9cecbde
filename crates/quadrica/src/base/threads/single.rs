//! Without `std` the caller's thread does every task.

use alloc::vec::Vec;
use core::cell::{RefCell, RefMut};

use super::Threads;
use crate::base::Result;

impl Threads {
    /// Does each of `tasks` in order, with the function that `worker` gives.
    pub(crate) fn for_each<T, W: FnMut(T) -> Result<()>>(
        &self,
        tasks: Vec<T>,
        _most: usize,
        worker: impl Fn() -> W,
    ) -> Result<()> {
        let total = tasks.len();
        let mut work = worker();
        self.report(0, total);
        for (task, done) in tasks.into_iter().zip(1..) {
            work(task)?;
            self.report(done, total);
        }
        Ok(())
    }
}

pub(super) struct Lock<T>(RefCell<T>);

impl<T> Lock<T> {
    pub(super) fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    pub(super) fn lock(&self) -> RefMut<'_, T> {
        self.0.borrow_mut()
    }

    pub(super) fn try_lock(&self) -> Option<RefMut<'_, T>> {
        self.0.try_borrow_mut().ok()
    }
}
