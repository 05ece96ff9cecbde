//! X^(2ⁿ) modulo a trimmed, nonzero f of degree D, without ever dividing by f.
//!
//! A residue h is held as the first D terms of the series h/f = Σ sₖ·X⁻ᵏ. As h²/f = f·(h/f)², the square
//! has the terms Σ f_e·(s_{(k + e)/2})², over the e with the parity of k. That is the transpose of a
//! [Cartier step](super::cartier), and costs D/2 products for each term of f.

use alloc::vec::Vec;

use super::crossovers::{FROBENIUS_PRODUCT_TERMS, FROBENIUS_TABLE_DEGREE, SPARSE_TABLE_DEGREE};
use super::product::partial_product;
use super::ring::{Leap, Ring};
use super::{divide, even_and_odd, monic, monomial, reversed};
use crate::base::interrupt::checkpoint;
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::Arithmetic;

/// In a time that depends only on the degree.
pub(crate) fn frobenius(field: &Arithmetic, f: &Row) -> Row {
    let f = monic(field, f);
    let degree = f.len() - 1;
    if degree < 2 {
        // A root is its own image.
        let mut x = monomial(field, 1);
        divide(field, &mut x, &f);
        return x;
    }
    if degree <= FROBENIUS_TABLE_DEGREE {
        return Ring::new(field, &f).frobenius(&Leap::Squarings);
    }
    let [even, odd] = even_and_odd(&f).map(|half| reversed(&half));
    by_series(field, &f, |squares| {
        // A correlation is the middle of a product with the reversed factor.
        let correlation = |half: &Row, len: usize| {
            partial_product(field, half, squares, half.len() - 1..half.len() - 1 + len)
        };
        [correlation(&odd, degree.div_ceil(2)), correlation(&even, degree / 2)]
    })
}

/// Skips the terms that are zero, if that is faster.
pub(crate) fn frobenius_vartime(field: &Arithmetic, f: &Row) -> Row {
    let degree = f.len() - 1;
    let exponents: Vec<_> = (0..degree).filter(|&e| !limbs::is_zero(&f.get(e))).collect();
    if degree <= SPARSE_TABLE_DEGREE || exponents.len() > FROBENIUS_PRODUCT_TERMS.min(degree / 3) {
        return frobenius(field, f);
    }
    let f = monic(field, f);
    let terms: Vec<(usize, Limbs)> = exponents.into_iter().map(|e| (e, f.get(e))).collect();
    by_series(field, &f, |squares| {
        let mut halves = [degree.div_ceil(2), degree / 2].map(|len| field.row(len));
        let mut windows = halves.clone();
        for (e, coefficient) in &terms {
            let window = &mut windows[1 - e % 2];
            window.copy_window(squares, e / 2);
            field.add_scaled(&mut halves[1 - e % 2], 0, coefficient, window);
        }
        let half = &mut halves[1 - degree % 2];
        half.add_slice(0, squares, degree / 2..degree / 2 + half.len());
        halves
    })
}

/// `sums` takes s₁², s₂², … to the next s₁, s₃, … and the next s₂, s₄, …, for the monic `f`.
fn by_series(field: &Arithmetic, f: &Row, sums: impl Fn(&Row) -> [Row; 2]) -> Row {
    let degree = f.len() - 1;
    // X/f = X^(1 − D) + f_{D−1}·X^(−D) + …
    let mut series = field.row(degree);
    series.set(degree - 2, &limbs::ONE);
    series.set(degree - 1, &f.get(degree - 1));
    for _ in 0..field.degree() {
        checkpoint();
        field.square_each(&mut series, 1);
        let halves = sums(&series);
        series.clear();
        for (parity, half) in halves.iter().enumerate() {
            series.add_spread(parity, half, 0..half.len());
        }
    }
    // h is the part of f times the series that has no negative powers.
    partial_product(field, f, &reversed(&series), degree..2 * degree)
}
