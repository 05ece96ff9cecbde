//! Hilbert series and binomials, in floating point.
//!
//! The sums that define these series cancel far beyond a float's precision. Their recurrences do not,
//! as far as the first coefficient that is not positive, and nothing later is needed.

use alloc::vec::Vec;

use libm::{lgamma, log2};

/// log₂ C(n, k).
pub(super) fn log2_binomial(n: usize, k: usize) -> f64 {
    let factorial = |x: usize| lgamma(x as f64 + 1.0);
    (factorial(n) - factorial(k) - factorial(n - k)) * core::f64::consts::LOG2_E
}

/// log₂(2ᵃ + 2ᵇ).
pub(super) fn log2_sum(a: f64, b: f64) -> f64 {
    a.max(b) + log2(1.0 + libm::exp2(-(a - b).abs()))
}

/// The Hilbert series of a semi-regular system of m quadratic equations in n variables, coefficient by
/// coefficient: (1 − x²)ᵐ/(1 − x)ⁿ, and with the equations of GF(q) that times (1 − x^q)ⁿ/(1 − x^2q)ᵐ.
pub(super) fn hilbert(n: usize, m: usize, q: Option<usize>) -> impl Iterator<Item = f64> {
    let [n, m] = [n, m].map(|count| count as f64);
    let mut plain = Vec::new();
    let mut corrections = Vec::new();
    (0..).map(move |degree| {
        // (1 − x²)·H′ = (n − (2m − n)·x)·H.
        let d = degree as f64;
        let next = (n * before(&plain, 1) - (2.0 * m - n - d + 2.0) * before(&plain, 2)) / d;
        plain.push(if degree == 0 { 1.0 } else { next });
        let Some(q) = q else { return plain[degree] };
        if degree % q == 0 {
            // The second factor is the reciprocal of the first, in x^q.
            let d = corrections.len() as f64;
            let next =
                (2.0 * m - n + d - 2.0) * before(&corrections, 2) - n * before(&corrections, 1);
            corrections.push(if degree == 0 { 1.0 } else { next / d });
        }
        corrections.iter().zip(plain.iter().rev().step_by(q)).map(|(a, b)| a * b).sum()
    })
}

/// The coefficient that is `back` places before the next one.
fn before(series: &[f64], back: usize) -> f64 {
    series.len().checked_sub(back).map_or(0.0, |degree| series[degree])
}

/// The first degree below `limit` whose coefficient is not positive.
pub(super) fn first_nonpositive(series: impl Iterator<Item = f64>, limit: usize) -> Option<usize> {
    // The coefficients are integers.
    series.take(limit).position(|coefficient| coefficient < 0.5)
}

/// The series over 1 − x.
pub(super) fn partial_sums(series: impl Iterator<Item = f64>) -> impl Iterator<Item = f64> {
    series.scan(0.0, |sum, coefficient| {
        *sum += coefficient;
        Some(*sum)
    })
}

/// The dimension of the kernel of the wedge attack's matrix: Σ (−1)ⁱ·C(m + i − 1, i)·C(v + o, v + 2i) over
/// i < ⌊o/2⌋. With one more term, that is the coefficient of xᵒ in (1 + x)^(v + o)/(1 + x²)ᵐ.
pub(super) fn wedge_kernel(v: usize, o: usize, m: usize) -> f64 {
    let n = (v + o) as f64;
    let twice_m = 2.0 * m as f64;
    let mut series = vec![1.0];
    for d in (0..o).map(|degree| degree as f64) {
        let next = (n - d) * before(&series, 1) - (twice_m + d - 1.0) * before(&series, 2)
            + (n - twice_m - d + 2.0) * before(&series, 3);
        series.push(next / (d + 1.0));
    }
    let i = o / 2;
    let last = libm::exp2(log2_binomial(m + i - 1, i) + log2_binomial(v + o, o % 2));
    if i.is_multiple_of(2) { series[o] - last } else { series[o] + last }
}
