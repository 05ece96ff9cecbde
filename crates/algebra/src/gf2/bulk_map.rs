//! One matrix applied to many vectors.
//!
//! The vectors are transposed so that a register holds the same byte of each. The matrix is then a
//! grid of 8 × 8 blocks, and a block is one instruction with GFNI, or two byte shuffles.

use quadrica_simd::{ByteJob, ByteUnit, Words};

use super::BitMatrix;
use crate::buffer::Aligned;
use crate::row::Row;
use crate::tile::transpose_bytes;

pub(crate) trait BulkMap: Send + Sync {
    /// output\[k\] += input\[k\] · M, for two rows of one length.
    fn add_images(&self, output: &mut Row, input: &Row);
}

/// Prepares the first `limbs` words of each row of `matrix`.
pub(crate) fn prepare(matrix: &BitMatrix, limbs: usize) -> Box<dyn BulkMap> {
    matrix.backend().with_byte_unit(Prepare { matrix, limbs, short: false })
}

/// As [`prepare`], for rows that would not fill the widest vectors.
pub(crate) fn prepare_short(matrix: &BitMatrix, limbs: usize) -> Box<dyn BulkMap> {
    matrix.backend().with_byte_unit(Prepare { matrix, limbs, short: true })
}

struct Prepare<'a> {
    matrix: &'a BitMatrix,
    limbs: usize,
    short: bool,
}

impl Prepare<'_> {
    fn on<B: ByteUnit>(self, unit: B) -> Box<dyn BulkMap> {
        let inputs = self.matrix.rows().div_ceil(8);
        let mut maps = Aligned::<[B::Map; 8]>::zeros(self.limbs * inputs);
        unit.call(
            #[inline(always)]
            || {
                for (index, maps) in maps.iter_mut().enumerate() {
                    for (map, images) in
                        maps.iter_mut().zip(blocks(self.matrix, index % inputs, index / inputs))
                    {
                        *map = unit.map(images);
                    }
                }
            },
        );
        Box::new(Blocks { unit, maps, inputs })
    }
}

impl ByteJob for Prepare<'_> {
    type Output = Box<dyn BulkMap>;

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) -> Box<dyn BulkMap> {
        if self.short { self.on(unit.short()) } else { self.on(unit) }
    }
}

/// For byte `input` of a vector, the images of its bits in each byte of word `limb` of the image.
#[inline(always)]
pub(crate) fn blocks(matrix: &BitMatrix, input: usize, limb: usize) -> [[u8; 8]; 8] {
    let mut rows = [[0; 8]; 8];
    for (i, row) in (8 * input..matrix.rows()).zip(&mut rows) {
        *row = matrix.row_words(i)[limb].to_le_bytes();
    }
    std::array::from_fn(|byte| rows.map(|row| row[byte]))
}

struct Blocks<B: ByteUnit> {
    unit: B,
    /// For each output limb and each input byte, the maps to the limb's eight bytes.
    maps: Aligned<[B::Map; 8]>,
    /// The bytes of an input.
    inputs: usize,
}

impl<B: ByteUnit> Blocks<B> {
    /// Handles the vectors from `start` on that fill eight registers, or as many as are left.
    #[inline(always)]
    fn add_batch(&self, operands: &mut [B::Operand], output: &mut Row, input: &Row, start: usize) {
        let unit = self.unit;
        for (limb, operands) in operands.chunks_mut(8).enumerate() {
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
            for (operand, maps) in operands.iter().zip(&self.maps[limb * self.inputs..]) {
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
    fn add_images(&self, output: &mut Row, input: &Row) {
        self.unit.enter(
            #[inline(always)]
            || {
                let mut operands =
                    Aligned::blanks(self.inputs, self.unit.operand(self.unit.zero()));
                for start in (0..input.len()).step_by(8 * B::LANES) {
                    self.add_batch(&mut operands, output, input, start);
                }
            },
        );
    }
}
