//! Matrices on bytes, as an [array](crate::array) has them. `quadrica.Matrix` is their face.

use std::sync::Arc;

use pyo3::prelude::*;
use quadrica::algebra::{self, Error, prime, small};

use crate::array::{residue_bytes, residues};
use crate::bytes::Bytes;
use crate::element::FieldElement;
use crate::error::{Raise, Result, value_error};
use crate::field::{Arithmetic, Field};
use crate::long;

/// This many products of entries can take a tenth of a second.
const LONG: usize = 1 << 27;

#[pyclass(frozen, eq, module = "quadrica._quadrica")]
#[derive(PartialEq)]
pub(crate) struct Dense(pub(crate) Arc<Entries>);

#[derive(PartialEq)]
pub(crate) enum Entries {
    Small(small::Matrix),
    Prime(prime::Matrix),
}

impl Entries {
    pub(crate) fn as_small(&self) -> algebra::Result<&small::Matrix> {
        if let Self::Small(matrix) = self { Ok(matrix) } else { Err(Error::MixedFields) }
    }

    pub(crate) fn as_prime(&self) -> algebra::Result<&prime::Matrix> {
        if let Self::Prime(matrix) = self { Ok(matrix) } else { Err(Error::MixedFields) }
    }
}

impl From<small::Matrix> for Dense {
    fn from(matrix: small::Matrix) -> Self {
        Self(Entries::Small(matrix).into())
    }
}

impl From<prime::Matrix> for Dense {
    fn from(matrix: prime::Matrix) -> Self {
        Self(Entries::Prime(matrix).into())
    }
}

/// Evaluates `$body` for whichever kind of matrix there is. Two must be of one kind.
macro_rules! each_kind {
    ($entries:expr, $a:ident => $body:expr) => {
        match $entries {
            Entries::Small($a) => $body,
            Entries::Prime($a) => $body,
        }
    };
    ($entries:expr, $other:expr, $a:ident, $b:ident => $body:expr) => {
        match ($entries, $other) {
            (Entries::Small($a), Entries::Small($b)) => $body,
            (Entries::Prime($a), Entries::Prime($b)) => $body,
            _ => Err(Error::MixedFields),
        }
    };
}

impl Dense {
    /// Runs an operation on this matrix and `other`, which takes at most cubic time.
    fn combine<T: Send + 'static>(
        &self,
        py: Python<'_>,
        other: &Self,
        operation: fn(&Entries, &Entries) -> algebra::Result<T>,
    ) -> Result<T> {
        let sides = [self.shape(), other.shape()].map(|(rows, columns)| rows.max(columns));
        let is_long = sides[0].max(sides[1]).saturating_pow(3) >= LONG;
        let [own, other] = [self, other].map(|matrix| matrix.0.clone());
        long::run(py, is_long, move || operation(&own, &other))
    }
}

fn no_matrices() -> Raise {
    value_error("a matrix needs a field of at most 256 elements, or of prime order")
}

#[pymethods]
impl Dense {
    #[new]
    fn new(field: &Field, rows: usize, columns: usize, data: Bytes) -> Result<Self> {
        Ok(match (&field.0, field.0.as_small()) {
            (_, Some(field)) => small::Matrix::new(field, rows, columns, &data)?.into(),
            (&Arithmetic::Prime(field), _) => {
                prime::Matrix::new(field, rows, columns, &residues(&data))?.into()
            }
            _ => return Err(no_matrices()),
        })
    }

    /// Refuses what the constructor would, before there are any bytes.
    #[staticmethod]
    fn check_shape(field: &Field, rows: usize, columns: usize) -> Result<()> {
        Ok(match (&field.0, field.0.as_small()) {
            (_, Some(_)) => small::Matrix::check_shape(rows, columns),
            (Arithmetic::Prime(_), _) => prime::Matrix::check_shape(rows, columns),
            _ => return Err(no_matrices()),
        }?)
    }

    #[getter]
    pub(crate) fn shape(&self) -> (usize, usize) {
        each_kind!(&*self.0, a => (a.rows(), a.columns()))
    }

    fn to_bytes(&self) -> Vec<u8> {
        match &*self.0 {
            Entries::Small(a) => {
                (0..a.rows()).filter_map(|i| a.row(i)).collect::<Vec<_>>().concat()
            }
            Entries::Prime(a) => residue_bytes(a),
        }
    }

    fn scale(&self, py: Python<'_>, scalar: &FieldElement) -> Result<Self> {
        let bytes = scalar.field.get().0.bytes(scalar.value)?;
        py.detach(|| match &*self.0 {
            Entries::Small(a) => Ok(a.scale(bytes[0])?.into()),
            Entries::Prime(a) => Ok(a.scale(scalar.value.prime()?).into()),
        })
    }

    fn transpose(&self, py: Python<'_>) -> Self {
        py.detach(|| each_kind!(&*self.0, a => a.transpose().into()))
    }

    fn add(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        Ok(py.detach(|| each_kind!(&*self.0, &*other.0, a, b => a.add(b).map(Self::from)))?)
    }

    fn multiply(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        self.combine(py, other, |a, b| each_kind!(a, b, a, b => a.mul(b).map(Self::from)))
    }

    fn solve(&self, py: Python<'_>, right_sides: &Self) -> Result<Self> {
        self.combine(
            py,
            right_sides,
            |a, b| each_kind!(a, b, a, b => a.solve_right_vartime(b).map(Self::from)),
        )
    }

    fn echelon_form(&self, py: Python<'_>) -> Result<Self> {
        self.combine(py, self, |a, _| Ok(each_kind!(a, a => a.echelon_form_vartime().0.into())))
    }

    fn inverse(&self, py: Python<'_>) -> Result<Self> {
        self.combine(py, self, |a, _| each_kind!(a, a => a.inverse_vartime().map(Self::from)))
    }

    fn kernel(&self, py: Python<'_>) -> Result<Self> {
        self.combine(py, self, |a, _| each_kind!(a, a => a.kernel_vartime().map(Self::from)))
    }

    fn rank(&self, py: Python<'_>) -> Result<usize> {
        self.combine(py, self, |a, _| Ok(each_kind!(a, a => a.rank_vartime())))
    }

    fn determinant(&self, py: Python<'_>) -> Result<usize> {
        self.combine(py, self, |a, _| each_kind!(a, a => a.determinant_vartime().map(usize::from)))
    }

    /// The coefficients, from the constant up.
    fn charpoly(&self, py: Python<'_>) -> Result<Vec<usize>> {
        self.combine(py, self, |a, _| {
            each_kind!(a, a => {
                Ok(a.characteristic_polynomial_vartime()?.into_iter().map(usize::from).collect())
            })
        })
    }
}
