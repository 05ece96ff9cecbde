//! The fields that a system can have, and their elements as text.

use alloc::borrow::ToOwned;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use quadrica_algebra::prime::PrimeField;
use quadrica_algebra::small::SmallField;
use quadrica_algebra::text::{hex, quote};
use quadrica_simd::Backend;

use crate::base::Result;
use crate::base::error::require;

/// x⁸ + x⁴ + x³ + x² + 1. UOV and AES have another GF(256).
const CHALLENGE_MODULUS: u16 = 0x11d;

/// A binary or a prime field of at most 256 elements. An element is a byte below the order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Field(Kind);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Binary(SmallField),
    OddPrime(PrimeField),
}

impl Field {
    /// The field of `q` elements. GF(256) is that of the MQ Challenge, modulo 0x11d, and a smaller
    /// binary field has the lowest modulus.
    pub fn of_order(q: usize) -> Result<Self> {
        let is_known =
            (2..=256).contains(&q) && (q.is_power_of_two() || (2..q).all(|d| !q.is_multiple_of(d)));
        require(
            is_known,
            format_args!(
                "the order of a field must be a prime or a power of two up to 256, not {q}"
            ),
        )?;
        let backend = Backend::from_env()?;
        if !q.is_power_of_two() {
            return Ok(Self(Kind::OddPrime(PrimeField::new(q as u16, backend)?)));
        }
        Ok(SmallField::new(standard_modulus(q, backend), backend)?.into())
    }

    /// The binary field whose modulus has these exponents.
    pub fn with_modulus(exponents: &[usize]) -> Result<Self> {
        let degree = exponents.iter().copied().max().unwrap_or(0);
        if degree > 8 {
            return Err(quadrica_algebra::Error::SmallFieldDegree(degree).into());
        }
        let bits = exponents.iter().fold(0, |bits, e| bits ^ 1 << e);
        Ok(SmallField::new(bits, Backend::from_env()?)?.into())
    }

    /// The number of elements.
    pub fn order(self) -> usize {
        match self.0 {
            Kind::Binary(field) => field.order(),
            Kind::OddPrime(field) => field.order().into(),
        }
    }

    /// The same field for [`algebra`](crate::algebra), if its order is even.
    pub fn as_binary(self) -> Option<SmallField> {
        match self.0 {
            Kind::Binary(field) => Some(field),
            Kind::OddPrime(_) => None,
        }
    }

    /// The same field for [`algebra`](crate::algebra), if its order is odd.
    pub fn as_odd_prime(self) -> Option<PrimeField> {
        match self.0 {
            Kind::Binary(_) => None,
            Kind::OddPrime(field) => Some(field),
        }
    }

    /// `None` for a prime field, GF(2) included.
    pub(super) fn as_extension(self) -> Option<SmallField> {
        self.as_binary().filter(|field| field.degree() > 1)
    }

    pub(super) fn subtract(self, a: u8, b: u8) -> u8 {
        match self.0 {
            Kind::Binary(_) => a ^ b,
            Kind::OddPrime(field) => field.add(a.into(), field.neg(b.into())) as u8,
        }
    }

    pub(super) fn check(self, elements: &[u8]) -> Result<()> {
        let largest = elements.iter().max().copied().unwrap_or(0);
        require(
            usize::from(largest) < self.order(),
            format_args!("{largest} is not an element of GF({})", self.order()),
        )
    }

    /// An element as the challenge writes it: decimal, or two hexadecimal digits in an extension.
    pub(super) fn spell(self, element: u8) -> String {
        if self.as_extension().is_some() { format!("{element:02x}") } else { element.to_string() }
    }

    /// Reads what [`spell`](Self::spell) writes, or its negative.
    pub(super) fn parse(self, word: &str) -> Result<u8, String> {
        match word.strip_prefix(['-', '−']) {
            Some(magnitude) => Ok(self.subtract(0, self.parse_magnitude(magnitude)?)),
            None => self.parse_magnitude(word),
        }
    }

    fn parse_magnitude(self, word: &str) -> Result<u8, String> {
        let (digits, radix, form) = match self.as_extension() {
            Some(_) => (hex::without_prefix(word).unwrap_or(word), 16, "hexadecimal"),
            None => (word, 10, "decimal"),
        };
        match (u8::from_str_radix(digits, radix), self.0) {
            (Ok(element), _) if usize::from(element) < self.order() => Ok(element),
            // The challenge's own files are reported to have 31 for zero.
            (Ok(element), Kind::OddPrime(field)) if field.order() == element.into() => Ok(0),
            _ => {
                Err(format!("{} is not an element of GF({}) in {form}", quote(word), self.order()))
            }
        }
    }
}

impl From<SmallField> for Field {
    fn from(field: SmallField) -> Self {
        Self(Kind::Binary(field))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_extension() {
            Some(field) => field.fmt(f),
            None => write!(f, "GF({})", self.order()),
        }
    }
}

/// A binary field as GF(2)\[x\] modulo a polynomial.
pub(super) struct Presentation {
    pub(super) modulus: u16,
    /// The residue that stands for each element.
    pub(super) residues: Vec<u8>,
}

impl Presentation {
    /// The field's own, or else that of the challenge.
    pub(super) fn own(field: SmallField) -> Self {
        match field.modulus() {
            Some(modulus) => {
                Self { modulus, residues: (0..=u8::MAX).take(field.order()).collect() }
            }
            None => Self::standard(field),
        }
    }

    /// The element that a residue stands for.
    pub(super) fn element(&self, residue: u8) -> u8 {
        let element = self.residues.iter().position(|&own| own == residue);
        element.expect("every residue stands for an element") as u8
    }

    /// That of [`Field::of_order`], where x is the lowest root of the modulus in `field`.
    pub(super) fn standard(field: SmallField) -> Self {
        let modulus = standard_modulus(field.order(), field.backend());
        let elements = field.residues(modulus).expect("the modulus has the field's degree");
        let mut residues = vec![0; field.order()];
        for (residue, element) in elements.into_iter().enumerate() {
            residues[usize::from(element)] = residue as u8;
        }
        Self { modulus, residues }
    }
}

fn standard_modulus(order: usize, backend: Backend) -> u16 {
    let first = if order == 256 { CHALLENGE_MODULUS } else { order as u16 };
    let modulus = (first..=u16::MAX).find(|&modulus| SmallField::new(modulus, backend).is_ok());
    modulus.expect("every degree has an irreducible polynomial")
}

pub(super) fn product(field: SmallField, a: u8, b: u8) -> u8 {
    field.mul(a, b).expect("both are elements")
}

/// The binary polynomial with these bits, such as `x^4 + x + 1` for 0x13.
pub(super) fn binary_polynomial(bits: u16, variable: &str, power: &str, plus: &str) -> String {
    let term = |i| match i {
        0 => "1".to_owned(),
        1 => variable.to_owned(),
        _ => format!("{variable}{power}{i}"),
    };
    let terms: Vec<_> = (0..16).rev().filter(|i| bits >> i & 1 == 1).map(term).collect();
    if terms.is_empty() { "0".to_owned() } else { terms.join(plus) }
}
