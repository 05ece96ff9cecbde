//! One matrix applied to many vectors.
//!
//! The vectors are transposed so that a register holds the same byte of each. The matrix is then a
//! grid of 8 × 8 blocks, and a block is one instruction with GFNI, or two byte shuffles.

use alloc::boxed::Box;

use quadrica_simd::{ByteJob, ByteUnit, Words};

use super::BitMatrix;
use crate::base::buffer::Aligned;
use crate::base::tile::transpose_bytes;
use crate::gf2::row::Row;

pub(crate) trait BulkMap: Send + Sync {
    /// row\[k\] ← row\[k\] · M, in the limbs that were prepared. Any others keep their values.
    fn replace_by_images(&self, row: &mut Row);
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
        let inputs = self.matrix.rows().div_ceil(8).next_multiple_of(if B::ROOMY { 2 } else { 1 });
        let mut maps = Aligned::<[B::Map; 8]>::zeros(self.limbs * inputs);
        unit.call(
            #[inline(always)]
            || {
                for limb in 0..self.limbs {
                    for input in 0..inputs {
                        let images = blocks(self.matrix, input, limb);
                        for byte in 0..8 {
                            maps[limb * inputs + input][byte] = unit.map(images[byte]);
                        }
                    }
                }
            },
        );
        Box::new(Blocks { unit, maps, inputs, limbs: self.limbs })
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
fn blocks(matrix: &BitMatrix, input: usize, limb: usize) -> [[u8; 8]; 8] {
    let mut rows = [[0; 8]; 8];
    for (i, row) in (8 * input..matrix.rows()).zip(&mut rows) {
        *row = matrix.row_words(i)[limb].to_le_bytes();
    }
    core::array::from_fn(|byte| rows.map(|row| row[byte]))
}

struct Blocks<B: ByteUnit> {
    unit: B,
    /// For each output limb and each input byte, the maps to the limb's eight bytes.
    maps: Aligned<[B::Map; 8]>,
    /// The bytes of an input, which a roomy unit takes in pairs.
    inputs: usize,
    /// The limbs of an image.
    limbs: usize,
}

impl<B: ByteUnit> Blocks<B> {
    /// Takes the vectors from `start` on that fill eight registers, or as many as are left.
    #[inline(always)]
    fn load_group(&self, operands: &mut [B::Operand], input: &Row, start: usize) {
        let unit = self.unit;
        for (limb, operands) in operands.chunks_mut(8).enumerate() {
            let words = &input.limb(limb)[start..];
            let mut vectors = [unit.zero(); 8];
            for i in 0..8 {
                if i * B::LANES < words.len() {
                    vectors[i] = unit.load(&words[i * B::LANES..]);
                }
            }
            for (operand, bytes) in operands.iter_mut().zip(transpose_bytes(unit, vectors)) {
                *operand = unit.operand(bytes);
            }
        }
    }

    /// One limb of the images of a group.
    #[inline(always)]
    fn images(&self, operands: &[B::Operand], limb: usize) -> [B::Words; 8] {
        let unit = self.unit;
        let maps = &self.maps[limb * self.inputs..];
        let mut sums = [unit.zero(); 8];
        if const { B::ROOMY } {
            for ([a, b], [even, odd]) in operands.as_chunks().0.iter().zip(maps.as_chunks().0) {
                for byte in 0..8 {
                    sums[byte] =
                        sums[byte].xor3(unit.apply(&even[byte], a), unit.apply(&odd[byte], b));
                }
            }
        } else {
            for (operand, maps) in operands.iter().zip(maps) {
                for byte in 0..8 {
                    sums[byte] = sums[byte] ^ unit.apply(&maps[byte], operand);
                }
            }
        }
        transpose_bytes(unit, sums)
    }
}

impl<B: ByteUnit> BulkMap for Blocks<B> {
    fn replace_by_images(&self, row: &mut Row) {
        let unit = self.unit;
        unit.call(
            #[inline(always)]
            || {
                let mut operands = Aligned::blanks(self.inputs, unit.operand(unit.zero()));
                for start in (0..row.len()).step_by(8 * B::LANES) {
                    self.load_group(&mut operands, row, start);
                    for limb in 0..self.limbs.min(row.limbs()) {
                        let words = row.limb_mut(limb)[start..].chunks_exact_mut(B::LANES);
                        for (to, images) in words.zip(self.images(&operands, limb)) {
                            images.store(to);
                        }
                    }
                }
            },
        );
    }
}
