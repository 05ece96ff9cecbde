//! The sizes at which one method takes over from another. A length counts coefficients.
//!
//! They were measured in fields of three words: [`COMPOSITION_DEGREE`] and the two functions on Intel
//! Skylake-SP, and the others on AMD Zen 2. Residues beside a wider multiplier were measured on AMD
//! Zen 5. [`BLOCKED_GCD_LEN`] and the choices for NEON come from counting instructions.
//! Results never depend on any of them.

use quadrica_simd::Backend;

/// The length of the shorter factor from which Karatsuba's method beats the schoolbook's.
pub(super) const KARATSUBA_LEN: usize = 56;

/// The length of the shorter factor from which the FFT beats Karatsuba's method.
pub(super) const FFT_LEN: usize = 320;

/// The length of the shorter factor from which half a product is fastest as part of the whole.
pub(super) const WHOLE_PRODUCT_LEN: usize = 384;

/// The length of both divisor and quotient from which Newton's reciprocal beats long division.
pub(super) const NEWTON_LEN: usize = 64;

/// The length from which the half-gcd beats Euclid's algorithm without inversions.
pub(super) const HALF_GCD_LEN: usize = 4096;

/// The length from which a block of Euclid's steps in residues beats the same steps by products.
pub(crate) const BLOCKED_GCD_LEN: usize = 80;

/// The drop in degree from which the half-gcd recurses instead of dividing step by step.
pub(super) const HALF_GCD_RECURSION: usize = 32;

/// The degree up to which the Frobenius map is fastest by composing with tables.
pub(super) const FROBENIUS_TABLE_DEGREE: usize = 112;

/// The same degree, for a polynomial with as few terms as HFE's.
pub(super) const SPARSE_TABLE_DEGREE: usize = 64;

/// The number of terms past which a squaring of a series is faster by whole products than term by term.
pub(super) const FROBENIUS_PRODUCT_TERMS: usize = 256;

/// The length up to which Horner's rule at all points beats a tree of remainders.
pub(super) const HORNER_LEN: usize = 256;

/// The degree up to which the part that splits is found faster by composing than by Cartier steps.
/// It is set for HFE's few terms, with which the two are level at 48.
pub(crate) const COMPOSITION_DEGREE: usize = 40;

/// The degree up to which roots are split with a table of all the conjugates of X.
pub(super) const ROOTS_TABLE_DEGREE: usize = 64;

/// The number of terms from which a Cartier step is faster by whole products than term by term.
pub(super) const CARTIER_PRODUCT_TERMS: usize = 320;

/// Whether Cartier steps in GF(2ⁿ) are faster by [residues](crate::gf2n::crt) than by carry-less products.
/// Where byte shuffles face a multiplier as wide as their registers, they are only for a long A in a
/// small field.
pub(crate) fn prefers_residues(backend: Backend, n: usize, degree: usize) -> bool {
    match backend.name() {
        "neon" => false,
        "avx2-vpclmul" => (129..=192).contains(&n) && degree > 256,
        _ => n > 128 && degree > 64,
    }
}

/// Whether a matrix beats squarings for the [leap](super::Leap) of each composition in GF(2ⁿ). It does
/// not beside a multiplier of 256 bits or more.
pub(crate) fn prefers_leap_matrix(backend: Backend, n: usize) -> bool {
    n > 64 && matches!(backend.name(), "avx2" | "avx512" | "portable" | "simd128" | "stand-in-256")
}
