//! Polynomials over GF(2ⁿ), with operators.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};
use quadrica::algebra::{self, Element};

use crate::element::{FieldElement, Operand, to_element};
use crate::error::{Result, value_error};
use crate::field::BinaryField;
use crate::long;

type Inner = algebra::Polynomial;

/// The degrees from which an operation can take a tenth of a second: one that is a few products, and
/// one that is hundreds of them.
const LONG_PRODUCT: usize = 1 << 11;
const LONG_ITERATION: usize = 1 << 7;

/// A polynomial in X over a BinaryField, which BinaryField.polynomial makes. Calling it evaluates it.
#[pyclass(frozen, module = "quadrica")]
pub(crate) struct Polynomial {
    /// The field of the coefficients.
    #[pyo3(get)]
    field: Py<BinaryField>,
    inner: Arc<Inner>,
}

/// What an operator takes. Any other type makes it return `NotImplemented`.
#[derive(FromPyObject)]
enum Other<'py> {
    Polynomial(Bound<'py, Polynomial>),
    Constant(Operand<'py>),
}

impl Polynomial {
    pub(crate) fn new(field: &Bound<'_, BinaryField>, terms: &Bound<'_, PyAny>) -> Result<Self> {
        let (arithmetic, mut all) = (&field.get().0, Vec::new());
        let mapping = terms.cast::<PyMapping>().ok();
        for (index, item) in terms.try_iter()?.enumerate() {
            let (exponent, coefficient) = match (item?, mapping) {
                (key, Some(mapping)) => (exponent(&key)?, mapping.get_item(key)?),
                (coefficient, None) => (index, coefficient),
            };
            // Here and not later, or an endless iterator would fill the memory.
            if exponent.max(index) > Inner::MAX_DEGREE {
                return Err(algebra::Error::PolynomialDegree.into());
            }
            all.push((exponent, to_element(arithmetic, &coefficient)?));
        }
        Ok(Self {
            field: field.clone().unbind(),
            inner: Inner::from_terms(arithmetic, all)?.into(),
        })
    }

    fn sibling(&self, py: Python<'_>, inner: Inner) -> Self {
        Self { field: self.field.clone_ref(py), inner: inner.into() }
    }

    fn element(&self, py: Python<'_>, value: Element) -> FieldElement {
        FieldElement { field: self.field.clone_ref(py), value }
    }

    fn combine<T: Send + 'static>(
        &self,
        py: Python<'_>,
        other: &Other<'_>,
        operation: impl Fn(&Inner, &Inner) -> algebra::Result<T> + Send + 'static,
    ) -> Result<T> {
        let field = self.inner.field();
        let other = match other {
            Other::Polynomial(other) => other.get().inner.clone(),
            Other::Constant(constant) => Inner::new(field, &[constant.in_field(field)?])?.into(),
        };
        let own = self.inner.clone();
        let is_long = own.degree().max(other.degree()) >= Some(LONG_PRODUCT);
        long::run(py, is_long, move || operation(&own, &other))
    }

    /// Runs an operation that takes hundreds of products modulo this polynomial.
    fn iterate<T: Send + 'static>(
        &self,
        py: Python<'_>,
        operation: impl FnOnce(&Inner) -> algebra::Result<T> + Send + 'static,
    ) -> Result<T> {
        let own = self.inner.clone();
        long::run(py, own.degree() >= Some(LONG_ITERATION), move || operation(&own))
    }

    fn nonzero_terms(&self) -> impl Iterator<Item = (usize, Element)> {
        let exponents = self.inner.degree().into_iter().flat_map(|degree| (0..=degree).rev());
        exponents.map(|e| (e, self.inner.coefficient(e))).filter(|(_, c)| !c.is_zero())
    }
}

fn exponent(key: &Bound<'_, PyAny>) -> Result<usize> {
    let most = Inner::MAX_DEGREE;
    key.extract().map_err(|_| value_error(format!("an exponent is an int from 0 to {most}")))
}

#[pymethods]
impl Polynomial {
    /// The degree, or -1 for the zero polynomial.
    #[getter]
    fn degree(&self) -> isize {
        self.inner.degree().map_or(-1, usize::cast_signed)
    }

    /// The coefficients that are not zero, by descending exponent.
    fn terms<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let terms = PyDict::new(py);
        self.nonzero_terms().try_for_each(|(e, c)| terms.set_item(e, self.element(py, c)))?;
        Ok(terms)
    }

    /// The distinct roots in the field, ascending. The time depends on the coefficients.
    pub(crate) fn roots(&self, py: Python<'_>) -> Result<Vec<FieldElement>> {
        let roots = self.iterate(py, Inner::roots_vartime)?;
        Ok(roots.into_iter().map(|root| self.element(py, root)).collect())
    }

    /// The monic greatest common divisor.
    fn gcd(&self, py: Python<'_>, other: Bound<'_, Self>) -> Result<Self> {
        Ok(self.sibling(py, self.combine(py, &Other::Polynomial(other), Inner::gcd)?))
    }

    /// self(inner) mod modulus.
    fn compose_mod(&self, py: Python<'_>, inner: &Self, modulus: &Self) -> Result<Self> {
        let operands = [self, inner, modulus].map(|operand| operand.inner.clone());
        let is_long = operands.iter().any(|operand| operand.degree() >= Some(LONG_ITERATION));
        let [h, g, f] = operands;
        Ok(self.sibling(py, long::run(py, is_long, move || h.compose_mod(&g, &f))?))
    }

    /// X^q mod self, where the field has q elements.
    fn frobenius(&self, py: Python<'_>) -> Result<Self> {
        Ok(self.sibling(py, self.iterate(py, Inner::frobenius)?))
    }

    fn __call__(&self, py: Python<'_>, x: &Bound<'_, PyAny>) -> Result<FieldElement> {
        let x = to_element(self.inner.field(), x)?;
        Ok(self.element(py, py.detach(|| self.inner.evaluate(&x))?))
    }

    fn __add__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        Ok(self.sibling(py, self.combine(py, &other, Inner::add)?))
    }

    fn __radd__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        self.__add__(py, other)
    }

    fn __sub__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        self.__add__(py, other)
    }

    fn __rsub__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        self.__add__(py, other)
    }

    fn __mul__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        Ok(self.sibling(py, self.combine(py, &other, Inner::mul)?))
    }

    fn __rmul__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        self.__mul__(py, other)
    }

    fn __divmod__(&self, py: Python<'_>, other: Other<'_>) -> Result<(Self, Self)> {
        let (quotient, remainder) = self.combine(py, &other, Inner::div_rem)?;
        Ok((self.sibling(py, quotient), self.sibling(py, remainder)))
    }

    fn __floordiv__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        Ok(self.__divmod__(py, other)?.0)
    }

    fn __mod__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        Ok(self.__divmod__(py, other)?.1)
    }

    fn __bool__(&self) -> bool {
        self.inner.degree().is_some()
    }

    fn __eq__(&self, other: &Self) -> bool {
        *self.inner == *other.inner
    }

    fn __repr__(&self) -> String {
        format!("<quadrica.Polynomial {:?}>", self.inner)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let make = self.field.bind(py).getattr("polynomial")?;
        Ok((make, (self.terms(py)?,)).into_pyobject(py)?.into_any())
    }
}
