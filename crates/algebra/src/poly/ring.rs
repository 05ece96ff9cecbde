//! Arithmetic modulo a polynomial of small degree, by a table of remainders.

use crate::field::arithmetic::Arithmetic;
use crate::field::limbs;
use crate::row::{Row, padded};

/// The residues modulo a monic f of degree d ≥ 2. Each is a row of exactly d coefficients.
pub(crate) struct Ring<'a> {
    field: &'a Arithmetic,
    degree: usize,
    /// X^(d + j) mod f, for j < d − 1.
    remainders: Residues,
    /// The same for the even powers alone.
    even_remainders: Residues,
}

/// A list of residues, end to end, of which linear combinations are taken.
pub(crate) struct Residues {
    rows: Row,
    pitch: usize,
}

impl Residues {
    pub(crate) fn zeros(field: &Arithmetic, degree: usize, count: usize) -> Self {
        Self { rows: field.row(padded(degree) * count), pitch: padded(degree) }
    }

    pub(crate) fn set(&mut self, index: usize, residue: &Row) {
        self.rows.add_slice(index * self.pitch, residue, 0..residue.len());
    }

    /// Adds to `out` the combination whose coefficients are the `scalars` from `first` on.
    pub(crate) fn add_combination(
        &self,
        field: &Arithmetic,
        out: &mut Row,
        scalars: &Row,
        first: usize,
    ) {
        field.add_combination(out, scalars, first..scalars.len(), &self.rows, self.pitch);
    }
}

impl<'a> Ring<'a> {
    pub(crate) fn new(field: &'a Arithmetic, f: &Row) -> Self {
        let degree = f.len() - 1;
        let mut remainders = Residues::zeros(field, degree, degree - 1);
        let mut even_remainders = Residues::zeros(field, degree, degree / 2);
        let tail = f.slice(0..degree);
        let (mut power, mut next) = (tail.clone(), field.row(degree));
        for j in 0..degree - 1 {
            remainders.set(j, &power);
            if (degree + j).is_multiple_of(2) {
                even_remainders.set(j / 2, &power);
            }
            next.clear();
            next.add_slice(1, &power, 0..degree - 1);
            field.add_scaled(&mut next, 0, &power.get(degree - 1), &tail);
            std::mem::swap(&mut power, &mut next);
        }
        Self { field, degree, remainders, even_remainders }
    }

    /// X^`exponent`, for an exponent below the degree.
    pub(crate) fn monomial(&self, exponent: usize) -> Row {
        let mut monomial = self.field.row(self.degree);
        monomial.set(exponent, &limbs::ONE);
        monomial
    }

    /// a ← a². `scratch` is any residue.
    pub(crate) fn square(&self, a: &mut Row, scratch: &mut Row) {
        let low = self.degree.div_ceil(2);
        self.field.square_each(a, 1);
        scratch.clear();
        scratch.add_spread(0, a, 0..low);
        self.even_remainders.add_combination(self.field, scratch, a, low);
        std::mem::swap(a, scratch);
    }

    pub(crate) fn mul(&self, a: &Row, b: &Row) -> Row {
        let (mut low, mut high) = (self.field.row(self.degree), self.field.row(self.degree - 1));
        self.field.add_convolution(&mut low, 0, a, b);
        self.field.add_convolution(&mut high, self.degree, a, b);
        self.remainders.add_combination(self.field, &mut low, &high, 0);
        low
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
        let (mut g, mut scratch) = (self.monomial(1 << free), field.row(self.degree));
        // The first composition starts from a power that makes the rest come out even.
        let start = (n - 1) % stride + 1;
        let mut y = if start <= free { self.monomial(1 << start) } else { g.clone() };
        for k in free + 1..=stride {
            self.square(&mut g, &mut scratch);
            if k == start {
                y = g.clone();
            }
        }
        let powers = self.powers(g);
        for _ in 0..(n - start) / stride {
            field.square_each(&mut y, stride);
            scratch.clear();
            scratch.set(0, &y.get(0));
            powers.add_combination(field, &mut scratch, &y, 1);
            std::mem::swap(&mut y, &mut scratch);
        }
        y
    }

    /// g¹ … g^(d − 1). The even ones are squares, which cost a quarter of a product.
    fn powers(&self, g: Row) -> Residues {
        let mut powers = Residues::zeros(self.field, self.degree, self.degree - 1);
        let (mut odd, mut scratch) = (g.clone(), g.clone());
        let mut g_squared = g;
        self.square(&mut g_squared, &mut scratch);
        for first in (1..self.degree).step_by(2) {
            if first > 1 {
                odd = self.mul(&odd, &g_squared);
            }
            powers.set(first - 1, &odd);
            let (mut power, mut exponent) = (odd.clone(), 2 * first);
            while exponent < self.degree {
                self.square(&mut power, &mut scratch);
                powers.set(exponent - 1, &power);
                exponent *= 2;
            }
        }
        powers
    }
}
