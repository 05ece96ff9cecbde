//! Errors as exceptions.

use std::ffi::CString;

use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyOSError, PyUserWarning, PyValueError, PyZeroDivisionError};
use pyo3::prelude::*;
use quadrica::exchange::ReadError;
use quadrica::key_file::KeyFileError;
use quadrica::{AnyScheme, Error, algebra};

create_exception!(quadrica, InvalidSignature, PyException, "A signature does not hold.");
create_exception!(quadrica, InsecureScheme, PyValueError, "A key needs allow_insecure=True.");
create_exception!(quadrica, InsecureSchemeWarning, PyUserWarning, "An insecure set is in use.");

/// The warning of the command line, for the use of a set that is broken or below its claim.
pub(crate) fn warn_if_insecure(py: Python<'_>, set: &AnyScheme) -> PyResult<()> {
    let status = set.security().status;
    if !status.is_insecure() {
        return Ok(());
    }
    let message = CString::new(format!("{set} is insecure ({status}); do not rely on it"))?;
    PyErr::warn(py, &py.get_type::<InsecureSchemeWarning>(), &message, 1)
}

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
            Error::KeyFile(KeyFileError::Ambiguous(_)) => {
                value_error(format!("{error}; choose with scheme=NAME"))
            }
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
