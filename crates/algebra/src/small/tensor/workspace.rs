//! All the working memory of one operation, in one allocation.

use quadrica_simd::bytes_in;

use crate::base::buffer::{Buffer, CACHE_LINE};

/// `N` strings of bytes, and words for maps, each on a cache line of its own. It starts as zeros and
/// is wiped on drop.
pub struct Workspace<const N: usize> {
    lens: [usize; N],
    words: usize,
    memory: Buffer,
    is_public: bool,
}

impl<const N: usize> Workspace<N> {
    /// Strings of these lengths, and so many words.
    pub fn new(lens: [usize; N], words: usize) -> Self {
        let memory = Buffer::zeros(lens.into_iter().map(padded).sum::<usize>() / 8 + words);
        Self { lens, words, memory, is_public: false }
    }

    /// As [`new`](Self::new), for work that holds no secret. It is not wiped.
    pub fn public(lens: [usize; N], words: usize) -> Self {
        let mut workspace = Self::new(lens, words);
        workspace.is_public = true;
        workspace
    }

    /// The strings and the words.
    pub fn parts(&mut self) -> ([&mut [u8]; N], &mut [u64]) {
        let strings = self.memory.len() - self.words;
        let (strings, words) = self.memory.split_at_mut(strings);
        (carve(bytes_in(strings), self.lens), words)
    }
}

impl<const N: usize> Drop for Workspace<N> {
    fn drop(&mut self) {
        if self.is_public {
            self.memory.forget();
        }
    }
}

/// Strings of these lengths, which start a whole number of cache lines into `room`.
pub fn carve<const N: usize>(mut room: &mut [u8], lens: [usize; N]) -> [&mut [u8]; N] {
    lens.map(|len| &mut room.split_off_mut(..padded(len)).expect("there is room")[..len])
}

/// `len`, rounded up to a whole number of any unit's vectors.
#[inline]
pub const fn padded(len: usize) -> usize {
    len.next_multiple_of(CACHE_LINE)
}
