//! A slow model of binary fields and their polynomials, sharing no code with the crate.
#![allow(dead_code, unreachable_pub, reason = "each test uses its own part")]

pub mod poly;

use quadrica_algebra::gf2::{BitMatrix, BitVector};
use quadrica_algebra::{Backend, Element, Field};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

pub fn backends() -> Vec<Backend> {
    [Backend::available(), Backend::stand_ins()].concat()
}

/// A binary polynomial of degree at most 576.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bits(pub [u64; 10]);

pub const ZERO: Bits = Bits([0; 10]);
pub const ONE: Bits = Bits([1, 0, 0, 0, 0, 0, 0, 0, 0, 0]);

impl Bits {
    pub fn with(exponents: impl IntoIterator<Item = usize>) -> Self {
        let mut bits = ZERO;
        exponents.into_iter().for_each(|e| bits.0[e / 64] ^= 1 << (e % 64));
        bits
    }

    pub fn bit(&self, i: usize) -> bool {
        self.0[i / 64] >> (i % 64) & 1 == 1
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    pub fn element(&self, field: &Field) -> Element {
        field.element(&self.bytes()).unwrap()
    }

    pub fn of(field: &Field, element: &Element) -> Self {
        let bits = field.bits(element).unwrap();
        Self::with((0..bits.len()).filter(|&i| bits.bit(i)))
    }
}

impl std::ops::Add for Bits {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

pub struct Model {
    pub n: usize,
    modulus: Bits,
}

impl Model {
    pub fn new(exponents: &[usize]) -> Self {
        Self { n: exponents[0], modulus: Bits::with(exponents.iter().copied()) }
    }

    /// Horner's rule, one bit of `b` at a time.
    pub fn mul(&self, a: Bits, b: Bits) -> Bits {
        (0..self.n).rev().fold(ZERO, |sum, i| {
            let carry = |k: usize| if k == 0 { 0 } else { sum.0[k - 1] >> 63 };
            let doubled = Bits(std::array::from_fn(|k| sum.0[k] << 1 | carry(k)));
            let reduced = if doubled.bit(self.n) { doubled + self.modulus } else { doubled };
            if b.bit(i) { reduced + a } else { reduced }
        })
    }

    pub fn pow(&self, a: Bits, exponent: usize) -> Bits {
        (0..usize::BITS - exponent.leading_zeros()).rev().fold(ONE, |power, i| {
            let square = self.mul(power, power);
            if exponent >> i & 1 == 1 { self.mul(square, a) } else { square }
        })
    }

    pub fn conjugates(&self, a: Bits) -> impl Iterator<Item = Bits> {
        std::iter::successors(Some(a), |&a| Some(self.mul(a, a))).take(self.n)
    }

    pub fn trace(&self, a: Bits) -> bool {
        self.conjugates(a).fold(ZERO, |sum, a| sum + a) == ONE
    }

    /// The value of Σ c·X^e.
    pub fn evaluate(&self, terms: &[(usize, Bits)], x: Bits) -> Bits {
        terms.iter().fold(ZERO, |sum, &(e, c)| sum + self.mul(c, self.pow(x, e)))
    }

    /// Every element of a small field.
    pub fn elements(&self) -> impl Iterator<Item = Bits> {
        (0..1_u64 << self.n).map(|x| Bits::with((0..64).filter(move |i| x >> i & 1 == 1)))
    }
}

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: usize) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed as u64))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn bytes(&mut self, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        self.0.fill_bytes(&mut bytes);
        bytes
    }

    pub fn bools(&mut self, len: usize) -> Vec<bool> {
        (0..len).map(|_| self.below(2) == 1).collect()
    }

    pub fn bits(&mut self, n: usize) -> Bits {
        Bits::with((0..n).filter(|_| self.below(2) == 1))
    }

    pub fn table(&mut self, rows: usize, columns: usize) -> Vec<Vec<bool>> {
        (0..rows).map(|_| self.bools(columns)).collect()
    }
}

pub fn pack(bools: &[bool]) -> Vec<u8> {
    bools
        .chunks(8)
        .map(|bits| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit)))
        .collect()
}

pub fn vector(bools: &[bool]) -> BitVector {
    BitVector::from_bytes(&pack(bools), bools.len())
}

pub fn bools(vector: &BitVector) -> Vec<bool> {
    (0..vector.len()).map(|i| vector.bit(i)).collect()
}

pub fn matrix(table: &[Vec<bool>], backend: Backend) -> BitMatrix {
    let rows: Vec<_> = table.iter().map(|row| pack(row)).collect();
    BitMatrix::from_rows(table.len(), table[0].len(), backend, |i| &rows[i]).unwrap()
}

/// x · M.
pub fn times(x: &[bool], table: &[Vec<bool>]) -> Vec<bool> {
    let column = |j: usize| x.iter().zip(table).fold(false, |sum, (&x, row)| sum ^ (x & row[j]));
    (0..table[0].len()).map(column).collect()
}
