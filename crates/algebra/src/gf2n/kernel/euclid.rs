//! Euclid's algorithm without inversions.
//!
//! For u and v of degrees d + 1 and d, the next remainder is, up to a constant factor,
//! v_d²·u + (u_{d+1}·v_d·X + u_d·v_d + u_{d+1}·v_{d−1})·v: three products for each coefficient.

use core::mem::swap;

use quadrica_simd::{MAX_LANES, Multiplier, declassify};

use super::lanes::{Elements, Lanes, View};
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::Row;

/// What the rows of a run of steps hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// Whole polynomials.
    Whole,
    /// The rows of a [`Block`].
    Block,
}

/// The top coefficients of u and v, which decide a few steps, and the cofactors of those steps.
///
/// Each row starts with the a and b for which it is a·u + b·v, a coefficient of each in turn. It ends
/// with a window on its top. Each step spoils one more coefficient at the bottom of the window.
pub(crate) struct Block {
    rows: [Row; 2],
}

impl Block {
    pub(crate) const STEPS: usize = 15;

    /// The coefficients of a and b together.
    pub(crate) const COFACTORS: usize = 2 * (Self::STEPS + 1);

    /// The coefficients of u that a block is given. It takes v's of the same degrees.
    pub(crate) const WINDOW: usize = 2 * (Self::STEPS + 1);

    /// Where the window starts, with room for a vector to hang over.
    const BOTTOM: usize = Self::COFACTORS + MAX_LANES;

    pub(crate) fn new(limbs: usize) -> Self {
        Self { rows: [(); 2].map(|()| Row::zeros(limbs, Self::BOTTOM + Self::WINDOW)) }
    }

    /// The rows before the first step. `windows` holds that of u and then that of v.
    pub(crate) fn start(&mut self, windows: &Row) -> &mut [Row; 2] {
        for (i, row) in self.rows.iter_mut().enumerate() {
            let window = i * Self::WINDOW..(i + 1) * Self::WINDOW - i;
            row.clear();
            row.resize(Self::BOTTOM + window.len());
            row.set(i, &limbs::ONE);
            row.add_slice(Self::BOTTOM, windows, window);
        }
        &mut self.rows
    }

    /// Fills `matrix` with the cofactors of each row in turn.
    pub(crate) fn write_matrix(&self, matrix: &mut Row) {
        matrix.clear();
        for (i, row) in self.rows.iter().enumerate() {
            matrix.add_slice(i * Self::COFACTORS, row, 0..Self::COFACTORS);
        }
    }
}

impl<M: Multiplier, const L: usize> Lanes<'_, M, L> {
    /// Replaces (u, v) by (v, remainder) for as long as v has exactly one coefficient fewer than u,
    /// and its top one is not zero. This reveals the number of steps, which it returns.
    #[inline(always)]
    pub(super) fn euclid_steps(self, u: &mut Row, v: &mut Row, extent: Extent) -> usize {
        let len = v.len();
        if u.len() != len + 1 {
            return 0;
        }
        let single = self.single();
        let most = if extent == Extent::Block { Block::STEPS } else { len };
        let mut steps = 0;
        while steps < most {
            let d = len - 1 - steps;
            let mut remainder = View::of_mut(u);
            let divisor = View::of(v);
            let u_top = [single.broadcast(&remainder, d), single.broadcast(&remainder, d + 1)];
            let v_top =
                [single.broadcast(&divisor, d.wrapping_sub(1)), single.broadcast(&divisor, d)];
            // In a large field a run ends at the gcd, whose degree the callers make public.
            if declassify(limbs::is_zero(&single.only(v_top[1]))) {
                break;
            }
            let [scale, q0, q1] = single.quotient(u_top, v_top);
            let scale = self.splat(&scale);
            let q0 = self.splat(&q0);
            let q1 = self.splat(&q1);

            // Each range comes with the distance that a product by X moves it.
            let ranges = match extent {
                Extent::Whole => [(0..d, 1), (0..0, 2)],
                Extent::Block => [(Block::BOTTOM + steps + 2..d, 1), (0..2 * steps + 4, 2)],
            };
            for (range, times_x) in ranges {
                // The top first: the next step waits for it.
                for vector in 1..range.len().div_ceil(M::LANES) + 1 {
                    let k = range.end.wrapping_sub(vector * M::LANES);
                    let sums = self.reduce(sum_of_products!(self, |sum| {
                        sum.add(self.load(&remainder, k), scale);
                        sum.add(self.load(&divisor, k), q0);
                        sum.add(self.load(&divisor, k.wrapping_sub(times_x)), q1);
                    }));
                    remainder.store(k, sums);
                }
            }
            swap(u, v);
            steps += 1;
        }
        u.resize(len + 1 - steps);
        v.resize(len - steps);
        steps
    }

    /// The factors of u, of v and of X·v in the remainder, from the top two coefficients of each.
    #[inline(always)]
    fn quotient(self, [u0, u1]: [Elements<M, L>; 2], [v0, v1]: [Elements<M, L>; 2]) -> [Limbs; 3] {
        self.share_if_large(
            #[inline(always)]
            move || {
                let q0 = self.reduce(sum_of_products!(self, |sum| {
                    sum.add(u0, v1);
                    sum.add(u1, v0);
                }));
                [self.only(self.square(v1)), self.only(q0), self.only(self.product(u1, v1))]
            },
        )
    }

    /// All the multipliers of an architecture share one copy of `work` for a large field.
    #[inline(always)]
    fn share_if_large<R>(self, work: impl FnOnce() -> R) -> R {
        if const { L <= 3 } { work() } else { self.unit.call(work) }
    }
}
