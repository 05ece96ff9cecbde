//! The irreducible factors of a polynomial, in variable time.
//!
//! Squares are taken out first. Kaltofen and Shoup's baby and giant steps then sort the factors by degree,
//! and von zur Gathen and Shoup's traces split those of one degree.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::factor::roots_vartime;
use super::frobenius::frobenius_vartime;
use super::modular::{Composition, Quotient};
use super::{accumulate, derivative, divide, drawn, even_and_odd, gcd, monic, monomial};
use crate::base::draws::Draws;
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::Arithmetic;

/// A composition's table grows with the square root of its uses. Past this many it saves little, and would
/// outgrow the baby steps in memory.
const MOST_USES: usize = 12;

/// The monic factors of a trimmed, nonzero `f` and their multiplicities, by degree and then by
/// coefficients from the top.
pub(crate) fn factors_vartime(field: &Arithmetic, f: &Row) -> Vec<(Row, usize)> {
    let mut factors = Vec::new();
    let mut rest = f.clone();
    let mut multiplicity = 1;
    while rest.len() > 1 {
        // The gcd with the derivative is the greatest square factor.
        let square = gcd(field, rest.clone(), derivative(&rest));
        let simple = monic(field, &divide(field, &mut rest, &square));
        let _ = by_degree(field, &simple, &mut |part, degree, frobenius| {
            let parts = split(field, part, degree, frobenius);
            factors.extend(parts.into_iter().map(|factor| (factor, multiplicity)));
            ControlFlow::Continue(())
        });
        [rest, _] = even_and_odd(&square);
        field.square_each(&mut rest, field.degree() - 1);
        multiplicity *= 2;
    }
    factors.sort_by_cached_key(|(factor, _)| (factor.len(), words_from_the_top(factor)));
    // A factor has come up once for each one bit of its multiplicity.
    factors.dedup_by(|(factor, more), (kept, multiplicity)| {
        let is_same = words_from_the_top(factor) == words_from_the_top(kept);
        *multiplicity += if is_same { *more } else { 0 };
        is_same
    });
    factors
}

fn words_from_the_top(f: &Row) -> Vec<u64> {
    let coefficient = |e: usize| (0..f.limbs()).rev().map(move |limb| f.limb(limb)[e]);
    (0..f.len()).rev().flat_map(coefficient).collect()
}

/// For a trimmed `f`.
pub(crate) fn is_irreducible_vartime(field: &Arithmetic, f: &Row) -> bool {
    if f.len() < 2 || gcd(field, f.clone(), derivative(f)).len() > 1 {
        return false;
    }
    let least = by_degree(field, &monic(field, f), &mut |_, degree, _| ControlFlow::Break(degree));
    least == ControlFlow::Break(f.len() - 1)
}

/// Takes the product of all the factors of one degree, that degree, and X^q modulo a multiple of it.
type Visitor<'a> = dyn FnMut(Row, usize, &Row) -> ControlFlow<usize> + 'a;

/// Shows `visit` the factors of a monic, square-free `f` by ascending degree, until it breaks.
///
/// A factor of degree d divides X^(qᵃ) + X^(qᵇ) just if d divides a − b. With b below l for the baby steps
/// and a multiple a of l for a giant step, one product and one gcd test l degrees.
fn by_degree(field: &Arithmetic, f: &Row, visit: &mut Visitor<'_>) -> ControlFlow<usize> {
    if f.len() < 2 {
        return ControlFlow::Continue(());
    }
    let ring = Quotient::new(field, f);
    let frobenius = ring.residue(frobenius_vartime(field, f));
    let stride = (ring.degree / 2).isqrt().max(1);
    let composition =
        |g: &Row, uses: usize| Composition::new(&ring, g, uses.min(MOST_USES) * ring.degree);
    let mut babies = vec![ring.residue(monomial(field, 1))];
    let mut giant = frobenius.clone();
    if stride > 1 {
        let step = composition(&frobenius, stride - 1);
        for _ in 1..stride {
            let next = step.apply(&giant);
            babies.push(core::mem::replace(&mut giant, next));
        }
    }
    let first_giant = giant.clone();
    let mut giant_step = None;
    let mut rest = f.clone();
    let mut tested = 0;
    while 2 * (tested + 1) < rest.len() {
        if tested > 0 {
            // Large factors that are found early end the search, so half of the steps are expected.
            let uses = (rest.len() / 4).div_ceil(stride);
            let step = giant_step.get_or_insert_with(|| composition(&first_giant, uses));
            giant = step.apply(&giant);
        }
        let differences = babies.iter().rev().map(|baby| {
            let mut difference = giant.clone();
            accumulate(&mut difference, baby);
            difference
        });
        let product = differences.clone().reduce(|a, b| ring.mul(&a, &b));
        let mut found = gcd(field, rest.clone(), product.expect("there is a baby step"));
        rest = divide(field, &mut rest, &found);
        for (degree, difference) in (tested + 1..).zip(differences) {
            if found.len() <= 2 * degree {
                // There is no room for two more factors.
                break;
            }
            let part = monic(field, &gcd(field, found.clone(), difference));
            found = divide(field, &mut found, &part);
            if part.len() > 1 {
                visit(part, degree, &frobenius)?;
            }
        }
        if found.len() > 1 {
            visit(monic(field, &found), found.len() - 1, &frobenius)?;
        }
        tested += stride;
    }
    if rest.len() > 1 {
        visit(monic(field, &rest), rest.len() - 1, &frobenius)?;
    }
    ControlFlow::Continue(())
}

/// The factors of a monic, square-free `f`, which all have this degree.
fn split(field: &Arithmetic, f: Row, degree: usize, frobenius: &Row) -> Vec<Row> {
    if degree == 1 {
        let linear = |root| {
            let mut factor = monomial(field, 1);
            factor.set(0, root);
            factor
        };
        return roots_vartime(field, &f).iter().map(linear).collect();
    }
    let mut draws = Draws::default();
    let mut factors = Vec::new();
    let mut parts = vec![(f, frobenius.clone())];
    while let Some((mut part, frobenius)) = parts.pop() {
        if part.len() - 1 == degree {
            factors.push(part);
        } else if part.len() > 1 {
            let ring = Quotient::new(field, &part);
            let frobenius = ring.residue(frobenius);
            let trace = trace(&ring, &drawn(field, ring.degree, &mut draws), &frobenius, degree);
            let trace_zero = monic(field, &gcd(field, part.clone(), trace));
            let trace_one = divide(field, &mut part, &trace_zero);
            parts.extend([(trace_zero, frobenius.clone()), (trace_one, frobenius)]);
        }
    }
    factors
}

/// The trace of `a` down to GF(2), modulo each factor of this degree.
fn trace(ring: &Quotient<'_>, a: &Row, frobenius: &Row, degree: usize) -> Row {
    // The sum of the first k conjugates, and X^(qᵏ), where k is the part of `degree` above `bit`.
    let mut sum = a.clone();
    let mut power = frobenius.clone();
    let single = Composition::new(ring, frobenius, 2 * ring.degree);
    for bit in (0..degree.ilog2()).rev() {
        let double = Composition::new(ring, &power, 2 * ring.degree);
        let upper = double.apply(&sum);
        accumulate(&mut sum, &upper);
        power = double.apply(&power);
        if degree >> bit & 1 == 1 {
            sum = single.apply(&sum);
            accumulate(&mut sum, a);
            power = single.apply(&power);
        }
    }
    (1..ring.field.degree()).fold(sum.clone(), |trace, _| {
        let mut trace = ring.square(trace);
        accumulate(&mut trace, &sum);
        trace
    })
}
