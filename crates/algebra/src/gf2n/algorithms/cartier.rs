//! Conjugates of the roots of a monic f, without ever dividing by it.
//!
//! Write A/f = Σ r/(X + α) over the roots α. The Cartier operator keeps the odd coefficients of A·f
//! and takes their square roots, which takes the square root of every residue r. A step here
//! squares the coefficients of f instead, which after n steps comes to the same.

use alloc::vec::Vec;

use super::crossovers::CARTIER_PRODUCT_TERMS;
use super::product::sum_of_products;
use super::{accumulate, even_and_odd, scaled};
use crate::base::interrupt::checkpoint;
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::Arithmetic;
use crate::gf2n::kernel::cartier::{Plan, State};

/// From this length on, all the steps together can take longer than a user will wait.
const INTERRUPTIBLE_LEN: usize = 1 << 13;

/// How to take steps term by term, for an f of this degree whose lower terms have these ascending
/// exponents.
pub(crate) fn plan(exponents: &[usize], degree: usize) -> Plan {
    Plan::new(exponents, degree, degree & !1)
}

/// The plan for the nonzero terms of `f`, unless they are so many that whole products are faster.
pub(super) fn plan_vartime(f: &Row) -> Option<Plan> {
    let degree = f.len() - 1;
    let exponents: Vec<_> = (0..degree).filter(|&e| !limbs::is_zero(&f.get(e))).collect();
    (exponents.len() < CARTIER_PRODUCT_TERMS).then(|| plan(&exponents, degree))
}

/// The A whose residues are α + c, for a constant c of the field, at the roots α of odd
/// multiplicity. It is (X + c)·f′ mod f, and has an even number of coefficients.
fn numerator(field: &Arithmetic, f: &Row) -> Row {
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

/// A polynomial that shares with f every root in the field, and each other root with its
/// multiplicity rounded down to even: n steps bring back exactly those residues that are in the
/// field. A `plan` must cover the terms of f. Without one, a step takes whole products.
pub(crate) fn difference(field: &Arithmetic, plan: Option<&Plan>, f: &Row) -> Row {
    difference_by(field, f, |a| {
        let mut orbit = Orbit::new(plan, f, a);
        let steps = if f.len() < INTERRUPTIBLE_LEN { field.degree() } else { 1 };
        for _ in (0..field.degree()).step_by(steps) {
            checkpoint();
            orbit.advance(field, steps);
        }
        orbit.add_to(a);
    })
}

/// The [`difference`], where `add_last` adds to a numerator what n steps make of it.
pub(crate) fn difference_by(field: &Arithmetic, f: &Row, add_last: impl FnOnce(&mut Row)) -> Row {
    let degree = f.len() - 1;
    let mut a = numerator(field, f);
    add_last(&mut a);
    // The sum has degree D − 2. Times X it is one below f, as the fast gcd needs.
    let mut shifted = field.row(degree);
    shifted.add_slice(1, &a, 0..degree - 1);
    shifted
}

/// For an f with distinct roots α, all in the field, a polynomial that vanishes at those where
/// `scalar`·(α + c) has trace zero. The constant c is that of [`numerator`].
pub(super) fn trace_vartime(field: &Arithmetic, f: &Row, scalar: &Limbs) -> Row {
    let plan = plan_vartime(f);
    let a = scaled(field, &numerator(field, f), scalar);
    let mut orbit = Orbit::new(plan.as_ref(), f, &a);
    let mut sum = field.row(a.len());
    for _ in 0..field.degree() {
        checkpoint();
        orbit.advance(field, 1);
        // The sum keeps pace with the coefficients of f.
        field.square_each(&mut sum, 1);
        orbit.add_to(&mut sum);
    }
    sum
}

/// A and f, in the form that takes steps fastest.
enum Orbit<'a> {
    Terms(&'a Plan, State),
    Products { a: Row, f_halves: [Row; 2] },
}

impl<'a> Orbit<'a> {
    fn new(plan: Option<&'a Plan>, f: &Row, a: &Row) -> Self {
        match plan {
            Some(plan) => Self::Terms(plan, State::new(plan, a, |e| f.get(e))),
            None => Self::Products { a: a.clone(), f_halves: even_and_odd(f) },
        }
    }

    fn advance(&mut self, field: &Arithmetic, steps: usize) {
        match self {
            Self::Terms(plan, state) => field.cartier_steps(plan, state, steps),
            Self::Products { a, f_halves: [f_even, f_odd] } => {
                for _ in 0..steps {
                    let len = a.len();
                    let [a_even, a_odd] = even_and_odd(a);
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
            Self::Terms(plan, state) => state.add_to(plan, sum),
            Self::Products { a, .. } => accumulate(sum, a),
        }
    }
}
