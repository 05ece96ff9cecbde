//! Polynomials in one variable, as numbers and as sequences.

mod inner;

use std::sync::Arc;

use pyo3::exceptions::{PyIndexError, PyZeroDivisionError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyIterator, PyList, PyMapping, PySlice, PyTuple};
use quadrica::algebra;

use crate::array::{Array, Elements};
use crate::element::{self, FieldElement, Operand, to_value};
use crate::error::{Result, value_error};
use crate::field::{Field, Value, numpy_side};
use crate::long;
use inner::{Inner, each_kind};

/// The lengths from which an operation can take a tenth of a second: one that is a few products, and
/// one that is hundreds of them.
const LONG_PRODUCT: usize = 1 << 11;
const LONG_ITERATION: usize = 1 << 6;

/// A polynomial in X, which Field.polynomial makes. It is also the sequence of its coefficients from
/// the constant up. Calling it evaluates it, at an element, an array, a square matrix or a polynomial.
#[pyclass(frozen, sequence, module = "quadrica")]
pub(crate) struct Polynomial {
    /// The field of the coefficients.
    #[pyo3(get)]
    field: Py<Field>,
    inner: Arc<Inner>,
}

/// What an operator takes. Any other type makes it return `NotImplemented`.
#[derive(FromPyObject)]
enum Other<'py> {
    Polynomial(Bound<'py, Polynomial>),
    Constant(Operand<'py>),
}

impl Polynomial {
    pub(crate) fn new(field: &Bound<'_, Field>, terms: &Bound<'_, PyAny>) -> Result<Self> {
        let most = Inner::max_degree(&field.get().0);
        let refuse = || value_error(format!("an exponent is an int from 0 to at most {most}"));
        let mapping = terms.cast::<PyMapping>().ok();
        let mut all = Vec::new();
        for (index, item) in terms.try_iter()?.enumerate() {
            let (exponent, coefficient) = match (item?, mapping) {
                (key, Some(mapping)) => {
                    (key.extract().map_err(|_| refuse())?, mapping.get_item(key)?)
                }
                (coefficient, None) => (index, coefficient),
            };
            // Here and not later, or an endless iterator would fill the memory.
            if exponent.max(index) > most {
                return Err(refuse());
            }
            all.push((exponent, to_value(field.get(), &coefficient)?));
        }
        Ok(Self::over(field.clone().unbind(), Inner::new(&field.get().0, &all)?))
    }

    pub(crate) fn interpolate(
        field: &Bound<'_, Field>,
        points: &Bound<'_, PyAny>,
        values: &Bound<'_, PyAny>,
    ) -> Result<Self> {
        let points = flat(&to_array(field, points)?)?;
        let values = flat(&to_array(field, values)?)?;
        let arithmetic = field.get().0.clone();
        let is_long = points.len() >= LONG_PRODUCT;
        let work = move || Inner::interpolate(&arithmetic, [&points, &values]);
        Ok(Self::over(field.clone().unbind(), long::run(field.py(), is_long, work)?))
    }

    pub(crate) fn over(field: Py<Field>, inner: Inner) -> Self {
        Self { field, inner: inner.into() }
    }

    fn sibling(&self, py: Python<'_>, inner: Inner) -> Self {
        Self::over(self.field.clone_ref(py), inner)
    }

    fn element(&self, py: Python<'_>, value: Value) -> FieldElement {
        FieldElement { field: self.field.clone_ref(py), value }
    }

    fn coefficient(&self, py: Python<'_>, exponent: usize) -> FieldElement {
        self.element(py, self.inner.coefficient(exponent))
    }

    fn coefficients<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, (0..self.inner.len()).map(|exponent| self.coefficient(py, exponent)))
    }

    fn constant(&self, value: Value) -> Result<Arc<Inner>> {
        Ok(Inner::new(&self.field.get().0, &[(0, value)])?.into())
    }

    fn operand(&self, other: &Other<'_>) -> Result<Arc<Inner>> {
        match other {
            Other::Polynomial(other) => {
                self.field.get().check_same(other.get().field.get())?;
                Ok(other.get().inner.clone())
            }
            Other::Constant(constant) => self.constant(constant.in_field(self.field.get())?),
        }
    }

    /// Runs `operation` on this polynomial and `other`, as long work from the length `long` on.
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        other: Arc<Inner>,
        long: usize,
        operation: impl FnOnce(&Inner, &Inner) -> algebra::Result<T> + Send + 'static,
    ) -> Result<T> {
        let own = self.inner.clone();
        long::run(py, own.len().max(other.len()) >= long, move || operation(&own, &other))
    }

    /// Runs an operation that takes a few products.
    fn combine(
        &self,
        py: Python<'_>,
        other: Arc<Inner>,
        operation: fn(&Inner, &Inner) -> algebra::Result<Inner>,
    ) -> Result<Self> {
        Ok(self.sibling(py, self.run(py, other, LONG_PRODUCT, operation)?))
    }

    fn divide(
        &self,
        py: Python<'_>,
        other: &Other<'_>,
        operation: fn(&Inner, &Inner) -> algebra::Result<[Inner; 2]>,
    ) -> Result<(Self, Self)> {
        let parts = self.run(py, self.operand(other)?, LONG_PRODUCT, operation)?;
        Ok(parts.map(|part| self.sibling(py, part)).into())
    }

    /// Runs an operation that takes hundreds of products modulo this polynomial.
    fn iterate<T: Send + 'static>(
        &self,
        py: Python<'_>,
        operation: fn(&Inner) -> algebra::Result<T>,
    ) -> Result<T> {
        self.run(py, self.inner.clone(), LONG_ITERATION, move |own, _| operation(own))
    }

    fn scaled_down(&self, py: Python<'_>, divisor: Value) -> Result<Self> {
        let inverse = self.constant(self.field.get().0.invert(divisor)?)?;
        self.combine(py, inverse, |f, g| each_kind!(f, g => f.mul(g).map(Inner::from)))
    }

    /// self(inner), which a power of X above its degree leaves as it is.
    fn compose(&self, inner: &Bound<'_, Self>) -> Result<Self> {
        let py = inner.py();
        let [outer_degree, inner_degree] = [self, inner.get()].map(|f| f.inner.len().max(1) - 1);
        let power = [(outer_degree.saturating_mul(inner_degree).saturating_add(1), 1)];
        let modulus = Self::new(self.field.bind(py), power.into_py_dict(py)?.as_any())?;
        let modulus = Other::Polynomial(Bound::new(py, modulus)?);
        self.compose_mod(py, Other::Polynomial(inner.clone()), modulus)
    }

    /// The ints of the coefficients from the top, after their number. Factors ascend by it.
    fn sort_key(&self) -> Vec<Vec<u8>> {
        let number = |exponent| {
            let bytes = self.field.get().0.bytes(self.inner.coefficient(exponent));
            bytes.unwrap_or_default().into_iter().rev().collect()
        };
        let len = self.inner.len();
        [len.to_be_bytes().to_vec()].into_iter().chain((0..len).rev().map(number)).collect()
    }
}

fn to_array<'py>(
    field: &Bound<'py, Field>,
    values: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    numpy_side(field.py(), "FieldArray")?.call1((field, values))
}

/// The elements of a FieldArray.
fn flat(array: &Bound<'_, PyAny>) -> PyResult<Arc<Elements>> {
    Ok(array.getattr("_native")?.cast::<Array>()?.get().0.clone())
}

#[pymethods]
impl Polynomial {
    /// NumPy's own operators would take the polynomial for an array of its coefficients.
    #[classattr]
    fn __array_ufunc__(py: Python<'_>) -> Py<PyAny> {
        py.None()
    }

    /// The degree, or -1 for the zero polynomial.
    #[getter]
    fn degree(&self) -> isize {
        self.inner.len().cast_signed() - 1
    }

    /// The coefficients that are not zero, by descending exponent.
    fn terms<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let terms = PyDict::new(py);
        for exponent in (0..self.inner.len()).rev() {
            if !self.inner.coefficient(exponent).is_zero() {
                terms.set_item(exponent, self.coefficient(py, exponent))?;
            }
        }
        Ok(terms)
    }

    /// The multiple whose leading coefficient is one.
    fn monic(&self, py: Python<'_>) -> Result<Self> {
        self.scaled_down(py, self.inner.coefficient(self.inner.len().saturating_sub(1)))
    }

    /// The formal derivative.
    fn derivative(&self, py: Python<'_>) -> Result<Self> {
        self.combine(py, self.inner.clone(), |f, _| each_kind!(f => Ok(f.derivative().into())))
    }

    /// The distinct roots in the field, ascending. The time depends on the coefficients.
    pub(crate) fn roots(&self, py: Python<'_>) -> Result<Vec<FieldElement>> {
        let mut roots: Vec<_> = self.iterate(
            py,
            |f| each_kind!(f => Ok(f.roots_vartime()?.into_iter().map(Value::from).collect())),
        )?;
        let field = &self.field.get().0;
        if field.tower_elements().is_some() {
            roots.sort_by_key(|&root| field.bytes(root).ok());
        }
        Ok(roots.into_iter().map(|root| self.element(py, root)).collect())
    }

    /// A list of (monic irreducible factor, multiplicity), by degree and then by coefficients from
    /// the top. A constant has none.
    fn factor(&self, py: Python<'_>) -> Result<Vec<(Self, usize)>> {
        let factors: Vec<(Inner, usize)> = self.iterate(py, |f| {
            each_kind!(f => Ok(f.factor_vartime()?.into_iter().map(|(g, k)| (g.into(), k)).collect()))
        })?;
        let mut factors: Vec<_> =
            factors.into_iter().map(|(g, k)| (self.sibling(py, g), k)).collect();
        if self.field.get().0.tower_elements().is_some() {
            factors.sort_by_cached_key(|(factor, _)| factor.sort_key());
        }
        Ok(factors)
    }

    /// Whether it has a positive degree, and no factor of a lower one.
    fn is_irreducible(&self, py: Python<'_>) -> Result<bool> {
        self.iterate(py, |f| each_kind!(f => f.is_irreducible_vartime()))
    }

    /// The monic greatest common divisor.
    fn gcd(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        self.combine(
            py,
            self.operand(&other)?,
            |f, g| each_kind!(f, g => f.gcd(g).map(Inner::from)),
        )
    }

    /// (g, s, t) with g = s·self + t·other, for the monic greatest common divisor g.
    fn xgcd(&self, py: Python<'_>, other: Other<'_>) -> Result<(Self, Self, Self)> {
        let parts = self.run(py, self.operand(&other)?, LONG_PRODUCT / 4, Inner::xgcd)?;
        Ok(parts.map(|part| self.sibling(py, part)).into())
    }

    /// self(inner) mod modulus.
    fn compose_mod(&self, py: Python<'_>, inner: Other<'_>, modulus: Other<'_>) -> Result<Self> {
        let inner = self.operand(&inner)?;
        let long = if inner.len() < LONG_PRODUCT { LONG_ITERATION } else { 0 };
        let image = self.run(py, self.operand(&modulus)?, long, move |h, f| {
            let g = &*inner;
            each_kind!(h, g, f => h.compose_mod(g, f).map(Inner::from))
        });
        Ok(self.sibling(py, image?))
    }

    /// The monic m of least degree with m(self) = 0 mod modulus.
    fn minimal_polynomial(&self, py: Python<'_>, modulus: Other<'_>) -> Result<Self> {
        let minimal = self.run(
            py,
            self.operand(&modulus)?,
            LONG_ITERATION,
            |g, f| each_kind!(g, f => g.minimal_polynomial_vartime(f).map(Inner::from)),
        );
        Ok(self.sibling(py, minimal?))
    }

    /// X^q mod self, where the field has q elements. Terms that are zero save time.
    fn frobenius(&self, py: Python<'_>) -> Result<Self> {
        let image = self.iterate(py, |f| each_kind!(f => f.frobenius_vartime().map(Inner::from)));
        Ok(self.sibling(py, image?))
    }

    fn __call__<'py>(&self, x: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>> {
        let py = x.py();
        if let Ok(inner) = x.cast::<Self>() {
            return Ok(Bound::new(py, self.compose(inner)?)?.into_any());
        }
        if !x.hasattr("__len__")? {
            let x = to_value(self.field.get(), x)?;
            let value = self.element(py, py.detach(|| self.inner.evaluate(x))?);
            return Ok(Bound::new(py, value)?.into_any());
        }
        if x.is_instance(&py.import("quadrica._matrix")?.getattr("Matrix")?)? {
            return Ok(x.call_method1("_put_into", (&self.field, self.coefficients(py)?))?);
        }
        let array = to_array(self.field.bind(py), x)?;
        let points = flat(&array)?;
        let own = self.inner.clone();
        let field = self.field.get().0.clone();
        let is_long = own.len().saturating_mul(points.len()) >= LONG_PRODUCT * LONG_PRODUCT;
        let values = long::run(py, is_long, move || own.evaluate_many(&field, &points))?;
        Ok(array.call_method1("_like", (Array(values.into()),))?)
    }

    fn __add__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        self.combine(
            py,
            self.operand(&other)?,
            |f, g| each_kind!(f, g => f.add(g).map(Inner::from)),
        )
    }

    fn __radd__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        self.__add__(py, other)
    }

    fn __sub__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        self.combine(py, self.operand(&other)?, Inner::sub)
    }

    fn __rsub__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        self.combine(py, self.operand(&other)?, |own, other| other.sub(own))
    }

    fn __neg__(&self, py: Python<'_>) -> Result<Self> {
        let zero = Inner::new(&self.field.get().0, &[])?;
        self.combine(py, zero.into(), |own, zero| zero.sub(own))
    }

    fn __pos__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __mul__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        self.combine(
            py,
            self.operand(&other)?,
            |f, g| each_kind!(f, g => f.mul(g).map(Inner::from)),
        )
    }

    fn __rmul__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        self.__mul__(py, other)
    }

    fn __truediv__(&self, py: Python<'_>, other: Operand<'_>) -> Result<Self> {
        self.scaled_down(py, other.in_field(self.field.get())?)
    }

    fn __divmod__(&self, py: Python<'_>, other: Other<'_>) -> Result<(Self, Self)> {
        self.divide(py, &other, Inner::div_rem)
    }

    fn __rdivmod__(&self, py: Python<'_>, other: Other<'_>) -> Result<(Self, Self)> {
        self.divide(py, &other, |own, other| Inner::div_rem(other, own))
    }

    fn __floordiv__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        Ok(self.__divmod__(py, other)?.0)
    }

    fn __rfloordiv__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        Ok(self.__rdivmod__(py, other)?.0)
    }

    fn __mod__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        Ok(self.__divmod__(py, other)?.1)
    }

    fn __rmod__(&self, py: Python<'_>, other: Other<'_>) -> Result<Self> {
        Ok(self.__rdivmod__(py, other)?.1)
    }

    /// As for ints, a negative exponent takes the inverse modulo the modulus.
    fn __pow__(&self, exponent: &Bound<'_, PyAny>, modulus: Option<Other<'_>>) -> Result<Self> {
        let py = exponent.py();
        let (is_negative, bytes) = element::exponent(exponent)?;
        // Each byte of the exponent is a dozen products, or doubles the length eight times.
        let long = if bytes.len() > 1 { 0 } else { LONG_ITERATION / 4 };
        let Some(modulus) = modulus else {
            if is_negative {
                return Err(value_error("a negative power of a polynomial needs a modulus"));
            }
            let power = self.run(
                py,
                self.inner.clone(),
                long,
                move |f, _| each_kind!(f => f.pow(&bytes).map(Inner::from)),
            );
            return Ok(self.sibling(py, power?));
        };
        let modulus = self.operand(&modulus)?;
        if modulus.len() == 0 {
            return Err(PyZeroDivisionError::new_err("the modulus is zero").into());
        }
        let power = self.run(py, modulus, long, move |f, g| {
            let inverse = is_negative.then(|| Inner::xgcd(f, g)).transpose()?;
            let f = match &inverse {
                Some([gcd, ..]) if gcd.len() > 1 => return Ok(None),
                Some([_, inverse, _]) => inverse,
                None => f,
            };
            each_kind!(f, g => f.pow_mod(&bytes, g).map(|power| Some(power.into())))
        })?;
        let refuse = || value_error("the base is not invertible for the given modulus");
        Ok(self.sibling(py, power.ok_or_else(refuse)?))
    }

    /// The lowest exponent with this coefficient.
    fn index(&self, value: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.coefficients(value.py())?.index(value)
    }

    /// How many coefficients up to the degree equal this.
    fn count(&self, value: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.coefficients(value.py())?.as_sequence().count(value)
    }

    fn __len__(&self) -> usize {
        self.inner.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = index.py();
        if index.is_instance_of::<PySlice>() {
            return self.coefficients(py)?.as_any().get_item(index);
        }
        let index: isize = index.extract()?;
        let len = self.inner.len();
        let exponent = if index < 0 { len.wrapping_add_signed(index) } else { index as usize };
        if exponent >= len {
            return Err(PyIndexError::new_err("the exponent is past the degree"));
        }
        Ok(Bound::new(py, self.coefficient(py, exponent))?.into_any())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.coefficients(py)?.try_iter()
    }

    fn __eq__(&self, py: Python<'_>, other: Other<'_>) -> Result<bool> {
        match other {
            Other::Polynomial(_) => Ok(self.operand(&other).is_ok_and(|other| other == self.inner)),
            Other::Constant(constant) => {
                Ok(self.inner.len() <= 1 && self.coefficient(py, 0).__eq__(constant)?)
            }
        }
    }

    fn __hash__(&self, py: Python<'_>) -> Result<isize> {
        Ok(match self.inner.len() {
            ..=1 => self.coefficient(py, 0).__index__(py)?.hash()?,
            _ => self.coefficients(py)?.to_tuple().hash()?,
        })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<quadrica.Polynomial {}>", self.terms(py)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.field.bind(py).getattr("polynomial")?, (self.terms(py)?,)).into_pyobject(py)
    }
}
