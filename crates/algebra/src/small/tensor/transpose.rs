//! The transpose of a matrix of packed 4-bit elements.

use quadrica_simd::{Backend, ByteJob, ByteUnit, Words};

use crate::base::bytes::WIDEST;

/// Transposes an even number of `rows` of `pitch` bytes, a power of two and at least 64. The rows of
/// the transpose lie end to end. It is made in the two buffers, of which the first holds the matrix.
/// Returns the one that holds the transpose, and the other.
pub fn transpose_nibbles(
    buffers: [&mut [u8]; 2],
    rows: usize,
    pitch: usize,
    backend: Backend,
) -> [&mut [u8]; 2] {
    assert!(rows.is_multiple_of(2) && pitch.is_power_of_two() && pitch >= WIDEST);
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
            core::mem::swap(&mut from, &mut to);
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
