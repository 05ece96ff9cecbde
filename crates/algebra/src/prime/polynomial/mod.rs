//! Polynomials over an odd prime, by the schoolbook on the vector unit.

mod factor;

use alloc::vec::Vec;

use super::{Matrix, PrimeField};
use crate::base::buffer::Aligned;
use crate::base::error::{Error, Result, check_limit, check_size};
use crate::base::interrupt::checkpoint;
use crate::base::linear::Scalars;
use crate::base::power::{degree_of_power, power};

/// A polynomial in X over a [`PrimeField`], such as the characteristic polynomial of a matrix.
///
/// **It is for public data: the time of every operation depends on the coefficients.** The methods are
/// those of a polynomial over a binary field.
#[derive(Clone)]
pub struct Polynomial {
    field: PrimeField,
    /// From the constant up. The last is not zero.
    coefficients: Aligned<i16>,
}

impl Polynomial {
    /// The largest degree of any operand or result.
    pub const MAX_DEGREE: usize = 1 << 13;

    /// The polynomial with these coefficients, from the constant up.
    pub fn new(field: PrimeField, coefficients: &[u16]) -> Result<Self> {
        check_degree(coefficients.len().saturating_sub(1))?;
        field.check(coefficients.iter().copied())?;
        let mut entries = Aligned::zeros(coefficients.len());
        entries.iter_mut().zip(coefficients).for_each(|(to, &entry)| *to = entry as i16);
        Ok(Self::trimmed(field, &entries))
    }

    fn trimmed(field: PrimeField, coefficients: &[i16]) -> Self {
        let len = coefficients.iter().rposition(|&entry| entry != 0).map_or(0, |top| top + 1);
        Self { field, coefficients: coefficients[..len].into() }
    }

    /// The polynomial of least degree that takes `values` at the distinct `points`.
    pub fn interpolate(field: PrimeField, points: &[u16], values: &[u16]) -> Result<Self> {
        check_size("values", points.len(), values.len())?;
        field.check(points.iter().chain(values).copied())?;
        // Newton's form: each point adds a multiple of the product that vanishes at those before it.
        let mut sum = Self::trimmed(field, &[]);
        let mut vanishing = Self::trimmed(field, &[1]);
        for (&x, &y) in points.iter().zip(values) {
            let weight = field.invert_or_zero(vanishing.evaluate(x)?);
            if weight == 0 {
                return Err(Error::RepeatedPoint);
            }
            let error = field.add(y, field.neg(sum.evaluate(x)?));
            sum = sum.plus_multiple(field.mul(error, weight), &vanishing);
            vanishing = Self::new(field, &[field.neg(x), 1])?.product(&vanishing);
        }
        Ok(sum)
    }

    /// The field of the coefficients.
    pub fn field(&self) -> PrimeField {
        self.field
    }

    /// The degree, or `None` for the zero polynomial.
    pub fn degree(&self) -> Option<usize> {
        self.len().checked_sub(1)
    }

    /// The coefficient of X^`exponent`, which is zero past the degree.
    pub fn coefficient(&self, exponent: usize) -> u16 {
        self.coefficients.get(exponent).map_or(0, |&entry| entry as u16)
    }

    /// The value at `x`.
    pub fn evaluate(&self, x: u16) -> Result<u16> {
        self.field.check([x].into_iter())?;
        let step = |sum, &entry| self.field.reduce(u32::from(sum) * u32::from(x) + entry as u32);
        Ok(self.coefficients.iter().rfold(0, step))
    }

    /// The value at each entry of `points`.
    pub fn evaluate_many(&self, points: &Matrix) -> Result<Matrix> {
        self.field.check_same(points.field())?;
        let mut values = points.clone();
        let mut known = vec![None; self.field.order().into()];
        for entry in &mut values.entries[..points.rows() * points.columns()] {
            let value = &mut known[*entry as usize];
            if value.is_none() {
                *value = Some(self.evaluate(*entry as u16)? as i16);
            }
            *entry = value.unwrap_or_default();
        }
        Ok(values)
    }

    /// The sum.
    pub fn add(&self, other: &Self) -> Result<Self> {
        self.field.check_same(other.field)?;
        Ok(self.plus_multiple(1, other))
    }

    /// The difference.
    pub fn sub(&self, other: &Self) -> Result<Self> {
        self.field.check_same(other.field)?;
        Ok(self.minus(other))
    }

    /// The product.
    pub fn mul(&self, other: &Self) -> Result<Self> {
        self.field.check_same(other.field)?;
        check_degree((self.len() + other.len()).saturating_sub(2))?;
        Ok(self.product(other))
    }

    /// The power, where 0⁰ = 1, for the integer with these bytes, lowest first.
    pub fn pow(&self, exponent: &[u8]) -> Result<Self> {
        check_degree(degree_of_power(self.degree(), exponent))?;
        Ok(power(self.constant(1), exponent, |a| a.product(&a), |a| a.product(self)))
    }

    /// The same modulo `modulus`, which is not zero.
    pub fn pow_mod(&self, exponent: &[u8], modulus: &Self) -> Result<Self> {
        Ok(self.div_rem(modulus)?.1.power_mod(exponent, modulus))
    }

    /// The formal derivative.
    #[must_use]
    pub fn derivative(&self) -> Self {
        let mut terms = self.coefficients.clone();
        for (exponent, term) in terms.iter_mut().enumerate() {
            *term = self.field.mul(exponent as u16, *term as u16) as i16;
        }
        Self::trimmed(self.field, terms.get(1..).unwrap_or_default())
    }

    /// The quotient and the remainder. A zero divisor is an error.
    pub fn div_rem(&self, divisor: &Self) -> Result<(Self, Self)> {
        self.field.check_same(divisor.field)?;
        divisor.degree().ok_or(Error::DivisionByZero)?;
        Ok(self.divide(divisor))
    }

    /// The monic greatest common divisor, or zero if both are zero.
    pub fn gcd(&self, other: &Self) -> Result<Self> {
        self.field.check_same(other.field)?;
        Ok(self.common_divisor(other))
    }

    /// \[g, s, t\] with g = s·`self` + t·`other`, for the [`gcd`](Self::gcd) g and the least s and t.
    pub fn xgcd(&self, other: &Self) -> Result<[Self; 3]> {
        self.field.check_same(other.field)?;
        let mut upper = [self.clone(), self.constant(1), self.constant(0)];
        let mut lower = [other.clone(), self.constant(0), self.constant(1)];
        while lower[0].len() > 0 {
            let quotient = upper[0].divide(&lower[0]).0;
            upper = core::array::from_fn(|i| upper[i].minus(&quotient.product(&lower[i])));
            core::mem::swap(&mut upper, &mut lower);
        }
        let scalar = self.field.invert_or_zero(upper[0].leading());
        Ok(upper.map(|entry| entry.scaled(scalar)))
    }

    /// `self`(`inner`) mod `modulus`. A zero modulus is an error.
    pub fn compose_mod(&self, inner: &Self, modulus: &Self) -> Result<Self> {
        self.field.check_same(inner.field)?;
        let inner = inner.div_rem(modulus)?.1;
        Ok(self.coefficients.iter().rfold(self.constant(0), |sum, &entry| {
            sum.product(&inner).plus_multiple(1, &self.constant(entry)).remainder(modulus)
        }))
    }

    /// X^q mod `self`. The zero polynomial is an error.
    pub fn frobenius_vartime(&self) -> Result<Self> {
        self.x().pow_mod(&self.field.order().to_le_bytes(), self)
    }

    /// The monic m of least degree with m(`self`) = 0 modulo `modulus`, which is not zero.
    pub fn minimal_polynomial_vartime(&self, modulus: &Self) -> Result<Self> {
        let residue = self.div_rem(modulus)?.1;
        let degree = modulus.len() - 1;
        let mut powers = Matrix::blank(self.field, degree + 1, degree);
        let mut power = self.constant(1).remainder(modulus);
        for exponent in 0..=degree {
            powers.row_mut(exponent)[..power.len()].copy_from_slice(&power.coefficients);
            power = power.product(&residue).remainder(modulus);
        }
        // The first column without a pivot gives the first power that depends on those below it.
        let (form, pivots) = powers.transpose().echelon_form_vartime();
        let lower = (0..pivots.len()).map(|i| self.field.negative(form.row(i)[pivots.len()]));
        Ok(Self::trimmed(self.field, &lower.chain([1]).collect::<Vec<_>>()))
    }

    fn len(&self) -> usize {
        self.coefficients.len()
    }

    fn leading(&self) -> u16 {
        self.coefficient(self.len().wrapping_sub(1))
    }

    fn constant(&self, value: i16) -> Self {
        Self::trimmed(self.field, &[value])
    }

    fn x(&self) -> Self {
        Self::trimmed(self.field, &[0, 1])
    }

    fn plus_multiple(&self, scalar: u16, other: &Self) -> Self {
        let mut sum = Aligned::zeros(self.len().max(other.len()));
        sum[..self.len()].copy_from_slice(&self.coefficients);
        self.field.add_multiple(&mut sum, scalar as i16, &other.coefficients);
        Self::trimmed(self.field, &sum)
    }

    fn minus(&self, other: &Self) -> Self {
        self.plus_multiple(self.field.neg(1), other)
    }

    fn scaled(&self, scalar: u16) -> Self {
        self.constant(0).plus_multiple(scalar, self)
    }

    fn monic(&self) -> Self {
        self.scaled(self.field.invert_or_zero(self.leading()))
    }

    fn product(&self, other: &Self) -> Self {
        checkpoint();
        let mut product = Aligned::zeros(self.len() + other.len());
        for (exponent, &scalar) in self.coefficients.iter().enumerate() {
            self.field.add_multiple(&mut product[exponent..], scalar, &other.coefficients);
        }
        Self::trimmed(self.field, &product)
    }

    /// As [`div_rem`](Self::div_rem), with no checks.
    fn divide(&self, divisor: &Self) -> (Self, Self) {
        let field = self.field;
        let degree = divisor.len() - 1;
        let inverse = field.invert_or_zero(divisor.leading()) as i16;
        let mut remainder = self.coefficients.clone();
        let mut quotient = Aligned::zeros(self.len().saturating_sub(degree));
        for (k, digit) in quotient.iter_mut().enumerate().rev() {
            *digit = field.times(remainder[k + degree], inverse);
            field.add_multiple(&mut remainder[k..], field.negative(*digit), &divisor.coefficients);
        }
        (Self::trimmed(field, &quotient), Self::trimmed(field, &remainder))
    }

    fn remainder(&self, modulus: &Self) -> Self {
        self.divide(modulus).1
    }

    fn power_mod(&self, exponent: &[u8], modulus: &Self) -> Self {
        let one = self.constant(1).remainder(modulus);
        let square = |a: Self| a.product(&a).remainder(modulus);
        power(one, exponent, square, |a| a.product(self).remainder(modulus))
    }

    fn common_divisor(&self, other: &Self) -> Self {
        let mut u = self.clone();
        let mut v = other.clone();
        while v.len() > 0 {
            u = u.remainder(&v);
            core::mem::swap(&mut u, &mut v);
        }
        u.monic()
    }
}

fn check_degree(degree: usize) -> Result<()> {
    check_limit("coefficients", Polynomial::MAX_DEGREE + 1, degree.saturating_add(1))
}

impl PartialEq for Polynomial {
    fn eq(&self, other: &Self) -> bool {
        self.field == other.field && *self.coefficients == *other.coefficients
    }
}

impl Eq for Polynomial {}

/// The terms that are not zero, from the top.
impl core::fmt::Debug for Polynomial {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let terms = self.coefficients.iter().enumerate().rev();
        f.debug_map().entries(terms.filter(|&(_, &coefficient)| coefficient != 0)).finish()
    }
}
