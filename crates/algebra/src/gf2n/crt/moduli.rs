//! Small coprime polynomials over GF(2), and residues modulo them. Nothing here is for secrets.

use core::ops::Range;

/// A [`Cell`] is split between two moduli of degree 8 for as long as there are any.
pub(super) const SPLIT_CELLS: usize = 19;

#[rustfmt::skip]
pub(super) const OCTICS: [u16; 2 * SPLIT_CELLS] = [
    // t⁸, (t + 1)⁸, (t² + t + 1)⁴, the squares of the three quartics, and each cubic times a quintic.
    0x100, 0x101, 0x111, 0x105, 0x141, 0x155, 0x147, 0x1c5,
    // The irreducible polynomials of degree 8.
    0x11b, 0x11d, 0x12b, 0x12d, 0x139, 0x13f, 0x14d, 0x15f, 0x163, 0x165,
    0x169, 0x171, 0x177, 0x17b, 0x187, 0x18b, 0x18d, 0x19f, 0x1a3, 0x1a9,
    0x1b1, 0x1bd, 0x1c3, 0x1cf, 0x1d7, 0x1dd, 0x1e7, 0x1f3, 0x1f5, 0x1f9,
];

/// The modulus of GF(256), over which GF(2¹⁶) is a₀ + a₁·w with w² = w + c.
pub(super) const BASE: Octic = Octic(0x11b);

/// c. It has trace one.
pub(super) const NORM_OF_W: u8 = 0x20;

/// A modulus of degree 8.
#[derive(Clone, Copy)]
pub(super) struct Octic(pub(super) u16);

impl Octic {
    const fn times_t(self, a: u8) -> u8 {
        a << 1 ^ (a as i8 >> 7) as u8 & self.0 as u8
    }

    /// a·tⁱ for each bit i, which are the images of the product by a.
    pub(super) fn images(self, a: u8) -> [u8; 8] {
        let mut images = [a; 8];
        (1..8).for_each(|i| images[i] = self.times_t(images[i - 1]));
        images
    }

    fn mul(self, a: u8, b: u8) -> u8 {
        (0..8).rfold(0, |sum, bit| self.times_t(sum) ^ (a * (b >> bit & 1)))
    }

    /// 1/a, for a unit a. Each remainder of Euclid's algorithm is kept with its multiple of a.
    fn invert(self, a: u8) -> u8 {
        let mut u = (self.0, 0_u16);
        let mut v = (u16::from(a), 1);
        while v.0 > 1 {
            while let Some(shift) = v.0.leading_zeros().checked_sub(u.0.leading_zeros()) {
                u = (u.0 ^ v.0 << shift, u.1 ^ v.1 << shift);
            }
            (u, v) = (v, u);
        }
        v.1 as u8
    }
}

/// The two bytes of a cell.
pub(super) type Residue = [u8; 2];

/// The polynomials in t modulo one of degree 16.
#[derive(Clone, Copy)]
pub(super) enum Cell {
    /// A residue modulo each of two octics.
    Split([Octic; 2]),
    /// The value in GF(2¹⁶) at t = s·w, for this s in GF(256). No two such points are conjugate.
    Tower(u8),
}

impl Cell {
    pub(super) fn number(index: usize) -> Self {
        match OCTICS.as_chunks().0.get(index) {
            Some(octics) => Self::Split(octics.map(Octic)),
            None => Self::Tower((index + 1 - SPLIT_CELLS) as u8),
        }
    }

    pub(super) fn one(self) -> Residue {
        [1, matches!(self, Self::Split(_)).into()]
    }

    pub(super) fn mul(self, [a0, a1]: Residue, [b0, b1]: Residue) -> Residue {
        if let Self::Split([m0, m1]) = self {
            return [m0.mul(a0, b0), m1.mul(a1, b1)];
        }
        let low = BASE.mul(a0, b0);
        [low ^ BASE.mul(a1, BASE.mul(NORM_OF_W, b1)), low ^ BASE.mul(a0 ^ a1, b0 ^ b1)]
    }

    /// 1/a, for a unit a.
    pub(super) fn invert(self, [a0, a1]: Residue) -> Residue {
        if let Self::Split([m0, m1]) = self {
            return [m0.invert(a0), m1.invert(a1)];
        }
        let conjugate = [a0 ^ a1, a1];
        let [norm, _] = self.mul([a0, a1], conjugate);
        self.mul(conjugate, [BASE.invert(norm), 0])
    }

    /// Writes a, a·t, a·t², … to two planes.
    pub(super) fn write_multiples(self, [mut a0, mut a1]: Residue, planes: [&mut [u8]; 2]) {
        let [low, high] = planes;
        let places = low.iter_mut().zip(high);
        match self {
            Self::Split([m0, m1]) => {
                for (low, high) in places {
                    (*low, *high) = (a0, a1);
                    (a0, a1) = (m0.times_t(a0), m1.times_t(a1));
                }
            }
            Self::Tower(s) => {
                let times_s = products(s);
                let times_sc = products(times_s(NORM_OF_W));
                for (low, high) in places {
                    (*low, *high) = (a0, a1);
                    (a0, a1) = (times_sc(a1), times_s(a0 ^ a1));
                }
            }
        }
    }

    /// The modulus, with a bit for each coefficient.
    pub(super) fn modulus(self) -> u32 {
        match self {
            Self::Split([m0, m1]) => {
                (0..=8).fold(0, |sum, i| sum ^ (u32::from(m0.0 >> i & 1) * u32::from(m1.0)) << i)
            }
            Self::Tower(s) => minimal_polynomial(s),
        }
    }
}

/// The product by `s` in GF(256), from a table for each nibble.
fn products(s: u8) -> impl Fn(u8) -> u8 {
    let images = BASE.images(s);
    let mut tables = [[0; 16]; 2];
    for (table, images) in tables.iter_mut().zip(images.as_chunks::<4>().0) {
        (1..16).for_each(|i| table[i] = table[i & (i - 1)] ^ images[i.trailing_zeros() as usize]);
    }
    move |a| tables[0][usize::from(a & 15)] ^ tables[1][usize::from(a >> 4)]
}

/// That of s·w over GF(2): the product of the eight conjugates of t² + s·t + s²·c.
fn minimal_polynomial(s: u8) -> u32 {
    let mut factor = [BASE.mul(BASE.mul(s, s), NORM_OF_W), s];
    let mut product = [0; 17];
    product[0] = 1;
    for degree in (2..=16).step_by(2) {
        let [times_norm, times_trace] = factor.map(products);
        for k in (0..=degree).rev() {
            let below = |gap| usize::checked_sub(k, gap).map_or(0, |k| product[k]);
            product[k] = times_norm(below(0)) ^ times_trace(below(1)) ^ below(2);
        }
        factor = factor.map(|a| BASE.mul(a, a));
    }
    product.iter().rfold(0, |bits, &bit| bits << 1 | u32::from(bit))
}

/// The products of bytes that a product of residues takes, in the first `cells` cells.
pub(super) fn product_count(cells: usize) -> usize {
    2 * cells + cells.saturating_sub(SPLIT_CELLS)
}

/// The planes of these cells.
pub(super) fn planes_of(cells: &Range<usize>) -> Range<usize> {
    2 * cells.start..2 * cells.end
}
