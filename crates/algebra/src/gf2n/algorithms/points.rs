//! Evaluation at many points and interpolation, by a tree of products.

use alloc::boxed::Box;

use super::crossovers::HORNER_LEN;
use super::product::sum_of_products;
use super::{derivative, divide, monomial, product};
use crate::base::interrupt::checkpoint;
use crate::base::tile::pieces;
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::Arithmetic;

/// The value of `f` at each of `points`.
pub(crate) fn evaluate(field: &Arithmetic, f: &Row, points: &Row) -> Row {
    let mut values = field.row(points.len());
    // More points than coefficients would only make a tree taller.
    for run in pieces(points.len(), f.len().max(HORNER_LEN)) {
        let points = points.slice(run.clone());
        let part = if f.len() <= HORNER_LEN {
            horner(field, f, &points)
        } else {
            Tree::new(field, points).evaluate(field, f.clone())
        };
        values.add_slice(run.start, &part, 0..run.len());
    }
    values
}

/// The polynomial of least degree with `values` at `points`, untrimmed. Reveals whether two points are
/// equal, and then there is none.
pub(crate) fn interpolate(field: &Arithmetic, points: &Row, values: &Row) -> Option<Row> {
    if points.len() == 0 {
        return Some(field.row(0));
    }
    // Lagrange's formula is Σ y/V′(x) · V/(X + x), where V vanishes at all the points.
    let tree = Tree::new(field, points.clone());
    let inverses = field.invert_each(&tree.evaluate(field, derivative(&tree.vanishing)))?;
    Some(tree.combine(field, &field.products(values, &inverses)))
}

fn horner(field: &Arithmetic, f: &Row, points: &Row) -> Row {
    checkpoint();
    let mut values = field.row(points.len());
    let mut next = values.clone();
    for e in (0..f.len()).rev() {
        for limb in 0..f.limbs() {
            next.limb_mut(limb)[..points.len()].fill(f.limb(limb)[e]);
        }
        field.add_products(&mut next, &values, points);
        core::mem::swap(&mut values, &mut next);
    }
    values
}

/// Some points, and the trees of their two halves if they are many.
struct Tree {
    points: Row,
    /// The product of X + x over the points.
    vanishing: Row,
    halves: Option<Box<[Self; 2]>>,
}

impl Tree {
    fn new(field: &Arithmetic, points: Row) -> Self {
        if points.len() <= HORNER_LEN {
            // Sums with no weights at all leave only the product.
            let [vanishing, _] = fractions(field, &points, &field.row(points.len()));
            return Self { points, vanishing, halves: None };
        }
        let halves = halves(&points).map(|half| Self::new(field, half));
        let vanishing = product(field, &halves[0].vanishing, &halves[1].vanishing);
        Self { points, vanishing, halves: Some(Box::new(halves)) }
    }

    fn evaluate(&self, field: &Arithmetic, mut f: Row) -> Row {
        divide(field, &mut f, &self.vanishing);
        let Some([low, high]) = self.halves.as_deref() else {
            return horner(field, &f, &self.points);
        };
        let mut values = low.evaluate(field, f.clone());
        values.resize(self.points.len());
        values.add_slice(low.points.len(), &high.evaluate(field, f), 0..high.points.len());
        values
    }

    /// Σ w·V/(X + x), over the points x and their `weights` w.
    fn combine(&self, field: &Arithmetic, weights: &Row) -> Row {
        let Some([low, high]) = self.halves.as_deref() else {
            let [_, numerator] = fractions(field, &self.points, weights);
            return numerator;
        };
        let [low_weights, high_weights] = halves(weights);
        let low_sum = low.combine(field, &low_weights);
        let high_sum = high.combine(field, &high_weights);
        sum_of_products(field, &[[&low_sum, &high.vanishing], [&high_sum, &low.vanishing]])
    }
}

fn halves(row: &Row) -> [Row; 2] {
    [row.slice(0..row.len() / 2), row.slice(row.len() / 2..row.len())]
}

/// The denominator and the numerator of Σ w/(X + x), term by term.
fn fractions(field: &Arithmetic, points: &Row, weights: &Row) -> [Row; 2] {
    let mut denominator = monomial(field, 0);
    let mut numerator = field.row(0);
    for i in 0..points.len() {
        let times_linear = |f: &Row| {
            let mut product = field.row(f.len() + 1);
            product.add_slice(1, f, 0..f.len());
            field.add_scaled(&mut product, 0, &points.get(i), f);
            product
        };
        numerator = times_linear(&numerator);
        field.add_scaled(&mut numerator, 0, &weights.get(i), &denominator);
        denominator = times_linear(&denominator);
    }
    [denominator, numerator]
}
