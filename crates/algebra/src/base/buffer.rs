//! Heap memory for secrets.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

pub(crate) const CACHE_LINE: usize = 64;

/// Overwrites `values` with `blank`, at the speed of `memset`, in a way that cannot be elided.
pub(crate) fn wipe<T: Copy>(values: &mut [T], blank: T) {
    values.fill(blank);
    zeroize::optimization_barrier(values);
}

/// Words that start on a cache line and are wiped on drop.
pub(crate) type Buffer = Aligned<u64>;

/// Values that start on a cache line, if their size allows, and are wiped on drop. `T` must have no
/// padding, which a wipe would not reach.
pub struct Aligned<T: Copy> {
    storage: Vec<T>,
    start: usize,
    /// What the wipe leaves.
    blank: T,
    /// The wipe. For zeros it is one in which they are a constant, which makes it a `memset`.
    wipe: fn(&mut [T], T),
}

impl<T: Copy + Default> Aligned<T> {
    /// `len` zeros.
    pub fn zeros(len: usize) -> Self {
        Self::zeros_in(len, len)
    }

    /// `len` zeros, for an operation that frees memory for up to `total` values when it ends.
    ///
    /// glibc keeps freed memory only up to twice the largest block that it has seen, and the next
    /// operation would fault in all its pages anew. So there the block is made that large. The rest of
    /// it is never touched, and takes only addresses.
    pub fn zeros_keeping(len: usize, total: usize) -> Self {
        Self::zeros_in(len, if cfg!(target_env = "gnu") { total.max(len) } else { len })
    }

    #[inline(always)]
    fn zeros_in(len: usize, capacity: usize) -> Self {
        let mut zeros = Self::blanks_in(len, capacity, T::default());
        zeros.wipe = |values, _| wipe(values, T::default());
        zeros
    }
}

impl<T: Copy> Aligned<T> {
    /// `len` copies of `blank`, which is also what the wipe leaves.
    #[inline(always)]
    pub(crate) fn blanks(len: usize, blank: T) -> Self {
        Self::blanks_in(len, len, blank)
    }

    #[inline(always)]
    fn blanks_in(len: usize, capacity: usize, blank: T) -> Self {
        // `vec!` would ask for zeroed memory, for which glibc passes over its quickest free lists.
        let mut storage = Vec::<T>::with_capacity(capacity + (CACHE_LINE - 1) / size_of::<T>());
        let start = storage.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        storage.extend(core::iter::repeat_n(blank, start + len));
        Self { storage, start, blank, wipe }
    }

    /// Empties it without a wipe, for values that are public.
    pub(crate) fn forget(&mut self) {
        self.storage.clear();
        self.start = 0;
    }
}

impl<T: Copy + Default> From<&[T]> for Aligned<T> {
    fn from(values: &[T]) -> Self {
        let mut copy = Self::zeros(values.len());
        copy.copy_from_slice(values);
        copy
    }
}

impl<T: Copy> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.storage[self.start..]
    }
}

impl<T: Copy> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.storage[self.start..]
    }
}

impl<T: Copy + Default> Clone for Aligned<T> {
    fn clone(&self) -> Self {
        Self::from(&**self)
    }
}

impl<T: Copy> Drop for Aligned<T> {
    fn drop(&mut self) {
        (self.wipe)(&mut self.storage, self.blank);
    }
}

/// Working memory for one call, wiped on drop. Up to `N` values need no allocation.
#[repr(C, align(64))]
pub(crate) struct Local<T: Copy + Default, const N: usize> {
    inline: [T; N],
    /// How many of `inline` were handed out.
    used: usize,
    heap: Option<Aligned<T>>,
}

impl<T: Copy + Default, const N: usize> Local<T, N> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { inline: [T::default(); N], used: 0, heap: None }
    }

    /// `len` zeros, to be asked for once.
    #[inline(always)]
    pub(crate) fn zeros(&mut self, len: usize) -> &mut [T] {
        if len > N {
            return self.heap.insert(Aligned::zeros(len));
        }
        self.used = len;
        &mut self.inline[..len]
    }
}

impl<T: Copy + Default, const N: usize> Drop for Local<T, N> {
    #[inline(always)]
    fn drop(&mut self) {
        wipe(&mut self.inline[..self.used], T::default());
    }
}
