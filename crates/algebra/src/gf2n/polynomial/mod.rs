//! The public face of [`poly`]: polynomials that know their field and check their operands.

#[cfg(feature = "std")]
mod text;

use alloc::vec::Vec;
use core::fmt;

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::gf2::limbs;
use crate::gf2::row::Row;
use crate::gf2n::algorithms::{self, Matrix, modular};
use crate::gf2n::field::{Element, Field};
#[cfg(feature = "std")]
pub use text::ReadError;

/// A polynomial in X over a [`Field`], stored densely. Each operation picks its method by size.
///
/// Degrees are public: those of operands, of results and of the remainders within a gcd. Nothing
/// else affects the time, except in [`roots_vartime`](Self::roots_vartime) and [`read`](Self::read).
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

    /// The sum, which is also the difference.
    pub fn add(&self, other: &Self) -> Result<Self> {
        let mut sum = self.operand(other)?.clone();
        algorithms::accumulate(&mut sum, &self.coefficients);
        Ok(Self::wrap(&self.field, sum))
    }

    /// The product.
    pub fn mul(&self, other: &Self) -> Result<Self> {
        let (a, b) = (&self.coefficients, self.operand(other)?);
        check_degree((a.len() + b.len()).saturating_sub(2))?;
        Ok(Self::wrap(&self.field, algorithms::product(&self.field.arithmetic, a, b)))
    }

    /// The quotient and the remainder. A zero divisor is an error.
    pub fn div_rem(&self, divisor: &Self) -> Result<(Self, Self)> {
        let (divisor, mut remainder) = (self.divisor(divisor)?, self.coefficients.clone());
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
        let (u, v) = (&self.coefficients, self.operand(other)?);
        let steps = Matrix::half_gcd(&self.field.arithmetic, [u, v], u.len().max(v.len()) / 2);
        Ok(steps.0.map(|row| row.map(|entry| Self::wrap(&self.field, entry))))
    }

    /// `self`(`inner`) mod `modulus`. A zero modulus is an error.
    pub fn compose_mod(&self, inner: &Self, modulus: &Self) -> Result<Self> {
        let (h, g, f) = (&self.coefficients, self.operand(inner)?, self.divisor(modulus)?);
        Ok(Self::wrap(&self.field, modular::compose(&self.field.arithmetic, h, g, f)))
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
        Ok(Self::wrap(&self.field, modular::frobenius(&self.field.arithmetic, self.divisor(self)?)))
    }

    /// Every root in the field, once each, ascending as integers. The zero polynomial is an error.
    pub fn roots_vartime(&self) -> Result<Vec<Element>> {
        let Self { field, coefficients: f } = self;
        // f = Xᵏ·g, and only g takes any work.
        let k = (0..f.len()).find(|&e| !limbs::is_zero(&f.get(e))).ok_or(Error::ZeroPolynomial)?;
        let roots = algorithms::factor::roots_vartime(&field.arithmetic, &f.slice(k..f.len()));
        let zero = (k > 0).then(|| field.zero());
        Ok(zero.into_iter().chain(roots.iter().map(|&root| field.wrap(root))).collect())
    }

    fn wrap(field: &Field, mut coefficients: Row) -> Self {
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
