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

use quadrica_algebra::prime::batch::Stack;

/// An isometry in each lane.
pub(super) struct Isometries {
    pub(super) a: Stack,
    pub(super) b: Stack,
    /// A bit for each lane that has one.
    pub(super) found: u64,
}

/// Each lane of `pairs` has P₀ above P₁.
pub(super) fn solve(m: usize, pairs: &Stack) -> Isometries {
    let n = m + 1;
    let (c, full_rank) = pairs.identity(n, 0).divide(&pairs.select(m..2 * m, n));
    let q = pairs.select(0..m, n).mul_transposed(&c.transpose());
    let q_transposed = q.transpose();

    let powers = q_transposed.orbit(&q.select(0..m, m), m).transpose();
    let (alpha, independent) = pairs.identity(m, m - 1).divide(&powers);
    let rows_upwards = alpha.orbit(&q_transposed.select(0..m, m), n);
    let phi = rows_upwards.select(m..n, m).negate();

    let step = q.above(&phi.mul_transposed(&q_transposed));
    // Memory that is used again costs no page faults.
    drop((q, q_transposed, powers));
    let b = c.mul_transposed(&pairs.identity(n, m).orbit(&step, n));
    Isometries { a: rows_upwards.select((0..m).rev(), m), b, found: full_rank & independent }
}
