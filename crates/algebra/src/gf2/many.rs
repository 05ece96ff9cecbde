//! A packed system at many points, for one reading of it.
//!
//! A byte here holds one bit of each of eight points. Transposing eight rows of the triangle gives,
//! for each equation and column, a byte with their eight coefficients. One linear map then sends it
//! to Σ p\[a, b\]·x_a over those rows, at eight points. A row is one long string, so no lane is idle.

use alloc::vec::Vec;

use quadrica_simd::{ByteJob, ByteUnit, Words, prefetch};

use super::BitVector;
use crate::base::buffer::Aligned;
use crate::base::bytes::{WIDEST, add, load_clipped, ones_from};
use crate::base::tile::{add_images, transpose_bits};

/// The bits of a coefficient's bytes that are summed at once.
const TILE: usize = 4;

/// The value of the triangle in `bytes` at each of `points`.
pub(super) struct Job<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) variables: usize,
    pub(super) width: usize,
    pub(super) points: &'a [BitVector],
}

impl ByteJob for Job<'_> {
    type Output = Vec<BitVector>;

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) -> Vec<BitVector> {
        let Self { variables, width, points, .. } = self;
        let groups = variables.div_ceil(8);
        let octets = points.len().div_ceil(16) * 2;
        // For each octet of points: a map for each group of rows, and x_b along a row's string.
        let mut maps = Aligned::zeros(octets * groups);
        let string = 8 * groups * width + WIDEST;
        let mut columns = Aligned::<u8>::zeros(octets * string);
        for (octet, points) in points.chunks(8).enumerate() {
            for group in 0..groups {
                let coordinates = transposed(points.iter().map(|x| x.byte(group)));
                maps[octet * groups + group] = unit.map(coordinates);
                for (b, x_b) in (8 * group..variables).zip(coordinates) {
                    columns[octet * string + b * width..][..width].fill(x_b);
                }
            }
        }

        // For each octet and bit, a string whose bytes count modulo `width`.
        let pitch = width + B::BYTES;
        let mut sums = Aligned::<u8>::zeros(octets * 8 * pitch);
        let mut terms = Aligned::blanks(2 * groups, [unit.operand(unit.zero()); TILE]);
        for at in (0..variables * width).step_by(B::BYTES) {
            let live = groups.min((at + B::BYTES - 1) / width / 8 + 1);
            for group in 0..live {
                for (bit, bytes) in self.eight_rows(unit, 8 * group, at).into_iter().enumerate() {
                    terms[bit / TILE * groups + group][bit % TILE] = unit.operand(bytes);
                }
            }
            let offset = at % width;
            for (half, terms) in terms.chunks_exact(groups).enumerate() {
                for first in (0..octets).step_by(2) {
                    let maps = [&maps[first * groups..], &maps[(first + 1) * groups..]];
                    let images = add_images(unit, [[unit.zero(); TILE]; 2], maps, &terms[..live]);
                    for (octet, images) in (first..).zip(images) {
                        let x_b = unit.load_bytes(&columns[octet * string + at..]);
                        for k in 0..TILE {
                            let sum = &mut sums[(8 * octet + TILE * half + k) * pitch + offset..];
                            (unit.load_bytes(sum) ^ (images[k] & x_b)).store_bytes(sum);
                        }
                    }
                }
            }
        }
        gather(&mut sums, pitch, width, points.len())
    }
}

impl Job<'_> {
    /// One vector of the rows from `top` on, as a vector for each bit. Past the last column it holds
    /// anything.
    #[inline(always)]
    fn eight_rows<B: ByteUnit>(&self, unit: B, top: usize, at: usize) -> [B::Words; 8] {
        let mut rows = [unit.zero(); 8];
        for (a, row) in (top..self.variables).zip(&mut rows) {
            let start = (a * self.variables - a * (a + 1) / 2) * self.width + at;
            let present = ones_from(unit, (a * self.width).saturating_sub(at));
            *row = load_clipped(unit, self.bytes, start) & present;
            prefetch(self.bytes, start + 2 * B::BYTES);
        }
        transpose_bits(unit, rows)
    }
}

/// Folds each string of `sums` to `width` bytes, and sorts their bits by point.
fn gather(sums: &mut [u8], pitch: usize, width: usize, count: usize) -> Vec<BitVector> {
    let mut values = vec![BitVector::zeros(8 * width); count];
    for (values, strings) in values.chunks_mut(8).zip(sums.chunks_mut(8 * pitch)) {
        for string in strings.chunks_mut(pitch) {
            let (start, rest) = string.split_at_mut(width);
            rest.chunks(width).for_each(|part| add(start, part));
        }
        for i in 0..width {
            let bytes = transposed((0..8).map(|bit| strings[bit * pitch + i]));
            for (value, byte) in values.iter_mut().zip(bytes) {
                value.words_mut()[i / 8] |= u64::from(byte) << (8 * (i % 8));
            }
        }
    }
    values
}

/// The transpose of the bit matrix with up to eight `rows`.
#[inline(always)]
fn transposed(rows: impl DoubleEndedIterator<Item = u8>) -> [u8; 8] {
    let mut bits = rows.rfold(0, |bits: u64, row| bits << 8 | u64::from(row));
    for (shift, corner) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
    {
        let difference = (bits ^ bits >> shift) & corner;
        bits ^= difference ^ difference << shift;
    }
    bits.to_le_bytes()
}
