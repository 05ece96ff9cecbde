//! The named parts of a secret key.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;

use quadrica_algebra::small::{Matrix, QuadraticSystem, Vector};

use crate::base::Result;

/// A part of a secret key, as [`trapdoor`](crate::hazmat::trapdoor) gives it. It is wiped on drop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Part {
    /// A matrix over a binary field.
    Matrix(Matrix),
    /// A matrix over an odd prime.
    #[cfg(any(feature = "meds", feature = "qr-uov"))]
    PrimeMatrix(quadrica_algebra::prime::Matrix),
    /// A vector over a binary field.
    Vector(Vector),
    /// A quadratic map over a binary field.
    System(QuadraticSystem),
    /// A polynomial over a large binary field.
    #[cfg(feature = "hfe")]
    Polynomial(quadrica_algebra::Polynomial),
}

/// Each part with its name.
pub(crate) type Parts = Vec<(String, Part)>;

pub(crate) fn named<const N: usize>(parts: [(&str, Part); N]) -> Parts {
    parts.into_iter().map(|(name, part)| (name.to_owned(), part)).collect()
}

/// The parts of P(x) = `central`(x·`input` + its offset)·`output` + its offset.
pub(crate) fn composition(
    (input, input_offset): (Matrix, Vector),
    central: QuadraticSystem,
    (output, output_offset): (Matrix, Vector),
) -> Parts {
    named([
        ("input", Part::Matrix(input)),
        ("input_offset", Part::Vector(input_offset)),
        ("central", Part::System(central)),
        ("output", Part::Matrix(output)),
        ("output_offset", Part::Vector(output_offset)),
    ])
}

/// A linear map, with its offset of zeros.
pub(crate) fn linear(matrix: Matrix) -> Result<(Matrix, Vector)> {
    let offset = Vector::new(matrix.field(), &vec![0; matrix.columns()])?;
    Ok((matrix, offset))
}
