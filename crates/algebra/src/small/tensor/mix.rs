//! A linear map of the equations, applied to every entry. It is linear over GF(2) too, so it runs
//! as a bit matrix on many entries at once.

use super::Scratch;
use crate::gf2::row::Row;
use crate::gf2::{BitMatrix, bulk_map};
use crate::small::Matrix;

/// The entries that are transposed together, few enough to stay in the first-level cache.
const ENTRIES: usize = 256;

pub(super) fn add(sums: &mut [u8], entries: &[u8], matrix: &Matrix) {
    let from = matrix.field.packed_len(matrix.rows);
    let to = matrix.field.packed_len(matrix.columns);
    assert_eq!(sums.len() * from, entries.len() * to);
    if sums.is_empty() || entries.is_empty() {
        return;
    }
    let map = bulk_map::prepare(&over_gf2(matrix), to.div_ceil(8));
    let mut input = Row::zeros(from.div_ceil(8), ENTRIES);
    let mut output = Row::zeros(to.div_ceil(8), ENTRIES);
    for (sums, entries) in sums.chunks_mut(ENTRIES * to).zip(entries.chunks(ENTRIES * from)) {
        input.resize(entries.len() / from);
        output.resize(input.len());
        read_limbs(&mut input, entries, from);
        read_limbs(&mut output, sums, to);
        map.add_images(&mut output, &input);
        write_limbs(sums, to, &output);
    }
}

/// Row b of each slot is a row of `matrix` times the element with only bit b set.
fn over_gf2(matrix: &Matrix) -> BitMatrix {
    let field = matrix.field;
    let slot = matrix.field.slot();
    let width = field.packed_len(matrix.columns);
    let mut packed = Scratch::zeros(matrix.rows * width);
    for (i, row) in packed.chunks_exact_mut(width).enumerate() {
        field.pack(row, &matrix.padded_row(i)[..matrix.columns]);
    }
    let mut bits = BitMatrix::blank(matrix.rows * slot, 8 * width, field.backend());
    for b in 0..field.degree() {
        let mut multiple = Scratch::zeros(packed.len());
        super::Tensor::new(field, super::Outline::full(1, matrix.rows, width), &packed)
            .add_combination(&mut multiple, &[1 << b]);
        for (i, row) in multiple.chunks_exact(width).enumerate() {
            crate::gf2::words::read(bits.row_words_mut(i * slot + b), row, 8 * width);
        }
    }
    bits
}

fn read_limbs(row: &mut Row, entries: &[u8], width: usize) {
    for limb in 0..row.limbs() {
        for (word, entry) in row.limb_mut(limb).iter_mut().zip(entries.chunks_exact(width)) {
            let rest = &entry[8 * limb..];
            *word = match rest.first_chunk() {
                Some(bytes) => u64::from_le_bytes(*bytes),
                None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
            };
        }
    }
}

fn write_limbs(entries: &mut [u8], width: usize, row: &Row) {
    for limb in 0..row.limbs() {
        for (word, entry) in row.limb(limb).iter().zip(entries.chunks_exact_mut(width)) {
            let rest = &mut entry[8 * limb..];
            let bytes = word.to_le_bytes();
            match rest.first_chunk_mut() {
                Some(whole) => *whole = bytes,
                None => rest.copy_from_slice(&bytes[..rest.len()]),
            }
        }
    }
}
