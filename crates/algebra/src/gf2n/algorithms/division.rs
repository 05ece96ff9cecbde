//! Division with remainder: digit by digit, or by a reciprocal from Newton's iteration.

use super::crossovers::NEWTON_LEN;
use super::product::partial_product;
use super::{leading, scaled, square};
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::Arithmetic;

/// Returns the quotient of `a` by the trimmed, nonzero `b`, and leaves the remainder in `a`,
/// untrimmed.
pub(crate) fn divide(field: &Arithmetic, a: &mut Row, b: &Row) -> Row {
    let digits = a.len().saturating_sub(b.len() - 1).min(b.len());
    if digits < NEWTON_LEN {
        long_division(field, a, b)
    } else {
        Divisor::new(field, b, digits).divide(a)
    }
}

fn long_division(field: &Arithmetic, a: &mut Row, b: &Row) -> Row {
    let degree = b.len() - 1;
    let inverse = field.invert(&leading(b));
    let monic = scaled(field, b, &inverse);
    let mut quotient = field.row(a.len().saturating_sub(degree));
    for k in (0..quotient.len()).rev() {
        let digit = a.get(k + degree);
        quotient.set(k, &digit);
        field.add_scaled(a, k, &digit, &monic);
    }
    a.resize(a.len().min(degree));
    scaled(field, &quotient, &inverse)
}

/// A trimmed, nonzero b, prepared to yield many digits of a quotient for two products.
pub(super) struct Divisor<'a> {
    field: &'a Arithmetic,
    b: &'a Row,
    /// The leading digits of 1/b, as a series in 1/X.
    reciprocal: Row,
}

impl<'a> Divisor<'a> {
    /// `digits` is from 1 to the length of `b`.
    pub(super) fn new(field: &'a Arithmetic, b: &'a Row, digits: usize) -> Self {
        Self { field, b, reciprocal: reciprocal(field, b, digits) }
    }

    /// As [`divide`].
    pub(super) fn divide(&self, a: &mut Row) -> Row {
        let field = self.field;
        let degree = self.b.len() - 1;
        let mut quotient = field.row(a.len().saturating_sub(degree));
        while a.len() > degree {
            let count = (a.len() - degree).min(self.reciprocal.len());
            let digits = leading_product(field, a, &self.reciprocal, count);
            let at = a.len() - degree - count;
            quotient.add_slice(at, &digits, 0..count);
            // The top of digits · b is known to cancel that of a.
            a.resize(at + degree);
            a.add_slice(at, &partial_product(field, &digits, self.b, 0..degree), 0..degree);
        }
        quotient
    }
}

/// In characteristic two, Newton's step g ← g·(2 − b·g) is g ← b·g². It doubles the correct digits.
fn reciprocal(field: &Arithmetic, b: &Row, digits: usize) -> Row {
    if digits == 1 {
        let mut inverse = field.row(1);
        inverse.set(0, &field.invert(&leading(b)));
        return inverse;
    }
    let g_squared = square(field, reciprocal(field, b, digits.div_ceil(2)));
    leading_product(field, b, &g_squared, digits)
}

/// The top `count` coefficients of a · b, which depend only on as many of each factor.
fn leading_product(field: &Arithmetic, a: &Row, b: &Row, count: usize) -> Row {
    let top = |f: &Row| f.slice(f.len().saturating_sub(count)..f.len());
    let a = top(a);
    let b = top(b);
    let len = a.len() + b.len() - 1;
    partial_product(field, &a, &b, len - count..len)
}
