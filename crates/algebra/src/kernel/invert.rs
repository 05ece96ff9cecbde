//! Inversion by Bernstein and Yang's division steps.
//!
//! From f = modulus and g = a, a step adds f to an odd g and divides g by t. If f had the greater
//! bound on its degree, the old g takes its place. The two bounds add up to 2n − 1 and each step
//! takes one off, so after that many f is the gcd, which is 1.
//!
//! The next 63 steps depend only on the lowest words. They are taken there, and their matrix is
//! then applied to f and g, and to the d and e for which (d, e)·a = (f, g) up to a power of t.

use quadrica_simd::{Multiplier, Words, mask};

use super::lanes::Lanes;
use crate::field::limbs::{Limbs, MAX_LIMBS};

/// A polynomial of degree at most n, with room for its product by a word.
type Long = [u64; MAX_LIMBS + 2];

/// The number of batches for a degree n ≥ 2, and the steps in each. The entries of a batch's matrix
/// must fit both a word and the field.
pub(crate) fn schedule(n: usize) -> (usize, usize) {
    let batches = (2 * n - 1).div_ceil(63.min(n - 1));
    (batches, (2 * n - 1).div_ceil(batches))
}

/// The matrix that takes (f, g) to t^`steps` times their values after that many steps. `gap` is the
/// bound on the degree of g less that of f.
fn batch(gap: &mut i64, mut f: u64, mut g: u64, steps: usize) -> [[u64; 2]; 2] {
    let [[mut u, mut v], [mut q, mut r]] = [[1, 0], [0, 1]];
    for _ in 0..steps {
        let odd = mask(g);
        let swap = odd & mask((*gap >> 63) as u64);
        (g, q, r) = (g ^ f & odd, q ^ u & odd, r ^ v & odd);
        (f, u, v) = (f ^ g & swap, u ^ q & swap, v ^ r & swap);
        (g, u, v) = (g >> 1, u << 1, v << 1);
        *gap = (*gap ^ swap as i64).wrapping_add(!swap as i64);
    }
    [[u, v], [q, r]]
}

impl<M: Multiplier, const L: usize> Lanes<'_, M, L> {
    #[inline(always)]
    pub(super) fn divide_by_steps(self, numerator: &Limbs, a: &Limbs) -> Limbs {
        let (batches, steps) = schedule(self.modulus.degree());
        let [mut remainders, mut cofactors] = [[Long::default(); 2]; 2];
        for e in self.modulus.exponents() {
            remainders[0][e / 64] |= 1 << (e % 64);
        }
        remainders[1][..L].copy_from_slice(&a[..L]);
        cofactors[1][..L].copy_from_slice(&numerator[..L]);

        let mut gap = -1;
        for _ in 0..batches {
            let matrix = batch(&mut gap, remainders[0][0], remainders[1][0], steps);
            let (old_remainders, old_cofactors) = (remainders, cofactors);
            for i in 0..2 {
                let sum = self.combine(matrix[i], &old_remainders, L + 1);
                for k in 0..=L {
                    let shifted = self.unit.funnel(sum[k + 1], sum[k], 64 - steps as u32);
                    shifted.store(&mut remainders[i][k..]);
                }
                let (sum, mut wide) =
                    (self.combine(matrix[i], &old_cofactors, L), [self.zero().0; 2]);
                wide.as_flattened_mut()[..=L].copy_from_slice(&sum[..=L]);
                cofactors[i][..L].copy_from_slice(&self.only(self.reduce(wide))[..L]);
            }
        }
        std::array::from_fn(|k| cofactors[0][k])
    }

    /// u·x + v·y, for x and y of `len` words.
    #[inline(always)]
    fn combine(
        self,
        [u, v]: [u64; 2],
        [x, y]: &[Long; 2],
        len: usize,
    ) -> [M::Words; MAX_LIMBS + 2] {
        let unit = self.unit;
        let mut sum = [unit.zero(); MAX_LIMBS + 2];
        for k in 0..len {
            let ux = unit.multiply(unit.splat(u), unit.splat(x[k]));
            let vy = unit.multiply(unit.splat(v), unit.splat(y[k]));
            let [low, high] = unit.halves([ux[0] ^ vy[0], ux[1] ^ vy[1]]);
            (sum[k], sum[k + 1]) = (sum[k] ^ low, high);
        }
        sum
    }
}
