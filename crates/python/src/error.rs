//! Errors as exceptions.

use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyOSError, PyValueError, PyZeroDivisionError};
use pyo3::prelude::*;
use quadrica::exchange::ReadError;
use quadrica::{Error, algebra};

create_exception!(quadrica, InvalidSignature, PyException, "A signature does not hold.");
create_exception!(quadrica, InsecureScheme, PyValueError, "A key needs allow_insecure=True.");

pub(crate) type Result<T> = std::result::Result<T, Raise>;

/// An exception, which `?` also makes from the library's errors.
pub(crate) struct Raise(PyErr);

pub(crate) fn value_error(message: impl ToString) -> Raise {
    Raise(PyValueError::new_err(message.to_string()))
}

impl From<Raise> for PyErr {
    fn from(raise: Raise) -> Self {
        raise.0
    }
}

impl From<PyErr> for Raise {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for Raise {
    fn from(error: Error) -> Self {
        match error {
            Error::InvalidSignature => Self(InvalidSignature::new_err(error.to_string())),
            Error::InsecureScheme { scheme, status, .. } => Self(InsecureScheme::new_err(format!(
                "{scheme} is insecure ({status}); give allow_insecure=True to make a key all the same"
            ))),
            // It holds the file object's own exception.
            Error::MessageRead(error) => Self(error.into()),
            Error::Randomness { .. } => Self(PyOSError::new_err(error.to_string())),
            Error::InvalidParameters { reason, .. } => value_error(reason),
            _ => value_error(error),
        }
    }
}

impl From<algebra::Error> for Raise {
    fn from(error: algebra::Error) -> Self {
        match error {
            algebra::Error::DivisionByZero => Self(PyZeroDivisionError::new_err(error.to_string())),
            _ => value_error(error),
        }
    }
}

impl From<ReadError> for Raise {
    fn from(error: ReadError) -> Self {
        value_error(error)
    }
}
