//! Conjugates of the roots of a monic f, without ever dividing by it.
//!
//! Write A/f = Σ r/(X + α) over the roots α. The Cartier operator keeps the odd coefficients of A·f
//! and takes their square roots, which takes the square root of every residue r. A step here
//! squares the coefficients of f instead, which after n steps comes to the same.

use super::crossovers::CARTIER_PRODUCT_TERMS;
use super::product::sum_of_products;
use super::{accumulate, even_and_odd, scaled};
use crate::field::arithmetic::Arithmetic;
use crate::field::limbs::{self, Limbs};
use crate::kernel::cartier::{Plan, State};
use crate::row::Row;

/// The A whose residues are α + c, for a constant c of the field, at the roots α of odd
/// multiplicity. It is (X + c)·f′ mod f, and has an even number of coefficients.
pub(crate) fn numerator(field: &Arithmetic, f: &Row) -> Row {
    let degree = f.len() - 1;
    let mut a = field.row(degree & !1);
    let [mut even, odd] = even_and_odd(f);
    if degree % 2 == 1 {
        // c = Σ α clears the top coefficient for good.
        field.add_scaled(&mut even, 0, &f.get(degree - 1), &odd);
        a.add_spread(0, &even, 0..degree / 2);
    } else {
        a.add_spread(1, &odd, 0..degree / 2);
    }
    a
}

/// A polynomial whose gcd with f is f, less one factor X + α for each root α of odd multiplicity
/// outside the field: n steps bring back exactly those residues that are in the field.
pub(super) fn difference_vartime(field: &Arithmetic, f: &Row) -> Row {
    let mut a = numerator(field, f);
    let mut orbit = Orbit::new_vartime(f, &a);
    orbit.advance(field, field.degree());
    orbit.add_to(&mut a);
    a
}

/// For an f with distinct roots α, all in the field, a polynomial that vanishes at those where
/// `scalar`·(α + c) has trace zero. The constant c is that of [`numerator`].
pub(super) fn trace_vartime(field: &Arithmetic, f: &Row, scalar: &Limbs) -> Row {
    let a = scaled(field, &numerator(field, f), scalar);
    let (mut orbit, mut sum) = (Orbit::new_vartime(f, &a), field.row(a.len()));
    for _ in 0..field.degree() {
        orbit.advance(field, 1);
        // The sum keeps pace with the coefficients of f.
        field.square_each(&mut sum, 1);
        orbit.add_to(&mut sum);
    }
    sum
}

/// A and f, in the form that takes steps fastest.
enum Orbit {
    Terms(Box<(Plan, State)>),
    Products { a: Row, f_halves: Box<[Row; 2]> },
}

impl Orbit {
    /// The time reveals which coefficients of `f` are zero.
    fn new_vartime(f: &Row, a: &Row) -> Self {
        let degree = f.len() - 1;
        let exponents: Vec<_> = (0..degree).filter(|&e| !limbs::is_zero(&f.get(e))).collect();
        if exponents.len() >= CARTIER_PRODUCT_TERMS {
            return Self::Products { a: a.clone(), f_halves: Box::new(even_and_odd(f)) };
        }
        let plan = Plan::new(&exponents, degree, a.len());
        let state = State::new(&plan, a, |e| f.get(e));
        Self::Terms(Box::new((plan, state)))
    }

    fn advance(&mut self, field: &Arithmetic, steps: usize) {
        match self {
            Self::Terms(terms) => field.cartier_steps(&terms.0, &mut terms.1, steps),
            Self::Products { a, f_halves } => {
                for _ in 0..steps {
                    let (len, [a_even, a_odd], [f_even, f_odd]) =
                        (a.len(), even_and_odd(a), &mut **f_halves);
                    *a = sum_of_products(field, &[[&a_even, f_odd], [&a_odd, f_even]]);
                    a.resize(len);
                    field.square_each(f_even, 1);
                    field.square_each(f_odd, 1);
                }
            }
        }
    }

    fn add_to(&self, sum: &mut Row) {
        match self {
            Self::Terms(terms) => terms.1.add_to(&terms.0, sum),
            Self::Products { a, .. } => accumulate(sum, a),
        }
    }
}
