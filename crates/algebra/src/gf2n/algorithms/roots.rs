//! The roots of a polynomial of small degree, by plain squaring and Berlekamp's traces.

use alloc::vec::Vec;

use quadrica_simd::declassify;
use zeroize::Zeroizing;

use super::residues::Residues;
use super::ring::{Leap, Ring};
use super::{divide, gcd, monic};
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::{Arithmetic, nonzero};

pub(crate) type Roots = Zeroizing<Vec<Limbs>>;

/// X^(2ⁿ) + X mod f, for a monic `f` of degree at least two.
pub(crate) fn field_equation(field: &Arithmetic, f: &Row, leap: &Leap) -> Row {
    let mut power = Ring::new(field, f).frobenius(leap);
    power.add(1, &limbs::ONE);
    power
}

/// The distinct roots in the field of any trimmed, nonzero `f`, in no particular order.
///
/// The roots α are told apart by the traces of `blind`·tʲ·α. If `blind` is secret and uniform, so
/// are those bits, and the time reveals no more than the degrees of `f` and of its rational part.
pub(crate) fn distinct_roots(field: &Arithmetic, f: &Row, blind: &Limbs) -> Roots {
    let mut roots = Zeroizing::new(Vec::with_capacity(f.len() - 1));
    if f.len() <= 3 {
        solve(field, f, &mut roots);
        return roots;
    }
    let f = monic(field, f);
    let (conjugates_of_x, mut power) = conjugates_of_x(field, &Ring::new(field, &f));
    power.add(1, &limbs::ONE);

    // The multiples of `blind` are a basis, so at most n rounds separate all the roots.
    let mut factors = vec![gcd(field, f, power)];
    let mut c = nonzero(blind);
    loop {
        for small in factors.extract_if(.., |factor| factor.len() <= 3) {
            solve(field, &small, &mut roots);
        }
        if factors.is_empty() {
            return roots;
        }
        let trace = conjugates_of_x.combine(field, &conjugates(field, c), 0);
        for mut factor in core::mem::take(&mut factors) {
            let trace_zero = gcd(field, factor.clone(), trace.clone());
            factors.extend([divide(field, &mut factor, &trace_zero), trace_zero]);
        }
        c = field.mul(&c, &limbs::monomial(1));
    }
}

/// X^(2ⁱ) for i < n, and X^(2ⁿ).
pub(super) fn conjugates_of_x(field: &Arithmetic, ring: &Ring) -> (Residues, Row) {
    let mut table = Residues::zeros(field, ring.degree(), field.degree());
    let mut power = ring.monomial(1);
    let mut spare = field.row(ring.degree());
    for i in 0..field.degree() {
        table.set(i, &power);
        ring.square(&mut power, &mut spare);
    }
    (table, power)
}

/// c^(2ⁱ) for i < n.
pub(super) fn conjugates(field: &Arithmetic, mut c: Limbs) -> Row {
    let mut conjugates = field.row(field.degree());
    for i in 0..field.degree() {
        conjugates.set(i, &c);
        c = field.square(&c);
    }
    conjugates
}

/// Appends the roots of a trimmed `f` of degree at most two.
fn solve(field: &Arithmetic, f: &Row, roots: &mut Vec<Limbs>) {
    match f.len() {
        2 => roots.push(field.mul(&f.get(0), &field.invert(&f.get(1)))),
        3 => solve_quadratic(field, [f.get(2), f.get(1), f.get(0)], roots),
        _ => {}
    }
}

/// aX² + bX + c. With X = (b/a)·u, it is u² + u = ac/b².
fn solve_quadratic(field: &Arithmetic, [a, b, c]: [Limbs; 3], roots: &mut Vec<Limbs>) {
    // This test and the next only decide the number of roots, which is public.
    if declassify(limbs::is_zero(&b)) {
        return roots.push(field.sqrt(&field.mul(&c, &field.invert(&a))));
    }
    let over_ab = field.invert(&field.mul(&a, &b));
    let scale = field.mul(&field.square(&b), &over_ab);
    let over_b = field.mul(&a, &over_ab);
    let constant = field.mul(&field.mul(&a, &c), &field.square(&over_b));
    if !declassify(field.trace(&constant)) {
        let root = field.mul(&scale, &field.solve_artin_schreier(&constant));
        roots.extend([root, limbs::add(&root, &scale)]);
    }
}
