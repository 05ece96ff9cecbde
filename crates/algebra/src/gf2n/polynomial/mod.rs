//! The public face of [`algorithms`]: polynomials that know their field and check their operands.

mod factors;
#[cfg(feature = "std")]
mod text;

use core::fmt;

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::power::{degree_of_power, power};
use crate::gf2::limbs;
use crate::gf2::row::Row;
use crate::gf2n::algorithms::modular::{Composition, Quotient};
use crate::gf2n::algorithms::{self, Matrix, frobenius, points};
use crate::gf2n::field::{Array, Element, Field};
#[cfg(feature = "std")]
pub use text::ReadError;

/// A polynomial in X over a [`Field`], stored densely. Each operation picks its method by size.
///
/// Degrees are public: those of operands, of results and of the remainders within a gcd. Nothing
/// else affects the time, except the exponent of a power, and under a name with `vartime` or in
/// [`read`](Self::read).
///
/// ```
/// use quadrica_algebra::{Field, Polynomial};
///
/// let field = Field::of_degree(174)?;
/// let (a, b) = (field.element(&[0x05])?, field.element(&[0x1f])?);
/// let x_plus = |root| Polynomial::new(&field, &[root, field.one()]);
///
/// let f = x_plus(b)?.mul(&x_plus(a)?)?;
/// assert_eq!(f.degree(), Some(2));
/// assert_eq!(f.evaluate(&a)?, field.zero());
/// assert_eq!(f.roots_vartime()?, [a, b]);
///
/// let (quotient, remainder) = f.div_rem(&x_plus(a)?)?;
/// assert_eq!((quotient, remainder.degree()), (x_plus(b)?, None));
/// # Ok::<(), quadrica_algebra::Error>(())
/// ```
#[derive(Clone)]
pub struct Polynomial {
    field: Field,
    /// Trimmed.
    coefficients: Row,
}

impl Polynomial {
    /// The largest degree of any operand or result.
    pub const MAX_DEGREE: usize = limits::POLYNOMIAL_DEGREE;

    /// The largest degree that is factored, tested for factors, or the modulus of a minimal polynomial.
    /// Those take memory for its square root in residues.
    pub const MAX_FACTORED_DEGREE: usize = 1 << 16;

    /// The polynomial with these coefficients, from the constant up.
    pub fn new(field: &Field, coefficients: &[Element]) -> Result<Self> {
        check_degree(coefficients.len().saturating_sub(1))?;
        Self::from_terms(field, coefficients.iter().copied().enumerate())
    }

    /// The sum of these terms, each an exponent and a coefficient, in any order.
    ///
    /// ```
    /// # use quadrica_algebra::{Field, Polynomial};
    /// let field = Field::of_degree(8)?;
    /// let one = field.one();
    /// let f = Polynomial::from_terms(&field, [(513, one), (1, one), (513, one)])?;
    /// assert_eq!(f.degree(), Some(1));
    /// # Ok::<(), quadrica_algebra::Error>(())
    /// ```
    pub fn from_terms(
        field: &Field,
        terms: impl IntoIterator<Item = (usize, Element)>,
    ) -> Result<Self> {
        let mut sum = field.arithmetic.row(0);
        for (exponent, coefficient) in terms {
            add_term(field, &mut sum, exponent, &coefficient)?;
        }
        Ok(Self::wrap(field, sum))
    }

    /// The polynomial of least degree that takes `values` at `points`. Those must be distinct, and this
    /// reveals whether they are.
    pub fn interpolate(points: &Array, values: &Array) -> Result<Self> {
        points.check_like(values)?;
        check_degree(points.len())?;
        let sum = points::interpolate(&points.field.arithmetic, &points.elements, &values.elements);
        Ok(Self::wrap(&points.field, sum.ok_or(Error::RepeatedPoint)?))
    }

    /// The field of the coefficients.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The degree, or `None` for the zero polynomial.
    pub fn degree(&self) -> Option<usize> {
        self.coefficients.len().checked_sub(1)
    }

    /// The coefficient of X^`exponent`, which is zero past the degree.
    pub fn coefficient(&self, exponent: usize) -> Element {
        let stored = exponent < self.coefficients.len();
        self.field.wrap(if stored { self.coefficients.get(exponent) } else { limbs::ZERO })
    }

    /// The value at `x`.
    pub fn evaluate(&self, x: &Element) -> Result<Element> {
        let Self { field, coefficients } = self;
        Ok(field.wrap(algorithms::evaluate(&field.arithmetic, coefficients, field.unwrap(x)?)))
    }

    /// The value at each of `points`.
    pub fn evaluate_many(&self, points: &Array) -> Result<Array> {
        if self.field != points.field {
            return Err(Error::MixedFields);
        }
        let values = points::evaluate(&self.field.arithmetic, &self.coefficients, &points.elements);
        Ok(Array { field: self.field.clone(), elements: values })
    }

    /// The formal derivative.
    #[must_use]
    pub fn derivative(&self) -> Self {
        Self::wrap(&self.field, algorithms::derivative(&self.coefficients))
    }

    /// The sum, which is also the difference.
    pub fn add(&self, other: &Self) -> Result<Self> {
        let mut sum = self.operand(other)?.clone();
        algorithms::accumulate(&mut sum, &self.coefficients);
        Ok(Self::wrap(&self.field, sum))
    }

    /// The product.
    pub fn mul(&self, other: &Self) -> Result<Self> {
        let a = &self.coefficients;
        let b = self.operand(other)?;
        check_degree((a.len() + b.len()).saturating_sub(2))?;
        Ok(Self::wrap(&self.field, algorithms::product(&self.field.arithmetic, a, b)))
    }

    /// The power, where 0⁰ = 1, for the public integer with these bytes, lowest first.
    pub fn pow(&self, exponent: &[u8]) -> Result<Self> {
        check_degree(degree_of_power(self.degree(), exponent))?;
        let field = &self.field.arithmetic;
        let one = algorithms::monomial(field, 0);
        let square = |a| algorithms::square(field, a);
        let times_self = |a: &Row| algorithms::product(field, a, &self.coefficients);
        Ok(Self::wrap(&self.field, power(one, exponent, square, times_self)))
    }

    /// The same modulo `modulus`, which is not zero.
    pub fn pow_mod(&self, exponent: &[u8], modulus: &Self) -> Result<Self> {
        let ring = Quotient::new(&self.field.arithmetic, self.divisor(modulus)?);
        Ok(Self::wrap(&self.field, ring.pow(&ring.residue(self.coefficients.clone()), exponent)))
    }

    /// The quotient and the remainder. A zero divisor is an error.
    pub fn div_rem(&self, divisor: &Self) -> Result<(Self, Self)> {
        let divisor = self.divisor(divisor)?;
        let mut remainder = self.coefficients.clone();
        let quotient = algorithms::divide(&self.field.arithmetic, &mut remainder, divisor);
        Ok((Self::wrap(&self.field, quotient), Self::wrap(&self.field, remainder)))
    }

    /// The monic greatest common divisor, or zero if both are zero.
    pub fn gcd(&self, other: &Self) -> Result<Self> {
        let field = &self.field.arithmetic;
        let gcd = algorithms::gcd(field, self.coefficients.clone(), self.operand(other)?.clone());
        Ok(Self::wrap(
            &self.field,
            if gcd.len() == 0 { gcd } else { algorithms::monic(field, &gcd) },
        ))
    }

    /// \[g, s, t\] with g = s·`self` + t·`other`, for the [`gcd`](Self::gcd) g and the least s and t.
    pub fn xgcd(&self, other: &Self) -> Result<[Self; 3]> {
        let field = &self.field.arithmetic;
        let pair = [&self.coefficients, self.operand(other)?];
        let steps = Matrix::half_gcd(field, pair, 0);
        let [gcd, _] = steps.apply(field, pair);
        let scalar =
            gcd.len().checked_sub(1).map_or(limbs::ZERO, |top| field.invert(&gcd.get(top)));
        let Matrix([[s, t], _]) = steps;
        Ok([gcd, s, t].map(|f| Self::wrap(&self.field, algorithms::scaled(field, &f, &scalar))))
    }

    /// Half of Euclid's algorithm, as a matrix by rows.
    ///
    /// Starting from (u, v) = (`self`, `other`), the steps (u, v) ← (v, u mod v) run until v is zero
    /// or has less than half the greater of the two starting degrees. The matrix takes the first
    /// column (u, v) to the last. Its second row is what Padé approximation and decoders need.
    ///
    /// ```
    /// # use quadrica_algebra::{Field, Polynomial};
    /// let field = Field::of_degree(8)?;
    /// let sum = |exponents: &[usize]| {
    ///     Polynomial::from_terms(&field, exponents.iter().map(|&e| (e, field.one())))
    /// };
    /// // Modulo X⁶, the series 1 + X + X³ + X⁴ + … is 1/(1 + X + X²).
    /// let [_, [_, denominator]] = sum(&[6])?.half_gcd(&sum(&[0, 1, 3, 4])?)?;
    /// assert_eq!(denominator, sum(&[0, 1, 2])?);
    /// # Ok::<(), quadrica_algebra::Error>(())
    /// ```
    pub fn half_gcd(&self, other: &Self) -> Result<[[Self; 2]; 2]> {
        let u = &self.coefficients;
        let v = self.operand(other)?;
        let steps = Matrix::half_gcd(&self.field.arithmetic, [u, v], u.len().max(v.len()) / 2);
        Ok(steps.0.map(|row| row.map(|entry| Self::wrap(&self.field, entry))))
    }

    /// `self`(`inner`) mod `modulus`. A zero modulus is an error.
    pub fn compose_mod(&self, inner: &Self, modulus: &Self) -> Result<Self> {
        let ring = Quotient::new(&self.field.arithmetic, self.divisor(modulus)?);
        let inner = ring.residue(self.operand(inner)?.clone());
        let composition = Composition::new(&ring, &inner, self.coefficients.len());
        Ok(Self::wrap(&self.field, composition.apply(&self.coefficients)))
    }

    /// X^(2ⁿ) mod `self`, where the field has 2ⁿ elements. The zero polynomial is an error.
    ///
    /// Composing with it raises any residue to the power 2ⁿ:
    ///
    /// ```
    /// # use quadrica_algebra::{Field, Polynomial};
    /// // X² + X + 1 is irreducible over GF(2⁷), so the Frobenius map swaps its roots.
    /// let field = Field::of_degree(7)?;
    /// let (zero, one) = (field.zero(), field.one());
    /// let f = Polynomial::new(&field, &[one, one, one])?;
    /// let image = f.frobenius()?;
    /// assert_eq!(image, Polynomial::new(&field, &[one, one])?);
    /// assert_eq!(image.compose_mod(&image, &f)?, Polynomial::new(&field, &[zero, one])?);
    /// # Ok::<(), quadrica_algebra::Error>(())
    /// ```
    pub fn frobenius(&self) -> Result<Self> {
        Ok(Self::wrap(
            &self.field,
            frobenius::frobenius(&self.field.arithmetic, self.divisor(self)?),
        ))
    }

    /// As [`frobenius`](Self::frobenius), in a time that depends on which coefficients are zero. A sparse
    /// polynomial, such as HFE's, takes half its degree in products for each term and each squaring.
    pub fn frobenius_vartime(&self) -> Result<Self> {
        let image = frobenius::frobenius_vartime(&self.field.arithmetic, self.divisor(self)?);
        Ok(Self::wrap(&self.field, image))
    }

    pub(crate) fn wrap(field: &Field, mut coefficients: Row) -> Self {
        coefficients.trim();
        Self { field: field.clone(), coefficients }
    }

    fn operand<'a>(&self, other: &'a Self) -> Result<&'a Row> {
        if self.field == other.field { Ok(&other.coefficients) } else { Err(Error::MixedFields) }
    }

    fn divisor<'a>(&self, other: &'a Self) -> Result<&'a Row> {
        Some(self.operand(other)?).filter(|row| row.len() > 0).ok_or(Error::DivisionByZero)
    }
}

fn check_degree(degree: usize) -> Result<()> {
    if degree <= Polynomial::MAX_DEGREE { Ok(()) } else { Err(Error::PolynomialDegree) }
}

/// Leaves `sum` untrimmed: it grows by doubling, so that ascending terms take linear time.
fn add_term(field: &Field, sum: &mut Row, exponent: usize, coefficient: &Element) -> Result<()> {
    check_degree(exponent)?;
    if exponent >= sum.len() {
        sum.resize((2 * sum.len()).clamp(exponent + 1, Polynomial::MAX_DEGREE + 1));
    }
    sum.add(exponent, field.unwrap(coefficient)?);
    Ok(())
}

impl PartialEq for Polynomial {
    fn eq(&self, other: &Self) -> bool {
        let same = |all, e| all & (self.coefficient(e) == other.coefficient(e));
        self.field == other.field
            && self.degree() == other.degree()
            && (0..self.coefficients.len()).fold(true, same)
    }
}

impl Eq for Polynomial {}

/// The terms that are not zero, from the top, in variable time.
impl fmt::Debug for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = (0..self.coefficients.len()).rev().map(|e| (e, self.coefficient(e)));
        f.debug_map().entries(terms.filter(|(_, coefficient)| !coefficient.is_zero())).finish()
    }
}
