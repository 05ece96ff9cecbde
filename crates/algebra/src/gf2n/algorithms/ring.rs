//! Arithmetic modulo a polynomial of small degree, by a table of remainders.

use alloc::boxed::Box;
use core::mem::swap;

use quadrica_simd::Backend;

use super::residues::Residues;
use crate::gf2::bulk_map::{self, BulkMap};
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::Arithmetic;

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

    fn apply(&self, field: &Arithmetic, a: &mut Row, stride: usize) {
        match self {
            Self::Squarings => field.square_each(a, stride),
            Self::Matrix(map) => map.replace_by_images(a),
        }
    }
}

/// The residues modulo a monic f of degree d ≥ 2. Each is a row of exactly d coefficients.
pub(crate) struct Ring<'a> {
    field: &'a Arithmetic,
    degree: usize,
    f: &'a Row,
    /// X^e mod f, for the even e from d to 2d − 2.
    even_remainders: Residues,
}

impl<'a> Ring<'a> {
    pub(crate) fn new(field: &'a Arithmetic, f: &'a Row) -> Self {
        let degree = f.len() - 1;
        let mut even_remainders = Residues::zeros(field, degree, degree / 2);
        even_remainders.set(0, &f.slice(0..degree));
        if degree % 2 == 1 {
            even_remainders.set_times_x(field, 0, 0, f);
        }
        for i in 1..degree / 2 {
            even_remainders.set_times_x(field, i, i - 1, f);
            even_remainders.set_times_x(field, i, i, f);
        }
        Self { field, degree, f, even_remainders }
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
        self.even_remainders
            .combine_into(self.field, spare, a, low, |sum| sum.add_spread(0, a, 0..low));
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
        let tail = self.f.slice(0..self.degree);
        self.field.add_scaled(&mut product, 0, &a.get(self.degree - 1), &tail);
        product
    }

    /// The matrix of the product by `a`. Once it is made, a product needs no remainder.
    pub(super) fn multiplier(&self, a: &Row) -> Residues {
        let mut matrix = Residues::zeros(self.field, self.degree, self.degree);
        matrix.set(0, a);
        (1..self.degree).for_each(|j| matrix.set_times_x(self.field, j, j - 1, self.f));
        matrix
    }

    /// X^(2ⁿ), where the field has 2ⁿ elements.
    ///
    /// With g = X^(2ᵏ), the power y^(2ᵏ) is Σ yⱼ^(2ᵏ)·gʲ. Once the powers of g are tabulated, that
    /// makes k squarings for the price of two.
    pub(crate) fn frobenius(&self, leap: &Leap) -> Row {
        let field = self.field;
        let n = self.field.degree();
        let stride = Leap::stride(self.field);
        let spare = &mut field.row(self.degree);
        let free = ((self.degree - 1).ilog2() as usize).min(stride);
        let mut g = self.monomial(1 << free);
        // The first composition starts from a power that makes the rest come out even.
        let start = (n - 1) % stride + 1;
        let mut y = if start <= free { self.monomial(1 << start) } else { g.clone() };
        for k in free + 1..=stride {
            self.square(&mut g, spare);
            if k == start {
                y.copy_vectors(0, &g);
            }
        }
        let powers = self.powers(g, spare);
        for _ in 0..(n - start) / stride {
            leap.apply(field, &mut y, stride);
            powers.combine_into(field, spare, &y, 1, |sum| sum.add_spread(0, &y, 0..1));
            swap(&mut y, spare);
        }
        y
    }

    /// g¹ … g^(d − 1). The even ones are squares, which cost half a product.
    fn powers(&self, g: Row, spare: &mut Row) -> Residues {
        let mut powers = Residues::zeros(self.field, self.degree, self.degree - 1);
        let mut even = g.clone();
        let mut odd = g;
        self.square(&mut even, spare);
        let times_g_squared = self.multiplier(&even);
        for first in (1..self.degree).step_by(2) {
            if first > 1 {
                times_g_squared.combine_into(self.field, spare, &odd, 0, |_| {});
                swap(&mut odd, spare);
                even.copy_vectors(0, &odd);
            }
            powers.set(first - 1, &odd);
            let mut exponent = 2 * first;
            while exponent < self.degree {
                // The first square is already there.
                if exponent > 2 {
                    self.square(&mut even, spare);
                }
                powers.set(exponent - 1, &even);
                exponent *= 2;
            }
        }
        powers
    }
}
