//! A system as rows of coefficients, in the order of the MQ Challenge.

use alloc::vec::Vec;
use core::fmt;
use core::slice::ChunksExact;
use std::sync::OnceLock;

use quadrica_algebra::prime;
use quadrica_algebra::small::{Monomial, QuadraticSystem, Vector};

use super::Field;
use crate::api::hazmat::{self, odd_prime};
use crate::api::{Key, Scheme};
use crate::base::error::require;
use crate::base::random::{self, Random, Seeded};
use crate::base::{Error, Result};

/// m polynomials of degree at most two in n variables over a [`Field`].
///
/// A polynomial is a row of (n + 1)(n + 2)/2 coefficients in graded reverse lexicographic order:
/// x₁², x₁x₂, x₂², x₁x₃, …, xₙ², then x₁, …, xₙ, then 1. Squares are kept over GF(2) too.
#[derive(Clone)]
pub struct System {
    field: Field,
    variables: usize,
    coefficients: Vec<u8>,
    /// What the header of a challenge file states.
    pub(super) seed: u64,
    /// The layout that evaluates over a binary field.
    binary: OnceLock<QuadraticSystem>,
    /// The layout that evaluates over an odd prime.
    odd_prime: OnceLock<prime::QuadraticSystem>,
}

impl System {
    /// The most variables, and the most equations.
    pub const MAX_SIZE: usize = QuadraticSystem::MAX_SIZE;

    /// The most coefficients in all. Each takes a byte.
    pub const MAX_COEFFICIENTS: usize = 1 << 28;

    /// The system with these rows, one after another.
    pub fn new(field: Field, variables: usize, coefficients: Vec<u8>) -> Result<Self> {
        let len = check_shape(variables, 1)?;
        require(
            coefficients.len().is_multiple_of(len),
            format_args!("a polynomial in {variables} variables has {len} coefficients"),
        )?;
        check_shape(variables, coefficients.len() / len)?;
        field.check(&coefficients)?;
        Ok(Self {
            field,
            variables,
            coefficients,
            seed: 0,
            binary: OnceLock::new(),
            odd_prime: OnceLock::new(),
        })
    }

    /// The uniformly random system that `seed` stands for, on any machine and in any version.
    pub fn random(field: Field, variables: usize, equations: usize, seed: u64) -> Result<Self> {
        let system = Self::from_seed(field, variables, equations, &padded(seed))?;
        Ok(Self { seed, ..system })
    }

    /// The [random](Self::random) system with its constants changed to vanish at a random point, and
    /// that point. The seed gives the point, and an export shows it, so this is for repeatable tests.
    pub fn planted(
        field: Field,
        variables: usize,
        equations: usize,
        seed: u64,
    ) -> Result<(Self, Vec<u8>)> {
        Self::random(field, variables, equations, seed)?.plant(&padded(seed))
    }

    /// A uniformly random system, from 256 bits of the operating system's randomness.
    #[cfg(feature = "getrandom")]
    pub fn generate(field: Field, variables: usize, equations: usize) -> Result<Self> {
        Self::from_seed(field, variables, equations, &*random::os_seed()?)
    }

    /// As [`generate`](Self::generate), with a planted zero of which the system holds no other trace.
    #[cfg(feature = "getrandom")]
    pub fn generate_planted(
        field: Field,
        variables: usize,
        equations: usize,
    ) -> Result<(Self, Vec<u8>)> {
        Self::generate(field, variables, equations)?.plant(&*random::os_seed()?)
    }

    fn from_seed(
        field: Field,
        variables: usize,
        equations: usize,
        seed: &[u8; 32],
    ) -> Result<Self> {
        check_shape(variables, equations)?;
        let mut coefficients = vec![0; equations * row_len(variables)];
        draw(&mut coefficients, field, &format!("system:n={variables},m={equations}"), seed)?;
        Self::new(field, variables, coefficients)
    }

    fn plant(self, seed: &[u8; 32]) -> Result<(Self, Vec<u8>)> {
        let mut solution = vec![0; self.variables];
        let name = format!("solution:n={},m={}", self.variables, self.equations());
        draw(&mut solution, self.field, &name, seed)?;
        let values = self.evaluate(&solution)?;
        Ok((self.with_target(&values)?, solution))
    }

    /// P − `target`, whose zeros are the preimages of `target`.
    pub fn with_target(mut self, target: &[u8]) -> Result<Self> {
        self.check_vector("target", target, self.equations())?;
        let len = row_len(self.variables);
        for (row, &value) in self.coefficients.chunks_exact_mut(len).zip(target) {
            row[len - 1] = self.field.subtract(row[len - 1], value);
        }
        Ok(Self { binary: OnceLock::new(), odd_prime: OnceLock::new(), ..self })
    }

    /// The sum, equation by equation.
    pub fn add(&self, other: &Self) -> Result<Self> {
        let shape = |system: &Self| (system.field, system.variables, system.equations());
        require(shape(self) == shape(other), format_args!("{self:?} and {other:?} have no sum"))?;
        let sum = |(&a, &b)| self.field.subtract(a, self.field.subtract(0, b));
        let sums = self.coefficients.iter().zip(&other.coefficients).map(sum);
        Self::new(self.field, self.variables, sums.collect())
    }

    /// The field of the coefficients and the variables.
    pub fn field(&self) -> Field {
        self.field
    }

    /// n.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// m.
    pub fn equations(&self) -> usize {
        self.rows().len()
    }

    /// The rows, one after another.
    pub fn coefficients(&self) -> &[u8] {
        &self.coefficients
    }

    /// The value of each polynomial at `point`.
    pub fn evaluate(&self, point: &[u8]) -> Result<Vec<u8>> {
        self.check_vector("point", point, self.variables)?;
        if let Some(system) = self.as_binary() {
            return Ok(system.evaluate(&Vector::new(system.field(), point)?)?.to_vec());
        }
        let system = self.as_odd_prime().expect("a field is binary or an odd prime");
        let point: Vec<u16> = point.iter().map(|&coordinate| coordinate.into()).collect();
        Ok(system.evaluate(&point)?.into_iter().map(|value| value as u8).collect())
    }

    /// The same map for [`algebra`](crate::algebra), if the order of the field is odd.
    pub fn as_odd_prime(&self) -> Option<&prime::QuadraticSystem> {
        let field = self.field.as_odd_prime()?;
        Some(self.odd_prime.get_or_init(|| {
            let stored = |k, monomial| self.coefficient(k, monomial).into();
            prime::QuadraticSystem::from_fn(field, self.variables, self.equations(), stored)
                .expect("the limits are the same")
        }))
    }

    /// The same map for [`algebra`](crate::algebra), if the field is binary.
    pub fn as_binary(&self) -> Option<&QuadraticSystem> {
        let field = self.field.as_binary()?;
        let n = self.variables;
        Some(self.binary.get_or_init(|| {
            let stored = |k, monomial| self.coefficient(k, monomial);
            QuadraticSystem::from_fn(field, n, self.equations(), |k, monomial| match monomial {
                Monomial::Linear(i) if field.degree() == 1 => {
                    stored(k, monomial) ^ stored(k, Monomial::Quadratic(i, i))
                }
                _ => stored(k, monomial),
            })
            .expect("the limits here are the tighter ones")
        }))
    }

    fn coefficient(&self, equation: usize, monomial: Monomial) -> u8 {
        self.coefficients[equation * row_len(self.variables) + position(self.variables, monomial)]
    }

    pub(super) fn rows(&self) -> ChunksExact<'_, u8> {
        self.coefficients.chunks_exact(row_len(self.variables))
    }

    fn check_vector(&self, what: &str, vector: &[u8], len: usize) -> Result<()> {
        require(
            vector.len() == len,
            format_args!("the {what} must have {len} elements, not {}", vector.len()),
        )?;
        self.field.check(vector)
    }
}

impl TryFrom<&QuadraticSystem> for System {
    type Error = crate::base::Error;

    fn try_from(system: &QuadraticSystem) -> Result<Self> {
        let n = system.variables();
        let m = system.equations();
        let len = check_shape(n, m)?;
        let mut coefficients = vec![0; m * len];
        for (index, monomial) in monomials(n).enumerate() {
            let column = system.coefficients(monomial).expect("the indices are in range");
            for (k, &coefficient) in column.iter().enumerate() {
                coefficients[k * len + index] = coefficient;
            }
        }
        Self::new(system.field().into(), n, coefficients)
    }
}

impl TryFrom<&prime::QuadraticSystem> for System {
    type Error = Error;

    fn try_from(system: &prime::QuadraticSystem) -> Result<Self> {
        let field = Field::of_order(system.field().order().into())?;
        let n = system.variables();
        let row = |k| monomials(n).filter_map(move |monomial| system.coefficient(k, monomial));
        let coefficients = (0..system.equations()).flat_map(row);
        Self::new(field, n, coefficients.map(|coefficient| coefficient as u8).collect())
    }
}

/// The public map of a key, over whichever field it has. See [`hazmat::system`].
impl TryFrom<Key> for System {
    type Error = Error;

    fn try_from(key: Key) -> Result<Self> {
        let is_odd = |scheme: &Scheme| odd_prime::field(scheme).is_ok();
        match &key {
            Key::Public(key) if is_odd(key.scheme()) => Self::try_from(&odd_prime::system(key)?),
            Key::Secret(key) if is_odd(key.scheme()) => {
                Self::try_from(Key::from(key.public_key()?))
            }
            _ => Self::try_from(&hazmat::system(key)?),
        }
    }
}

/// Equal coefficients over one field, whatever seed a header stated.
impl PartialEq for System {
    fn eq(&self, other: &Self) -> bool {
        (self.field, self.variables) == (other.field, other.variables)
            && self.coefficients == other.coefficients
    }
}

impl Eq for System {}

impl fmt::Debug for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let m = self.equations();
        let n = self.variables;
        let field = self.field;
        write!(f, "System of {m} equations in {n} variables over {field:?}")
    }
}

pub(super) fn row_len(variables: usize) -> usize {
    (variables + 1) * (variables + 2) / 2
}

/// The number of coefficients in a row, if such a system is within the limits.
pub(super) fn check_shape(variables: usize, equations: usize) -> Result<usize> {
    let most = System::MAX_SIZE;
    let in_all = System::MAX_COEFFICIENTS;
    for (count, what) in [(variables, "variables"), (equations, "equations")] {
        require(count > 0, format_args!("a system cannot have 0 {what}"))?;
        require(count <= most, format_args!("{count} {what} are more than the limit of {most}"))?;
    }
    let count = row_len(variables) as u64 * equations as u64;
    require(
        count <= in_all as u64,
        format_args!("{count} coefficients are more than the limit of {in_all}"),
    )?;
    Ok(row_len(variables))
}

/// The monomials of a row, in order.
pub(super) fn monomials(variables: usize) -> impl Iterator<Item = Monomial> {
    let products = (0..variables).flat_map(|j| (0..=j).map(move |i| Monomial::Quadratic(i, j)));
    products.chain((0..variables).map(Monomial::Linear)).chain([Monomial::Constant])
}

/// Where a row has the coefficient of `monomial`, whose indices ascend.
pub(super) fn position(variables: usize, monomial: Monomial) -> usize {
    match monomial {
        Monomial::Quadratic(i, j) => j * (j + 1) / 2 + i,
        Monomial::Linear(i) => variables * (variables + 1) / 2 + i,
        Monomial::Constant => row_len(variables) - 1,
    }
}

fn padded(seed: u64) -> [u8; 32] {
    let mut bytes = [0; 32];
    bytes[..8].copy_from_slice(&seed.to_le_bytes());
    bytes
}

/// Takes bytes of a seed's stream modulo q, and skips those that would bias the result.
fn draw(elements: &mut [u8], field: Field, name: &str, seed: &[u8; 32]) -> Result<()> {
    let q = field.order();
    let mut stream = Seeded::new(&format!("{name},q={q}"), seed);
    let mut filled = 0;
    while filled < elements.len() {
        let rest = filled..elements.len();
        stream.fill(&mut elements[rest.clone()])?;
        for next in rest {
            let byte = usize::from(elements[next]);
            elements[filled] = (byte % q) as u8;
            filled += usize::from(byte < 256 - 256 % q);
        }
    }
    Ok(())
}
