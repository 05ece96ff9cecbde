//! Fields of 16 and 256 elements inside the field of AES, which is the one that GFNI multiplies in.

use super::tables::{Basis, image};

/// Linear maps of bytes, each given by the images of the eight bits.
pub(super) struct Embedding {
    /// Sends an element to its copy. A packed pair (a, b) of 16 elements goes to a + b·x, and since
    /// x is not in the subfield, multiplying that by a copy multiplies both.
    pub(super) into: [u8; 8],
    /// The inverse of `into`.
    pub(super) back: [u8; 8],
    /// Send a + b·x to a, and to b.
    pub(super) components: [[u8; 8]; 2],
}

impl Embedding {
    /// `None` but for the fields of the schemes.
    pub(super) fn of(basis: Basis) -> Option<&'static Self> {
        match basis {
            Basis::Polynomial(0x11b) => Some(const { &Self::new([1, 2, 4, 8, 16, 32, 64, 128]) }),
            Basis::Polynomial(0x13) => Some(const { &Self::of_pairs(gf16_basis()) }),
            Basis::Tower(4) => Some(const { &Self::of_pairs(tower_basis()) }),
            Basis::Tower(8) => Some(const { &Self::new(tower_basis()) }),
            _ => None,
        }
    }

    /// From the images of the first four bits.
    const fn of_pairs(mut into: [u8; 8]) -> Self {
        let mut bit = 0;
        while bit < 4 {
            into[4 + bit] = product(into[bit], 2);
            bit += 1;
        }
        Self::new(into)
    }

    const fn new(into: [u8; 8]) -> Self {
        let mut embedding = Self { into, back: [0; 8], components: [[0; 8]; 2] };
        let mut byte = u8::MAX;
        while byte > 0 {
            let copy = image(&into, byte);
            if copy.is_power_of_two() {
                let bit = copy.ilog2() as usize;
                embedding.back[bit] = byte;
                embedding.components[0][bit] = image(&into, byte & 15);
                embedding.components[1][bit] = image(&into, byte >> 4);
            }
            byte -= 1;
        }
        embedding
    }
}

/// The powers of a root of y⁴ + y + 1.
const fn gf16_basis() -> [u8; 8] {
    let y = root(2, 1);
    [1, y, product(y, y), product(y, product(y, y)), 0, 0, 0, 0]
}

/// Each step adjoins a root of y² + y + c, where c is the last element of the basis so far.
const fn tower_basis() -> [u8; 8] {
    let mut basis = [1; 8];
    let mut bit = 1_usize;
    while bit < 8 {
        let known = 1 << bit.ilog2();
        basis[bit] = product(root(1, basis[known - 1]), basis[bit - known]);
        bit += 1;
    }
    basis
}

/// A root of y^(2^`squarings`) + y + `constant`.
const fn root(squarings: u32, constant: u8) -> u8 {
    let mut y = 0;
    loop {
        let square = product(y, y);
        let power = if squarings == 1 { square } else { product(square, square) };
        if power ^ y == constant {
            return y;
        }
        y += 1;
    }
}

/// The product in the field of AES. For compile time: it branches.
const fn product(a: u8, b: u8) -> u8 {
    if b == 0 { 0 } else { (a * (b & 1)) ^ product((a << 1) ^ ((a >> 7) * 0x1b), b >> 1) }
}
