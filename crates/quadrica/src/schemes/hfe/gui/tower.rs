//! Gui's field as a tower, and its image in a polynomial basis, where products are fast.
//!
//! GF(256) is built from e₁² = e₁ + 1, e₂² = e₂ + e₁ and e₃² = e₃ + e₁e₂, and K = GF(256)\[y\]/(g).
//! Bit 8i + j of an element is its coefficient of yⁱ times the eₖ that the bits of j select. No
//! output depends on the modulus or on which roots stand for e₃ and y.

use alloc::vec::Vec;

use quadrica_algebra::gf2::BitMatrix;
use quadrica_algebra::small::tensor::Scratch;
use quadrica_algebra::{Element, Field};
use quadrica_simd::Backend;

use super::params::Params;
use crate::base::Result;

/// A polynomial basis, with the generators in it as words from the lowest.
pub(super) struct Tower {
    modulus: [usize; 5],
    e3: &'static [u64],
    y: &'static [u64],
}

/// g = y²³ + y³ + y + e₁.
pub(super) const TOWER_184: Tower = Tower {
    modulus: [184, 18, 13, 1, 0],
    e3: &[0x97b7b466e0f4e334, 0x2e58cafc13037c1e, 0x00f05fecdcda4cb2],
    y: &[0x8ec57c6c5e9eb385, 0xa0e760a8b287b946, 0x0022b0d4dc997cae],
};

/// g = y³⁹ + y² + y + e₁.
pub(super) const TOWER_312: Tower = Tower {
    modulus: [312, 14, 7, 1, 0],
    e3: &[
        0xf47a07285f49f33e,
        0xc4291cd3f5581b79,
        0x0f2e664201812fa2,
        0x0f09c28f9a5dcbfa,
        0x00a75ef9cbd8ba56,
    ],
    y: &[
        0x9affd3255590557d,
        0xd5d442f4dd3d4373,
        0xdd1564fd36602e03,
        0x306873a520a06840,
        0x00b77f40eb45d50a,
    ],
};

/// g = y⁵⁶ + e₁y³ + y + e₃.
pub(super) const TOWER_448: Tower = Tower {
    modulus: [448, 13, 7, 1, 0],
    e3: &[
        0xd0b03f4b5fa5ac67,
        0x9261c8e125a6c1b9,
        0x232b8cd9eff56295,
        0x59b6baab39338a69,
        0xfc7f523317656c64,
        0x44006573e3fbed07,
        0xba029c08a95f8c03,
    ],
    y: &[
        0xd8998e5473160763,
        0x44af8de62a86ceab,
        0x31681a2d91e97299,
        0x2feb12b48ead446f,
        0xb3f1784bd516f56e,
        0xe1c4d933af073901,
        0x7a8c15d069d7e042,
    ],
};

impl Tower {
    /// e₁, e₂, e₃ and y.
    fn generators(&self, field: &Field) -> Result<[Element; 4]> {
        let [e3, y] = [self.e3, self.y].map(|words| {
            let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            field.element_truncated(&bytes)
        });
        // The trace of e₁e₂ over GF(4) is e₁, and 1/e₁ = e₁².
        let e1_e2 = field.add(&field.square(&e3)?, &e3)?;
        let e1 = field.add(&field.square(&field.square(&e1_e2)?)?, &e1_e2)?;
        let e2 = field.mul(&e1_e2, &field.square(&e1)?)?;
        Ok([e1, e2, e3, y])
    }
}

pub(super) fn field(p: &Params, backend: Backend) -> Result<Field> {
    let modulus =
        p.tower.map_or_else(|| Field::default_modulus(p.n), |tower| Ok(tower.modulus.into()));
    Ok(Field::with_backend(&modulus?, backend)?)
}

/// The matrix that takes X, as keys hold it, to `scale`·X in the polynomial basis.
pub(super) fn embedding(p: &Params, field: &Field, scale: &Element) -> Result<BitMatrix> {
    let [e1, e2, e3, y] = match p.tower {
        Some(tower) => tower.generators(field)?,
        // With t, t², t⁴ and t⁸ for generators, bit i stands for tⁱ.
        None => [1, 2, 4, 8].map(|e| field.element_truncated(&(1_u16 << e).to_le_bytes())),
    };

    // Rows are kept as bytes: a vector of `BitVector`s leaves copies on the heap.
    let width = p.n / 8;
    let mut rows = Scratch::zeros(p.n * width);
    field.bits(scale)?.write_bytes(&mut rows[..width]);
    for i in 1..p.n {
        let (earlier, factor) = match i {
            1..8 => (i - (1 << i.ilog2()), &[e1, e2, e3][i.ilog2() as usize]),
            _ => (i - 8, &y),
        };
        let row = field.mul(&field.element_truncated(&rows[earlier * width..]), factor)?;
        field.bits(&row)?.write_bytes(&mut rows[i * width..][..width]);
    }
    Ok(BitMatrix::from_rows(p.n, p.n, field.backend(), |i| &rows[i * width..])?)
}
