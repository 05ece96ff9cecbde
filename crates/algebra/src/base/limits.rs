//! The limits that errors state. The types that they bind repeat them as public constants.

/// The degree of a binary field.
pub(crate) const FIELD_DEGREE: usize = 576;

/// The degree of a polynomial.
pub(crate) const POLYNOMIAL_DEGREE: usize = 1 << 20;

/// The degree of an HFE polynomial.
pub(crate) const HFE_DEGREE: usize = 4096 + 2048;
