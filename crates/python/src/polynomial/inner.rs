//! The algebra's two kinds of polynomial as one.

use quadrica::algebra::{self, Error, Result, prime};

use crate::array::Elements;
use crate::field::{Arithmetic, Value};

#[derive(Clone, PartialEq)]
pub(crate) enum Inner {
    Binary(algebra::Polynomial),
    Prime(prime::Polynomial),
}

impl From<algebra::Polynomial> for Inner {
    fn from(f: algebra::Polynomial) -> Self {
        Self::Binary(f)
    }
}

impl From<prime::Polynomial> for Inner {
    fn from(f: prime::Polynomial) -> Self {
        Self::Prime(f)
    }
}

/// Evaluates `$body` with each name bound to its polynomial, for whichever kind they all are.
macro_rules! each_kind {
    ($($f:ident),+ => $body:expr) => {
        match ($($f,)+) {
            ($(Inner::Binary($f),)+) => $body,
            ($(Inner::Prime($f),)+) => $body,
            #[allow(unreachable_patterns, reason = "one polynomial is of one kind")]
            _ => Err(quadrica::algebra::Error::MixedFields),
        }
    };
}

pub(super) use each_kind;

impl Inner {
    /// The largest degree over `field`.
    pub(super) fn max_degree(field: &Arithmetic) -> usize {
        match field {
            Arithmetic::Binary(..) => algebra::Polynomial::MAX_DEGREE,
            Arithmetic::Prime(_) => prime::Polynomial::MAX_DEGREE,
        }
    }

    /// The sum of `terms`, whose exponents are within [`max_degree`](Self::max_degree).
    pub(super) fn new(field: &Arithmetic, terms: &[(usize, Value)]) -> Result<Self> {
        match field {
            Arithmetic::Binary(field, _) => {
                let terms = terms.iter().map(|&(exponent, value)| Ok((exponent, value.binary()?)));
                let terms = terms.collect::<Result<Vec<_>>>()?;
                algebra::Polynomial::from_terms(field, terms).map(Self::Binary)
            }
            &Arithmetic::Prime(field) => {
                let mut sums = vec![0; terms.iter().map(|term| term.0 + 1).max().unwrap_or(0)];
                for &(exponent, value) in terms {
                    sums[exponent] = field.add(sums[exponent], value.prime()?);
                }
                prime::Polynomial::new(field, &sums).map(Self::Prime)
            }
        }
    }

    pub(super) fn interpolate(field: &Arithmetic, [x, y]: [&Elements; 2]) -> Result<Self> {
        Ok(match field {
            Arithmetic::Binary(..) => {
                algebra::Polynomial::interpolate(&x.to_binary(field)?, &y.to_binary(field)?)?.into()
            }
            &Arithmetic::Prime(field) => {
                prime::Polynomial::interpolate(field, &x.to_residues()?, &y.to_residues()?)?.into()
            }
        })
    }

    /// The number of coefficients.
    pub(super) fn len(&self) -> usize {
        let degree = match self {
            Self::Binary(f) => f.degree(),
            Self::Prime(f) => f.degree(),
        };
        degree.map_or(0, |degree| degree + 1)
    }

    pub(super) fn coefficient(&self, exponent: usize) -> Value {
        match self {
            Self::Binary(f) => f.coefficient(exponent).into(),
            Self::Prime(f) => f.coefficient(exponent).into(),
        }
    }

    pub(super) fn evaluate(&self, x: Value) -> Result<Value> {
        Ok(match self {
            Self::Binary(f) => f.evaluate(&x.binary()?)?.into(),
            Self::Prime(f) => f.evaluate(x.prime()?)?.into(),
        })
    }

    pub(super) fn evaluate_many(&self, field: &Arithmetic, points: &Elements) -> Result<Elements> {
        match (self, points) {
            (Self::Binary(f), _) => {
                Elements::from_binary(field, f.evaluate_many(&points.to_binary(field)?)?)
            }
            (Self::Prime(f), Elements::Prime(row)) => f.evaluate_many(row).map(Elements::Prime),
            _ => Err(Error::MixedFields),
        }
    }

    pub(super) fn sub(&self, other: &Self) -> Result<Self> {
        match (self, other) {
            (Self::Binary(f), Self::Binary(g)) => f.add(g).map(Self::Binary),
            (Self::Prime(f), Self::Prime(g)) => f.sub(g).map(Self::Prime),
            _ => Err(Error::MixedFields),
        }
    }

    pub(super) fn div_rem(f: &Self, g: &Self) -> Result<[Self; 2]> {
        each_kind!(f, g => f.div_rem(g).map(|(quotient, rest)| [quotient.into(), rest.into()]))
    }

    pub(super) fn xgcd(f: &Self, g: &Self) -> Result<[Self; 3]> {
        each_kind!(f, g => f.xgcd(g).map(|all| all.map(Self::from)))
    }
}
