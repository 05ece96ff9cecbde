//! The sizes that follow from (n, m, o, k), and the powers of z that whip the map up.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{Mixer, Vectors};
use quadrica_simd::Backend;

use crate::schemes::oil::shape::Shape;

pub(super) const PUBLIC_SEED_LEN: usize = 16;

/// The longest seed and the longest digest.
pub(super) const MAX_HASH_LEN: usize = 64;

/// The most equations of a set. They allow [`MAX_K`].
pub(super) const MAX_EQUATIONS: usize = 160;
const MAX_K: usize = 17;

/// The version of the specification.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Round {
    Two,
    /// It has other exponents, and the linear term Λ.
    Three,
}

/// A map of m equations in n variables, with o of them oil, that is applied to k vectors at once.
/// Both m and n·k are even, so keys and signatures have no spare bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Params {
    pub(super) n: usize,
    pub(super) m: usize,
    pub(super) o: usize,
    pub(super) k: usize,
    /// f₀ to f₃ of the modulus z^m + f₃z³ + f₂z² + f₁z + f₀.
    pub(super) tail: [u8; 4],
    /// The salt is as long.
    pub(super) seed_len: usize,
    pub(super) digest_len: usize,
    pub(super) round: Round,
}

impl Params {
    /// The number of vinegar variables.
    pub(super) fn v(&self) -> usize {
        self.n - self.o
    }

    /// The bytes in m elements.
    pub(super) fn width(&self) -> usize {
        self.m / 2
    }

    pub(super) fn shape(&self) -> Shape {
        Shape { v: self.v(), o: self.o, width: self.width() }
    }

    pub(super) fn public_key_len(&self) -> usize {
        PUBLIC_SEED_LEN + self.shape().p3().outline.len()
    }

    /// The lengths of s₀ ‖ … ‖ s_(k−1) and of the salt.
    pub(super) fn signature_parts(&self) -> [usize; 2] {
        [self.n * self.k / 2, self.seed_len]
    }

    /// Where a vector has its oil. Kernels take four elements at a time, so zeros follow the vinegar.
    pub(super) fn oil_start(&self) -> usize {
        Vectors::pitch(self.v())
    }

    /// The bytes of a vector, with one element to a byte.
    pub(super) fn vector_len(&self) -> usize {
        self.oil_start() + Vectors::pitch(self.o)
    }

    /// For `sums` sums of `terms` terms, each a row of `columns` polynomials in z.
    pub(super) fn mixer(&self, [sums, terms, columns]: [usize; 3], backend: Backend) -> Mixer {
        let field = SmallField::gf16(backend);
        let exponents = self.k * (self.k + 1) / 2;
        Mixer { field, width: self.width(), tail: self.tail, exponents, terms, columns, sums }
    }

    /// e(i, j) is at i·k + j.
    pub(super) fn exponents(&self) -> [u8; MAX_K * MAX_K] {
        let k = self.k;
        let table = ROUND_3_EXPONENTS.iter().find(|table| 2 * table.len() == k * (k + 1));
        let table = table.filter(|_| self.round == Round::Three);
        let mut e = [0; MAX_K * MAX_K];
        let mut before = 0;
        for i in 0..k {
            for j in i..k {
                // Round 2 counts through each row from right to left.
                let counted = (before + k - 1 - j) as u8;
                e[i * k + j] = table.map_or(counted, |table| table[before + j - i]);
                e[j * k + i] = e[i * k + j];
            }
            before += k - i;
        }
        e
    }
}

/// Vectors are multiplied two at a time, so an odd number of them gets one of zeros.
pub(super) fn paired(count: usize) -> usize {
    count.next_multiple_of(2)
}

/// The upper triangles of e, row by row, for k = 5, 10, 11 and 12.
#[rustfmt::skip]
const ROUND_3_EXPONENTS: [&[u8]; 4] = [
    &[
        11, 13, 3, 4, 6,
        0, 14, 10, 2,
        8, 1, 5,
        12, 9,
        7,
    ],
    &[
        10, 25, 7, 44, 40, 24, 12, 32, 5, 27,
        6, 45, 50, 19, 0, 11, 14, 37, 52,
        51, 16, 42, 30, 53, 8, 21, 4,
        15, 39, 26, 48, 54, 23, 34,
        22, 33, 1, 35, 41, 18,
        13, 46, 17, 2, 47,
        36, 20, 49, 43,
        38, 29, 9,
        3, 31,
        28,
    ],
    &[
        35, 13, 39, 32, 4, 7, 40, 14, 43, 62, 64,
        55, 42, 11, 63, 19, 58, 49, 36, 12, 20,
        6, 15, 57, 47, 16, 34, 44, 46, 50,
        18, 5, 21, 28, 10, 51, 24, 31,
        38, 0, 56, 29, 54, 60, 23,
        22, 27, 61, 3, 48, 8,
        37, 45, 30, 1, 17,
        26, 52, 59, 41,
        25, 9, 2,
        53, 65,
        33,
    ],
    &[
        62, 30, 52, 53, 24, 0, 25, 12, 71, 20, 57, 32,
        7, 37, 55, 43, 70, 31, 47, 35, 9, 69, 15,
        64, 26, 76, 45, 54, 10, 40, 34, 11, 19,
        61, 16, 60, 5, 18, 42, 17, 8, 75,
        41, 27, 6, 2, 4, 51, 68, 38,
        63, 22, 49, 23, 1, 21, 48,
        14, 29, 44, 65, 77, 72,
        58, 67, 59, 39, 56,
        33, 73, 36, 74,
        28, 46, 3,
        50, 13,
        66,
    ],
];
