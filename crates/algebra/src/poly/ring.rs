//! Arithmetic modulo a polynomial of small degree, by a table of remainders.

use std::mem::swap;

use quadrica_simd::Backend;

use super::residues::Residues;
use crate::field::arithmetic::Arithmetic;
use crate::field::limbs::{self, Limbs};
use crate::gf2::bulk_map::{self, BulkMap};
use crate::row::Row;

/// x ↦ x^(2ᵏ) on the coefficients of a residue, for the k of [`Ring::frobenius`].
pub(crate) enum Leap {
    Squarings,
    /// Cheaper on a narrow multiplier, once it is made.
    Matrix(Box<dyn BulkMap>),
}

impl Leap {
    pub(crate) fn matrix(field: &Arithmetic, backend: Backend) -> Self {
        let image = field.square_times(&limbs::monomial(1), Self::stride(field));
        let matrix = field.automorphism(&image, field.degree(), backend);
        Self::Matrix(bulk_map::prepare_short(&matrix, field.modulus().limbs()))
    }

    /// k squarings and about 2n/k more for the compositions are fewest at k = √(2n).
    fn stride(field: &Arithmetic) -> usize {
        (2 * field.degree()).isqrt().min(field.degree())
    }

    fn apply(&self, field: &Arithmetic, a: &mut Row, spare: &mut Row) {
        let Self::Matrix(map) = self else { return field.square_each(a, Self::stride(field)) };
        spare.clear();
        map.add_images(spare, a);
        swap(a, spare);
    }
}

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

    /// a ← a². `spare` is working memory.
    pub(crate) fn square(&self, a: &mut Row, spare: &mut Row) {
        let low = self.degree.div_ceil(2);
        self.field.square_each(a, 1);
        self.even_remainders.combine_into(self.field, spare, a, low);
        spare.add_spread(0, a, 0..low);
        swap(a, spare);
    }

    /// The degree of f.
    pub(super) fn degree(&self) -> usize {
        self.degree
    }

    /// a·(X + `root`).
    pub(super) fn times_linear(&self, a: &Row, root: &Limbs) -> Row {
        let mut product = super::scaled(self.field, a, root);
        product.add_slice(1, a, 0..self.degree - 1);
        self.field.add_scaled(&mut product, 0, &a.get(self.degree - 1), &self.tail);
        product
    }

    /// The matrix of the product by `a`. Once it is made, a product needs no remainder.
    pub(super) fn multiplier(&self, a: Row) -> Residues {
        let mut matrix = Residues::zeros(self.field, self.degree, self.degree);
        for_each_shift(self.field, &self.tail, a, self.degree, |j, row| matrix.set(j, row));
        matrix
    }

    /// X^(2ⁿ), where the field has 2ⁿ elements.
    ///
    /// With g = X^(2ᵏ), the power y^(2ᵏ) is Σ yⱼ^(2ᵏ)·gʲ. Once the powers of g are tabulated, that
    /// makes k squarings for the price of two.
    pub(crate) fn frobenius(&self, leap: &Leap) -> Row {
        let (field, n, stride) = (self.field, self.field.degree(), Leap::stride(self.field));
        let spare = &mut field.row(self.degree);
        let free = ((self.degree - 1).ilog2() as usize).min(stride);
        let mut g = self.monomial(1 << free);
        // The first composition starts from a power that makes the rest come out even.
        let start = (n - 1) % stride + 1;
        let mut y = if start <= free { self.monomial(1 << start) } else { g.clone() };
        for k in free + 1..=stride {
            self.square(&mut g, spare);
            if k == start {
                y = g.clone();
            }
        }
        let powers = self.powers(g, spare);
        for _ in 0..(n - start) / stride {
            leap.apply(field, &mut y, spare);
            powers.combine_into(field, spare, &y, 1);
            spare.add(0, &y.get(0));
            swap(&mut y, spare);
        }
        y
    }

    /// g¹ … g^(d − 1). The even ones are squares, which cost half a product.
    fn powers(&self, g: Row, spare: &mut Row) -> Residues {
        let mut powers = Residues::zeros(self.field, self.degree, self.degree - 1);
        let (mut odd, mut g_squared) = (g.clone(), g);
        self.square(&mut g_squared, spare);
        let times_g_squared = self.multiplier(g_squared);
        for first in (1..self.degree).step_by(2) {
            if first > 1 {
                times_g_squared.combine_into(self.field, spare, &odd, 0);
                swap(&mut odd, spare);
            }
            powers.set(first - 1, &odd);
            let (mut power, mut exponent) = (None, 2 * first);
            while exponent < self.degree {
                let power = power.get_or_insert_with(|| odd.clone());
                self.square(power, spare);
                powers.set(exponent - 1, power);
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
        swap(&mut a, &mut next);
        visit(j, &a);
    }
}
