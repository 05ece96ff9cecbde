//! Fields: binary ones, Rainbow's tower and the odd primes.

mod arithmetic;

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};
use quadrica::Backend;
use quadrica::algebra::prime::PrimeField;
use quadrica::algebra::small::SmallField;
use quadrica::algebra::{self, Error};

use crate::bytes::Bytes;
use crate::element::{FieldElement, magnitude, to_value};
use crate::error::{Result, value_error};
use crate::polynomial::Polynomial;
pub(crate) use arithmetic::{Arithmetic, Value};

/// A finite field, which quadrica.field makes. Calling it makes an element from an int.
#[pyclass(frozen, subclass, module = "quadrica")]
pub(crate) struct Field(pub(crate) Arithmetic);

/// GF(2^degree). The modulus is its exponents (8, 4, 3, 1, 0), its bits 0x11b, or the text
/// "x^8 + x^4 + x^3 + x + 1". By default it is a sparse one.
///
/// Calling the field makes an element from an int, whose bit i is the coefficient of t^i.
#[pyclass(frozen, extends = Field, module = "quadrica")]
pub(crate) struct BinaryField;

/// The exponents of a modulus, from a sequence of them, from its bits, or from text.
fn exponents(modulus: &Bound<'_, PyAny>) -> Result<Vec<usize>> {
    if let Ok(text) = modulus.cast::<PyString>() {
        return Ok(algebra::Field::parse_modulus(&text.to_cow()?)?);
    }
    if modulus.is_instance_of::<PyInt>() || !modulus.hasattr("__len__")? {
        let text = modulus.py().import("builtins")?.call_method1("hex", (modulus,))?;
        return exponents(&text);
    }
    Ok(modulus.extract()?)
}

fn binary(degree: usize, modulus: Option<&Bound<'_, PyAny>>) -> Result<Arithmetic> {
    let field = match modulus {
        Some(modulus) => algebra::Field::new(&exponents(modulus)?)?,
        None => algebra::Field::of_degree(degree)?,
    };
    // Both moduli of degree 1 give the same bits.
    let field = if field.degree() == 1 { algebra::Field::of_degree(1)? } else { field };
    match field.degree() {
        own if own == degree => Ok(Arithmetic::Binary(field, None)),
        own => Err(value_error(format!("the modulus has degree {own}, not {degree}"))),
    }
}

/// The field of this order: a power of two up to 2^576, or an odd prime below 4096.
///
/// A binary field takes a modulus as BinaryField does, or "tower" for Rainbow's GF(16) and GF(256).
#[pyfunction(name = "field")]
#[pyo3(signature = (order, modulus=None))]
pub(crate) fn find_field(
    order: &Bound<'_, PyAny>,
    modulus: Option<&Bound<'_, PyAny>>,
) -> Result<Py<Field>> {
    let backend = Backend::from_env().map_err(value_error)?;
    let (is_negative, bytes) = magnitude(order)?;
    let bytes = bytes.as_bytes();
    let is_binary = !is_negative && bytes.iter().map(|byte| byte.count_ones()).sum::<u32>() == 1;
    let is_tower = modulus.is_some_and(|modulus| modulus.extract::<&str>().ok() == Some("tower"));
    let arithmetic = match (order.extract::<u16>().ok(), bytes) {
        (Some(16), _) if is_tower => Arithmetic::of_small(SmallField::tower16(backend))?,
        (Some(256), _) if is_tower => Arithmetic::of_small(SmallField::tower256(backend))?,
        _ if is_tower => return Err(value_error("the tower has 16 or 256 elements")),
        (_, [low @ .., top]) if is_binary => binary(8 * low.len() + top.ilog2() as usize, modulus)?,
        (prime, _) => {
            let field = prime.and_then(|prime| PrimeField::new(prime, backend).ok());
            let field = field.ok_or_else(|| {
                value_error("the order of a field is a power of two, or an odd prime below 4096")
            })?;
            if modulus.is_some() {
                return Err(value_error("a field of odd order takes no modulus"));
            }
            Arithmetic::Prime(field)
        }
    };
    Field::object(order.py(), arithmetic)
}

#[pymethods]
impl BinaryField {
    #[new]
    #[pyo3(signature = (degree, modulus=None))]
    fn new(degree: usize, modulus: Option<&Bound<'_, PyAny>>) -> Result<PyClassInitializer<Self>> {
        Ok(PyClassInitializer::from(Field(binary(degree, modulus)?)).add_subclass(Self))
    }
}

impl Field {
    /// An object of the class that suits the field.
    pub(crate) fn object(py: Python<'_>, arithmetic: Arithmetic) -> Result<Py<Self>> {
        if !matches!(arithmetic, Arithmetic::Binary(_, None)) {
            return Ok(Py::new(py, Self(arithmetic))?);
        }
        let parts = PyClassInitializer::from(Self(arithmetic)).add_subclass(BinaryField);
        Ok(Bound::new(py, parts)?.into_super().unbind())
    }

    pub(crate) fn check_same(&self, other: &Self) -> Result<()> {
        if self.0 == other.0 { Ok(()) } else { Err(Error::MixedFields.into()) }
    }
}

/// A function of the package's NumPy side, which is only imported when it is needed.
pub(crate) fn numpy_side<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("quadrica._array")?.getattr(name)
}

#[pymethods]
impl Field {
    /// The number of elements.
    #[getter]
    fn order<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.characteristic().into_pyobject(py)?.pow(self.degree(), py.None())
    }

    /// Two, or the order if that is odd.
    #[getter]
    fn characteristic(&self) -> u16 {
        if let Arithmetic::Prime(field) = self.0 { field.order() } else { 2 }
    }

    /// The dimension over the prime field: in a binary field, the number of bits in an element.
    #[getter]
    fn degree(&self) -> usize {
        if let Arithmetic::Binary(field, _) = &self.0 { field.degree() } else { 1 }
    }

    /// The exponents of the modulus, descending; or "tower"; or None for an odd prime.
    #[getter]
    fn modulus<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(match &self.0 {
            Arithmetic::Binary(field, None) => PyTuple::new(py, field.modulus())?.into_any(),
            Arithmetic::Binary(_, Some(_)) => PyString::new(py, "tower").into_any(),
            Arithmetic::Prime(_) => py.None().into_bound(py),
        })
    }

    #[getter(_tower_elements)]
    fn tower_elements(&self) -> Option<&[u8]> {
        self.0.tower_elements()
    }

    fn __call__(this: &Bound<'_, Self>, bits: &Bound<'_, PyAny>) -> Result<FieldElement> {
        Ok(FieldElement { field: this.clone().unbind(), value: to_value(this.get(), bits)? })
    }

    /// The element whose bytes() these are.
    #[pyo3(name = "from_bytes")]
    fn decode(this: &Bound<'_, Self>, data: Bytes) -> Result<FieldElement> {
        let field = &this.get().0;
        let len = field.byte_len();
        if data.len() != len {
            return Err(value_error(format!("an element has {len} bytes, not {}", data.len())));
        }
        Ok(FieldElement { field: this.clone().unbind(), value: field.element(&data)? })
    }

    /// The FieldArray of these elements or ints, or of an array of galois over the same field.
    fn array<'py>(this: &Bound<'py, Self>, values: Py<PyAny>) -> PyResult<Bound<'py, PyAny>> {
        numpy_side(this.py(), "FieldArray")?.call1((this, values))
    }

    /// A uniform element, or a FieldArray of this shape. The seed is what numpy.random.default_rng
    /// takes, so the draws are not fit for keys.
    #[pyo3(signature = (shape=None, seed=None))]
    fn random<'py>(
        this: &Bound<'py, Self>,
        shape: Option<Py<PyAny>>,
        seed: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        numpy_side(this.py(), "random")?.call1((this, shape, seed))
    }

    /// The class of galois for this field. For a tower it is the default field of that order.
    fn to_galois<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        numpy_side(this.py(), "galois_field")?.call1((this,))
    }

    /// The field of a class of galois.
    #[staticmethod]
    fn from_galois<'py>(field: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        numpy_side(field.py(), "field_of_galois")?.call1((field,))
    }

    /// The polynomial with these terms: a dict from exponent to coefficient, or the coefficients from
    /// the constant up. A coefficient is an element, or its int.
    fn polynomial(this: &Bound<'_, Self>, terms: &Bound<'_, PyAny>) -> Result<Polynomial> {
        Polynomial::new(this, terms)
    }

    /// The polynomial of least degree that takes these values at these distinct points.
    fn interpolate(
        this: &Bound<'_, Self>,
        points: &Bound<'_, PyAny>,
        values: &Bound<'_, PyAny>,
    ) -> Result<Polynomial> {
        Polynomial::interpolate(this, points, values)
    }

    /// The distinct roots of polynomial(terms), ascending. The time depends on the coefficients.
    fn roots(this: &Bound<'_, Self>, terms: &Bound<'_, PyAny>) -> Result<Vec<FieldElement>> {
        Polynomial::new(this, terms)?.roots(this.py())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        (self.characteristic(), self.modulus(py)?).into_pyobject(py)?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(match &self.0 {
            Arithmetic::Binary(field, None) => {
                format!("BinaryField({}, modulus={})", field.degree(), self.modulus(py)?)
            }
            Arithmetic::Binary(..) => format!("field({}, modulus='tower')", self.order(py)?),
            Arithmetic::Prime(field) => format!("field({})", field.order()),
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let make = py.import("quadrica")?.getattr("field")?;
        (make, (self.order(py)?, self.modulus(py)?)).into_pyobject(py)
    }
}
