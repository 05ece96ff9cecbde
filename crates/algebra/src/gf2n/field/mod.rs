//! Binary fields in a polynomial basis.

pub(crate) mod arithmetic;
mod array;
mod default_moduli;
mod element;
mod encoding;
pub(crate) mod modulus;
mod notation;
mod operations;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use quadrica_simd::{Backend, declassify};

use crate::base::error::{Error, Result, check_size};
use crate::base::limits;
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::{BitVector, words};
use arithmetic::Arithmetic;
pub use array::Array;
pub use element::Element;
use modulus::Modulus;

/// The field GF(2ⁿ) = GF(2)\[t\] / (modulus). Bit i of an element is its coefficient of tⁱ.
///
/// Cloning is cheap, and two fields with one modulus accept each other's elements.
#[derive(Clone)]
pub struct Field {
    pub(crate) arithmetic: Arc<Arithmetic>,
    fingerprint: u64,
    backend: Backend,
}

impl Field {
    /// The largest n.
    pub const MAX_DEGREE: usize = limits::FIELD_DEGREE;

    /// The field whose modulus has these exponents, in any order: `[174, 13, 0]` stands for
    /// t¹⁷⁴ + t¹³ + 1. Any irreducible polynomial will do; few and low middle terms are the fastest.
    pub fn new(modulus: &[usize]) -> Result<Self> {
        Self::with_backend(modulus, Backend::from_env()?)
    }

    /// As [`new`](Self::new), on a chosen back end.
    pub fn with_backend(modulus: &[usize], backend: Backend) -> Result<Self> {
        let modulus = Modulus::new(modulus)?;
        let fingerprint = modulus.fingerprint();
        Ok(Self { arithmetic: Arc::new(Arithmetic::new(modulus, backend)?), fingerprint, backend })
    }

    /// The field of 2ⁿ elements with the [default modulus](Self::default_modulus).
    pub fn of_degree(n: usize) -> Result<Self> {
        Self::new(&Self::default_modulus(n)?)
    }

    /// The exponents, descending, of the first irreducible polynomial among tⁿ + tᵃ + 1, then
    /// tⁿ + tᵃ + tᵇ + t + 1, then tⁿ + tᵃ + tᵇ + tᶜ + 1, each by ascending a, then b, then c, with
    /// 32 ≥ a > b > c. For n = 1 it is t + 1.
    pub fn default_modulus(n: usize) -> Result<Vec<usize>> {
        let middle = default_moduli::MIDDLE_EXPONENTS.get(n.wrapping_sub(1));
        let middle = middle.ok_or(Error::FieldDegree(n))?.iter().map(|&e| usize::from(e));
        Ok([n].into_iter().chain(middle).chain([0]).collect())
    }

    /// n, the number of bits in an element.
    pub fn degree(&self) -> usize {
        self.arithmetic.degree()
    }

    /// The exponents of the modulus, descending.
    pub fn modulus(&self) -> &[usize] {
        self.arithmetic.modulus().exponents()
    }

    /// The back end that does this field's arithmetic.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The element 0.
    pub fn zero(&self) -> Element {
        self.wrap(limbs::ZERO)
    }

    /// The element 1.
    pub fn one(&self) -> Element {
        self.wrap(limbs::ONE)
    }

    /// The element with these bytes, lowest first. A set bit from n on is an error.
    pub fn element(&self, bytes: &[u8]) -> Result<Element> {
        let n = self.degree();
        let from_bit_n = |(i, byte): (usize, &u8)| if i == 0 { byte >> (n % 8) } else { *byte };
        let excess = bytes.iter().skip(n / 8).enumerate().map(from_bit_n).fold(0, |a, b| a | b);
        // Whether an input is well formed is no secret.
        if declassify(excess != 0) {
            return Err(Error::OutsideField(n));
        }
        Ok(self.element_truncated(bytes))
    }

    /// The element with the low n bits of these bytes, lowest first.
    #[inline]
    pub fn element_truncated(&self, bytes: &[u8]) -> Element {
        let mut limbs = limbs::ZERO;
        words::read(&mut limbs, bytes, self.degree());
        self.wrap(limbs)
    }

    /// The element with these n coordinates.
    #[doc(hidden)]
    pub fn element_from_bits(&self, bits: &BitVector) -> Result<Element> {
        check_size("bits", self.degree(), bits.len())?;
        Ok(self.wrap(limbs::from_words(bits.words())))
    }

    /// The n coordinates of `a`.
    #[doc(hidden)]
    pub fn bits(&self, a: &Element) -> Result<BitVector> {
        Ok(BitVector::from_words(self.unwrap(a)?, self.degree()))
    }

    #[inline(always)]
    pub(crate) fn wrap(&self, limbs: Limbs) -> Element {
        Element { limbs, field: self.fingerprint }
    }

    #[inline(always)]
    pub(crate) fn unwrap<'a>(&self, a: &'a Element) -> Result<&'a Limbs> {
        if a.field == self.fingerprint { Ok(&a.limbs) } else { Err(Error::MixedFields) }
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.modulus() == other.modulus()
    }
}

impl Eq for Field {}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Field").field(&self.modulus()).finish()
    }
}
