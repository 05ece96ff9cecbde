//! Elements of GF(2ⁿ), with operators.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};
use quadrica::algebra::{self, Element, Field};

use crate::error::{Result, value_error};
use crate::field::BinaryField;

/// An element of a BinaryField. int() gives its bits, and it equals that int.
#[pyclass(frozen, module = "quadrica")]
pub(crate) struct FieldElement {
    /// The field that the element belongs to.
    #[pyo3(get)]
    pub(crate) field: Py<BinaryField>,
    pub(crate) value: Element,
}

/// An element of `field`, or the one with an int's bits.
pub(crate) fn to_element(field: &Field, object: &Bound<'_, PyAny>) -> Result<Element> {
    if let Ok(element) = object.cast::<FieldElement>() {
        // Adding refuses an element of another field.
        return Ok(field.add(&field.zero(), &element.get().value)?);
    }
    if let Ok(bits) = object.extract::<u64>() {
        return Ok(field.element(&bits.to_le_bytes())?);
    }
    match magnitude(object)? {
        (false, bytes) => Ok(field.element(bytes.as_bytes())?),
        (true, _) => Err(value_error("the bits of an element cannot be negative")),
    }
}

/// Whether an int is negative, and the bytes of its absolute value, lowest first.
fn magnitude<'py>(object: &Bound<'py, PyAny>) -> PyResult<(bool, Bound<'py, PyBytes>)> {
    let py = object.py();
    let int = match object.cast::<PyInt>() {
        Ok(_) => object.clone(),
        Err(_) => py.import("operator")?.call_method1("index", (object,))?,
    };
    let len = int.call_method0(intern!(py, "bit_length"))?.extract::<usize>()?.div_ceil(8);
    let bytes = int.abs()?.call_method1(intern!(py, "to_bytes"), (len, intern!(py, "little")))?;
    Ok((int.lt(0)?, bytes.cast_into()?))
}

/// What an operator takes. Any other type makes it return `NotImplemented`.
#[derive(FromPyObject)]
pub(crate) enum Operand<'py> {
    Element(Bound<'py, FieldElement>),
    Int(Bound<'py, PyInt>),
}

impl Operand<'_> {
    pub(crate) fn in_field(&self, field: &Field) -> Result<Element> {
        match self {
            Self::Element(element) => Ok(element.get().value),
            // To some programs 2·a is a + a, and to others t·a.
            Self::Int(int) => match int.extract::<u8>() {
                Ok(bit @ (0 | 1)) => Ok(field.element(&[bit])?),
                _ => {
                    Err(value_error("an int operand is 0 or 1; for other bits, write field(bits)"))
                }
            },
        }
    }
}

impl FieldElement {
    fn arithmetic(&self) -> &Field {
        &self.field.get().0
    }

    fn sibling(&self, py: Python<'_>, value: algebra::Result<Element>) -> Result<Self> {
        Ok(Self { field: self.field.clone_ref(py), value: value? })
    }

    fn combine(
        &self,
        py: Python<'_>,
        other: &Operand<'_>,
        operation: impl Fn(&Field, &Element, &Element) -> algebra::Result<Element>,
    ) -> Result<Self> {
        let field = self.arithmetic();
        self.sibling(py, operation(field, &self.value, &other.in_field(field)?))
    }
}

#[pymethods]
impl FieldElement {
    fn __add__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Field::add)
    }

    fn __radd__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Field::add)
    }

    fn __sub__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Field::add)
    }

    fn __rsub__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Field::add)
    }

    fn __mul__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Field::mul)
    }

    fn __rmul__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Field::mul)
    }

    fn __truediv__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, Field::div)
    }

    fn __rtruediv__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.combine(py, &other, |field, own, other| field.div(other, own))
    }

    fn __neg__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __pow__(&self, exponent: &Bound<'_, PyAny>, modulus: Option<Py<PyAny>>) -> Result<Self> {
        if modulus.is_some() || exponent.is_instance_of::<Self>() {
            return Err(value_error("a power takes an int, and no modulus"));
        }
        let (py, field, (is_negative, bytes)) =
            (exponent.py(), self.arithmetic(), magnitude(exponent)?);
        let (base, bytes) =
            (if is_negative { field.invert(&self.value)? } else { self.value }, bytes.as_bytes());
        self.sibling(py, py.detach(|| field.pow(&base, bytes)))
    }

    /// 1 / self.
    fn inverse(&self, py: Python<'_>) -> Result<Self> {
        self.sibling(py, self.arithmetic().invert(&self.value))
    }

    /// The one element whose square this is.
    fn sqrt(&self, py: Python<'_>) -> Result<Self> {
        self.sibling(py, self.arithmetic().sqrt(&self.value))
    }

    /// The sum of the conjugates, 0 or 1.
    fn trace(&self) -> Result<u8> {
        Ok(self.arithmetic().trace(&self.value)?.into())
    }

    /// A solution u of u^2 + u = self + trace. The field's degree must be odd.
    fn half_trace(&self, py: Python<'_>) -> Result<Self> {
        self.sibling(py, self.arithmetic().half_trace(&self.value))
    }

    fn __index__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let arguments = (self.arithmetic().bytes(&self.value)?, intern!(py, "little"));
        Ok(py.get_type::<PyInt>().call_method1(intern!(py, "from_bytes"), arguments)?)
    }

    /// The ⌈n/8⌉ bytes of the element, lowest first, which BinaryField.from_bytes reads.
    fn __bytes__(&self) -> Result<Vec<u8>> {
        Ok(self.arithmetic().bytes(&self.value)?)
    }

    fn __bool__(&self) -> bool {
        !self.value.is_zero()
    }

    fn __eq__(&self, other: Operand<'_>) -> Result<bool> {
        Ok(match other {
            Operand::Element(other) => self.value == other.get().value,
            Operand::Int(other) => self.__index__(other.py())?.eq(other)?,
        })
    }

    fn __hash__(&self, py: Python<'_>) -> Result<isize> {
        Ok(self.__index__(py)?.hash()?)
    }

    fn __repr__(&self) -> String {
        format!("{:#x}", self.value)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(&Py<BinaryField>, (Bound<'py, PyAny>,))> {
        Ok((&self.field, (self.__index__(py)?,)))
    }
}
