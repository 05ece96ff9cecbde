//! The part of an HFE polynomial that splits in its field. `docs/algorithms.md` has the proof.

use alloc::boxed::Box;

use crate::gf2::row::Row;
use crate::gf2n::algorithms::crossovers::{
    COMPOSITION_DEGREE, prefers_leap_matrix, prefers_residues,
};
use crate::gf2n::algorithms::{Leap, cartier, gcd, roots};
use crate::gf2n::crt;
use crate::gf2n::field::Field;
use crate::gf2n::kernel::cartier::Plan;

/// How to find the rational part of polynomials with given exponents.
pub(super) enum Route {
    Composition(Leap),
    Products(Plan),
    Residues(Box<dyn crt::InResidues>),
}

impl Route {
    /// `exponents` ascend, and end with the degree.
    pub(super) fn new(field: &Field, exponents: &[usize]) -> Self {
        let (&degree, lower) = exponents.split_last().expect("there is a leading term");
        if degree <= COMPOSITION_DEGREE {
            let by_matrix = prefers_leap_matrix(field.backend(), field.degree());
            Self::Composition(if by_matrix {
                Leap::matrix(&field.arithmetic, field.backend())
            } else {
                Leap::Squarings
            })
        } else if prefers_residues(field.backend(), field.degree(), degree) {
            Self::Residues(crt::prepare(&field.arithmetic, degree, field.backend()))
        } else {
            Self::Products(cartier::plan(lower, degree))
        }
    }

    /// A polynomial with one coefficient fewer than the monic `f`, whose gcd with f keeps all of its
    /// roots in the field. That is gcd(f, X^(2ⁿ) + X), unless f has a repeated factor.
    pub(super) fn partner(&self, field: &Field, f: &Row) -> Row {
        let field = &field.arithmetic;
        match self {
            Self::Composition(leap) => roots::field_equation(field, f, leap),
            Self::Products(plan) => cartier::difference(field, Some(plan), f),
            Self::Residues(residues) => {
                cartier::difference_by(field, f, |a| residues.add_last(field, f, a))
            }
        }
    }

    /// A constant multiple of the gcd of `f` and its partner, trimmed.
    pub(super) fn gcd(&self, field: &Field, mut f: Row, mut partner: Row) -> Row {
        if let Self::Residues(residues) = self {
            residues.shorten(&field.arithmetic, &mut f, &mut partner);
        }
        gcd(&field.arithmetic, f, partner)
    }
}
