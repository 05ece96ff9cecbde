//! Many values, byte by byte.

use core::ops::Range;

use quadrica_simd::{ByteUnit, Words};

use crate::base::buffer::Aligned;
use crate::base::tile::{bytes_to_words, words_to_bytes};
use crate::gf2::row::Row;

/// Plane i holds byte i of every value.
pub(super) struct Planes {
    pub(super) bytes: Aligned<u8>,
    /// A whole number of vectors.
    pub(super) pitch: usize,
}

impl Planes {
    pub(super) fn zeros(count: usize, pitch: usize) -> Self {
        Self { bytes: Aligned::zeros(count * pitch), pitch }
    }

    #[inline(always)]
    pub(super) fn plane(&self, i: usize) -> &[u8] {
        &self.bytes[i * self.pitch..][..self.pitch]
    }

    #[inline(always)]
    pub(super) fn plane_mut(&mut self, i: usize) -> &mut [u8] {
        &mut self.bytes[i * self.pitch..][..self.pitch]
    }

    /// Some planes, end to end.
    pub(super) fn planes(&self, range: &Range<usize>) -> &[u8] {
        &self.bytes[range.start * self.pitch..range.end * self.pitch]
    }

    /// Writes the elements of `row` to the planes `to` from value number `at` on, with zeros to fill
    /// the last vector.
    pub(super) fn write<B: ByteUnit>(&mut self, unit: B, to: &Range<usize>, at: usize, row: &Row) {
        unit.call(
            #[inline(always)]
            || {
                for limb in 0..row.limbs() {
                    for (k, words) in row.limb(limb).chunks(B::BYTES).enumerate() {
                        let mut vectors = [unit.zero(); 8];
                        for (vector, words) in vectors.iter_mut().zip(words.chunks_exact(B::LANES))
                        {
                            *vector = unit.load(words);
                        }
                        for (i, bytes) in
                            (to.start + 8 * limb..to.end).zip(words_to_bytes(unit, vectors))
                        {
                            bytes.store_bytes(&mut self.plane_mut(i)[at + k * B::BYTES..]);
                        }
                    }
                }
            },
        );
    }

    /// Adds to the elements of `row` the values in the planes `from`, from number `at` on.
    pub(super) fn add_to<B: ByteUnit>(
        &self,
        unit: B,
        from: &Range<usize>,
        at: usize,
        row: &mut Row,
    ) {
        unit.call(
            #[inline(always)]
            || {
                for limb in 0..row.limbs() {
                    for (k, words) in row.limb_mut(limb).chunks_mut(B::BYTES).enumerate() {
                        let mut bytes = [unit.zero(); 8];
                        for (vector, i) in bytes.iter_mut().zip(from.start + 8 * limb..from.end) {
                            *vector = unit.load_bytes(&self.plane(i)[at + k * B::BYTES..]);
                        }
                        let vectors = bytes_to_words(unit, bytes);
                        for (words, vector) in words.chunks_exact_mut(B::LANES).zip(vectors) {
                            (unit.load(words) ^ vector).store(words);
                        }
                    }
                }
            },
        );
        row.clear_padding();
    }
}
