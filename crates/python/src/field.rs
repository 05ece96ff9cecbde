//! GF(2ⁿ).

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple, PyType};
use quadrica::algebra::Field;

use crate::bytes::Bytes;
use crate::element::{FieldElement, to_element};
use crate::error::{Result, value_error};
use crate::polynomial::Polynomial;

/// GF(2^degree). The modulus is its exponents (8, 4, 3, 1, 0), its bits 0x11b, or the text
/// "x^8 + x^4 + x^3 + x + 1". By default it is a sparse one.
///
/// Calling the field makes an element from an int, whose bit i is the coefficient of t^i.
#[pyclass(frozen, module = "quadrica")]
pub(crate) struct BinaryField(pub(crate) Field);

/// The exponents of a modulus, from a sequence of them, from its bits, or from text.
pub(crate) fn exponents(modulus: &Bound<'_, PyAny>) -> Result<Vec<usize>> {
    if let Ok(text) = modulus.cast::<PyString>() {
        return Ok(Field::parse_modulus(&text.to_cow()?)?);
    }
    if modulus.is_instance_of::<PyInt>() || !modulus.hasattr("__len__")? {
        let text = modulus.py().import("builtins")?.call_method1("hex", (modulus,))?;
        return exponents(&text);
    }
    Ok(modulus.extract()?)
}

#[pymethods]
impl BinaryField {
    #[new]
    #[pyo3(signature = (degree, modulus=None))]
    fn new(py: Python<'_>, degree: usize, modulus: Option<&Bound<'_, PyAny>>) -> Result<Self> {
        let modulus = modulus.map(exponents).transpose()?;
        let field =
            py.detach(|| modulus.map_or_else(|| Field::of_degree(degree), |m| Field::new(&m)))?;
        if field.degree() != degree {
            return Err(value_error(format!(
                "the modulus has degree {}, not {degree}",
                field.degree()
            )));
        }
        Ok(Self(field))
    }

    /// The number of bits in an element.
    #[getter]
    fn degree(&self) -> usize {
        self.0.degree()
    }

    /// The exponents of the modulus, descending.
    #[getter]
    fn modulus<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.modulus())
    }

    fn __call__(this: &Bound<'_, Self>, bits: &Bound<'_, PyAny>) -> Result<FieldElement> {
        Ok(FieldElement { field: this.clone().unbind(), value: to_element(&this.get().0, bits)? })
    }

    /// The element whose bytes() these are.
    #[pyo3(name = "from_bytes")]
    fn decode(this: &Bound<'_, Self>, data: Bytes) -> Result<FieldElement> {
        let field = &this.get().0;
        let len = field.degree().div_ceil(8);
        if data.len() != len {
            return Err(value_error(format!("an element has {len} bytes, not {}", data.len())));
        }
        Ok(FieldElement { field: this.clone().unbind(), value: field.element(&data)? })
    }

    /// The polynomial with these terms: a dict from exponent to coefficient, or the coefficients from
    /// the constant up. A coefficient is an element, or its bits as an int.
    fn polynomial(this: &Bound<'_, Self>, terms: &Bound<'_, PyAny>) -> Result<Polynomial> {
        Polynomial::new(this, terms)
    }

    /// The distinct roots of polynomial(terms), ascending. The time depends on the coefficients.
    fn roots(this: &Bound<'_, Self>, terms: &Bound<'_, PyAny>) -> Result<Vec<FieldElement>> {
        Polynomial::new(this, terms)?.roots(this.py())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.modulus(py)?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("BinaryField({}, modulus={})", self.degree(), self.modulus(py)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (usize, &[usize])) {
        (py.get_type::<Self>(), (self.degree(), self.0.modulus()))
    }
}
