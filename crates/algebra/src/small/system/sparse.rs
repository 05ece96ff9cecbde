//! Evaluation at a public point over GF(2): the sum of the entries of the monomials that are one.
//!
//! The differential trick is applied to each block of variables. A block gets one more variable,
//! which stands for adding ones to all the others, so at most half of them ever need to be set.

use alloc::vec::Vec;
use core::ops::{BitXor, Range};

use quadrica_simd::{Backend, ByteJob, ByteUnit, Unit, Words};
use smallvec::{SmallVec, smallvec};

use crate::base::buffer::Aligned;
use crate::base::bytes;
use crate::small::tensor::Outline;

/// The variables in a block: one byte of a point.
const BLOCK: usize = 8;

/// The most variables that are set in a block.
const MOST: usize = BLOCK / 2;

/// The rows of the triangle that share one pass over the set variables.
const ROWS: usize = 8;

/// The bytes in a short vector, and in a word.
const VECTOR: usize = 32;
const WORD: usize = 8;

/// The triangle in the variables of all blocks. Entries are cut into pieces of one load each, and
/// the pieces in one place make up a plane, so that no load crosses a cache line.
#[derive(Clone)]
pub(super) struct Sparse {
    size: usize,
    /// The planes of vectors, then at most one of words.
    planes: Vec<(Range<usize>, Aligned<u8>)>,
}

/// The index of entry (i, 0) of the triangle, if it were stored.
#[inline(always)]
fn origin(size: usize, i: usize) -> usize {
    i * size - i * (i + 1) / 2
}

impl Sparse {
    /// `entry(i, j)` holds the coefficients of xᵢ·xⱼ for i ≤ j, where xᵢ² is xᵢ.
    pub(super) fn new<'a>(
        n: usize,
        width: usize,
        entry: impl Fn(usize, usize) -> &'a [u8],
    ) -> Self {
        let size = n.div_ceil(BLOCK) * (BLOCK + 1);
        let stands_for = |index: usize| {
            let start = index / (BLOCK + 1) * BLOCK;
            let k = index % (BLOCK + 1);
            if k == BLOCK { start..n.min(start + BLOCK) } else { start + k..n.min(start + k + 1) }
        };
        let plane = |start: usize| {
            let piece = start..start + if width - start > WORD { VECTOR } else { WORD };
            (piece.clone(), Aligned::zeros(Outline::upper(size, piece.len()).len()))
        };
        let mut planes: Vec<_> = (0..width).step_by(VECTOR).map(plane).collect();
        for (a, b) in (0..size).flat_map(|a| (a..size).map(move |b| (a, b))) {
            // The form itself on the diagonal, and its polar form elsewhere.
            let pairs = stands_for(a).flat_map(|i| stands_for(b).map(move |j| (i, j)));
            for (i, j) in pairs.filter(|(i, j)| if a == b { i <= j } else { i != j }) {
                let terms = entry(i.min(j), i.max(j));
                for (piece, plane) in &mut planes {
                    let sums = &mut plane[(origin(size, a) + b) * piece.len()..][..piece.len()];
                    bytes::add(sums, &terms[piece.start..]);
                }
            }
        }
        Self { size, planes }
    }

    /// Adds to `values` all terms but the constant at the packed point `x`.
    pub(super) fn add_values_vartime(&self, values: &mut [u8], x: &[u8], backend: Backend) {
        // Without a branch, which would often be mispredicted.
        let (mut ones, mut count): (SmallVec<[u16; 128]>, _) = (smallvec![0; x.len() * MOST], 0);
        for (first, &byte) in (0..).step_by(BLOCK + 1).zip(x) {
            let (set, len) = SET_VARIABLES[usize::from(byte)];
            ones[count..][..MOST].copy_from_slice(&set.map(|k| first + k));
            count += usize::from(len);
        }
        backend.with_byte_unit(Sum { sparse: self, values, ones: &ones[..count] });
    }
}

/// For each value of a block, the variables that are set in its lighter form, and their number.
static SET_VARIABLES: [([u16; MOST], u8); 1 << BLOCK] = {
    let mut table = [([0; MOST], 0); 1 << BLOCK];
    let mut value = 0_usize;
    while value < 1 << BLOCK {
        let is_heavy = value.count_ones() as usize > MOST;
        let mut bits = if is_heavy { value ^ ((2 << BLOCK) - 1) } else { value };
        let (set, len) = &mut table[value];
        while bits != 0 {
            set[*len as usize] = bits.trailing_zeros() as u16;
            (bits, *len) = (bits & (bits - 1), *len + 1);
        }
        value += 1;
    }
    table
};

struct Sum<'a> {
    sparse: &'a Sparse,
    values: &'a mut [u8],
    ones: &'a [u16],
}

impl ByteJob for Sum<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let unit = unit.short();
        let mut total = [0; VECTOR];
        for (piece, plane) in &self.sparse.planes {
            if piece.len() == VECTOR {
                let sum = unit.call(
                    #[inline(always)]
                    || {
                        self.sum::<_, VECTOR>(
                            plane,
                            unit.zero(),
                            #[inline(always)]
                            |bytes| unit.load_bytes(bytes),
                        )
                    },
                );
                sum.store_bytes(&mut total);
            } else {
                let sum = unit.call(
                    #[inline(always)]
                    || self.sum(plane, 0, |bytes| u64::from_ne_bytes(*bytes)),
                );
                total[..WORD].copy_from_slice(&sum.to_ne_bytes());
            }
            bytes::add(&mut self.values[piece.start..], &total);
        }
    }
}

impl Sum<'_> {
    #[inline(always)]
    fn sum<T: Copy + BitXor<Output = T>, const LEN: usize>(
        &self,
        plane: &[u8],
        zero: T,
        load: impl Fn(&[u8; LEN]) -> T,
    ) -> T {
        let size = self.sparse.size;
        let (plane, _) = plane.as_chunks::<LEN>();
        let mut sums = [zero; 2];
        let mut ones = self.ones;
        while let Some((group, rest)) = ones.split_first_chunk::<ROWS>() {
            // All rows have one length, so one bounds check serves a whole column.
            let mut rows = [&plane[..size]; ROWS];
            for k in 0..ROWS {
                rows[k] = &plane[origin(size, group[k].into())..][..size];
            }
            for (column, &j) in group.iter().enumerate() {
                for k in 0..=column {
                    sums[k % 2] = sums[k % 2] ^ load(&rows[k][usize::from(j)]);
                }
            }
            for &j in rest {
                for k in 0..ROWS {
                    sums[k % 2] = sums[k % 2] ^ load(&rows[k][usize::from(j)]);
                }
            }
            ones = rest;
        }
        // The rows that do not fill a group are the last, where the triangle is short.
        for (k, &i) in ones.iter().enumerate() {
            for &j in &ones[k..] {
                sums[0] = sums[0] ^ load(&plane[origin(size, i.into()) + usize::from(j)]);
            }
        }
        sums[0] ^ sums[1]
    }
}
