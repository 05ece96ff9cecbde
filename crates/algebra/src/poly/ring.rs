//! Arithmetic modulo a polynomial of small degree, by a table of remainders.

use super::residues::Residues;
use crate::field::arithmetic::Arithmetic;
use crate::field::limbs;
use crate::row::Row;

/// The residues modulo a monic f of degree d ≥ 2. Each is a row of exactly d coefficients.
pub(crate) struct Ring<'a> {
    field: &'a Arithmetic,
    degree: usize,
    /// X^d mod f.
    tail: Row,
    /// X^e mod f, for the even e from d to 2d − 2.
    even_remainders: Residues,
}

impl<'a> Ring<'a> {
    pub(crate) fn new(field: &'a Arithmetic, f: &Row) -> Self {
        let degree = f.len() - 1;
        let (tail, mut even_remainders) =
            (f.slice(0..degree), Residues::zeros(field, degree, degree / 2));
        for_each_shift(field, &tail, tail.clone(), degree - 1, |j, power| {
            if (degree + j).is_multiple_of(2) {
                even_remainders.set(j / 2, power);
            }
        });
        Self { field, degree, tail, even_remainders }
    }

    /// X^`exponent`, for an exponent below the degree.
    pub(crate) fn monomial(&self, exponent: usize) -> Row {
        let mut monomial = self.field.row(self.degree);
        monomial.set(exponent, &limbs::ONE);
        monomial
    }

    /// a ← a².
    pub(crate) fn square(&self, a: &mut Row) {
        let low = self.degree.div_ceil(2);
        self.field.square_each(a, 1);
        let mut square = self.even_remainders.combine(self.field, a, low);
        square.add_spread(0, a, 0..low);
        *a = square;
    }

    /// The matrix of the product by `a`. Once it is made, a product needs no remainder.
    fn multiplier(&self, a: Row) -> Residues {
        let mut matrix = Residues::zeros(self.field, self.degree, self.degree);
        for_each_shift(self.field, &self.tail, a, self.degree, |j, row| matrix.set(j, row));
        matrix
    }

    /// X^(2ⁿ), where the field has 2ⁿ elements.
    ///
    /// With g = X^(2ᵏ), the power y^(2ᵏ) is Σ yⱼ^(2ᵏ)·gʲ. Once the powers of g are tabulated, that
    /// makes k squarings for the price of two.
    pub(crate) fn frobenius(&self) -> Row {
        let (field, n) = (self.field, self.field.degree());
        // k squarings and about 2n/k more for the compositions are fewest at k = √(2n).
        let stride = (2 * n).isqrt().min(n);
        let free = ((self.degree - 1).ilog2() as usize).min(stride);
        let mut g = self.monomial(1 << free);
        // The first composition starts from a power that makes the rest come out even.
        let start = (n - 1) % stride + 1;
        let mut y = if start <= free { self.monomial(1 << start) } else { g.clone() };
        for k in free + 1..=stride {
            self.square(&mut g);
            if k == start {
                y = g.clone();
            }
        }
        let powers = self.powers(g);
        for _ in 0..(n - start) / stride {
            field.square_each(&mut y, stride);
            let constant = y.get(0);
            y = powers.combine(field, &y, 1);
            y.add(0, &constant);
        }
        y
    }

    /// g¹ … g^(d − 1). The even ones are squares, which cost half a product.
    fn powers(&self, g: Row) -> Residues {
        let mut powers = Residues::zeros(self.field, self.degree, self.degree - 1);
        let (mut odd, mut g_squared) = (g.clone(), g);
        self.square(&mut g_squared);
        let times_g_squared = self.multiplier(g_squared);
        for first in (1..self.degree).step_by(2) {
            if first > 1 {
                odd = times_g_squared.combine(self.field, &odd, 0);
            }
            powers.set(first - 1, &odd);
            let (mut power, mut exponent) = (odd.clone(), 2 * first);
            while exponent < self.degree {
                self.square(&mut power);
                powers.set(exponent - 1, &power);
                exponent *= 2;
            }
        }
        powers
    }
}

/// Visits Xʲ·a modulo X^d + `tail`, for each j below `count`.
fn for_each_shift(
    field: &Arithmetic,
    tail: &Row,
    mut a: Row,
    count: usize,
    mut visit: impl FnMut(usize, &Row),
) {
    let (top, mut next) = (tail.len() - 1, field.row(tail.len()));
    visit(0, &a);
    for j in 1..count {
        next.clear();
        next.add_slice(1, &a, 0..top);
        field.add_scaled(&mut next, 0, &a.get(top), tail);
        std::mem::swap(&mut a, &mut next);
        visit(j, &a);
    }
}
