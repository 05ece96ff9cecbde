//! A linear map of the equations, applied to every entry.
//!
//! Entries are transposed so that a vector holds the same byte of each. The matrix is then a grid of
//! maps, from each byte of an entry to each byte of its image.

use quadrica_simd::{ByteJob, ByteUnit, MAX_LANES, Map, Words, operands_in};

use super::add;
use crate::base::bytes::{WIDEST, load_clipped, ones_before};
use crate::base::tile::{fill_maps, transpose_bytes};
use crate::small::SmallField;

/// The most words in an operand, which has at most a vector for each bit of a byte.
const OPERAND_LEN: usize = 8 * MAX_LANES;

/// The product of entries with a matrix M.
#[derive(Clone, Copy)]
pub struct Mix {
    /// The field of both.
    pub field: SmallField,
    /// The rows and the columns of M.
    pub shape: [usize; 2],
}

impl Mix {
    /// The words of working memory.
    pub fn room(self) -> usize {
        let [from, to] = self.widths();
        from * (OPERAND_LEN + to.next_multiple_of(8) * self.field.backend().map_len())
    }

    /// Adds e·M, for each packed entry e of `entries`, to the entry of `sums` in the same place.
    /// `matrix` is the packed rows of M. The `room` starts on a cache line.
    pub fn add(self, sums: &mut [u8], entries: &[u8], matrix: &[u8], room: &mut [u64]) {
        let [from, to] = self.widths();
        assert_eq!((sums.len() * from, matrix.len()), (entries.len() * to, self.shape[0] * to));
        if !sums.is_empty() && !entries.is_empty() {
            self.field.backend().with_byte_unit(Job { mix: self, sums, entries, matrix, room });
        }
    }

    /// The bytes of an entry, and of its image.
    fn widths(self) -> [usize; 2] {
        self.shape.map(|len| self.field.packed_len(len))
    }

    /// Makes the maps from each byte of an entry, in a row of whole words of the image.
    #[inline(always)]
    fn fill<B: ByteUnit>(self, unit: B, maps: &mut [B::Map], matrix: &[u8]) {
        let [_, to] = self.widths();
        let slot = self.field.slot();
        let mut by_bit = [B::Map::default(); 8];
        for (map, images) in by_bit.iter_mut().zip(self.field.tables.images_by_bit) {
            *map = unit.map(images.to_le_bytes());
        }
        for (byte, maps) in maps.chunks_exact_mut(to.next_multiple_of(8)).enumerate() {
            for (index, maps) in maps.chunks_mut(B::BYTES).enumerate() {
                let left = index * B::BYTES;
                let mut images = [unit.zero(); 8];
                for bit in 0..8 {
                    let start = ((8 * byte + bit) >> slot.ilog2()) * to + left;
                    let row = load_clipped(unit, matrix, start.min(matrix.len()));
                    let row = unit.operand(row & ones_before(unit, to - left));
                    images[bit] = unit.apply(&by_bit[bit & (slot - 1)], &row);
                }
                fill_maps(unit, maps, images);
            }
        }
    }
}

struct Job<'a> {
    mix: Mix,
    sums: &'a mut [u8],
    entries: &'a [u8],
    matrix: &'a [u8],
    room: &'a mut [u64],
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { mix, sums, entries, matrix, room } = self;
        let [from, to] = mix.widths();
        let limbs = to.div_ceil(8);
        let (operands, maps) = room.split_at_mut(from * OPERAND_LEN);
        let operands = &mut operands_in(unit, operands)[..from];
        let maps = &mut B::Map::all_in_mut(maps)[..from * 8 * limbs];
        mix.fill(unit, maps, matrix);
        let maps = maps.as_chunks::<8>().0;

        // One word of each entry of a group.
        let words = &mut [0; WIDEST][..B::BYTES];
        for (group, sums) in sums.chunks_mut(B::BYTES * to).enumerate() {
            let entries = &entries[group * B::BYTES * from..];
            for (limb, operands) in operands.chunks_mut(8).enumerate() {
                read_words(words, &entries[8 * limb..], from);
                let mut vectors = [unit.zero(); 8];
                for i in 0..8 {
                    vectors[i] = unit.load(&words[i * B::LANES..]);
                }
                for (operand, bytes) in operands.iter_mut().zip(transpose_bytes(unit, vectors)) {
                    *operand = unit.operand(bytes);
                }
            }
            for limb in 0..limbs {
                let mut images = [unit.zero(); 8];
                for (i, operand) in operands.iter().enumerate() {
                    let maps = &maps[i * limbs + limb];
                    for byte in 0..8 {
                        images[byte] = images[byte] ^ unit.apply(&maps[byte], operand);
                    }
                }
                let vectors = transpose_bytes(unit, images);
                for i in 0..8 {
                    vectors[i].store(&mut words[i * B::LANES..]);
                }
                add_words(&mut sums[8 * limb..], to, words);
            }
        }
    }
}

/// Reads words that start `step` bytes apart, for as long as there are bytes.
fn read_words(words: &mut [u64], mut bytes: &[u8], step: usize) {
    for word in words {
        *word = match bytes.first_chunk() {
            Some(whole) => u64::from_le_bytes(*whole),
            None => bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        let Some(later) = bytes.get(step..) else { return };
        bytes = later;
    }
}

/// Adds `words` at places `step` bytes apart, for as long as there are bytes.
fn add_words(mut bytes: &mut [u8], step: usize, words: &[u64]) {
    for word in words {
        match bytes.first_chunk_mut() {
            Some(whole) => *whole = (u64::from_le_bytes(*whole) ^ word).to_le_bytes(),
            None => add(bytes, &word.to_le_bytes()),
        }
        let Some(later) = bytes.get_mut(step..) else { return };
        bytes = later;
    }
}
