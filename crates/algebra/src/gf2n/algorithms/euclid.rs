//! The greatest common divisor, by Euclid's algorithm and by the half-gcd.

use super::crossovers::{HALF_GCD_LEN, HALF_GCD_RECURSION};
use super::product::sum_of_products;
use super::{accumulate, divide, monomial, product, window};
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::Arithmetic;
use crate::gf2n::kernel::euclid::Extent;

/// A constant multiple of gcd(u, v), trimmed.
pub(crate) fn gcd(field: &Arithmetic, mut u: Row, mut v: Row) -> Row {
    loop {
        u.trim();
        v.trim();
        if v.len() < HALF_GCD_LEN {
            field.euclid_steps(&mut u, &mut v, Extent::Whole);
            v.trim();
        } else {
            let pair = [&u, &v];
            [u, v] = Matrix::half_gcd(field, pair, u.len().max(v.len()) / 2).apply(field, pair);
        }
        if v.len() == 0 {
            return u;
        }
        // Neither method takes a step with a long quotient.
        divide(field, &mut u, &v);
        core::mem::swap(&mut u, &mut v);
    }
}

/// A product of steps (u, v) ← (v, u mod v), as a 2 × 2 matrix of trimmed polynomials, by rows.
pub(crate) struct Matrix(pub(crate) [[Row; 2]; 2]);

impl Matrix {
    /// The steps from the trimmed u and v up to the first v with at most `len` coefficients.
    ///
    /// Quotients whose degrees add up to k depend only on the top 2k + 1 coefficients. So the first
    /// half of the steps can be found from short polynomials, and then the second half likewise.
    pub(crate) fn half_gcd(field: &Arithmetic, [u, v]: [&Row; 2], len: usize) -> Self {
        let mut steps = Self::identity(field);
        if v.len() <= len {
            return steps;
        }
        let drop = u.len().max(v.len()) - 1 - len;
        let unused = len.saturating_sub(drop);
        let mut pair = [u, v].map(|f| window(f, unused, f.len()));
        let len = len - unused;
        if drop < HALF_GCD_RECURSION {
            while pair[1].len() > len {
                steps.step(field, &mut pair);
            }
            return steps;
        }
        steps = Self::half_gcd(field, pair.each_ref(), len + drop.div_ceil(2));
        pair = steps.apply(field, pair.each_ref());
        if pair[1].len() <= len {
            return steps;
        }
        steps.step(field, &mut pair);
        Self::half_gcd(field, pair.each_ref(), len).times(field, &steps)
    }

    fn identity(field: &Arithmetic) -> Self {
        Self([[monomial(field, 0), field.row(0)], [field.row(0), monomial(field, 0)]])
    }

    /// Takes one step from `pair`, and records it.
    fn step(&mut self, field: &Arithmetic, pair: &mut [Row; 2]) {
        let [u, v] = &mut *pair;
        let [upper, lower] = &mut self.0;
        let quotient = divide(field, u, v);
        u.trim();
        for (upper, lower) in upper.iter_mut().zip(lower) {
            accumulate(upper, &product(field, &quotient, lower));
            upper.trim();
        }
        pair.swap(0, 1);
        self.0.swap(0, 1);
    }

    pub(crate) fn apply(&self, field: &Arithmetic, [u, v]: [&Row; 2]) -> [Row; 2] {
        self.0.each_ref().map(|[a, b]| {
            let mut image = sum_of_products(field, &[[a, u], [b, v]]);
            image.trim();
            image
        })
    }

    fn times(&self, field: &Arithmetic, Self([upper, lower]): &Self) -> Self {
        let [[a, c], [b, d]] = [0, 1].map(|j| self.apply(field, [&upper[j], &lower[j]]));
        Self([[a, b], [c, d]])
    }
}
