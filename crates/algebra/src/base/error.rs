//! What can go wrong.

use core::fmt;

use quadrica_simd::BackendError;

use super::limits::{FIELD_DEGREE, HFE_DEGREE, POLYNOMIAL_DEGREE};

/// The result of an operation that can refuse its input.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why an input was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The degree of a modulus is zero or past [`Field::MAX_DEGREE`](crate::Field::MAX_DEGREE).
    FieldDegree(usize),
    /// The degree of a small field's modulus is zero or past 8.
    SmallFieldDegree(usize),
    /// The order of a prime field is not an odd prime below 4096.
    PrimeOrder(u16),
    /// An entry of a matrix is not below this order of its field.
    NotReduced(u16),
    /// A packed vector has a bit set after its last element.
    Padding,
    /// A modulus lists an exponent twice.
    RepeatedExponent(usize),
    /// A modulus has a factor, so it defines no field.
    Reducible,
    /// A text is not a modulus.
    ModulusSyntax,
    /// A text is not an element in hexadecimal.
    NotHex,
    /// A value has more bits than the field with this degree.
    OutsideField(usize),
    /// An element or a polynomial belongs to a field with another modulus.
    MixedFields,
    /// Zero was inverted, or used as a divisor or a modulus.
    DivisionByZero,
    /// The half-trace was asked for in the field with this even degree.
    EvenDegree(usize),
    /// A polynomial would have a degree past [`Polynomial::MAX_DEGREE`](crate::Polynomial::MAX_DEGREE).
    PolynomialDegree,
    /// The roots or the factors of the zero polynomial were asked for.
    ZeroPolynomial,
    /// A matrix has no inverse.
    Singular,
    /// A matrix that must be square is not.
    NotSquare {
        /// Its number of rows.
        rows: usize,
        /// Its number of columns.
        columns: usize,
    },
    /// A linear system has no solution.
    NoSolution,
    /// An interpolation was given one point twice.
    RepeatedPoint,
    /// A quadratic system would have no variables or no equations.
    EmptySystem,
    /// Points that must ascend do not.
    #[doc(hidden)]
    UnsortedPoints,
    /// The sizes of two operands do not go together.
    Size {
        /// What was counted.
        what: &'static str,
        /// The count that the other operand calls for.
        expected: usize,
        /// The count that was given.
        found: usize,
    },
    /// A size is past the limit that its type states.
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// The largest count allowed.
        limit: usize,
        /// The count that was given.
        found: usize,
    },
    /// An HFE polynomial cannot have this degree.
    #[doc(hidden)]
    HfeDegree(usize),
    /// `QUADRICA_BACKEND` names a back end that cannot be used.
    Backend(BackendError),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FieldDegree(n) => {
                write!(f, "the degree of a field must be from 1 to {FIELD_DEGREE}, not {n}")
            }
            Self::SmallFieldDegree(n) => {
                write!(f, "the degree of a small field must be from 1 to 8, not {n}")
            }
            Self::PrimeOrder(q) => {
                write!(f, "the order of a prime field must be an odd prime below 4096, not {q}")
            }
            Self::NotReduced(q) => write!(f, "an entry is not below {q}"),
            Self::Padding => write!(f, "a padding bit is set"),
            Self::RepeatedExponent(e) => write!(f, "the modulus lists the exponent {e} twice"),
            Self::Reducible => write!(f, "the modulus is reducible"),
            Self::ModulusSyntax => write!(
                f,
                "a modulus is a list of exponents such as 8,4,3,1,0, or x^8+x^4+x^3+x+1, or 0x11b, or a degree alone"
            ),
            Self::NotHex => write!(f, "an element is written as 0x and hexadecimal digits"),
            Self::OutsideField(n) => write!(f, "the value does not fit GF(2^{n})"),
            Self::MixedFields => write!(f, "an operand belongs to another field"),
            Self::DivisionByZero => write!(f, "zero has no inverse"),
            Self::EvenDegree(n) => write!(f, "the half-trace needs a field of odd degree, not {n}"),
            Self::PolynomialDegree => {
                write!(f, "the degree of a polynomial must be at most {POLYNOMIAL_DEGREE}")
            }
            Self::ZeroPolynomial => write!(f, "every element is a root of the zero polynomial"),
            Self::Singular => write!(f, "the matrix is singular"),
            Self::NotSquare { rows, columns } => {
                write!(f, "the matrix must be square, not {rows} × {columns}")
            }
            Self::NoSolution => write!(f, "the linear system has no solution"),
            Self::RepeatedPoint => write!(f, "the points of an interpolation must be distinct"),
            Self::EmptySystem => write!(f, "a system needs at least one variable and one equation"),
            Self::UnsortedPoints => write!(f, "the points are not in ascending order"),
            Self::Size { what, expected, found } => {
                write!(f, "expected {expected} {what}, found {found}")
            }
            Self::TooLarge { what, limit, found } => {
                write!(f, "{found} {what} are more than the limit of {limit}")
            }
            Self::HfeDegree(d) => write!(
                f,
                "the degree of an HFE polynomial must be a power of two or a sum of two, from \
                 3 to {HFE_DEGREE}, not {d}"
            ),
            Self::Backend(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}

impl From<BackendError> for Error {
    fn from(error: BackendError) -> Self {
        Self::Backend(error)
    }
}

pub(crate) fn check_size(what: &'static str, expected: usize, found: usize) -> Result<()> {
    if found == expected { Ok(()) } else { Err(Error::Size { what, expected, found }) }
}

pub(crate) fn check_limit(what: &'static str, limit: usize, found: usize) -> Result<()> {
    if found <= limit { Ok(()) } else { Err(Error::TooLarge { what, limit, found }) }
}
