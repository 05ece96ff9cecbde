//! Tiles of vectors in registers, for the kernels of a byte unit.

use core::ops::Range;

use quadrica_simd::{ByteUnit, MAX_LANES, Unit, Words};

/// `0..len`, cut into ranges of `step`.
#[inline(always)]
pub(crate) fn pieces(len: usize, step: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len).step_by(step).map(move |start| start..len.min(start + step))
}

/// For each row of maps, adds Σᵢ maps\[i\](terms\[i\]) to that row of `sums`.
#[inline(always)]
pub(crate) fn add_images<B: ByteUnit, const TILE: usize, const ROWS: usize>(
    unit: B,
    mut sums: [[B::Words; TILE]; ROWS],
    mut maps: [&[B::Map]; ROWS],
    terms: &[[B::Operand; TILE]],
) -> [[B::Words; TILE]; ROWS] {
    for row in &mut maps {
        *row = &row[..terms.len()];
    }
    let mut done = 0;
    if const { B::ROOMY } {
        for (pair, [a, b]) in terms.as_chunks().0.iter().enumerate() {
            unroll!(ROW < ROWS => {
                let [first, second] = &maps[ROW].as_chunks().0[pair];
                for k in 0..TILE {
                    sums[ROW][k] = sums[ROW][k].xor3(unit.apply(first, &a[k]), unit.apply(second, &b[k]));
                }
            });
        }
        done = terms.len() & !1;
    }
    for i in done..terms.len() {
        for k in 0..TILE {
            unroll!(ROW < ROWS => sums[ROW][k] = sums[ROW][k] ^ unit.apply(&maps[ROW][i], &terms[i][k]));
        }
    }
    sums
}

/// Map k sends bit i to byte k of `images[i]`. They are made eight at a time, as far as they fit.
#[inline(always)]
pub(crate) fn fill_maps<B: ByteUnit>(unit: B, maps: &mut [B::Map], images: [B::Words; 8]) {
    let mut words = [[0; MAX_LANES]; 8];
    for (lanes, vector) in words.iter_mut().zip(transpose_bytes(unit, images)) {
        unit.draft_maps(vector).store(lanes);
    }
    for (lane, maps) in (0..B::LANES).zip(maps.as_chunks_mut::<8>().0) {
        for byte in 0..8 {
            maps[byte] = unit.finish_map(words[byte][lane]);
        }
    }
}

/// Takes eight vectors of words to a vector of each of their bytes, in the order of the words.
#[inline(always)]
pub(crate) fn words_to_bytes<B: ByteUnit>(unit: B, words: [B::Words; 8]) -> [B::Words; 8] {
    unzip_all(unit, unzip_all(unit, unzip_all(unit, words)))
}

/// The inverse of [`words_to_bytes`].
#[inline(always)]
pub(crate) fn bytes_to_words<B: ByteUnit>(unit: B, mut bytes: [B::Words; 8]) -> [B::Words; 8] {
    for _ in 0..B::BYTES.ilog2() {
        bytes = unzip_all(unit, bytes);
    }
    bytes
}

/// The even bytes of eight vectors, then the odd ones. This rotates the bits of a byte's index.
#[inline(always)]
fn unzip_all<B: ByteUnit>(unit: B, vectors: [B::Words; 8]) -> [B::Words; 8] {
    let mut halves = vectors;
    for i in 0..4 {
        [halves[i], halves[4 + i]] = unit.unzip_bytes(vectors[2 * i], vectors[2 * i + 1]);
    }
    halves
}

/// In each lane, swaps byte j of vector i with byte i of vector j.
#[inline(always)]
pub(crate) fn transpose_bytes<U: Unit>(unit: U, vectors: [U::Words; 8]) -> [U::Words; 8] {
    transpose::<U, 8>(unit, vectors)
}

/// In each byte, swaps bit j of vector i with bit i of vector j.
#[inline(always)]
pub(crate) fn transpose_bits<U: Unit>(unit: U, vectors: [U::Words; 8]) -> [U::Words; 8] {
    transpose::<U, 1>(unit, vectors)
}

#[inline(always)]
fn transpose<U: Unit, const BITS: u32>(unit: U, mut vectors: [U::Words; 8]) -> [U::Words; 8] {
    for level in 0..3 {
        let side = 1 << level;
        let bits = BITS << level;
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
