//! The linear factors of a polynomial of any degree, in linear memory and variable time.

use alloc::vec::Vec;

use zeroize::Zeroizing;

use super::crossovers::{COMPOSITION_DEGREE, ROOTS_TABLE_DEGREE};
use super::roots::{Roots, distinct_roots, field_equation};
use super::{Leap, cartier, derivative, divide, even_and_odd, gcd, monic, monomial};
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::{Arithmetic, nonzero};

/// The distinct roots in the field of a trimmed, nonzero `f`, ascending as integers.
pub(crate) fn roots_vartime(field: &Arithmetic, f: &Row) -> Roots {
    let mut f = below_field_size(field, f);
    let mut roots = Zeroizing::new(Vec::new());
    let scalar = patternless(field);
    while f.len() > COMPOSITION_DEGREE + 1 {
        f = monic(field, &f);
        let difference = cartier::difference(field, cartier::plan_vartime(&f).as_ref(), &f);
        // In this divisor of f, a root outside the field has an even multiplicity.
        let mut divisor = gcd(field, f, difference);
        // The gcd with the derivative is the greatest square factor.
        let square = gcd(field, divisor.clone(), derivative(&divisor));
        split(field, &divide(field, &mut divisor, &square), scalar, &mut roots);
        [f, _] = even_and_odd(&square);
        field.square_each(&mut f, field.degree() - 1);
    }
    if f.len() > 3 {
        let partner = field_equation(field, &monic(field, &f), &Leap::Squarings);
        f = gcd(field, f, partner);
    }
    roots.extend_from_slice(&distinct_roots(field, &f, &scalar));
    roots.sort_unstable_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
    roots.dedup();
    roots
}

/// A nonzero polynomial of degree at most 2ⁿ with the same roots as `f`.
fn below_field_size(field: &Arithmetic, f: &Row) -> Row {
    if field.degree() > f.len().ilog2() as usize {
        return f.clone();
    }
    // Every element is a root of X^size + X.
    let size = 1 << field.degree();
    let mut remainder = f.slice(0..size);
    for start in (size..f.len()).step_by(size - 1) {
        remainder.add_slice(1, f, start..f.len().min(start + size - 1));
    }
    remainder.trim();
    if remainder.len() == 0 {
        remainder = monomial(field, size);
        remainder.set(1, &limbs::ONE);
    }
    remainder
}

/// Appends the roots of `f`, which are simple and all in the field.
///
/// Berlekamp's method splits the roots α by the trace of `scalar`·α, then by that of `scalar`·t·α,
/// and so on. Those multipliers are a basis, so the recursion is at most n deep.
fn split(field: &Arithmetic, f: &Row, mut scalar: Limbs, roots: &mut Vec<Limbs>) {
    let mut f = monic(field, f);
    while f.len() > ROOTS_TABLE_DEGREE + 1 {
        let trace_zero = gcd(field, f.clone(), cartier::trace_vartime(field, &f, &scalar));
        let trace_one = divide(field, &mut f, &trace_zero);
        scalar = field.mul(&scalar, &limbs::monomial(1));
        // Recursing only into the smaller part keeps the memory linear.
        let mut parts = [trace_zero, trace_one];
        parts.sort_by_key(Row::len);
        split(field, &parts[0], scalar, roots);
        f = monic(field, &parts[1]);
    }
    roots.extend_from_slice(&distinct_roots(field, &f, &scalar));
}

/// A fixed, nonzero element with bits all over. With a sparse modulus most low powers of t have
/// trace zero, so a simple scalar would be slow to part simple roots.
fn patternless(field: &Arithmetic) -> Limbs {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut element = limbs::ZERO;
    for i in 0..field.degree() {
        element[i / 64] |= GOLDEN_RATIO.wrapping_pow(i as u32 + 1) >> 63 << (i % 64);
    }
    nonzero(&element)
}
