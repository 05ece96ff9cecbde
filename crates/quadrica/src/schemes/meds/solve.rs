//! From two codewords P₀ and P₁ of m × (m + 1), the isometry with A·P₀·B = (I | 0) and
//! A·P₁·B = (0 | I). It is unique up to (λA, B/λ).
//!
//! Take C with P₁·C = (I | 0), and write P₀·C = Q = (Q′ | y). For the columns aⱼ of A⁻¹ and C·cⱼ of
//! B, the equations say that aⱼ = Q·cⱼ, that c_{j+1} is aⱼ above some scalar, that c₀ is the last
//! unit vector, and that aₘ = 0. So aⱼ is Q′ʲ·y plus lower powers, and there is a solution exactly
//! if those m vectors are independent. Then:
//!
//! - The last row α of A sends Q′ʲ·y to zero, but for the last, which it sends to one.
//! - Each other row of A is the one below it times Q′.
//! - One row further up, negated, is the φ for which the scalar in c_{j+1} is φ·aⱼ.

use quadrica_algebra::prime::codes::Stack;

/// An isometry in each lane.
pub(super) struct Isometries<'p> {
    pub(super) a: Stack<'p>,
    pub(super) b: Stack<'p>,
    /// A bit for each lane that has one.
    pub(super) found: u64,
}

/// Each value is dropped after its last use, so that the next one finds its memory in the cache.
pub(super) fn solve<'p>(m: usize, p0: Stack<'p>, p1: Stack<'p>) -> Isometries<'p> {
    let n = m + 1;
    let (c, full_rank) = p0.identity(n, 0).divide(p1);
    let q = p0.mul_transposed(c.transpose());
    drop(p0);

    let y = q.transpose().select(m..n, m);
    let powers = y.orbit(q.select(0..m, m), m).transpose();
    drop(y);
    let (alpha, independent) = q.identity(m, m - 1).divide(powers);
    let q_prime_transposed = q.transpose().select(0..m, m);
    let rows_upwards = alpha.orbit(q_prime_transposed, n);
    drop(alpha);
    let phi = rows_upwards.select(m..n, m).negate();

    let phi_q = phi.mul_transposed(q.transpose());
    drop(phi);
    let step = q.above(&phi_q);
    drop(phi_q);
    let columns = c.identity(n, m).orbit(step, n);
    let b = c.mul_transposed(columns);
    Isometries { a: rows_upwards.select((0..m).rev(), m), b, found: full_rank & independent }
}
