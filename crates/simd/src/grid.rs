//! Rows of words that share one bounds check.

use core::marker::PhantomData;

use crate::MAX_LANES;

/// `N` rows of equal length, end to end in a slice. `S` is `&[u64]` or `&mut [u64]`.
pub struct Grid<S, const N: usize> {
    /// Valid for `N * stride` words, with the access and for the lifetime of `S`.
    start: *mut u64,
    stride: usize,
    borrow: PhantomData<S>,
}

/// A position in a [`Grid`] at which every row has a whole vector left.
pub struct Column<S, const N: usize>(Grid<S, N>);

impl<'a, const N: usize> Grid<&'a [u64], N> {
    /// Panics unless `words` holds `N` rows of `stride` words, and a row holds a vector.
    #[inline(always)]
    pub fn new(words: &'a [u64], stride: usize) -> Self {
        Self::checked(words.as_ptr().cast_mut(), words.len(), stride)
    }
}

impl<'a, const N: usize> Grid<&'a mut [u64], N> {
    /// As [`new`](Grid::new).
    #[inline(always)]
    pub fn new_mut(words: &'a mut [u64], stride: usize) -> Self {
        Self::checked(words.as_mut_ptr(), words.len(), stride)
    }

    /// As [`column`](Self::column).
    #[inline(always)]
    pub fn column_mut(&mut self, at: usize) -> Column<&mut [u64], N> {
        Column(self.moved(at))
    }
}

impl<S, const N: usize> Grid<S, N> {
    #[inline(always)]
    fn checked(start: *mut u64, len: usize, stride: usize) -> Self {
        assert!(MAX_LANES <= stride && stride <= len / N);
        Self { start, stride, borrow: PhantomData }
    }

    /// Panics unless the rows have [`MAX_LANES`] words from `at` on.
    #[inline(always)]
    pub fn column(&self, at: usize) -> Column<&[u64], N> {
        Column(self.moved(at))
    }

    #[inline(always)]
    fn moved<T>(&self, at: usize) -> Grid<T, N> {
        assert!(at <= self.stride - MAX_LANES);
        Grid { start: self.start.wrapping_add(at), stride: self.stride, borrow: PhantomData }
    }
}

impl<S, const N: usize> Column<S, N> {
    #[inline(always)]
    fn pointer(&self, row: usize) -> *mut [u64; MAX_LANES] {
        assert!(row < N);
        self.0.start.wrapping_add(row * self.0.stride).cast()
    }

    /// The words of a row. Panics unless `row` is below `N`.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64; MAX_LANES] {
        // SAFETY: by the three assertions, these words lie in the slice that the grid borrows.
        unsafe { &*self.pointer(row) }
    }
}

impl<const N: usize> Column<&mut [u64], N> {
    /// As [`row`](Self::row).
    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64; MAX_LANES] {
        // SAFETY: as in `row`; and each of the slice, the grid and the column is borrowed mutably.
        unsafe { &mut *self.pointer(row) }
    }
}
