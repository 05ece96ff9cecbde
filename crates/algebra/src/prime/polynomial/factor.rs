//! Factors over an odd prime, by the method of Cantor and Zassenhaus.

use alloc::vec::Vec;

use super::Polynomial;
use crate::base::draws::Draws;
use crate::base::error::{Error, Result};

impl Polynomial {
    /// Every root in the field, once each, ascending. The zero polynomial is an error.
    pub fn roots_vartime(&self) -> Result<Vec<u16>> {
        self.degree().ok_or(Error::ZeroPolynomial)?;
        Ok((0..self.field.order()).filter(|&x| self.evaluate(x) == Ok(0)).collect())
    }

    /// Whether it has a positive degree, and no factor of a lower one.
    pub fn is_irreducible_vartime(&self) -> Result<bool> {
        let mut conjugate = self.x();
        let has_no_factor = |_| {
            conjugate = conjugate.conjugate(self);
            self.common_divisor(&conjugate.minus(&self.x())).len() == 1
        };
        Ok(self.len() > 1 && (0..(self.len() - 1) / 2).all(has_no_factor))
    }

    /// The monic irreducible factors and their multiplicities, by degree and then by coefficients from
    /// the top. The zero polynomial is an error.
    pub fn factor_vartime(&self) -> Result<Vec<(Self, usize)>> {
        self.degree().ok_or(Error::ZeroPolynomial)?;
        let mut rest = self.monic();
        let mut factors = Vec::new();
        let mut draws = Draws::default();
        let mut conjugate = self.x();
        let mut degree = 1;
        while 2 * degree < rest.len() {
            // X^(qᵈ) − X has each irreducible factor of degree d once, and those below d are gone.
            conjugate = conjugate.conjugate(&rest);
            let mut parts = vec![rest.common_divisor(&conjugate.minus(&self.x()))];
            while let Some(part) = parts.pop() {
                if part.len() - 1 == degree {
                    let multiplicity = rest.remove(&part);
                    factors.push((part, multiplicity));
                } else if part.len() > 1 {
                    parts.extend(part.split(degree, &mut draws));
                }
            }
            degree += 1;
        }
        factors.extend((rest.len() > 1).then_some((rest, 1)));
        factors.sort_unstable_by(|(a, _), (b, _)| {
            let by_coefficients = a.coefficients.iter().rev().cmp(b.coefficients.iter().rev());
            a.len().cmp(&b.len()).then(by_coefficients)
        });
        Ok(factors)
    }

    /// The power q modulo `modulus`.
    fn conjugate(&self, modulus: &Self) -> Self {
        self.power_mod(&self.field.order().to_le_bytes(), modulus)
    }

    /// Divides by `factor` as often as that leaves no remainder, and returns how often.
    fn remove(&mut self, factor: &Self) -> usize {
        let mut multiplicity = 0;
        loop {
            let (quotient, remainder) = self.divide(factor);
            if remainder.len() > 0 {
                return multiplicity;
            }
            *self = quotient;
            multiplicity += 1;
        }
    }

    /// Two polynomials whose product is `self`, which has distinct factors of this degree. Each factor
    /// falls in the second if a random residue's trace is a square there.
    fn split(&self, degree: usize, draws: &mut Draws) -> [Self; 2] {
        let draw = |_| self.field.reduce(draws.word() as u32) as i16;
        let residue = Self::trimmed(self.field, &(1..self.len()).map(draw).collect::<Vec<_>>());
        let extend = |sum: Self, _| sum.conjugate(self).plus_multiple(1, &residue);
        let trace = (1..degree).fold(residue.clone(), extend);
        let character = trace.power_mod(&(self.field.order() / 2).to_le_bytes(), self);
        let squares = self.common_divisor(&character.minus(&self.constant(1)));
        [self.divide(&squares).0, squares]
    }
}
