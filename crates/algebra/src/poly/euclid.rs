//! Long division and the greatest common divisor.

use super::{leading, scaled};
use crate::field::arithmetic::Arithmetic;
use crate::row::Row;

/// Returns the quotient of `a` by the trimmed, nonzero `b`, and leaves the remainder in `a`,
/// untrimmed.
pub(crate) fn divide(field: &Arithmetic, a: &mut Row, b: &Row) -> Row {
    let degree = b.len() - 1;
    let inverse = field.invert(&leading(b));
    let (monic, mut quotient) =
        (scaled(field, b, &inverse), field.row(a.len().saturating_sub(degree)));
    for k in (0..quotient.len()).rev() {
        let digit = a.get(k + degree);
        quotient.set(k, &digit);
        field.add_scaled(a, k, &digit, &monic);
    }
    a.resize(a.len().min(degree));
    scaled(field, &quotient, &inverse)
}

/// A constant multiple of gcd(u, v), trimmed.
pub(crate) fn gcd(field: &Arithmetic, mut u: Row, mut v: Row) -> Row {
    loop {
        u.trim();
        v.trim();
        field.euclid_steps(&mut u, &mut v);
        v.trim();
        if v.len() == 0 {
            return u;
        }
        // The degrees differ by something other than one.
        divide(field, &mut u, &v);
        std::mem::swap(&mut u, &mut v);
    }
}
