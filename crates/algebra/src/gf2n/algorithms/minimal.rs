//! The minimal polynomial of a residue g, by Shoup's projections of its powers, in variable time.

use alloc::vec::Vec;

use super::modular::{Composition, Quotient};
use super::{Matrix, drawn, monic, monomial, product, reversed};
use crate::base::draws::Draws;
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::Row;

/// The projections of a·gⁱ satisfy a recurrence that divides the least m with a·m(g) = 0, and is mostly all
/// of it. With a multiple of what has been found so far for a, each round finds a part of the rest.
pub(crate) fn minimal_polynomial_vartime(ring: &Quotient<'_>, g: &Row) -> Row {
    let field = ring.field;
    let mut draws = Draws::default();
    let mut minimal = monomial(field, 0);
    let mut value = ring.one();
    // The degree of the modulus bounds that of the result.
    while minimal.len() <= ring.degree && value.zero_mask() == 0 {
        let bound = ring.degree + 1 - minimal.len();
        let a = ring.mul(&value, &drawn(field, ring.degree, &mut draws));
        let mut sequence = reversed(&projections(ring, a, g, 2 * bound));
        sequence.trim();
        let pair = [&monomial(field, 2 * bound), &sequence];
        let Matrix([_, [_, recurrence]]) = Matrix::half_gcd(field, pair, bound);
        minimal = monic(field, &product(field, &minimal, &recurrence));
        if minimal.len() <= ring.degree {
            let image = Composition::new(ring, g, recurrence.len()).apply(&recurrence);
            value = ring.mul(&value, &image);
        }
    }
    minimal
}

/// The coefficient of 1/X in a·gⁱ/f, for each i below `count`. For any residue b in place of gⁱ, that is
/// the inner product of b and the series of a/f.
fn projections(ring: &Quotient<'_>, mut a: Row, g: &Row, count: usize) -> Row {
    let field = ring.field;
    let mut power = ring.one();
    let next_power = |_| {
        let next = ring.mul(&power, g);
        core::mem::replace(&mut power, next)
    };
    let babies: Vec<Row> = (0..count.isqrt()).map(next_power).collect();
    let mut sequence = field.row(count);
    for start in (0..count).step_by(babies.len()) {
        let series = reversed(&ring.series(&a));
        for (i, baby) in (start..count).zip(&babies) {
            let mut products = field.row(ring.degree);
            field.add_products(&mut products, baby, &series);
            sequence.set(i, &total(&products));
        }
        a = ring.mul(&a, &power);
    }
    sequence
}

fn total(terms: &Row) -> Limbs {
    let mut sum = limbs::ZERO;
    for limb in 0..terms.limbs() {
        sum[limb] = terms.limb(limb).iter().fold(0, |sum, word| sum ^ word);
    }
    sum
}
