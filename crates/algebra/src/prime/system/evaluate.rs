//! Values of a system: its monomials once, and then their inner product with each equation.

use alloc::vec::Vec;

use quadrica_simd::{IntegerJob, IntegerUnit, Integers, MAX_INTEGER_LANES};

use super::QuadraticSystem;
use crate::base::error::Result;
use crate::prime::product::entries;
use crate::prime::reducer::Reducer;

impl QuadraticSystem {
    /// P(x). The caller wipes it if need be.
    pub fn evaluate(&self, x: &[u16]) -> Result<Vec<u16>> {
        self.check_point(x)?;
        let mut point = entries(1 + x.len());
        point[0] = 1;
        point[1..].iter_mut().zip(x).for_each(|(to, &coordinate)| *to = coordinate as i16);
        let mut monomials = entries(self.triangles.columns());
        let mut values = vec![0; self.equations()];
        self.field().backend().with_integer_unit(Evaluate {
            system: self,
            point: &point,
            monomials: &mut monomials,
            values: &mut values,
        });
        Ok(values)
    }
}

struct Evaluate<'a> {
    system: &'a QuadraticSystem,
    /// (1, x), and then slack.
    point: &'a [i16],
    monomials: &'a mut [i16],
    values: &'a mut [u16],
}

impl IntegerJob for Evaluate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) {
        let Self { system, point, monomials, values } = self;
        let field = system.field();
        let reducer = Reducer::new(unit, field);
        // The last vector of a row spills into the next row, before that is written.
        for i in 0..=system.variables {
            let factor = reducer.factor(unit.splat(point[i]));
            let row = &mut monomials[system.diagonal(i)..];
            for at in (0..=system.variables - i).step_by(I::LANES) {
                reducer.mul(unit.load(&point[i + at..]), factor).store(&mut row[at..]);
            }
        }
        // A multiply-add puts two terms in each sum.
        let run = (field.most_terms() / 2).saturating_mul(I::LANES);
        for (k, value) in values.iter_mut().enumerate() {
            let mut total = unit.splat(0);
            for (left, right) in system.triangles.row(k).chunks(run).zip(monomials.chunks(run)) {
                let mut sums = unit.no_sums();
                for (a, b) in left.chunks_exact(I::LANES).zip(right.chunks_exact(I::LANES)) {
                    sums = unit.multiply_add(sums, unit.load(a), unit.load(b));
                }
                total = reducer.reduce(total.plus(reducer.reduce_sums(sums, unit.no_sums())));
            }
            let mut lanes = [0; MAX_INTEGER_LANES];
            reducer.lift(total).store(&mut lanes);
            *value = field.reduce(lanes.iter().map(|&lane| lane as u32).sum());
        }
    }
}
