//! Polynomials over a binary field, as rows of coefficients from the constant up.
//!
//! The time taken depends on the degrees of the operands and of the remainders that arise, and on
//! nothing else.

mod euclid;
pub(crate) mod ring;
pub(crate) mod roots;

pub(crate) use euclid::{divide, gcd};

use crate::field::arithmetic::Arithmetic;
use crate::field::limbs::Limbs;
use crate::row::Row;

/// The top coefficient of a polynomial that is not zero.
pub(crate) fn leading(f: &Row) -> Limbs {
    f.get(f.len() - 1)
}

pub(crate) fn scaled(field: &Arithmetic, f: &Row, scalar: &Limbs) -> Row {
    let mut product = field.row(f.len());
    field.add_scaled(&mut product, 0, scalar, f);
    product
}

pub(crate) fn monic(field: &Arithmetic, f: &Row) -> Row {
    scaled(field, f, &field.invert(&leading(f)))
}
