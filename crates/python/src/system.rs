//! Quadratic systems on bytes, which `quadrica.QuadraticSystem` dresses as arrays.

use std::io::{BufWriter, Write};

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use quadrica::Backend;
use quadrica::algebra::small::SmallField;
use quadrica::exchange::{self, Field};

use crate::bytes::{Bytes, File, Text};
use crate::error::{Raise, Result, value_error};

/// Stands for Rainbow's tower, where a modulus is expected.
const TOWER: u16 = 0;

#[pyclass(frozen, eq, module = "quadrica._quadrica")]
#[derive(PartialEq)]
pub(crate) struct System(pub(crate) exchange::System);

fn field(order: usize, modulus: Option<u16>) -> Result<Field> {
    let Some(modulus) = modulus else { return Ok(Field::of_order(order)?) };
    let backend = Backend::from_env().map_err(value_error)?;
    let field = match (modulus, order) {
        (TOWER, 16) => SmallField::tower16(backend),
        (TOWER, _) => SmallField::tower256(backend),
        _ => SmallField::new(modulus, backend)?,
    };
    if field.order() != order {
        return Err(value_error(format!(
            "the modulus gives GF({}), not GF({order})",
            field.order()
        )));
    }
    Ok(field.into())
}

#[pymethods]
impl System {
    #[new]
    fn new(order: usize, modulus: Option<u16>, variables: usize, rows: Bytes) -> Result<Self> {
        Ok(Self(exchange::System::new(field(order, modulus)?, variables, rows.to_vec())?))
    }

    #[staticmethod]
    fn random(py: Python<'_>, order: usize, n: usize, m: usize, seed: u64) -> Result<Self> {
        Ok(Self(py.detach(|| exchange::System::random(Field::of_order(order)?, n, m, seed))?))
    }

    #[staticmethod]
    fn planted(
        py: Python<'_>,
        order: usize,
        n: usize,
        m: usize,
        seed: u64,
    ) -> Result<(Self, Vec<u8>)> {
        let (system, solution) =
            py.detach(|| exchange::System::planted(Field::of_order(order)?, n, m, seed))?;
        Ok((Self(system), solution))
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: Text) -> Result<Self> {
        Ok(Self(py.detach(|| exchange::System::read(&*text.0))?))
    }

    #[getter]
    fn order(&self) -> usize {
        self.0.field().order()
    }

    #[getter]
    fn modulus(&self) -> Option<u16> {
        let extension = self.0.field().as_binary().filter(|field| field.degree() > 1);
        extension.map(|field| field.modulus().unwrap_or(TOWER))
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
        let (n, m) = (self.0.variables(), self.0.equations());
        PyByteArray::new_with(py, points.len().div_ceil(n).saturating_mul(m), |values| {
            let mut pairs = points.chunks(n).zip(values.chunks_mut(m));
            let one = |(point, to): (_, &mut [u8])| {
                self.0.evaluate(point).map(|y| to.copy_from_slice(&y))
            };
            Ok(py.detach(|| pairs.try_for_each(one)).map_err(Raise::from)?)
        })
    }

    fn with_target(&self, py: Python<'_>, target: Bytes) -> Result<Self> {
        Ok(Self(py.detach(|| self.0.clone().with_target(&target))?))
    }

    fn write(&self, py: Python<'_>, file: Py<PyAny>, format: &str) -> Result<()> {
        let (text, file) = (self.0.export(format.parse()?)?, File(file));
        let written = py.detach(|| {
            let mut out = BufWriter::with_capacity(64 << 10, &file);
            write!(out, "{text}").and_then(|()| out.flush())
        });
        Ok(written.map_err(PyErr::from)?)
    }

    fn parse_point(&self, py: Python<'_>, text: Text) -> Result<Vec<u8>> {
        Ok(py.detach(|| self.0.field().read_point(self.0.variables(), &*text.0))?)
    }
}
