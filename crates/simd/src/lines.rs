//! Several vectors of bytes that share one bounds check.

use core::marker::PhantomData;
use core::slice;

use crate::{Unit, Words};

/// `N` strings of bytes, which are read at the same place.
#[derive(Clone, Copy)]
pub struct Lines<'a, U, const N: usize> {
    unit: U,
    starts: [*const u8; N],
    /// At any place before this, every string has a whole vector left.
    end: usize,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a, U: Unit, const N: usize> Lines<'a, U, N> {
    /// They may differ in length.
    #[inline(always)]
    pub fn new(unit: U, lines: [&'a [u8]; N]) -> Self {
        let mut starts = [core::ptr::null(); N];
        let mut len = usize::MAX;
        for i in 0..N {
            starts[i] = lines[i].as_ptr();
            len = len.min(lines[i].len());
        }
        Self { unit, starts, end: len.saturating_sub(U::BYTES - 1), borrow: PhantomData }
    }

    /// The strings that start in `bytes`: the first at its start, and each of the others so many bytes
    /// after the one before. The last gap is not used.
    #[inline(always)]
    pub fn spaced(unit: U, bytes: &'a [u8], gaps: [u32; N]) -> Self {
        let mut starts = [bytes.as_ptr(); N];
        let mut span = U::BYTES as u64 - 1;
        for i in 1..N {
            starts[i] = starts[i - 1].wrapping_add(gaps[i - 1] as usize);
            span += u64::from(gaps[i - 1]);
        }
        let end = (bytes.len() as u64).saturating_sub(span) as usize;
        Self { unit, starts, end, borrow: PhantomData }
    }

    /// The first place at which [`load`](Self::load) panics.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.end
    }

    /// The vector at byte `at` of each.
    #[inline(always)]
    pub fn load(&self, at: usize) -> [U::Words; N] {
        assert!(at < self.end);
        let mut vectors = [self.unit.zero(); N];
        for i in 0..N {
            // SAFETY: by the assertion, these bytes lie in string i, which is borrowed.
            let bytes = unsafe { slice::from_raw_parts(self.starts[i].add(at), U::BYTES) };
            vectors[i] = self.unit.load_bytes(bytes);
        }
        vectors
    }
}

/// The bytes that `count` vectors of `U` span, if they start `pitch` apart.
#[inline(always)]
fn span<U: Unit>(count: usize, pitch: usize) -> usize {
    count.saturating_sub(1).saturating_mul(pitch).saturating_add(U::BYTES)
}

/// Fills `vectors` from places that are `pitch` bytes apart. Panics unless `bytes` holds them all.
#[inline(always)]
pub fn load_strided<U: Unit>(unit: U, vectors: &mut [U::Words], bytes: &[u8], pitch: usize) {
    assert!(span::<U>(vectors.len(), pitch) <= bytes.len());
    for i in 0..vectors.len() {
        // SAFETY: by the assertion.
        vectors[i] =
            unit.load_bytes(unsafe { bytes.get_unchecked(i * pitch..i * pitch + U::BYTES) });
    }
}

/// The reverse of [`load_strided`].
#[inline(always)]
pub fn store_strided<U: Unit>(vectors: &[U::Words], bytes: &mut [u8], pitch: usize) {
    assert!(span::<U>(vectors.len(), pitch) <= bytes.len());
    for i in 0..vectors.len() {
        // SAFETY: by the assertion.
        vectors[i].store_bytes(unsafe { bytes.get_unchecked_mut(i * pitch..i * pitch + U::BYTES) });
    }
}
