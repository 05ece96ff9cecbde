//! Inversion by Bernstein and Yang's division steps.
//!
//! From f = modulus and g = a, a step adds f to an odd g and divides g by t. If f had the greater
//! bound on its degree, the old g takes its place. The two bounds add up to 2n − 1 and each step
//! takes one off, so after that many f is the gcd, which is 1.
//!
//! The next 60 steps depend only on the lowest words. They are taken there, and their matrix is
//! then applied to f and g, and to the d and e for which (d, e)·a = (f, g) up to a power of t.

use quadrica_simd::{Multiplier, Words, mask};

use super::lanes::Lanes;
use crate::gf2::limbs::{Limbs, MAX_LIMBS};

/// A polynomial of degree at most n, with room for its product by a word.
type Long = [u64; MAX_LIMBS + 2];

/// The most steps in a run: one word then holds that many bits of f, and a row of the matrix.
const RUN: usize = 20;

/// The number of jumps for a degree n ≥ 2, and the steps in each. The entries of a jump's matrix
/// must fit both a word and the field.
pub(crate) fn schedule(n: usize) -> (usize, usize) {
    let jumps = (2 * n - 1).div_ceil((3 * RUN).min(n - 1));
    (jumps, (2 * n - 1).div_ceil(jumps))
}

/// The matrix that takes (f, g) to t^`steps` times their values after that many steps. `gap` is the
/// bound on the degree of g less that of f.
#[inline(always)]
fn run(gap: &mut i64, f: u64, g: u64, steps: usize) -> [[u64; 2]; 2] {
    const WIDTH: usize = RUN + 1;
    const PART: u64 = (1 << WIDTH) - 1;
    // The rows start as t^`steps` times the identity's, so they too can be divided by t.
    let mut f = f & PART | 1 << (WIDTH + steps);
    let mut g = g & PART | 1 << (2 * WIDTH + steps);
    for _ in 0..steps {
        let odd = mask(g);
        let swap = odd & mask((*gap >> 63) as u64);
        g ^= f & odd;
        f ^= g & swap;
        g >>= 1;
        *gap = (*gap ^ swap as i64).wrapping_add(!swap as i64);
    }
    [f, g].map(|row| [row >> WIDTH & PART, row >> (2 * WIDTH)])
}

impl<M: Multiplier, const L: usize> Lanes<'_, M, L> {
    #[inline(always)]
    pub(super) fn divide_by_steps(self, numerator: &Limbs, a: &Limbs) -> Limbs {
        let (jumps, steps) = schedule(self.modulus.degree());
        let [mut remainders, mut cofactors] = [[Long::default(); 2]; 2];
        for e in self.modulus.exponents() {
            remainders[0][e / 64] |= 1 << (e % 64);
        }
        remainders[1][..L].copy_from_slice(&a[..L]);
        cofactors[1][..L].copy_from_slice(&numerator[..L]);

        let mut gap = -1;
        for _ in 0..jumps {
            let matrix = self.jump(&mut gap, remainders[0][0], remainders[1][0], steps);
            let old_remainders = remainders;
            let old_cofactors = cofactors;
            for i in 0..2 {
                let sum = self.combine(matrix[i], &old_remainders, L + 1);
                for k in 0..=L {
                    let shifted = self.unit.funnel(sum[k + 1], sum[k], 64 - steps as u32);
                    shifted.store(&mut remainders[i][k..]);
                }
                let sum = self.combine(matrix[i], &old_cofactors, L);
                let mut wide = [self.zero().0; 2];
                wide.as_flattened_mut()[..=L].copy_from_slice(&sum[..=L]);
                cofactors[i][..L].copy_from_slice(&self.only(self.reduce(wide))[..L]);
            }
        }
        core::array::from_fn(|k| cofactors[0][k])
    }

    /// As [`run`], for up to three times as many steps.
    #[inline(always)]
    fn jump(self, gap: &mut i64, mut f: u64, mut g: u64, steps: usize) -> [[u64; 2]; 2] {
        let mut matrix = [[1, 0], [0, 1]];
        for done in (0..steps).step_by(RUN) {
            let count = RUN.min(steps - done);
            let rows = run(gap, f, g, count);
            let [[u, v], [q, r]] = matrix;
            let old = [f, g];
            if done + count < steps {
                f = self.low_dot(rows[0], old) >> count;
                g = self.low_dot(rows[1], old) >> count;
            }
            matrix = rows;
            for row in matrix.iter_mut().filter(|_| done > 0) {
                *row = [self.low_dot(*row, [u, q]), self.low_dot(*row, [v, r])];
            }
        }
        matrix
    }

    /// The low word of a dot product.
    #[inline(always)]
    fn low_dot(self, a: [u64; 2], b: [u64; 2]) -> u64 {
        let mut low = [0];
        self.dot_of_words(a, b)[0].store(&mut low);
        low[0]
    }

    /// The low and the high word of u·x + v·y.
    #[inline(always)]
    fn dot_of_words(self, [u, v]: [u64; 2], [x, y]: [u64; 2]) -> [M::Words; 2] {
        let unit = self.unit;
        step!({
            let ux = unit.multiply(unit.splat(u), unit.splat(x));
            let vy = unit.multiply(unit.splat(v), unit.splat(y));
            unit.halves([ux[0] ^ vy[0], ux[1] ^ vy[1]])
        })
    }

    /// u·x + v·y, for x and y of `len` words.
    #[inline(always)]
    fn combine(
        self,
        [u, v]: [u64; 2],
        [x, y]: &[Long; 2],
        len: usize,
    ) -> [M::Words; MAX_LIMBS + 2] {
        let mut sum = [self.unit.zero(); MAX_LIMBS + 2];
        for k in 0..len {
            let [low, high] = self.dot_of_words([u, v], [x[k], y[k]]);
            (sum[k], sum[k + 1]) = (sum[k] ^ low, high);
        }
        sum
    }
}
