//! Rearranging matrices of packed 4-bit elements.

use quadrica_simd::{Backend, ByteJob, ByteUnit, Words};

use crate::small::bytes::WIDEST;

/// Transposes an even number of `rows` of `pitch` bytes, a power of two and at least 64. The rows of
/// the transpose lie end to end. It is made in the two buffers, of which the first holds the matrix.
/// Returns the one that holds the transpose, and the other.
pub fn transpose_nibbles(
    buffers: [&mut [u8]; 2],
    rows: usize,
    pitch: usize,
    backend: Backend,
) -> [&mut [u8]; 2] {
    assert!(rows % 2 == 0 && pitch.is_power_of_two() && pitch >= WIDEST);
    backend.with_byte_unit(Transpose { buffers, rows, pitch })
}

struct Transpose<'a> {
    buffers: [&'a mut [u8]; 2],
    rows: usize,
    pitch: usize,
}

impl<'a> ByteJob for Transpose<'a> {
    type Output = [&'a mut [u8]; 2];

    /// Each pass moves the lowest bit of an element's place to the top.
    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) -> [&'a mut [u8]; 2] {
        let Self { buffers: [mut from, mut to], rows, pitch } = self;
        let len = rows * pitch;
        let (even, odd) = to[..len].split_at_mut(len / 2);
        for pair in 0..rows / 2 {
            let (first, second) = from[2 * pair * pitch..][..2 * pitch].split_at(pitch);
            let vectors = first.chunks_exact(B::BYTES).zip(second.chunks_exact(B::BYTES));
            let even = even[pair * pitch..].chunks_exact_mut(B::BYTES);
            let odd = odd[pair * pitch..].chunks_exact_mut(B::BYTES);
            for ((first, second), (even, odd)) in vectors.zip(even.zip(odd)) {
                let halves =
                    unit.shuffle_nibbles([unit.load_bytes(first), unit.load_bytes(second)]);
                halves[0].store_bytes(even);
                halves[1].store_bytes(odd);
            }
        }
        for _ in 0..pitch.ilog2() {
            std::mem::swap(&mut from, &mut to);
            let (even, odd) = to[..len].split_at_mut(len / 2);
            let halves = even.chunks_exact_mut(B::BYTES).zip(odd.chunks_exact_mut(B::BYTES));
            for (pair, (even, odd)) in from.chunks_exact(2 * B::BYTES).zip(halves) {
                let halves =
                    unit.unzip_bytes(unit.load_bytes(pair), unit.load_bytes(&pair[B::BYTES..]));
                halves[0].store_bytes(even);
                halves[1].store_bytes(odd);
            }
        }
        [to, from]
    }
}

/// Writes a block matrix as an ordinary one, whose rows are `pitch` bytes apart. It has `shape` blocks
/// of `side` × `side` elements, from 2 to 5, and starts at element `start` of `blocks`.
///
/// Up to 64 bytes after the blocks are read, and up to 16 after each row are overwritten.
pub fn split_blocks(
    rows: &mut [u8],
    pitch: usize,
    (blocks, start): (&[u8], usize),
    side: usize,
    shape: [usize; 2],
    backend: Backend,
) {
    backend.with_byte_unit(SplitBlocks { rows, pitch, blocks, start, side, shape });
}

struct SplitBlocks<'a> {
    rows: &'a mut [u8],
    pitch: usize,
    blocks: &'a [u8],
    start: usize,
    side: usize,
    shape: [usize; 2],
}

impl ByteJob for SplitBlocks<'_> {
    type Output = ();

    /// The unit lends its instructions to the compiler.
    #[inline(always)]
    fn run<B: ByteUnit>(self, _: B) {
        match self.side {
            2 => self.by_pairs::<2>(),
            3 => self.by_pairs::<3>(),
            4 => self.by_words(),
            _ => self.by_pairs::<5>(),
        }
    }
}

impl SplitBlocks<'_> {
    /// A block of 4 × 4 is a word, and each of its rows a quarter of that.
    #[inline(always)]
    fn by_words(self) {
        const BLOCKS: usize = 8;
        let Self { rows, pitch, blocks, start, shape: [height, len], .. } = self;
        for block_row in 0..height {
            let from = &blocks[start / 2 + 8 * len * block_row..];
            let from = &from.as_chunks::<8>().0.as_chunks::<BLOCKS>().0[..len.div_ceil(BLOCKS)];
            for i in 0..4 {
                let to = &mut rows[(4 * block_row + i) * pitch..];
                let to = &mut to.as_chunks_mut::<2>().0.as_chunks_mut::<BLOCKS>().0[..from.len()];
                for (to, words) in to.iter_mut().zip(from) {
                    *to = words
                        .map(|word| ((u64::from_le_bytes(word) >> (16 * i)) as u16).to_le_bytes());
                }
            }
        }
    }

    /// Two blocks are whole bytes, and so are their parts of a row.
    #[inline(always)]
    fn by_pairs<const SIDE: usize>(self) {
        let Self { rows, pitch, blocks, start, shape: [height, len], .. } = self;
        let cell = (1 << (4 * SIDE)) - 1;
        for block_row in 0..height {
            for i in 0..SIDE {
                let first = start + (block_row * len * SIDE + i) * SIDE;
                let second = first + SIDE * SIDE;
                let pairs = len.div_ceil(2);
                let [firsts, seconds] =
                    [first, second].map(|at| &blocks[at / 2..][..pairs * SIDE * SIDE + 4]);
                let to = &mut rows[(SIDE * block_row + i) * pitch..][..pairs * SIDE + 8];
                for pair in 0..pairs {
                    let read = |bytes: &[u8], at: usize| {
                        let word =
                            bytes[pair * SIDE * SIDE..].first_chunk().expect("a word follows");
                        u64::from(u32::from_le_bytes(*word) >> (4 * (at % 2)) & cell)
                    };
                    let both = read(firsts, first) | read(seconds, second) << (4 * SIDE);
                    to[pair * SIDE..][..8].copy_from_slice(&both.to_le_bytes());
                }
            }
        }
    }
}
