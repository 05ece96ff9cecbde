//! The parts of keys and signatures, which are all in whole 64-bit words.

use alloc::vec::Vec;

use crate::schemes::hfe::Words;

/// Whether vectors of `bits` bits each leave the rest of their last words zero.
pub(super) fn is_padded_with_zeros(vectors: &[u8], bits: usize) -> bool {
    let padding = !(u64::MAX >> (bits.wrapping_neg() % 64));
    let last_words = vectors.chunks(Words::len_of(bits)).filter_map(<[u8]>::last_chunk);
    // A well-formed key never fails this.
    quadrica_simd::declassify(
        last_words.fold(0, |any, word| any | u64::from_le_bytes(*word) & padding) == 0,
    )
}

/// Elements of GF(2ᵏ), as many to a word as fit whole.
#[derive(Clone, Copy)]
pub(super) struct Slots {
    /// k, from 13 to 21, so that a word holds three or four.
    pub(super) bits: usize,
}

impl Slots {
    fn per_word(self) -> usize {
        64 / self.bits
    }

    /// The bytes that `count` elements take.
    pub(super) fn len_of(self, count: usize) -> usize {
        8 * count.div_ceil(self.per_word())
    }

    pub(super) fn write(self, elements: &[u32], bytes: &mut [u8]) {
        // With a constant number to a word, the inner loop unrolls.
        fn write_words<const N: usize>(bits: usize, elements: &[u32], words: &mut [[u8; 8]]) {
            let join =
                |slots: &[u32]| slots.iter().rfold(0, |word, &e| word << bits | u64::from(e));
            let (whole, rest) = elements.as_chunks::<N>();
            for (word, slots) in words.iter_mut().zip(whole) {
                *word = join(slots).to_le_bytes();
            }
            if let Some(word) = words.get_mut(whole.len()) {
                *word = join(rest).to_le_bytes();
            }
        }
        match self.per_word() {
            3 => write_words::<3>(self.bits, elements, bytes.as_chunks_mut().0),
            _ => write_words::<4>(self.bits, elements, bytes.as_chunks_mut().0),
        }
    }

    /// The first `count` elements. Other bits are dropped.
    pub(super) fn read(self, bytes: &[u8], count: usize) -> Vec<u32> {
        let mut elements = vec![0; count];
        for (slots, word) in elements.chunks_mut(self.per_word()).zip(bytes.as_chunks().0) {
            for (i, slot) in slots.iter_mut().enumerate() {
                *slot = self.low(u64::from_le_bytes(*word) >> (i * self.bits));
            }
        }
        elements
    }

    /// Piece `index` of a bit string that is cut into elements with no gaps, and padded with zeros.
    pub(super) fn piece(self, bytes: &[u8], index: usize) -> u32 {
        let from = &bytes[index * self.bits / 8..];
        let shift = index * self.bits % 8;
        let short = || from.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        self.low(from.first_chunk().map_or_else(short, |word| u64::from_le_bytes(*word)) >> shift)
    }

    fn low(self, word: u64) -> u32 {
        word as u32 & ((1 << self.bits) - 1)
    }
}
