//! The part of an HFE polynomial that splits in its field. `docs/algorithms.md` has the proof.

use crate::field::arithmetic::Arithmetic;
use crate::kernel::cartier::Plan;
use crate::poly::crossovers::COMPOSITION_DEGREE;
use crate::poly::{cartier, gcd, roots};
use crate::row::Row;

/// How to find the rational part of polynomials with given exponents.
pub(super) enum Route {
    Composition,
    Cartier(Plan),
}

impl Route {
    /// `exponents` are those below the degree, ascending.
    pub(super) fn new(exponents: Vec<usize>, degree: usize) -> Self {
        if degree <= COMPOSITION_DEGREE {
            Self::Composition
        } else {
            Self::Cartier(cartier::plan(&exponents, degree))
        }
    }

    /// A divisor of the monic `f` that keeps all of its roots in the field. It is a constant times
    /// gcd(f, X^(2ⁿ) + X), unless f has a repeated factor.
    pub(super) fn rational_part(&self, field: &Arithmetic, f: Row) -> Row {
        match self {
            Self::Composition => roots::rational_part(field, f),
            Self::Cartier(plan) => {
                let difference = cartier::difference(field, Some(plan), &f);
                gcd(field, f, difference)
            }
        }
    }
}
