//! Composition and the Frobenius map, modulo a trimmed, nonzero f of any degree.

use super::crossovers::FROBENIUS_TABLE_DEGREE;
use super::division::Divisor;
use super::residues::Residues;
use super::ring::{Leap, Ring};
use super::{accumulate, monic, monomial, product, square, window};
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::Arithmetic;

/// The most coefficients in the table of a composition, which keeps its memory within bounds.
const MOST_TABULATED: usize = 1 << 22;

/// h(g) mod f, after Brent and Kung.
///
/// With g⁰ … g^(k − 1) tabulated, k coefficients of h cost one linear combination, and Horner's
/// rule in gᵏ joins those. The products are fewest, at 2k, when k² is the length of h.
pub(crate) fn compose(field: &Arithmetic, h: &Row, g: &Row, f: &Row) -> Row {
    let (degree, divisor) = (f.len() - 1, Divisor::new(field, f, f.len()));
    let reduced = |mut a: Row| {
        divisor.divide(&mut a);
        a.resize(degree);
        a
    };
    let (g, k) = (reduced(g.clone()), h.len().isqrt().min(MOST_TABULATED / f.len()).max(1));
    let (mut powers, mut power) = (Residues::zeros(field, degree, k), reduced(monomial(field, 0)));
    for j in 0..k {
        powers.set(j, &power);
        power = reduced(product(field, &power, &g));
    }
    (0..h.len()).step_by(k).rev().fold(field.row(0), |sum, start| {
        let mut sum = reduced(product(field, &sum, &power));
        let mut coefficients = window(h, start, k);
        coefficients.resize(k);
        accumulate(&mut sum, &powers.combine(field, &coefficients, 0));
        sum
    })
}

/// X^(2ⁿ) mod f, where the field has 2ⁿ elements.
pub(crate) fn frobenius(field: &Arithmetic, f: &Row) -> Row {
    if (2..=FROBENIUS_TABLE_DEGREE).contains(&(f.len() - 1)) {
        return Ring::new(field, &monic(field, f)).frobenius(&Leap::Squarings);
    }
    let divisor = Divisor::new(field, f, f.len());
    (0..field.degree()).fold(monomial(field, 1), |power, _| {
        let mut power = square(field, power);
        divisor.divide(&mut power);
        power
    })
}
