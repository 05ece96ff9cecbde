//! Elements as an unbroken stream of b bits each, the least significant first. Eight are b bytes.

use quadrica_simd::{ByteJob, ByteUnit, MAX_LANES, ProductJob, ProductUnit, Words};

use super::Mersenne;
use super::oblivious::ONES;
use crate::base::bytes::load_clipped;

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
        let words = self.backend.with_byte_unit(Pack { bits, packed, elements });
        for index in words..elements.len().div_ceil(8) {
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
        let spare = 8 * packed.len() - len * self.bits();
        !self.backend.with_byte_unit(FindQ { bits: self.bits(), packed })
            && packed.last().is_none_or(|last| last.leading_zeros() as usize >= spare)
    }

    /// Spreads `packed` over the bytes of `elements`, a whole number of vectors.
    pub fn unpack(self, elements: &mut [u8], packed: &[u8]) {
        let job = Unpack { bits: self.bits(), elements, packed };
        self.backend.with_product_unit(job).unwrap_or_else(|job| self.backend.with_byte_unit(job));
    }
}

struct Pack<'a> {
    bits: usize,
    packed: &'a mut [u8],
    elements: &'a [u8],
}

impl ByteJob for Pack<'_> {
    /// The words of elements that are done. It stops where a whole vector no longer fits.
    type Output = usize;

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) -> usize {
        let Self { bits, packed, elements } = self;
        let steps = steps(bits);
        let mut done = 0;
        for vector in elements.chunks_exact(B::BYTES) {
            let Some(to) = packed[done * bits..].get_mut(..B::BYTES) else { break };
            let mut words = unit.load_bytes(vector);
            for &(stay, shift) in steps.iter().rev() {
                let low = words & unit.splat(stay);
                words = low ^ (words ^ low).shift_down(shift);
            }
            let mut lanes = [0; MAX_LANES];
            words.store(&mut lanes);
            for lane in 0..B::LANES {
                to[lane * (bits % 8)..][..8].copy_from_slice(&lanes[lane].to_le_bytes());
            }
            done += B::LANES;
        }
        done
    }
}

struct FindQ<'a> {
    bits: usize,
    packed: &'a [u8],
}

impl ByteJob for FindQ<'_> {
    type Output = bool;

    /// The unit lends its instructions to the compiler.
    #[inline(always)]
    fn run<B: ByteUnit>(self, _: B) -> bool {
        match self.bits {
            3 => has_all_ones::<3>(self.packed),
            5 => has_all_ones::<5>(self.packed),
            _ => has_all_ones::<7>(self.packed),
        }
    }
}

/// Whether an element of `BITS` bits is all ones, which is q.
#[inline(always)]
fn has_all_ones<const BITS: usize>(mut packed: &[u8]) -> bool {
    // Each element of a block lies within one of its words, or of those that start half a word later.
    const HALF: usize = 4;
    let lowest = const { [lowest_bits(BITS, 0), lowest_bits(BITS, HALF)] };
    let mut found = [0; 8];
    while !packed.is_empty() {
        let mut end = [0; 64 + HALF];
        let block = packed.first_chunk().unwrap_or_else(|| {
            end[..packed.len()].copy_from_slice(packed);
            &end
        });
        for (start, lowest) in [0, HALF].into_iter().zip(lowest) {
            let words = &block[start..].as_chunks::<8>().0[..8];
            for i in 0..8 {
                let word = u64::from_le_bytes(words[i]);
                let highest = lowest[i] << (BITS - 1);
                // Only all ones carry into their highest bit and have it too.
                found[i] |= (word & (highest - lowest[i])).wrapping_add(lowest[i]) & word & highest;
            }
        }
        packed = packed.get(64 / BITS * BITS..).unwrap_or_default();
    }
    found != [0; 8]
}

/// For eight words from byte `start` on, the lowest bit of each element that lies within one.
const fn lowest_bits(bits: usize, start: usize) -> [u64; 8] {
    let mut words = [0; 8];
    let mut bit = 0;
    while bit < 8 * 64 {
        if (8 * start + bit).is_multiple_of(bits) && bit % 64 + bits <= 64 {
            words[bit / 64] |= 1 << (bit % 64);
        }
        bit += 1;
    }
    words
}

struct Unpack<'a> {
    bits: usize,
    elements: &'a mut [u8],
    packed: &'a [u8],
}

impl ProductJob for Unpack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<P: ProductUnit>(self, unit: P) {
        let Self { bits, elements, packed } = self;
        let sources: [u64; 8] =
            core::array::from_fn(|lane| 0x0706_0504_0302_0100 + (lane * bits) as u64 * ONES);
        let sources = unit.load(&sources);
        let spreader = Spreader::new(unit, bits);
        for (index, vector) in elements.chunks_exact_mut(P::BYTES).enumerate() {
            let bytes = load_clipped(unit, packed, packed.len().min(index * 8 * bits));
            spreader.spread(unit.permute_bytes(bytes, sources)).store_bytes(vector);
        }
    }
}

/// The [`steps`], with their masks in vectors.
struct Spreader<B: ByteUnit> {
    eight_elements: B::Words,
    stay: [B::Words; 3],
    shifts: [u32; 3],
}

impl<B: ByteUnit> Spreader<B> {
    #[inline(always)]
    fn new(unit: B, bits: usize) -> Self {
        let [fours, twos, ones] = steps(bits);
        Self {
            eight_elements: unit.splat((1 << (8 * bits)) - 1),
            stay: [unit.splat(fours.0), unit.splat(twos.0), unit.splat(ones.0)],
            shifts: [fours.1, twos.1, ones.1],
        }
    }

    /// Gives a byte to each of the eight elements at the start of each lane.
    #[inline(always)]
    fn spread(&self, words: B::Words) -> B::Words {
        let mut words = words & self.eight_elements;
        for step in 0..3 {
            let low = words & self.stay[step];
            words = low ^ (words ^ low).shift_up(self.shifts[step]);
        }
        words
    }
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
        let spreader = Spreader::new(unit, bits);
        for vector in elements.chunks_exact_mut(B::BYTES) {
            spreader.spread(unit.load_bytes(vector)).store_bytes(vector);
        }
    }
}
