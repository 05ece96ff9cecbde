//! Heap memory for secrets.

use std::ops::{Deref, DerefMut};

use quadrica_simd::MAX_LANES;

/// Overwrites `values` with `blank`, at the speed of `memset`, in a way that cannot be elided.
pub(crate) fn wipe<T: Copy>(values: &mut [T], blank: T) {
    values.fill(blank);
    zeroize::optimization_barrier(values);
}

/// Words that start on a cache line and are wiped on drop.
pub(crate) struct Buffer {
    storage: Vec<u64>,
    start: usize,
}

impl Buffer {
    pub(crate) fn zeros(len: usize) -> Self {
        let mut storage = vec![0; len + MAX_LANES - 1];
        let start = storage.as_ptr().addr().wrapping_neg() / 8 % MAX_LANES;
        storage.truncate(start + len);
        Self { storage, start }
    }
}

impl Deref for Buffer {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.storage[self.start..]
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.storage[self.start..]
    }
}

impl Clone for Buffer {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        wipe(&mut self.storage, 0);
    }
}
