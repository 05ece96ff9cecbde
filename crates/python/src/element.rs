//! Elements of a field, with operators.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyInt, PyType};
use quadrica::algebra::{self, Element, prime};

use crate::error::{Result, value_error};
use crate::field::{Arithmetic, Field, Value, numpy_side};
use crate::polynomial::Polynomial;

/// An element of a Field. int() gives its bits or its residue, and it equals that int.
#[pyclass(frozen, module = "quadrica")]
pub(crate) struct FieldElement {
    /// The field that the element belongs to.
    #[pyo3(get)]
    pub(crate) field: Py<Field>,
    pub(crate) value: Value,
}

/// An element of `field`, or the one that equals an int.
pub(crate) fn to_value(field: &Field, object: &Bound<'_, PyAny>) -> Result<Value> {
    if let Ok(element) = object.cast::<FieldElement>() {
        return element.get().value_in(field);
    }
    // An element of galois passes for an int, but has a field of its own.
    if !object.is_instance_of::<PyInt>()
        && object.get_type().hasattr(intern!(object.py(), "irreducible_poly"))?
    {
        let own = Field::object(object.py(), field.0.clone())?;
        return to_value(field, &numpy_side(object.py(), "to_numbers")?.call1((own, object))?);
    }
    if let Ok(bits) = object.extract::<u64>() {
        return Ok(field.0.element(&bits.to_le_bytes())?);
    }
    match magnitude(object)? {
        (false, bytes) => Ok(field.0.element(bytes.as_bytes())?),
        (true, _) => Err(value_error("the int of an element cannot be negative")),
    }
}

/// Whether an int is negative, and the bytes of its absolute value, lowest first.
pub(crate) fn magnitude<'py>(object: &Bound<'py, PyAny>) -> PyResult<(bool, Bound<'py, PyBytes>)> {
    let py = object.py();
    let int = match object.cast::<PyInt>() {
        Ok(_) => object.clone(),
        Err(_) => py.import("operator")?.call_method1("index", (object,))?,
    };
    let len = int.call_method0(intern!(py, "bit_length"))?.extract::<usize>()?.div_ceil(8);
    let bytes = int.abs()?.call_method1(intern!(py, "to_bytes"), (len, intern!(py, "little")))?;
    Ok((int.lt(0)?, bytes.cast_into()?))
}

/// The [`magnitude`] of an exponent. An element would pass for an int, and is refused.
pub(crate) fn exponent(object: &Bound<'_, PyAny>) -> Result<(bool, Vec<u8>)> {
    if object.is_instance_of::<FieldElement>() {
        return Err(value_error("a power takes an int"));
    }
    let (is_negative, bytes) = magnitude(object)?;
    Ok((is_negative, bytes.as_bytes().to_vec()))
}

/// What an operator takes. Any other type makes it return `NotImplemented`.
#[derive(FromPyObject)]
pub(crate) enum Operand<'py> {
    Element(Bound<'py, FieldElement>),
    Int(#[pyo3(from_py_with = integral)] Bound<'py, PyAny>),
}

/// The int of an integer of Python or of NumPy. An array is none, whatever its shape.
fn integral<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    static INTEGRAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = object.py();
    if object.is_instance_of::<PyInt>() {
        Ok(object.clone())
    } else if object.is_instance(INTEGRAL.import(py, "numbers", "Integral")?)? {
        object.call_method0(intern!(py, "__index__"))
    } else {
        Err(PyTypeError::new_err("an operand is an element or an int"))
    }
}

impl Operand<'_> {
    pub(crate) fn in_field(&self, field: &Field) -> Result<Value> {
        match (self, &field.0) {
            (Self::Element(element), _) => element.get().value_in(field),
            (Self::Int(int), Arithmetic::Prime(prime)) => to_value(field, &int.rem(prime.order())?),
            // To some programs 2·a is a + a, and to others t·a.
            (Self::Int(int), binary) => match int.extract::<u8>() {
                Ok(bit @ (0 | 1)) => Ok(binary.element(&[bit])?),
                _ => {
                    Err(value_error("an int operand is 0 or 1; for other bits, write field(bits)"))
                }
            },
        }
    }
}

impl FieldElement {
    fn arithmetic(&self) -> &Arithmetic {
        &self.field.get().0
    }

    fn value_in(&self, field: &Field) -> Result<Value> {
        if !std::ptr::eq(field, self.field.get()) {
            field.check_same(self.field.get())?;
        }
        Ok(self.value)
    }

    fn sibling(&self, py: Python<'_>, value: algebra::Result<Value>) -> Result<Self> {
        Ok(Self { field: self.field.clone_ref(py), value: value? })
    }

    fn combine(
        &self,
        py: Python<'_>,
        other: &Operand<'_>,
        operation: fn(&Arithmetic, Value, Value) -> algebra::Result<Value>,
    ) -> Result<Self> {
        let field = self.field.get();
        self.sibling(py, operation(&field.0, self.value, other.in_field(field)?))
    }

    fn binary(&self) -> Result<(&algebra::Field, Element)> {
        match self.arithmetic() {
            Arithmetic::Binary(field, _) => Ok((field, self.value.binary()?)),
            Arithmetic::Prime(_) => Err(value_error("this takes an element of a binary field")),
        }
    }
}

#[pymethods]
impl FieldElement {
    fn __add__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Arithmetic::add)
    }

    fn __radd__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Arithmetic::add)
    }

    fn __sub__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Arithmetic::sub)
    }

    fn __rsub__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, |field, own, other| field.sub(other, own))
    }

    fn __mul__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Arithmetic::mul)
    }

    fn __rmul__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Arithmetic::mul)
    }

    fn __truediv__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Arithmetic::div)
    }

    fn __rtruediv__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, |field, own, other| field.div(other, own))
    }

    fn __neg__(&self, py: Python<'_>) -> Result<Self> {
        self.sibling(py, self.arithmetic().neg(self.value))
    }

    fn __pow__(&self, power: &Bound<'_, PyAny>, modulus: Option<Py<PyAny>>) -> Result<Self> {
        if modulus.is_some() {
            return Err(value_error("a power of an element takes no modulus"));
        }
        let field = self.arithmetic();
        let (is_negative, bytes) = exponent(power)?;
        let base = if is_negative { field.invert(self.value)? } else { self.value };
        self.sibling(power.py(), power.py().detach(|| field.pow(base, &bytes)))
    }

    /// 1 / self.
    fn inverse(&self, py: Python<'_>) -> Result<Self> {
        self.sibling(py, self.arithmetic().invert(self.value))
    }

    /// The least element whose square this is. In a binary field there is just one.
    fn sqrt(&self, py: Python<'_>) -> Result<Self> {
        let root = match self.arithmetic() {
            Arithmetic::Binary(field, _) => field.sqrt(&self.value.binary()?)?.into(),
            &Arithmetic::Prime(field) => {
                let equation =
                    prime::Polynomial::new(field, &[field.neg(self.value.prime()?), 0, 1]);
                let least = equation?.roots_vartime()?.first().copied();
                least.ok_or_else(|| value_error("the element is not a square"))?.into()
            }
        };
        self.sibling(py, Ok(root))
    }

    /// The sum of the conjugates, as an int: 0 or 1 in a binary field.
    fn trace(&self) -> Result<u16> {
        Ok(match self.arithmetic() {
            Arithmetic::Binary(field, _) => field.trace(&self.value.binary()?)?.into(),
            Arithmetic::Prime(_) => self.value.prime()?,
        })
    }

    /// A solution u of u^2 + u = self + trace. The field must be binary, and of odd degree.
    fn half_trace(&self, py: Python<'_>) -> Result<Self> {
        let (field, element) = self.binary()?;
        self.sibling(py, field.half_trace(&element).map(Value::Binary))
    }

    /// The minimal polynomial over the prime field, as a polynomial over the element's own.
    fn minimal_polynomial(&self, py: Python<'_>) -> Result<Polynomial> {
        let inner = match self.arithmetic() {
            Arithmetic::Binary(field, _) => {
                field.minimal_polynomial_vartime(&self.value.binary()?)?.into()
            }
            &Arithmetic::Prime(field) => {
                prime::Polynomial::new(field, &[field.neg(self.value.prime()?), 1])?.into()
            }
        };
        Ok(Polynomial::over(self.field.clone_ref(py), inner))
    }

    pub(crate) fn __index__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let arguments = (self.__bytes__()?, intern!(py, "little"));
        Ok(py.get_type::<PyInt>().call_method1(intern!(py, "from_bytes"), arguments)?)
    }

    /// The fewest bytes that hold any element, lowest first, which Field.from_bytes reads.
    fn __bytes__(&self) -> Result<Vec<u8>> {
        Ok(self.arithmetic().bytes(self.value)?)
    }

    fn __bool__(&self) -> bool {
        !self.value.is_zero()
    }

    pub(crate) fn __eq__(&self, other: Operand<'_>) -> Result<bool> {
        Ok(match other {
            Operand::Element(other) => {
                other.get().value_in(self.field.get()).ok() == Some(self.value)
            }
            Operand::Int(other) => self.__index__(other.py())?.eq(other)?,
        })
    }

    fn __hash__(&self, py: Python<'_>) -> Result<isize> {
        Ok(self.__index__(py)?.hash()?)
    }

    /// The formats of an int. With none, a binary element is in hexadecimal.
    fn __format__(&self, py: Python<'_>, format_spec: &str) -> Result<String> {
        let is_binary = matches!(self.value, Value::Binary(_));
        let format_spec = if format_spec.is_empty() && is_binary { "#x" } else { format_spec };
        Ok(self.__index__(py)?.call_method1("__format__", (format_spec,))?.extract()?)
    }

    fn __repr__(&self, py: Python<'_>) -> Result<String> {
        self.__format__(py, "")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(&Py<Field>, (Bound<'py, PyAny>,))> {
        Ok((&self.field, (self.__index__(py)?,)))
    }
}
