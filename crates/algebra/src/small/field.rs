use alloc::vec::Vec;
use core::fmt;

use quadrica_simd::{Backend, declassify, mask};

use super::tables::{Basis, Tables};
use crate::base::error::{Error, Result};

/// A binary field of at most 256 elements, with the back end that computes in it. Free to copy.
///
/// An element is a byte below [`order`](Self::order). Two values are equal if their elements mean
/// the same, whatever their back ends.
#[derive(Clone, Copy)]
pub struct SmallField {
    pub(super) tables: &'static Tables,
    backend: Backend,
}

/// A field with tables of its own, so that a program which uses it links no others.
macro_rules! known {
    ($basis:expr, $backend:expr) => {{
        static TABLES: Tables = Tables::new($basis);
        Self { tables: &TABLES, backend: $backend }
    }};
}

impl SmallField {
    /// GF(2)\[x\] modulo the polynomial whose bit i is the coefficient of xⁱ, of degree 1 to 8.
    pub fn new(modulus: u16, backend: Backend) -> Result<Self> {
        let degree = modulus.checked_ilog2().unwrap_or(0);
        match degree {
            1 => Ok(Self::gf2(backend)),
            2..=8 => {
                let tables = Tables::of_modulus(modulus).ok_or(Error::Reducible)?;
                Ok(Self { tables, backend })
            }
            _ => Err(Error::SmallFieldDegree(degree as usize)),
        }
    }

    /// GF(2).
    pub fn gf2(backend: Backend) -> Self {
        known!(Basis::Polynomial(0b11), backend)
    }

    /// GF(16) modulo x⁴ + x + 1.
    pub fn gf16(backend: Backend) -> Self {
        known!(Basis::Polynomial(0x13), backend)
    }

    /// GF(128) modulo x⁷ + x + 1.
    pub fn gf128(backend: Backend) -> Self {
        known!(Basis::Polynomial(0x83), backend)
    }

    /// GF(256) modulo x⁸ + x⁴ + x³ + x + 1, the field of AES.
    pub fn gf256(backend: Backend) -> Self {
        known!(Basis::Polynomial(0x11b), backend)
    }

    /// GF(16) as Rainbow's tower: α = 2 with α² = α + 1, then β = 4 with β² = β + α.
    pub fn tower16(backend: Backend) -> Self {
        known!(Basis::Tower(4), backend)
    }

    /// GF(256) as Rainbow's tower: [`tower16`](Self::tower16), then γ = 16 with γ² = γ + αβ.
    pub fn tower256(backend: Backend) -> Self {
        known!(Basis::Tower(8), backend)
    }

    /// The dimension over GF(2).
    #[inline]
    pub fn degree(self) -> usize {
        self.tables.basis.degree() as usize
    }

    /// The number of elements.
    pub fn order(self) -> usize {
        1 << self.degree()
    }

    /// The modulus, as [`new`](Self::new) takes it; `None` for a tower.
    pub fn modulus(self) -> Option<u16> {
        match self.tables.basis {
            Basis::Polynomial(modulus) => Some(modulus),
            Basis::Tower(_) => None,
        }
    }

    /// The back end in use.
    pub fn backend(self) -> Backend {
        self.backend
    }

    /// The bytes that `len` packed elements take. Each has 1, 2, 4 or 8 bits, the fewest that hold
    /// it, and a byte fills from its least significant bit.
    #[inline]
    pub fn packed_len(self, len: usize) -> usize {
        let per_byte_log = 3 - self.slot().ilog2();
        (len >> per_byte_log) + usize::from(len.trailing_zeros() < per_byte_log)
    }

    /// The product. The sum is XOR.
    pub fn mul(self, a: u8, b: u8) -> Result<u8> {
        self.check(&[a, b])?;
        Ok(self.product(a, b))
    }

    /// The inverse. Reveals whether `a` is zero.
    pub fn invert(self, a: u8) -> Result<u8> {
        self.check(&[a])?;
        // The caller learns this from the result.
        if declassify(a == 0) { Err(Error::DivisionByZero) } else { Ok(self.inverse_or_zero(a)) }
    }

    /// The element of this field for each residue modulo `modulus`, by the isomorphism that sends x to
    /// its lowest root here. The modulus is as [`new`](Self::new) takes it, and has this field's degree.
    pub fn residues(self, modulus: u16) -> Result<Vec<u8>> {
        if Self::new(modulus, self.backend)?.degree() != self.degree() {
            return Err(Error::MixedFields);
        }
        let value = |polynomial: u16, x: u8| {
            (0..=8).rev().fold(0, |sum, i| self.product(sum, x) ^ (polynomial >> i & 1) as u8)
        };
        let root = (0..=u8::MAX).find(|&x| value(modulus, x) == 0);
        let root = root.expect("fields of one order are isomorphic");
        Ok((0..self.order() as u16).map(|residue| value(residue, root)).collect())
    }

    #[inline]
    pub(super) fn slot(self) -> usize {
        self.tables.basis.slot() as usize
    }

    pub(super) fn check(self, elements: &[u8]) -> Result<()> {
        let bits = elements.iter().fold(0, |bits, element| bits | element);
        // Well-formed secrets never fail this.
        let fits = declassify(usize::from(bits) >> self.degree() == 0);
        if fits { Ok(()) } else { Err(Error::OutsideField(self.degree())) }
    }

    pub(super) fn check_same(self, other: Self) -> Result<()> {
        if self == other { Ok(()) } else { Err(Error::MixedFields) }
    }

    /// Byte j is the product of `a` with bit j of a packed byte.
    #[inline]
    pub(super) fn images(self, a: u8) -> u64 {
        (0..8).fold(0, |sum, bit| sum ^ self.tables.images_by_bit[bit] & mask(u64::from(a) >> bit))
    }

    pub(super) fn product(self, a: u8, b: u8) -> u8 {
        let images = self.images(a);
        (0..8).fold(0, |sum, bit| sum ^ images >> (8 * bit) & mask(u64::from(b) >> bit)) as u8
    }

    /// Reads the whole table, and keeps one half of what is left for each bit of `a`.
    #[inline(always)]
    pub(super) fn inverse_or_zero(self, a: u8) -> u8 {
        #[inline(always)]
        fn look_up<const WORDS: usize>(table: &[u8; 256], a: u8) -> u8 {
            let mut words = [0; WORDS];
            for (word, bytes) in words.iter_mut().zip(table.as_chunks().0) {
                *word = u64::from_le_bytes(*bytes);
            }
            for bit in (0..WORDS.ilog2()).rev() {
                let half = 1 << bit;
                let upper = mask(u64::from(a) >> (3 + bit));
                for i in 0..half {
                    words[i] ^= (words[i] ^ words[i + half]) & upper;
                }
            }
            (words[0] >> (8 * (a & 7))) as u8
        }
        let table = &self.tables.inverses;
        if self.degree() <= 4 { look_up::<2>(table, a) } else { look_up::<32>(table, a) }
    }

    /// Spreads packed elements over the bytes of `elements`.
    pub(super) fn unpack(self, elements: &mut [u8], packed: &[u8]) {
        fn unpack<const N: usize>(elements: &mut [u8], packed: &[u8]) {
            let split =
                |byte: u8| core::array::from_fn(|i| byte >> (8 / N * i) & 255 >> (8 - 8 / N));
            let (whole, rest) = elements.as_chunks_mut::<N>();
            whole.iter_mut().zip(packed).for_each(|(to, &byte)| *to = split(byte));
            if !rest.is_empty() {
                rest.copy_from_slice(&split(packed[whole.len()])[..rest.len()]);
            }
        }
        match self.slot() {
            1 => unpack::<8>(elements, packed),
            2 => unpack::<4>(elements, packed),
            4 => {
                // In this form the compiler makes vector code of it.
                let (pairs, rest) = elements.as_chunks_mut::<2>();
                for (pair, &byte) in pairs.iter_mut().zip(packed) {
                    *pair = ((u16::from(byte) | u16::from(byte) << 4) & 0x0f0f).to_le_bytes();
                }
                unpack::<2>(rest, &packed[pairs.len()..]);
            }
            _ => elements.copy_from_slice(&packed[..elements.len()]),
        }
    }

    pub(super) fn pack(self, packed: &mut [u8], elements: &[u8]) {
        fn pack<const N: usize>(packed: &mut [u8], elements: &[u8]) {
            let join = |part: &[u8]| part.iter().rev().fold(0, |byte, x| byte << (8 / N) | x);
            let (whole, rest) = elements.as_chunks::<N>();
            packed.iter_mut().zip(whole).for_each(|(byte, part)| *byte = join(part));
            if !rest.is_empty() {
                packed[whole.len()] = join(rest);
            }
        }
        match self.slot() {
            1 => pack::<8>(packed, elements),
            2 => pack::<4>(packed, elements),
            4 => {
                // In this form the compiler makes vector code of it.
                let (pairs, rest) = elements.as_chunks::<2>();
                for (byte, &pair) in packed.iter_mut().zip(pairs) {
                    *byte = (u16::from_le_bytes(pair) | u16::from_le_bytes(pair) >> 4) as u8;
                }
                pack::<2>(&mut packed[pairs.len()..], rest);
            }
            _ => packed.copy_from_slice(elements),
        }
    }
}

impl PartialEq for SmallField {
    fn eq(&self, other: &Self) -> bool {
        self.tables.basis == other.tables.basis
    }
}

impl Eq for SmallField {}

impl fmt::Debug for SmallField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.modulus() {
            Some(modulus) => write!(f, "GF({}) modulo {modulus:#x}", self.order()),
            None => write!(f, "GF({}) as a tower", self.order()),
        }
    }
}
