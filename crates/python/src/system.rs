//! Quadratic systems on bytes, which `quadrica.QuadraticSystem` dresses as arrays.

use std::io::{BufWriter, Write};

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use quadrica::Backend;
use quadrica::algebra::small::SmallField;
use quadrica::exchange::{self, Field};

use crate::bytes::{self, Bytes, File, Text};
use crate::error::{Raise, Result, value_error};
use crate::field::exponents;
use crate::long;

/// Stands for Rainbow's tower, where a modulus is expected.
const TOWER: u16 = 0;

/// Work on this many coefficients can take a tenth of a second.
const LONG: usize = 1 << 24;

#[pyclass(frozen, eq, module = "quadrica._quadrica")]
#[derive(PartialEq)]
pub(crate) struct System(pub(crate) exchange::System);

fn field(order: usize, modulus: Option<&Bound<'_, PyAny>>) -> Result<Field> {
    let Some(modulus) = modulus else {
        let field = Field::of_order(order)?;
        // GF(4) has only one modulus.
        if order.is_power_of_two() && order > 4 {
            return Err(value_error(format!(
                "coefficients in GF({order}) need their modulus, such as modulus=system.modulus; \
                 the MQ Challenge has {field:?}"
            )));
        }
        return Ok(field);
    };
    let backend = Backend::from_env().map_err(value_error)?;
    let field = match (modulus.extract::<u16>().ok(), order) {
        (Some(TOWER), 16) => SmallField::tower16(backend).into(),
        (Some(TOWER), _) => SmallField::tower256(backend).into(),
        _ => Field::with_modulus(&exponents(modulus)?)?,
    };
    if field.order() != order {
        return Err(value_error(format!(
            "the modulus gives GF({}), not GF({order})",
            field.order()
        )));
    }
    Ok(field)
}

fn is_large(n: usize, m: usize) -> bool {
    n.saturating_mul(n).saturating_mul(m) >= 2 * LONG
}

#[pymethods]
impl System {
    #[new]
    fn new(
        order: usize,
        modulus: Option<&Bound<'_, PyAny>>,
        variables: usize,
        rows: Bytes,
    ) -> Result<Self> {
        Ok(Self(exchange::System::new(field(order, modulus)?, variables, rows.to_vec())?))
    }

    #[staticmethod]
    fn random(py: Python<'_>, order: usize, n: usize, m: usize, seed: Option<u64>) -> Result<Self> {
        let field = Field::of_order(order)?;
        let make = move || match seed {
            Some(seed) => exchange::System::random(field, n, m, seed),
            None => exchange::System::generate(field, n, m),
        };
        long::run(py, is_large(n, m), make).map(Self)
    }

    #[staticmethod]
    fn planted(
        py: Python<'_>,
        order: usize,
        n: usize,
        m: usize,
        seed: Option<u64>,
    ) -> Result<(Self, Vec<u8>)> {
        let field = Field::of_order(order)?;
        let (system, solution) = long::run(py, is_large(n, m), move || match seed {
            Some(seed) => exchange::System::planted(field, n, m, seed),
            None => exchange::System::generate_planted(field, n, m),
        })?;
        Ok((Self(system), solution))
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: Text) -> Result<Self> {
        long::run(py, bytes::is_long([&text.0]), move || exchange::System::read(&*text.0)).map(Self)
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
        Ok(Self(py.detach(|| self.0.clone().with_target(&target))?))
    }

    /// The system's field and that of an export, if they differ.
    fn changed_field(&self, format: &str) -> Result<Option<(String, String)>> {
        let standard = self.0.changed_field(format.parse()?);
        Ok(standard.map(|standard| (format!("{:?}", self.0.field()), format!("{standard:?}"))))
    }

    fn write(&self, py: Python<'_>, file: Py<PyAny>, format: &str) -> Result<()> {
        let (text, file) = (self.0.export(format.parse()?)?, File::new(file));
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
