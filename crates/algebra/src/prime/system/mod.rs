//! Quadratic systems: their coefficients and how they are stored.

mod compose;
mod evaluate;

use core::fmt;

use quadrica_simd::MAX_INTEGER_LANES;

use super::{Matrix, PrimeField};
use crate::base::error::{Error, Result, check_limit, check_size};
use crate::small::{self, Monomial};

/// m polynomials of degree at most two in n variables over a [`PrimeField`], wiped on drop.
///
/// ```
/// use quadrica_algebra::Backend;
/// use quadrica_algebra::prime::{PrimeField, QuadraticSystem};
/// use quadrica_algebra::small::Monomial;
///
/// // 2x₀x₁ + 30 over GF(31).
/// let field = PrimeField::new(31, Backend::best())?;
/// let system = QuadraticSystem::from_fn(field, 2, 1, |_, monomial| match monomial {
///     Monomial::Quadratic(0, 1) => 2,
///     Monomial::Constant => 30,
///     _ => 0,
/// })?;
/// assert_eq!(system.evaluate(&[4, 5])?, [8]);
/// # Ok::<(), quadrica_algebra::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct QuadraticSystem {
    variables: usize,
    /// For each equation, the upper triangle of a form in (1, x₀, x₁, …) by rows, and then zeros up
    /// to whole vectors.
    triangles: Matrix,
}

impl QuadraticSystem {
    /// The most variables, and the most equations.
    pub const MAX_SIZE: usize = small::QuadraticSystem::MAX_SIZE;

    /// The most coefficients in all. Each takes two bytes.
    pub const MAX_COEFFICIENTS: usize = 1 << 28;

    /// The system in which equation k has `coefficient(k, monomial)`. It is asked once for each,
    /// equation by equation. Reveals whether they are all below q.
    pub fn from_fn(
        field: PrimeField,
        variables: usize,
        equations: usize,
        mut coefficient: impl FnMut(usize, Monomial) -> u16,
    ) -> Result<Self> {
        let mut system = Self::zeros(field, variables, equations)?;
        for k in 0..equations {
            let monomials = system.monomials();
            let triangle = system.triangles.row_mut(k);
            for (to, monomial) in triangle.iter_mut().zip(monomials) {
                *to = coefficient(k, monomial) as i16;
            }
            field.check(triangle.iter().map(|&entry| entry as u16))?;
        }
        Ok(system)
    }

    fn zeros(field: PrimeField, variables: usize, equations: usize) -> Result<Self> {
        if variables == 0 || equations == 0 {
            return Err(Error::EmptySystem);
        }
        check_limit("variables", Self::MAX_SIZE, variables)?;
        check_limit("equations", Self::MAX_SIZE, equations)?;
        let len = (variables + 1) * (variables + 2) / 2;
        check_limit("coefficients", Self::MAX_COEFFICIENTS, len.saturating_mul(equations))?;
        let triangles = Matrix::blank(field, equations, len.next_multiple_of(MAX_INTEGER_LANES));
        Ok(Self { variables, triangles })
    }

    /// The field of the coefficients and the variables.
    pub fn field(&self) -> PrimeField {
        self.triangles.field()
    }

    /// n.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// m.
    pub fn equations(&self) -> usize {
        self.triangles.rows()
    }

    /// 1, then each xᵢ, then each xᵢ·xⱼ with i ≤ j, by ascending i and then j.
    pub fn monomials(&self) -> impl Iterator<Item = Monomial> + use<> {
        let n = self.variables;
        let products = (0..n).flat_map(move |i| (i..n).map(move |j| Monomial::Quadratic(i, j)));
        [Monomial::Constant].into_iter().chain((0..n).map(Monomial::Linear)).chain(products)
    }

    /// The coefficient of `monomial` in one equation; `None` if an index is out of range.
    pub fn coefficient(&self, equation: usize, monomial: Monomial) -> Option<u16> {
        let [i, j] = match monomial {
            Monomial::Constant => [0, 0],
            Monomial::Linear(i) => [0, i.saturating_add(1)],
            Monomial::Quadratic(i, j) => [i.min(j), i.max(j)].map(|index| index.saturating_add(1)),
        };
        (equation < self.equations() && j <= self.variables)
            .then(|| self.triangles.row(equation)[self.diagonal(i) + j - i] as u16)
    }

    /// The sum, equation by equation.
    pub fn add(&self, other: &Self) -> Result<Self> {
        self.field().check_same(other.field())?;
        check_size("variables", self.variables, other.variables)?;
        check_size("equations", self.equations(), other.equations())?;
        Ok(Self { variables: self.variables, triangles: self.triangles.add(&other.triangles)? })
    }

    /// Where entry (i, i) of a triangle is.
    #[inline(always)]
    fn diagonal(&self, i: usize) -> usize {
        i * (2 * self.variables + 3 - i) / 2
    }

    fn check_point(&self, x: &[u16]) -> Result<()> {
        check_size("coordinates", self.variables, x.len())?;
        self.field().check(x.iter().copied())
    }
}

impl fmt::Debug for QuadraticSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let m = self.equations();
        let n = self.variables;
        write!(f, "QuadraticSystem of {m} equations in {n} variables over {:?}", self.field())
    }
}
