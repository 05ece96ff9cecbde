//! Quadratic systems on bytes, which `quadrica.QuadraticSystem` dresses as arrays.

use std::io::{BufWriter, Write};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use quadrica::algebra::small::Vector;
use quadrica::{algebra, exchange};

use crate::bytes::{self, Bytes, File, Text};
use crate::error::{Raise, Result, value_error};
use crate::field::{Arithmetic, Field};
use crate::long;
use crate::matrix::{Dense, Entries};

/// Work on this many coefficients can take a tenth of a second.
const LONG: usize = 1 << 24;

#[pyclass(frozen, eq, module = "quadrica._quadrica")]
#[derive(PartialEq)]
pub(crate) struct System(Arc<exchange::System>);

impl From<exchange::System> for System {
    fn from(system: exchange::System) -> Self {
        Self(system.into())
    }
}

/// Takes a field, or the order of that of the MQ Challenge.
fn system_field(object: &Bound<'_, PyAny>) -> Result<exchange::Field> {
    let Ok(field) = object.cast::<Field>() else {
        return Ok(exchange::Field::of_order(object.extract()?)?);
    };
    let field = &field.get().0;
    match (field, field.as_small()) {
        (_, Some(field)) => Ok(field.into()),
        (Arithmetic::Prime(field), _) => Ok(exchange::Field::of_order(field.order().into())?),
        _ => Err(value_error("a system needs a field of at most 256 elements")),
    }
}

/// Evaluates `$body` for the algebra's form of a system. `$vector` makes that form's vectors from bytes,
/// and `$matrix` finds its matrix in [`Entries`].
macro_rules! each_kind {
    ($system:ident, $vector:pat, $matrix:pat => $body:expr) => {
        match ($system.as_binary(), $system.as_odd_prime()) {
            (Some($system), _) => {
                let $vector = |bytes: &[u8]| Vector::new($system.field(), bytes);
                let $matrix = Entries::as_small;
                $body
            }
            (_, Some($system)) => {
                let $vector = |bytes: &[u8]| -> algebra::Result<Vec<u16>> {
                    Ok(bytes.iter().map(|&byte| byte.into()).collect())
                };
                let $matrix = Entries::as_prime;
                $body
            }
            _ => unreachable!("a field is binary or an odd prime"),
        }
    };
}

fn is_large(n: usize, m: usize) -> bool {
    n.saturating_mul(n).saturating_mul(m) >= 2 * LONG
}

impl System {
    /// Runs an operation that takes at most `passes` times the work of one pass over the coefficients.
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        passes: usize,
        operation: impl FnOnce(&exchange::System) -> quadrica::Result<T> + Send + 'static,
    ) -> Result<T> {
        let own = self.0.clone();
        long::run(py, own.coefficients().len().saturating_mul(passes) >= LONG, move || {
            operation(&own)
        })
    }
}

#[pymethods]
impl System {
    #[new]
    fn new(field: &Bound<'_, PyAny>, variables: usize, rows: Bytes) -> Result<Self> {
        Ok(exchange::System::new(system_field(field)?, variables, rows.to_vec())?.into())
    }

    #[staticmethod]
    fn random(
        py: Python<'_>,
        field: &Bound<'_, PyAny>,
        n: usize,
        m: usize,
        seed: Option<u64>,
    ) -> Result<Self> {
        let field = system_field(field)?;
        let make = move || match seed {
            Some(seed) => exchange::System::random(field, n, m, seed),
            None => exchange::System::generate(field, n, m),
        };
        long::run(py, is_large(n, m), make).map(Self::from)
    }

    #[staticmethod]
    fn planted(
        py: Python<'_>,
        field: &Bound<'_, PyAny>,
        n: usize,
        m: usize,
        seed: Option<u64>,
    ) -> Result<(Self, Vec<u8>)> {
        let field = system_field(field)?;
        let (system, solution) = long::run(py, is_large(n, m), move || match seed {
            Some(seed) => exchange::System::planted(field, n, m, seed),
            None => exchange::System::generate_planted(field, n, m),
        })?;
        Ok((system.into(), solution))
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: Text) -> Result<Self> {
        let is_long = bytes::is_long([&text.0]);
        long::run(py, is_long, move || exchange::System::read(&*text.0)).map(Self::from)
    }

    #[getter]
    fn field(&self, py: Python<'_>) -> Result<Py<Field>> {
        let field = self.0.field();
        let binary = field.as_binary().map(Arithmetic::of_small).transpose()?;
        let arithmetic = binary.or(field.as_odd_prime().map(Arithmetic::Prime));
        Field::object(py, arithmetic.expect("a field is binary or an odd prime"))
    }

    #[getter]
    fn variables(&self) -> usize {
        self.0.variables()
    }

    #[getter]
    fn equations(&self) -> usize {
        self.0.equations()
    }

    fn rows(&self) -> &[u8] {
        self.0.coefficients()
    }

    /// Points end to end give their values end to end.
    fn evaluate<'py>(&self, py: Python<'py>, points: Bytes) -> PyResult<Bound<'py, PyByteArray>> {
        let n = self.0.variables();
        let m = self.0.equations();
        PyByteArray::new_with(py, points.len().div_ceil(n).saturating_mul(m), |values| {
            let count = LONG.div_ceil(self.0.coefficients().len());
            for (points, values) in points.chunks(count * n).zip(values.chunks_mut(count * m)) {
                py.check_signals()?;
                let mut pairs = points.chunks(n).zip(values.chunks_mut(m));
                let one = |(point, to): (_, &mut [u8])| {
                    self.0.evaluate(point).map(|y| to.copy_from_slice(&y))
                };
                py.detach(|| pairs.try_for_each(one)).map_err(Raise::from)?;
            }
            Ok(())
        })
    }

    fn with_target(&self, py: Python<'_>, target: Bytes) -> Result<Self> {
        Ok(py.detach(|| (*self.0).clone().with_target(&target))?.into())
    }

    fn polar_matrix(&self, py: Python<'_>, x: Bytes) -> Result<Dense> {
        self.run(py, 1, move |system| {
            Ok(each_kind!(system, vector, _ => system.polar_matrix(&vector(&x)?)?.into()))
        })
    }

    fn add(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        let other = other.0.clone();
        self.run(py, 1, move |system| Ok(system.add(&other)?.into()))
    }

    fn compose_input(&self, py: Python<'_>, matrix: &Dense, offset: Bytes) -> Result<Self> {
        let entries = matrix.0.clone();
        self.run(py, matrix.shape().0.pow(2), move |system| {
            let composed = each_kind!(system, vector, matrix => {
                (&system.compose_input(matrix(&entries)?, &vector(&offset)?)?).try_into()
            });
            composed.map(|system: exchange::System| system.into())
        })
    }

    fn compose_output(&self, py: Python<'_>, matrix: &Dense, offset: Bytes) -> Result<Self> {
        let entries = matrix.0.clone();
        self.run(py, matrix.shape().1, move |system| {
            let composed = each_kind!(system, vector, matrix => {
                (&system.compose_output(matrix(&entries)?, &vector(&offset)?)?).try_into()
            });
            composed.map(|system: exchange::System| system.into())
        })
    }

    /// The system's field and that of an export, if they differ.
    fn changed_field(&self, format: &str) -> Result<Option<(String, String)>> {
        let standard = self.0.changed_field(format.parse()?);
        Ok(standard.map(|standard| (format!("{:?}", self.0.field()), format!("{standard:?}"))))
    }

    fn write(&self, py: Python<'_>, file: Py<PyAny>, format: &str) -> Result<()> {
        let text = self.0.export(format.parse()?)?;
        let file = File::new(file);
        let written = py.detach(|| {
            let mut out = BufWriter::with_capacity(64 << 10, &file);
            write!(out, "{text}").and_then(|()| out.flush())
        });
        Ok(written.map_err(PyErr::from)?)
    }

    fn parse_point(&self, py: Python<'_>, text: Text) -> Result<Vec<u8>> {
        Ok(py.detach(|| self.0.read_solution(&*text.0))?)
    }
}
