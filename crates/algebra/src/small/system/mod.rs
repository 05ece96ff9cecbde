//! Quadratic systems: their coefficients and how they are stored.

mod compose;
mod evaluate;
mod sparse;
mod tiles;

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::tensor::{Outline, Tensor};
use super::{SmallField, Vector};
use crate::base::buffer::Aligned;
use crate::base::bytes;
use crate::base::error::{Error, Result, check_limit, check_size};
use evaluate::Forms;

/// A monomial of degree at most two. Variables count from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Monomial {
    /// 1.
    Constant,
    /// xᵢ.
    Linear(usize),
    /// xᵢ·xⱼ. A system gives the indices in ascending order, and takes them in either.
    Quadratic(usize, usize),
}

/// m polynomials of degree at most two in n variables over a [`SmallField`], wiped on drop.
///
/// Over GF(2), xᵢ² is xᵢ: squares are not among the [monomials](Self::monomials), and their
/// coefficients read as zero. Each way to evaluate lays out its own copy of the coefficients when
/// it is first used.
///
/// ```
/// use quadrica_algebra::Backend;
/// use quadrica_algebra::small::{Monomial, QuadraticSystem, SmallField, Vector};
///
/// // x₀x₁ + 1 and 2x₀ + x₁² over GF(16).
/// let field = SmallField::gf16(Backend::best());
/// let system = QuadraticSystem::from_fn(field, 2, 2, |equation, term| match (equation, term) {
///     (0, Monomial::Quadratic(0, 1) | Monomial::Constant) | (1, Monomial::Quadratic(1, 1)) => 1,
///     (1, Monomial::Linear(0)) => 2,
///     _ => 0,
/// })?;
/// assert_eq!(system.evaluate(&Vector::new(field, &[3, 2])?)?[..], [7, 2]);
/// # Ok::<(), quadrica_algebra::Error>(())
/// ```
#[derive(Clone)]
pub struct QuadraticSystem {
    field: SmallField,
    variables: usize,
    equations: usize,
    /// The upper triangle of a form in (1, x₀, x₁, …). Over GF(2) the linear terms are on its
    /// diagonal, and the rest of its first row is zero.
    entries: Aligned<u8>,
    forms: Forms,
}

impl QuadraticSystem {
    /// The most variables, and the most equations.
    pub const MAX_SIZE: usize = 1 << 12;

    /// The most bytes that the packed coefficients may take.
    pub const MAX_BYTES: usize = 1 << 29;

    /// The system in which equation k has `coefficient(k, monomial)`. It is asked once for each,
    /// monomial by monomial.
    pub fn from_fn(
        field: SmallField,
        variables: usize,
        equations: usize,
        mut coefficient: impl FnMut(usize, Monomial) -> u8,
    ) -> Result<Self> {
        let mut system = Self::zeros(field, variables, equations)?;
        let mut elements = Aligned::zeros(equations);
        for monomial in system.monomials() {
            (0..equations).for_each(|k| elements[k] = coefficient(k, monomial));
            field.check(&elements)?;
            let place = system.place(monomial);
            field.pack(&mut system.entries[place], &elements);
        }
        Ok(system)
    }

    /// As [`from_fn`](Self::from_fn), with all of a monomial's coefficients at once: `fill` writes
    /// them, [packed](SmallField::packed_len), over the zeros that it is given.
    pub fn from_packed_fn(
        field: SmallField,
        variables: usize,
        equations: usize,
        mut fill: impl FnMut(Monomial, &mut [u8]),
    ) -> Result<Self> {
        let mut system = Self::zeros(field, variables, equations)?;
        let mut bits_seen = Aligned::<u8>::zeros(system.width());
        for monomial in system.monomials() {
            let place = system.place(monomial);
            let entry = &mut system.entries[place];
            fill(monomial, entry);
            bits_seen.iter_mut().zip(entry).for_each(|(seen, byte)| *seen |= *byte);
        }
        Vector::from_packed(field, equations, &bits_seen)?;
        Ok(system)
    }

    /// The system whose `bytes` are, for each of its [monomials](Self::monomials) in turn, the
    /// [packed](SmallField::packed_len) coefficients in all equations.
    pub fn from_packed(
        field: SmallField,
        variables: usize,
        equations: usize,
        bytes: &[u8],
    ) -> Result<Self> {
        check_shape(field, variables, equations)?;
        let width = field.packed_len(equations);
        check_size("bytes", monomial_count(field, variables) * width, bytes.len())?;
        let mut at = 0;
        Self::from_packed_fn(field, variables, equations, |_, entry| {
            entry.copy_from_slice(&bytes[at..at + width]);
            at += width;
        })
    }

    fn zeros(field: SmallField, variables: usize, equations: usize) -> Result<Self> {
        let entries = Aligned::zeros(check_shape(field, variables, equations)?);
        Ok(Self { field, variables, equations, entries, forms: Forms::default() })
    }

    /// The bytes that [`from_packed`](Self::from_packed) takes. The caller wipes them if need be.
    pub fn to_packed(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.monomial_count() * self.width());
        self.monomials().for_each(|monomial| bytes.extend(&self.entries[self.place(monomial)]));
        bytes
    }

    /// The field of the coefficients and the variables.
    pub fn field(&self) -> SmallField {
        self.field
    }

    /// n.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// m.
    pub fn equations(&self) -> usize {
        self.equations
    }

    /// 1, then each xᵢ, then each xᵢ·xⱼ by ascending i and then j, with i ≤ j, or i < j over GF(2).
    pub fn monomials(&self) -> impl Iterator<Item = Monomial> + use<> {
        let n = self.variables;
        let gap = usize::from(self.is_boolean());
        let products =
            (0..n).flat_map(move |i| (i + gap..n).map(move |j| Monomial::Quadratic(i, j)));
        [Monomial::Constant].into_iter().chain((0..n).map(Monomial::Linear)).chain(products)
    }

    /// The number of [monomials](Self::monomials).
    pub fn monomial_count(&self) -> usize {
        monomial_count(self.field, self.variables)
    }

    /// The coefficient of `monomial` in one equation; `None` if an index is out of range.
    pub fn coefficient(&self, equation: usize, monomial: Monomial) -> Option<u8> {
        (equation < self.equations && self.has(monomial)).then(|| {
            let entry = &self.entries[self.place(monomial)];
            let slot = self.field.slot();
            entry[equation * slot / 8] >> (equation * slot % 8) & u8::MAX >> (8 - slot)
        })
    }

    /// The coefficients of `monomial` in all equations; `None` if an index is out of range.
    pub fn coefficients(&self, monomial: Monomial) -> Option<Vector> {
        self.has(monomial).then(|| self.unpack(&self.entries[self.place(monomial)]))
    }

    /// The sum, equation by equation.
    pub fn add(&self, other: &Self) -> Result<Self> {
        self.field.check_same(other.field)?;
        check_size("variables", self.variables, other.variables)?;
        check_size("equations", self.equations, other.equations)?;
        let mut sum = self.copy();
        bytes::add(&mut sum.entries, &other.entries);
        Ok(sum)
    }

    /// A clone whose coefficients may be changed.
    fn copy(&self) -> Self {
        Self { entries: self.entries.clone(), forms: Forms::default(), ..*self }
    }

    fn is_boolean(&self) -> bool {
        self.field.degree() == 1
    }

    fn has(&self, monomial: Monomial) -> bool {
        match monomial {
            Monomial::Constant => true,
            Monomial::Linear(i) => i < self.variables,
            Monomial::Quadratic(i, j) => i.max(j) < self.variables,
        }
    }

    /// The bytes in an entry.
    fn width(&self) -> usize {
        self.field.packed_len(self.equations)
    }

    fn outline(&self) -> Outline {
        Outline::upper(self.variables + 1, self.width())
    }

    fn tensor(&self) -> Tensor<'_> {
        Tensor::new(self.field, self.outline(), &self.entries)
    }

    /// Where the coefficients of `monomial` are.
    fn place(&self, monomial: Monomial) -> Range<usize> {
        let (i, j) = match monomial {
            Monomial::Constant => (0, 0),
            Monomial::Linear(i) if self.is_boolean() => (i + 1, i + 1),
            Monomial::Linear(i) => (0, i + 1),
            Monomial::Quadratic(i, j) if i == j && self.is_boolean() => (0, i + 1),
            Monomial::Quadratic(i, j) => (i.min(j) + 1, i.max(j) + 1),
        };
        let start = self.outline().row(i).start + (j - i) * self.width();
        start..start + self.width()
    }

    /// An element for each equation.
    fn unpack(&self, packed: &[u8]) -> Vector {
        let mut values = Vector::blank(self.field, self.equations);
        self.field.unpack(&mut values.elements, packed);
        values
    }

    fn check_point(&self, x: &Vector) -> Result<()> {
        self.field.check_same(x.field)?;
        check_size("coordinates", self.variables, x.len())
    }

    fn check_values(&self, values: &Vector) -> Result<()> {
        self.field.check_same(values.field)?;
        check_size("values", self.equations, values.len())
    }
}

fn monomial_count(field: SmallField, variables: usize) -> usize {
    (variables + 1) * (variables + 2) / 2 - if field.degree() == 1 { variables } else { 0 }
}

/// The bytes that the entries of such a system take.
fn check_shape(field: SmallField, variables: usize, equations: usize) -> Result<usize> {
    if variables == 0 || equations == 0 {
        return Err(Error::EmptySystem);
    }
    check_limit("variables", QuadraticSystem::MAX_SIZE, variables)?;
    check_limit("equations", QuadraticSystem::MAX_SIZE, equations)?;
    let len = Outline::upper(variables + 1, 1).len().saturating_mul(field.packed_len(equations));
    check_limit("bytes of coefficients", QuadraticSystem::MAX_BYTES, len).map(|()| len)
}

impl PartialEq for QuadraticSystem {
    fn eq(&self, other: &Self) -> bool {
        let shape = |system: &Self| (system.field, system.variables, system.equations);
        let pairs = self.entries.iter().zip(other.entries.iter());
        shape(self) == shape(other) && pairs.fold(0, |any, (a, b)| any | (a ^ b)) == 0
    }
}

impl Eq for QuadraticSystem {}

impl fmt::Debug for QuadraticSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { equations, variables, field, .. } = self;
        write!(
            f,
            "QuadraticSystem of {equations} equations in {variables} variables over {field:?}"
        )
    }
}
