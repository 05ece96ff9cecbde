use quadrica_simd::BackendError;

use crate::gf2n::field::Field;
use crate::gf2n::polynomial::Polynomial;

/// The result of an operation that can refuse its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an input was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The degree of a modulus is zero or past [`Field::MAX_DEGREE`].
    #[error("the degree of a field must be from 1 to {max}, not {0}", max = Field::MAX_DEGREE)]
    FieldDegree(usize),
    /// The degree of a small field's modulus is zero or past 8.
    #[error("the degree of a small field must be from 1 to 8, not {0}")]
    SmallFieldDegree(usize),
    /// The order of a prime field is not an odd prime below 4096.
    #[error("the order of a prime field must be an odd prime below 4096, not {0}")]
    PrimeOrder(u16),
    /// An entry of a matrix is not below this order of its field.
    #[error("an entry is not below {0}")]
    NotReduced(u16),
    /// A packed vector has a bit set after its last element.
    #[error("a padding bit is set")]
    Padding,
    /// A modulus lists an exponent twice.
    #[error("the modulus lists the exponent {0} twice")]
    RepeatedExponent(usize),
    /// A modulus has a factor, so it defines no field.
    #[error("the modulus is reducible")]
    Reducible,
    /// A text is not a modulus.
    #[error(
        "a modulus is a list of exponents such as 8,4,3,1,0, or x^8+x^4+x^3+x+1, or 0x11b, or a degree alone"
    )]
    ModulusSyntax,
    /// A text is not an element in hexadecimal.
    #[error("an element is written as 0x and hexadecimal digits")]
    NotHex,
    /// A value has more bits than the field with this degree.
    #[error("the value does not fit GF(2^{0})")]
    OutsideField(usize),
    /// An element or a polynomial belongs to a field with another modulus.
    #[error("an operand belongs to another field")]
    MixedFields,
    /// Zero was inverted, or used as a divisor or a modulus.
    #[error("zero has no inverse")]
    DivisionByZero,
    /// The half-trace was asked for in the field with this even degree.
    #[error("the half-trace needs a field of odd degree, not {0}")]
    EvenDegree(usize),
    /// A polynomial would have a degree past [`Polynomial::MAX_DEGREE`].
    #[error("the degree of a polynomial must be at most {}", Polynomial::MAX_DEGREE)]
    PolynomialDegree,
    /// The roots of the zero polynomial were asked for.
    #[error("every element is a root of the zero polynomial")]
    ZeroPolynomial,
    /// A matrix has no inverse.
    #[error("the matrix is singular")]
    Singular,
    /// A quadratic system would have no variables or no equations.
    #[error("a system needs at least one variable and one equation")]
    EmptySystem,
    /// Points that must ascend do not.
    #[error("the points are not in ascending order")]
    #[doc(hidden)]
    UnsortedPoints,
    /// The sizes of two operands do not go together.
    #[error("expected {expected} {what}, found {found}")]
    Size {
        /// What was counted.
        what: &'static str,
        /// The count that the other operand calls for.
        expected: usize,
        /// The count that was given.
        found: usize,
    },
    /// A size is past the limit that its type states.
    #[error("{found} {what} are more than the limit of {limit}")]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// The largest count allowed.
        limit: usize,
        /// The count that was given.
        found: usize,
    },
    /// An HFE polynomial cannot have this degree.
    #[error(
        "the degree of an HFE polynomial must be a sum of two different powers of two, at most {max}, not {0}",
        max = crate::gf2n::hfe::CentralMap::MAX_DEGREE
    )]
    #[doc(hidden)]
    HfeDegree(usize),
    /// `QUADRICA_BACKEND` names a back end that cannot be used.
    #[error(transparent)]
    Backend(#[from] BackendError),
}

pub(crate) fn check_size(what: &'static str, expected: usize, found: usize) -> Result<()> {
    if found == expected { Ok(()) } else { Err(Error::Size { what, expected, found }) }
}

pub(crate) fn check_limit(what: &'static str, limit: usize, found: usize) -> Result<()> {
    if found <= limit { Ok(()) } else { Err(Error::TooLarge { what, limit, found }) }
}
