use core::fmt;
use core::ops::BitXorAssign;

use smallvec::{SmallVec, smallvec};

use super::words;
use crate::base::buffer::wipe;

/// Up to the 640 variables of the largest HFE key, a vector needs no allocation.
const INLINE_WORDS: usize = 10;

type Storage = SmallVec<[u64; INLINE_WORDS]>;

/// A vector over GF(2), wiped on drop. It reads as zero past its length, so no index is wrong.
#[derive(Clone)]
pub struct BitVector {
    /// The bits from `len` on are zero.
    words: Storage,
    len: usize,
}

impl BitVector {
    /// The zero vector.
    #[inline]
    pub fn zeros(len: usize) -> Self {
        let words = match len.div_ceil(64) {
            count @ ..=INLINE_WORDS => Storage::from_buf_and_len([0; INLINE_WORDS], count),
            count => smallvec![0; count],
        };
        Self { words, len }
    }

    /// The first `len` bits of `bytes`, with zeros if there are fewer.
    #[inline]
    pub fn from_bytes(bytes: &[u8], len: usize) -> Self {
        let mut vector = Self::zeros(len);
        words::read(&mut vector.words, bytes, len);
        vector
    }

    pub(crate) fn from_words(words: &[u64], len: usize) -> Self {
        let mut words = Storage::from_slice(&words[..len.div_ceil(64)]);
        words::truncate(&mut words, len);
        Self { words, len }
    }

    /// Fills `bytes` with as many bits as it holds.
    pub fn write_bytes(&self, bytes: &mut [u8]) {
        for (i, chunk) in bytes.chunks_mut(8).enumerate() {
            let word = self.words.get(i).copied().unwrap_or(0);
            chunk.copy_from_slice(&word.to_le_bytes()[..chunk.len()]);
        }
    }

    /// The number of coordinates.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no coordinates.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether every coordinate is zero.
    pub fn is_zero(&self) -> bool {
        self.words.iter().fold(0, |any, word| any | word) == 0
    }

    /// Coordinate `index`.
    #[inline]
    pub fn bit(&self, index: usize) -> bool {
        words::window(&self.words, index) & 1 == 1
    }

    /// The `len` coordinates from `start` on.
    #[inline]
    pub fn slice(&self, start: usize, len: usize) -> Self {
        let mut slice = Self::zeros(len);
        let source = &self.words[..];
        let words = &mut slice.words[..];
        for (i, word) in words.iter_mut().enumerate() {
            *word = words::window(source, start.saturating_add(64 * i));
        }
        words::truncate(words, len);
        slice
    }

    /// These coordinates, then those of `upper`.
    pub fn concat(&self, upper: &Self) -> Self {
        let mut joined = self.slice(0, self.len + upper.len);
        words::add_at(&mut joined.words, self.len, &upper.words);
        joined
    }

    /// The inner product with the vector that `bytes` holds.
    pub fn dot_bytes(&self, bytes: &[u8]) -> bool {
        let (whole, rest) = bytes.as_chunks();
        let mut last = [0];
        words::read(&mut last, rest, 64);
        let and =
            |sum: u64, (word, chunk): (&u64, &[u8; 8])| sum ^ (word & u64::from_le_bytes(*chunk));
        let start = last[0] & self.words.get(whole.len()).copied().unwrap_or(0);
        self.words.iter().zip(whole).fold(start, and).count_ones() & 1 == 1
    }

    /// The eight coordinates from 8·`index` on, of which the first must exist.
    #[inline]
    pub(super) fn byte(&self, index: usize) -> u8 {
        (self.words[index / 8] >> (8 * (index % 8))) as u8
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// The bits past the length must be left zero.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }
}

/// Adds the coordinates that this vector has room for.
impl BitXorAssign<&Self> for BitVector {
    fn bitxor_assign(&mut self, other: &Self) {
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word ^= other;
        }
        words::truncate(&mut self.words, self.len);
    }
}

impl PartialEq for BitVector {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len
            && self.words.iter().zip(&other.words).fold(0, |any, (a, b)| any | (a ^ b)) == 0
    }
}

impl Eq for BitVector {}

impl fmt::Debug for BitVector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BitVector").field("len", &self.len).finish_non_exhaustive()
    }
}

impl Drop for BitVector {
    fn drop(&mut self) {
        wipe(&mut self.words, 0);
    }
}
