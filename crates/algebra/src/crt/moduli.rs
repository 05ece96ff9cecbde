//! Small coprime polynomials over GF(2), and the matrices of residues modulo them.

use std::ops::Range;

use quadrica_simd::Backend;

use crate::Field;
use crate::gf2::BitMatrix;

/// A *cell* is two bytes of residues. This many are split between two moduli of degree 8, of which
/// there are no more. Each later one has one modulus of degree 16.
pub(super) const SPLIT_CELLS: usize = 19;

const COUNT: usize = SPLIT_CELLS + 2 * Field::MAX_DEGREE.div_ceil(16);

#[rustfmt::skip]
static MODULI: [u32; COUNT] = [
    // t⁸, (t + 1)⁸, (t² + t + 1)⁴, the squares of the three quartics, and each cubic times a quintic.
    0x100, 0x101, 0x111, 0x105, 0x141, 0x155, 0x147, 0x1c5,
    // The irreducible polynomials of degree 8, and the first of degree 16.
    0x11b, 0x11d, 0x12b, 0x12d, 0x139, 0x13f, 0x14d, 0x15f, 0x163, 0x165,
    0x169, 0x171, 0x177, 0x17b, 0x187, 0x18b, 0x18d, 0x19f, 0x1a3, 0x1a9,
    0x1b1, 0x1bd, 0x1c3, 0x1cf, 0x1d7, 0x1dd, 0x1e7, 0x1f3, 0x1f5, 0x1f9,
    0x1002b, 0x1002d, 0x10039, 0x1003f, 0x10047, 0x10053, 0x1008d, 0x100bd, 0x100d7,
    0x100f5, 0x10129, 0x1012f, 0x1013b, 0x1013d, 0x1014f, 0x1015d, 0x10173, 0x10175,
    0x1018f, 0x10197, 0x101a1, 0x101ad, 0x101bf, 0x101c7, 0x101cd, 0x101d5, 0x101e9,
    0x101f7, 0x10215, 0x10219, 0x10225, 0x1022f, 0x1025b, 0x1025d, 0x1026b, 0x1026d,
    0x10275, 0x10285, 0x10291, 0x102a1, 0x102b3, 0x102cd, 0x102d3, 0x102e5, 0x102f7,
    0x102fb, 0x10317, 0x1031d, 0x10335, 0x10339, 0x1034b, 0x1034d, 0x10369,
];

/// One of the moduli. Its arithmetic is only for public values.
#[derive(Clone, Copy)]
pub(super) struct Modulus(pub(super) u32);

impl Modulus {
    /// The moduli of these cells.
    pub(super) fn of(cells: &Range<usize>) -> impl Iterator<Item = Self> + use<> {
        let index = |cell: usize| cell + cell.min(SPLIT_CELLS);
        MODULI[index(cells.start)..index(cells.end)].iter().map(|&bits| Self(bits))
    }

    pub(super) fn degree(self) -> usize {
        self.0.ilog2() as usize
    }

    pub(super) fn times_t(self, a: u32) -> u32 {
        (a << 1).min(a << 1 ^ self.0)
    }

    /// a·b, for a reduced a.
    pub(super) fn mul(self, a: u32, b: u32) -> u32 {
        (0..=16).rfold(0, |sum, bit| self.times_t(sum) ^ (a * (b >> bit & 1)))
    }

    /// 1/a, for a reduced unit a. Each remainder of Euclid's algorithm is kept with its multiple of a.
    pub(super) fn invert(self, a: u32) -> u32 {
        let (mut u, mut v) = ((self.0, 0), (a, 1));
        while v.0 > 1 {
            while let Some(shift) = v.0.leading_zeros().checked_sub(u.0.leading_zeros()) {
                u = (u.0 ^ v.0 << shift, u.1 ^ v.1 << shift);
            }
            (u, v) = (v, u);
        }
        v.1
    }

    /// Σ tᵉ over descending `exponents` that end in zero.
    pub(super) fn reduce(self, exponents: &[usize]) -> u32 {
        let shift = |sum, gap| (0..gap).fold(sum, |sum, _| self.times_t(sum));
        exponents.windows(2).fold(1, |sum, pair| shift(sum, pair[0] - pair[1]) ^ 1)
    }
}

/// The matrix that sends a polynomial of `len` coefficients to its residues in `cells`, each times
/// the `scale` for its modulus.
pub(super) fn residues(
    cells: &Range<usize>,
    len: usize,
    backend: Backend,
    scale: impl Fn(Modulus) -> u32,
) -> BitMatrix {
    let mut matrix = BitMatrix::blank(len, 16 * cells.len(), backend);
    let mut powers: Vec<_> = Modulus::of(cells).map(|m| (m, scale(m))).collect();
    for k in 0..len {
        let (row, mut at) = (matrix.row_words_mut(k), 0);
        for (m, power) in &mut powers {
            row[at / 64] |= u64::from(*power) << (at % 64);
            (*power, at) = (m.times_t(*power), at + m.degree());
        }
    }
    matrix
}
