//! A value that is computed when it is first needed, with or without `std`.

use alloc::boxed::Box;

use once_cell::race::OnceBox;

/// Threads that need the value at once each compute it, and all keep the first. So none waits, and
/// no lock is held across a `fork`.
#[derive(Clone)]
pub struct Lazy<T>(OnceBox<T>);

impl<T> Lazy<T> {
    /// No value yet.
    pub const fn new() -> Self {
        Self(OnceBox::new())
    }

    /// The value, which `compute` gives if there is none yet.
    pub fn get_or_init(&self, compute: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| Box::new(compute()))
    }
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self::new()
    }
}
