//! The part of an HFE polynomial that splits in its field. `docs/algorithms.md` has the proof.

use crate::field::arithmetic::Arithmetic;
use crate::field::limbs;
use crate::kernel::cartier::{Plan, State};
use crate::poly::gcd;
use crate::poly::ring::Ring;
use crate::row::Row;

/// Up to this degree, composing is faster than n steps of the Cartier operator.
const MOST_FOR_COMPOSITION: usize = 24;

/// How to find the rational part of polynomials with given exponents.
pub(super) enum Route {
    Composition,
    Cartier(Plan),
}

impl Route {
    /// `exponents` are those below the degree, ascending.
    pub(super) fn new(exponents: Vec<usize>, degree: usize) -> Self {
        if degree <= MOST_FOR_COMPOSITION {
            Self::Composition
        } else {
            Self::Cartier(Plan::new(&exponents, degree, degree & !1))
        }
    }

    /// A divisor of the monic `f` that keeps all of its roots in the field. It is a constant times
    /// gcd(f, X^(2ⁿ) + X), unless f has a repeated factor.
    pub(super) fn rational_part(&self, field: &Arithmetic, f: Row) -> Row {
        let vanishing = match self {
            Self::Composition => {
                let mut power = Ring::new(field, &f).frobenius();
                power.add(1, &limbs::ONE);
                power
            }
            Self::Cartier(plan) => cartier_difference(field, plan, &f),
        };
        gcd(field, f, vanishing)
    }
}

/// A polynomial of degree D − 1 that vanishes at a simple root of `f` only if it is rational.
///
/// With A/f = Σ r/(X + α) over the roots α, a step takes the square root of every r. So n steps from
/// r = α + c, for any c in the field, bring back exactly those r whose α is in the field.
fn cartier_difference(field: &Arithmetic, plan: &Plan, f: &Row) -> Row {
    let degree = f.len() - 1;
    // A = (X + c)·f′ mod f. For an odd degree, c = Σ α clears its top coefficient for good.
    let mut a = field.row(degree & !1);
    let (mut even, mut odd) = (field.row(degree / 2), field.row(degree / 2));
    for limb in 0..f.limbs() {
        for (k, &[f_even, f_odd]) in f.limb(limb)[..a.len()].as_chunks().0.iter().enumerate() {
            (even.limb_mut(limb)[k], odd.limb_mut(limb)[k]) = (f_even, f_odd);
        }
    }
    if degree % 2 == 1 {
        field.add_scaled(&mut even, 0, &f.get(degree - 1), &odd);
        a.add_spread(0, &even, 0..even.len());
    } else {
        a.add_spread(1, &odd, 0..odd.len());
    }

    let mut state = State::new(plan, &a, |e| f.get(e));
    field.cartier_steps(plan, &mut state, field.degree());
    state.add_to(plan, &mut a);

    // The difference has degree D − 2. Times X it is one below f, as the fast gcd needs.
    let mut shifted = field.row(degree);
    shifted.add_slice(1, &a, 0..degree - 1);
    shifted
}
