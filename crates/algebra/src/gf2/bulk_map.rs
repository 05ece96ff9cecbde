//! One matrix applied to many vectors.
//!
//! The vectors are transposed so that a register holds the same byte of each. The matrix is then a
//! grid of 8 × 8 blocks, and a block is one instruction with GFNI, or two byte shuffles.

use quadrica_simd::{ByteJob, ByteUnit, Unit, Words};

use super::BitMatrix;
use crate::buffer::wipe;
use crate::row::Row;

pub(crate) trait BulkMap {
    /// output\[k\] += input\[k\] · M, for two rows of one length.
    fn add_images(&mut self, output: &mut Row, input: &Row);
}

/// Prepares the first `limbs` words of each row of `matrix`.
pub(crate) fn prepare(matrix: &BitMatrix, limbs: usize) -> Box<dyn BulkMap> {
    struct Prepare<'a>(&'a BitMatrix, usize);

    impl ByteJob for Prepare<'_> {
        type Output = Box<dyn BulkMap>;

        #[inline(always)]
        fn run<B: ByteUnit>(self, unit: B) -> Box<dyn BulkMap> {
            let Self(matrix, limbs) = self;
            let input_bytes = matrix.rows().div_ceil(8);
            let mut blocks = vec![[B::Map::default(); 8]; limbs * input_bytes];
            for (index, maps) in blocks.iter_mut().enumerate() {
                let (limb, top) = (index / input_bytes, index % input_bytes * 8);
                let mut rows = [[0; 8]; 8];
                for (i, row) in (top..matrix.rows()).zip(&mut rows) {
                    *row = matrix.row_words(i)[limb].to_le_bytes();
                }
                for (byte, map) in maps.iter_mut().enumerate() {
                    *map = unit.map(rows.map(|row| row[byte]));
                }
            }
            let blank = unit.operand(unit.zero());
            Box::new(Blocks { unit, blocks, operands: vec![blank; input_bytes], blank })
        }
    }

    matrix.backend().with_byte_unit(Prepare(matrix, limbs))
}

struct Blocks<B: ByteUnit> {
    unit: B,
    /// For each output limb and each input byte, the maps to the limb's eight bytes.
    blocks: Vec<[B::Map; 8]>,
    /// One for each input byte.
    operands: Vec<B::Operand>,
    blank: B::Operand,
}

impl<B: ByteUnit> Blocks<B> {
    /// Handles the vectors from `start` on that fill eight registers, or as many as are left.
    #[inline(always)]
    fn add_batch(&mut self, output: &mut Row, input: &Row, start: usize) {
        let unit = self.unit;
        for (limb, operands) in self.operands.chunks_mut(8).enumerate() {
            let (words, mut vectors) = (&input.limb(limb)[start..], [unit.zero(); 8]);
            for i in 0..8 {
                if i * B::LANES < words.len() {
                    vectors[i] = unit.load(&words[i * B::LANES..]);
                }
            }
            for (operand, bytes) in operands.iter_mut().zip(transpose_bytes(unit, vectors)) {
                *operand = unit.operand(bytes);
            }
        }
        for limb in 0..output.limbs() {
            let mut sums = [unit.zero(); 8];
            for (operand, maps) in
                self.operands.iter().zip(&self.blocks[limb * self.operands.len()..])
            {
                for byte in 0..8 {
                    sums[byte] = sums[byte] ^ unit.apply(&maps[byte], operand);
                }
            }
            let words = output.limb_mut(limb)[start..].chunks_exact_mut(B::LANES);
            for (to, images) in words.zip(transpose_bytes(unit, sums)) {
                (unit.load(to) ^ images).store(to);
            }
        }
    }
}

impl<B: ByteUnit> BulkMap for Blocks<B> {
    fn add_images(&mut self, output: &mut Row, input: &Row) {
        self.unit.enter(
            #[inline(always)]
            || {
                for start in (0..input.len()).step_by(8 * B::LANES) {
                    self.add_batch(output, input, start);
                }
            },
        );
    }
}

impl<B: ByteUnit> Drop for Blocks<B> {
    fn drop(&mut self) {
        wipe(&mut self.blocks, [B::Map::default(); 8]);
        wipe(&mut self.operands, self.blank);
    }
}

/// In each lane, swaps byte j of vector i with byte i of vector j.
#[inline(always)]
pub(crate) fn transpose_bytes<U: Unit>(unit: U, mut vectors: [U::Words; 8]) -> [U::Words; 8] {
    for level in 0..3 {
        let (side, bits) = (1 << level, 8 << level);
        let low_halves = unit.splat(u64::MAX / ((1 << bits) + 1));
        for pair in 0..4 {
            let i = pair + (pair & !(side - 1));
            let difference = (vectors[i].shift_down(bits) ^ vectors[i + side]) & low_halves;
            vectors[i] = vectors[i] ^ difference.shift_up(bits);
            vectors[i + side] = vectors[i + side] ^ difference;
        }
    }
    vectors
}
