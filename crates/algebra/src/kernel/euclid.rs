//! Euclid's algorithm without inversions.
//!
//! For u and v of degrees d + 1 and d, the next remainder is, up to a constant factor,
//! v_d²·u + (u_{d+1}·v_d·X + u_d·v_d + u_{d+1}·v_{d−1})·v: three products for each coefficient.

use quadrica_simd::{Multiplier, declassify};

use super::lanes::{Lanes, View};
use crate::field::limbs;
use crate::row::Row;

impl<M: Multiplier, const L: usize> Lanes<'_, M, L> {
    /// Replaces (u, v) by (v, remainder) for as long as v has exactly one coefficient fewer than u,
    /// and its top one is not zero. This reveals where the run ends.
    #[inline(always)]
    pub(super) fn euclid_steps(self, u: &mut Row, v: &mut Row) {
        // In a large field a run ends at the gcd, whose degree the callers make public.
        while v.len() > 0
            && u.len() == v.len() + 1
            && !declassify(limbs::is_zero(&v.get(v.len() - 1)))
        {
            let d = v.len() - 1;
            self.euclid_step(View::of_mut(u), View::of(v), d);
            u.resize(d);
            std::mem::swap(u, v);
        }
    }

    #[inline(always)]
    fn euclid_step(self, mut u: View<&mut [u64], L>, v: View<&[u64], L>, d: usize) {
        let (u1, u0) = (self.broadcast(&u, d + 1), self.broadcast(&u, d));
        let (v1, v0) = (self.broadcast(&v, d), self.broadcast(&v, d.wrapping_sub(1)));
        let (scale, q1) = (self.square(v1), self.product(u1, v1));
        let q0 = self.product(u0, v1) ^ self.product(u1, v0);
        // The top first: the next step waits for it.
        for k in self.vectors(d).rev() {
            let remainder = self.reduce(sum_of_products!(self, |sum| {
                sum.add(self.load(&u, k), scale);
                sum.add(self.load(&v, k), q0);
                sum.add(self.load(&v, k.wrapping_sub(1)), q1);
            }));
            u.store(k, remainder);
        }
    }
}
