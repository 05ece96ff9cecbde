//! Products, powers and composition, modulo a trimmed, nonzero f of any degree.

use super::division::Divisor;
use super::residues::Residues;
use super::{accumulate, monomial, product, square, window};
use crate::base::interrupt::checkpoint;
use crate::base::power::power;
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::Arithmetic;

/// The most coefficients in the table of a composition, which keeps its memory within bounds.
const MOST_TABULATED: usize = 1 << 22;

/// The ring modulo f. A residue is a row of exactly as many coefficients as f has degrees.
pub(crate) struct Quotient<'a> {
    pub(super) field: &'a Arithmetic,
    pub(super) degree: usize,
    divisor: Divisor<'a>,
}

impl<'a> Quotient<'a> {
    pub(crate) fn new(field: &'a Arithmetic, f: &'a Row) -> Self {
        Self { field, degree: f.len() - 1, divisor: Divisor::new(field, f, f.len()) }
    }

    pub(crate) fn residue(&self, mut a: Row) -> Row {
        checkpoint();
        self.divisor.divide(&mut a);
        a.resize(self.degree);
        a
    }

    pub(super) fn one(&self) -> Row {
        self.residue(monomial(self.field, 0))
    }

    pub(super) fn mul(&self, a: &Row, b: &Row) -> Row {
        self.residue(product(self.field, a, b))
    }

    pub(super) fn square(&self, a: Row) -> Row {
        self.residue(square(self.field, a))
    }

    /// a to the power of the public integer with these bytes, lowest first.
    pub(crate) fn pow(&self, a: &Row, exponent: &[u8]) -> Row {
        power(self.one(), exponent, |b| self.square(b), |b| self.mul(a, b))
    }

    /// The first terms of a/f as a series in 1/X, from the last to the first: the quotient of a·X^d.
    pub(super) fn series(&self, a: &Row) -> Row {
        let mut shifted = self.field.row(2 * self.degree);
        shifted.add_slice(self.degree, a, 0..self.degree);
        self.divisor.divide(&mut shifted)
    }
}

/// The map h ↦ h(g) in a [`Quotient`], after Brent and Kung.
///
/// With g⁰ … g^(k − 1) tabulated, k coefficients of h cost one linear combination, and Horner's
/// rule in gᵏ joins those. The products are fewest, at 2k, when k² is the length of all the h together.
pub(crate) struct Composition<'a> {
    ring: &'a Quotient<'a>,
    powers: Residues,
    k: usize,
    /// gᵏ.
    stride: Row,
}

impl<'a> Composition<'a> {
    /// For the residue `g`, and polynomials h with about `len` coefficients in all.
    pub(crate) fn new(ring: &'a Quotient<'a>, g: &Row, len: usize) -> Self {
        let k = len.isqrt().min(MOST_TABULATED / (ring.degree + 1)).max(1);
        let mut powers = Residues::zeros(ring.field, ring.degree, k);
        let mut power = ring.one();
        for j in 1..=k {
            powers.set(j - 1, &power);
            // A square needs no product, only the remainder.
            power = if j % 2 == 0 { ring.square(powers.get(j / 2)) } else { ring.mul(&power, g) };
        }
        Self { ring, powers, k, stride: power }
    }

    pub(crate) fn apply(&self, h: &Row) -> Row {
        let Self { ring, powers, k, stride } = self;
        (0..h.len()).step_by(*k).rev().fold(ring.field.row(0), |sum, start| {
            let mut sum = ring.mul(&sum, stride);
            let mut coefficients = window(h, start, *k);
            coefficients.resize(*k);
            accumulate(&mut sum, &powers.combine(ring.field, &coefficients, 0));
            sum
        })
    }
}
