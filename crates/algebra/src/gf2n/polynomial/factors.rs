//! Roots, factors and minimal polynomials, in variable time.

use alloc::vec::Vec;

use super::Polynomial;
use crate::base::error::{Error, Result, check_limit};
use crate::gf2::limbs;
use crate::gf2n::algorithms::modular::Quotient;
use crate::gf2n::algorithms::{factor, irreducibles, minimal};
use crate::gf2n::field::{Element, Field};

impl Polynomial {
    /// Every root in the field, once each, ascending as integers. The zero polynomial is an error.
    pub fn roots_vartime(&self) -> Result<Vec<Element>> {
        let Self { field, coefficients: f } = self;
        // f = Xᵏ·g, and only g takes any work.
        let k = (0..f.len()).find(|&e| !limbs::is_zero(&f.get(e))).ok_or(Error::ZeroPolynomial)?;
        let roots = factor::roots_vartime(&field.arithmetic, &f.slice(k..f.len()));
        let zero = (k > 0).then(|| field.zero());
        Ok(zero.into_iter().chain(roots.iter().map(|&root| field.wrap(root))).collect())
    }

    /// The monic irreducible factors and their multiplicities, by degree and then by coefficients from
    /// the top. A constant has none. The zero polynomial is an error, and so is a degree past
    /// [`MAX_FACTORED_DEGREE`](Self::MAX_FACTORED_DEGREE).
    ///
    /// ```
    /// # use quadrica_algebra::{Field, Polynomial};
    /// let field = Field::of_degree(7)?;
    /// let sum = |exponents: &[usize]| {
    ///     Polynomial::from_terms(&field, exponents.iter().map(|&e| (e, field.one())))
    /// };
    /// assert_eq!(sum(&[6, 0])?.factor_vartime()?, [(sum(&[1, 0])?, 2), (sum(&[2, 1, 0])?, 2)]);
    /// # Ok::<(), quadrica_algebra::Error>(())
    /// ```
    pub fn factor_vartime(&self) -> Result<Vec<(Self, usize)>> {
        self.degree().ok_or(Error::ZeroPolynomial)?;
        self.check_factored_degree()?;
        let factors = irreducibles::factors_vartime(&self.field.arithmetic, &self.coefficients);
        let wrap = |(factor, multiplicity)| (Self::wrap(&self.field, factor), multiplicity);
        Ok(factors.into_iter().map(wrap).collect())
    }

    /// Whether it has a positive degree, and no factor of a lower one.
    pub fn is_irreducible_vartime(&self) -> Result<bool> {
        self.check_factored_degree()?;
        Ok(irreducibles::is_irreducible_vartime(&self.field.arithmetic, &self.coefficients))
    }

    /// The monic m of least degree with m(`self`) = 0 modulo `modulus`, which is not zero.
    pub fn minimal_polynomial_vartime(&self, modulus: &Self) -> Result<Self> {
        modulus.check_factored_degree()?;
        let ring = Quotient::new(&self.field.arithmetic, self.divisor(modulus)?);
        let residue = ring.residue(self.coefficients.clone());
        Ok(Self::wrap(&self.field, minimal::minimal_polynomial_vartime(&ring, &residue)))
    }

    fn check_factored_degree(&self) -> Result<()> {
        check_limit("coefficients", Self::MAX_FACTORED_DEGREE + 1, self.coefficients.len())
    }
}

impl Field {
    /// The minimal polynomial of `a` over GF(2), as a polynomial over this field.
    pub fn minimal_polynomial_vartime(&self, a: &Element) -> Result<Polynomial> {
        let mut product = Polynomial::new(self, &[self.one()])?;
        let mut conjugate = *a;
        loop {
            product = product.mul(&Polynomial::new(self, &[conjugate, self.one()])?)?;
            conjugate = self.square(&conjugate)?;
            if conjugate == *a {
                return Ok(product);
            }
        }
    }
}
