//! A sequence of field elements, laid out for the vector units.

use core::borrow::Borrow;
use core::ops::Range;

use quadrica_simd::{MAX_LANES, declassify, mask};

use crate::base::buffer::Buffer;
use crate::gf2::limbs::{self, Limbs};

/// The zeros before and after each limb's words, so that a vector may hang over either end.
pub(crate) const MARGIN: usize = MAX_LANES;

/// The least multiple of every vector width that holds `len` lanes.
#[inline]
pub(crate) fn padded(len: usize) -> usize {
    len.next_multiple_of(MAX_LANES)
}

/// Elements stored limb by limb: all their lowest words, then all their next words, and so on. One
/// load then fetches a limb of as many elements as there are lanes. Every word outside the first
/// `len` elements is zero.
#[derive(Clone)]
pub(crate) struct Row {
    words: Buffer,
    limbs: usize,
    stride: usize,
    len: usize,
}

impl Row {
    pub(crate) fn zeros(limbs: usize, len: usize) -> Self {
        // An odd number of cache lines keeps the limbs of one element in different cache sets.
        let stride = (padded(len) + 2 * MARGIN) | MAX_LANES;
        Self { words: Buffer::zeros(limbs * stride), limbs, stride, len }
    }

    /// The first [`MAX_LANES`] elements of each of `rows`, then the next of each, and so on. Each row
    /// has `len` elements.
    pub(crate) fn interleave(
        limbs: usize,
        len: usize,
        rows: impl ExactSizeIterator<Item: Borrow<Self>>,
    ) -> Self {
        let count = rows.len();
        let mut tiles = Self::zeros(limbs, count * padded(len));
        for (index, row) in rows.enumerate() {
            for limb in 0..limbs {
                let (to, _) = tiles.limb_mut(limb).as_chunks_mut::<MAX_LANES>();
                for (tile, words) in row.borrow().limb(limb).as_chunks().0.iter().enumerate() {
                    to[tile * count + index] = *words;
                }
            }
        }
        tiles
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn limbs(&self) -> usize {
        self.limbs
    }

    /// One limb of every element, padded with zeros to whole vectors.
    #[inline(always)]
    pub(crate) fn limb(&self, limb: usize) -> &[u64] {
        &self.words[limb * self.stride + MARGIN..][..padded(self.len)]
    }

    /// As [`limb`](Self::limb). The padding must be left zero.
    #[inline(always)]
    pub(crate) fn limb_mut(&mut self, limb: usize) -> &mut [u64] {
        &mut self.words[limb * self.stride + MARGIN..][..padded(self.len)]
    }

    /// All the words, margins included, and the number that each limb has.
    #[inline(always)]
    pub(crate) fn raw(&self) -> (&[u64], usize) {
        (&self.words, self.stride)
    }

    #[inline(always)]
    pub(crate) fn raw_mut(&mut self) -> (&mut [u64], usize) {
        (&mut self.words, self.stride)
    }

    pub(crate) fn get(&self, index: usize) -> Limbs {
        let mut element = limbs::ZERO;
        for limb in 0..self.limbs {
            element[limb] = self.limb(limb)[index];
        }
        element
    }

    pub(crate) fn set(&mut self, index: usize, element: &Limbs) {
        for limb in 0..self.limbs {
            self.limb_mut(limb)[index] = element[limb];
        }
    }

    pub(crate) fn add(&mut self, index: usize, element: &Limbs) {
        for limb in 0..self.limbs {
            self.limb_mut(limb)[index] ^= element[limb];
        }
    }

    /// Copies `source`, with its padding, over the elements from `at` on.
    #[inline]
    pub(crate) fn copy_vectors(&mut self, at: usize, source: &Self) {
        for limb in 0..self.limbs {
            let words = source.limb(limb);
            self.limb_mut(limb)[at..][..words.len()].copy_from_slice(words);
        }
    }

    /// Replaces all the elements by those of `source` from `start` on.
    pub(crate) fn copy_window(&mut self, source: &Self, start: usize) {
        let len = self.len;
        for limb in 0..self.limbs {
            self.limb_mut(limb)[..len].copy_from_slice(&source.limb(limb)[start..][..len]);
        }
    }

    /// Adds `source[range]` to the elements from `at` on.
    pub(crate) fn add_slice(&mut self, at: usize, source: &Self, range: Range<usize>) {
        for limb in 0..self.limbs {
            let to = &mut self.limb_mut(limb)[at..at + range.len()];
            for (to, from) in to.iter_mut().zip(&source.limb(limb)[range.clone()]) {
                *to ^= from;
            }
        }
    }

    /// Adds `source[range]` to every second element from `at` on.
    #[inline]
    pub(crate) fn add_spread(&mut self, at: usize, source: &Self, range: Range<usize>) {
        for limb in 0..self.limbs {
            let (pairs, _) = self.limb_mut(limb)[at & !1..].as_chunks_mut::<2>();
            for (pair, from) in pairs.iter_mut().zip(&source.limb(limb)[range.clone()]) {
                pair[at % 2] ^= from;
            }
        }
    }

    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        let mut slice = Self::zeros(self.limbs, range.len());
        slice.add_slice(0, self, range);
        slice
    }

    /// Exchanges two rows of one length, if `mask` is all ones.
    pub(crate) fn swap_if(&mut self, other: &mut Self, mask: u64) {
        for limb in 0..self.limbs {
            for (a, b) in self.limb_mut(limb).iter_mut().zip(other.limb_mut(limb)) {
                let difference = (*a ^ *b) & mask;
                (*a, *b) = (*a ^ difference, *b ^ difference);
            }
        }
    }

    /// All ones if every element is zero.
    pub(crate) fn zero_mask(&self) -> u64 {
        mask((self.words.iter().fold(0, |any, word| any | word) == 0).into())
    }

    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Drops the elements from `len` on, or appends zeros.
    pub(crate) fn resize(&mut self, len: usize) {
        if padded(len) + 2 * MARGIN > self.stride {
            let mut grown = Self::zeros(self.limbs, len);
            grown.add_slice(0, self, 0..self.len);
            *self = grown;
        } else if len < self.len {
            for limb in 0..self.limbs {
                self.limb_mut(limb)[len..].fill(0);
            }
        }
        self.len = len;
    }

    /// Restores the zeros after the last element, which a kernel may have overwritten.
    pub(crate) fn clear_padding(&mut self) {
        let len = self.len;
        for limb in 0..self.limbs {
            self.limb_mut(limb)[len..].fill(0);
        }
    }

    /// Drops trailing zeros, as a polynomial does. This reveals the degree.
    pub(crate) fn trim(&mut self) {
        // The callers' documentation names each degree that is public.
        while self.len > 0 && declassify(limbs::is_zero(&self.get(self.len - 1))) {
            self.len -= 1;
        }
    }
}
