//! Elements as an unbroken stream of b bits each, the least significant first. Eight are b bytes.

use quadrica_simd::{ByteJob, ByteUnit, Words};

use super::Mersenne;

/// The word at the start of `bytes`, with zeros for what lies past their end.
#[inline(always)]
fn word_at(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(word) => u64::from_le_bytes(*word),
        None => bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// For each of three steps, the bits that stay and how far the others move up. The steps part eight
/// elements into fours, twos and ones.
#[inline(always)]
fn steps(bits: usize) -> [(u64, u32); 3] {
    [(4, 1), (2, 0x1_0000_0001), (1, 0x0001_0001_0001_0001)]
        .map(|(count, repeat)| (((1 << (count * bits)) - 1) * repeat, (count * (8 - bits)) as u32))
}

impl Mersenne {
    /// The bytes that `len` elements take.
    pub fn packed_len(self, len: usize) -> usize {
        (len * self.bits()).div_ceil(8)
    }

    /// Packs `elements`, and fills the last byte with zeros.
    pub fn pack(self, packed: &mut [u8], elements: &[u8]) {
        let bits = self.bits();
        let steps = steps(bits);
        for index in 0..elements.len().div_ceil(8) {
            let join =
                |word: u64, &(stay, shift): &(u64, u32)| word & stay | (word & !stay) >> shift;
            let word = steps.iter().rfold(word_at(&elements[8 * index..]), join).to_le_bytes();
            match &mut packed[index * bits..] {
                [to @ .., _] if to.len() >= 8 => to[..8].copy_from_slice(&word),
                end => end.iter_mut().zip(word).for_each(|(to, byte)| *to = byte),
            }
        }
    }

    /// Whether `packed` is `len` elements below q, and then zeros. The bytes are public.
    pub fn is_packed_vartime(self, packed: &[u8], len: usize) -> bool {
        let bits = self.bits();
        let lowest = (0..8).fold(0, |word, i| word | 1 << (i * bits));
        let highest: u64 = lowest << (bits - 1);
        // Only all ones, which is q, carry into their highest bit and have it too.
        let is_q = |word: u64| (word & (highest - lowest)).wrapping_add(lowest) & word;
        let mut found = 0;
        let mut rest = packed;
        while let Some(word) = rest.first_chunk() {
            found |= is_q(u64::from_le_bytes(*word));
            rest = &rest[bits..];
        }
        while !rest.is_empty() {
            found |= is_q(word_at(rest));
            rest = &rest[bits.min(rest.len())..];
        }
        let spare = 8 * packed.len() - len * bits;
        found & highest == 0
            && packed.last().is_none_or(|last| last.leading_zeros() as usize >= spare)
    }

    /// Spreads `packed` over the bytes of `elements`, a whole number of vectors.
    pub fn unpack(self, elements: &mut [u8], packed: &[u8]) {
        self.backend.with_byte_unit(Unpack { bits: self.bits(), elements, packed });
    }
}

struct Unpack<'a> {
    bits: usize,
    elements: &'a mut [u8],
    packed: &'a [u8],
}

impl ByteJob for Unpack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { bits, elements, packed: mut rest } = self;
        for group in elements.as_chunks_mut::<8>().0.as_chunks_mut::<8>().0 {
            if let Some(bytes) = rest.first_chunk::<64>() {
                for (index, word) in group.iter_mut().enumerate() {
                    word.copy_from_slice(&bytes[index * (bits % 8)..][..8]);
                }
            } else {
                for (index, word) in group.iter_mut().enumerate() {
                    *word = word_at(rest.get(index * bits..).unwrap_or_default()).to_le_bytes();
                }
            }
            rest = rest.get(8 * bits..).unwrap_or_default();
        }
        let steps = steps(bits);
        let own = unit.splat((1 << (8 * bits)) - 1);
        for vector in elements.chunks_exact_mut(B::BYTES) {
            let mut words = unit.load_bytes(vector) & own;
            for (stay, shift) in steps {
                let low = words & unit.splat(stay);
                words = low ^ (words ^ low).shift_up(shift);
            }
            words.store_bytes(vector);
        }
    }
}
