//! Flat arrays of elements, which `quadrica.FieldArray` gives a shape.
//!
//! As bytes, an element takes one in a small binary field, two over an odd prime, and otherwise whole
//! words, lowest first.

use std::sync::Arc;

use pyo3::prelude::*;
use quadrica::algebra::{self, Error, prime, small};

use crate::bytes::Bytes;
use crate::error::Result;
use crate::field::{Arithmetic, Field};
use crate::long;

/// Work on this many elements can take a tenth of a second.
const LONG: usize = 1 << 19;

#[pyclass(frozen, module = "quadrica._quadrica")]
pub(crate) struct Array(pub(crate) Arc<Elements>);

pub(crate) enum Elements {
    Small(small::Vector),
    /// One row.
    Prime(prime::Matrix),
    Large(algebra::Array),
}

/// The residues in `bytes`.
pub(crate) fn residues(bytes: &[u8]) -> Vec<u16> {
    bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect()
}

pub(crate) fn residue_bytes(matrix: &prime::Matrix) -> Vec<u8> {
    matrix.entries().map(u16::to_le_bytes).collect::<Vec<_>>().into_flattened()
}

impl Elements {
    fn new(field: &Arithmetic, bytes: &[u8]) -> algebra::Result<Self> {
        match (field, field.as_small()) {
            (_, Some(field)) => small::Vector::new(field, bytes).map(Self::Small),
            (Arithmetic::Binary(field, _), _) => {
                algebra::Array::from_bytes(field, bytes).map(Self::Large)
            }
            (&Arithmetic::Prime(field), _) => {
                prime::Matrix::new(field, 1, bytes.len() / 2, &residues(bytes)).map(Self::Prime)
            }
        }
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Small(vector) => vector.len(),
            Self::Prime(row) => row.columns(),
            Self::Large(array) => array.len(),
        }
    }

    /// The elements of a binary field, in the form that its polynomials take.
    pub(crate) fn to_binary(&self, field: &Arithmetic) -> algebra::Result<algebra::Array> {
        match (self, field) {
            (Self::Large(array), _) => Ok(array.clone()),
            (Self::Small(vector), Arithmetic::Binary(model, _)) => {
                let word =
                    |byte| model.bytes(&field.element(&[byte])?.binary()?).map(|bytes| bytes[0]);
                let words = (0..=u8::MAX).take(vector.field().order()).map(word);
                let words = words.collect::<algebra::Result<Vec<_>>>()?;
                let word = |&byte| u64::from(words[usize::from(byte)]).to_le_bytes();
                let words: Vec<_> = vector.iter().map(word).collect();
                algebra::Array::from_bytes(model, words.as_flattened())
            }
            _ => Err(Error::MixedFields),
        }
    }

    /// The inverse of [`to_binary`](Self::to_binary).
    pub(crate) fn from_binary(field: &Arithmetic, array: algebra::Array) -> algebra::Result<Self> {
        if field.as_small().is_none() {
            return Ok(Self::Large(array));
        }
        let rename = |byte: u8| field.tower_elements().map_or(byte, |all| all[usize::from(byte)]);
        Self::new(field, &array.to_bytes().into_iter().step_by(8).map(rename).collect::<Vec<_>>())
    }

    pub(crate) fn to_residues(&self) -> algebra::Result<Vec<u16>> {
        if let Self::Prime(row) = self {
            Ok(row.entries().collect())
        } else {
            Err(Error::MixedFields)
        }
    }
}

impl Array {
    fn apply(
        &self,
        py: Python<'_>,
        operation: impl FnOnce(&Elements) -> algebra::Result<Elements> + Send + 'static,
    ) -> Result<Self> {
        let own = self.0.clone();
        let is_long = own.len() >= LONG && matches!(*own, Elements::Large(_));
        Ok(Self(long::run(py, is_long, move || operation(&own))?.into()))
    }
}

#[pymethods]
impl Array {
    #[classattr]
    const MAX_LEN: usize = algebra::Array::MAX_LEN;

    #[new]
    fn new(field: &Field, data: Bytes) -> Result<Self> {
        Ok(Self(Elements::new(&field.0, &data)?.into()))
    }

    fn to_bytes(&self) -> Vec<u8> {
        match &*self.0 {
            Elements::Small(vector) => vector.to_vec(),
            Elements::Prime(row) => residue_bytes(row),
            Elements::Large(array) => array.to_bytes(),
        }
    }

    fn add(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        let other = other.0.clone();
        self.apply(py, move |own| match (own, &*other) {
            (Elements::Small(a), Elements::Small(b)) => a.add(b).map(Elements::Small),
            (Elements::Prime(a), Elements::Prime(b)) => a.add(b).map(Elements::Prime),
            (Elements::Large(a), Elements::Large(b)) => a.add(b).map(Elements::Large),
            _ => Err(Error::MixedFields),
        })
    }

    fn multiply(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        let other = other.0.clone();
        self.apply(py, move |own| match (own, &*other) {
            (Elements::Small(a), Elements::Small(b)) => a.mul_entrywise(b).map(Elements::Small),
            (Elements::Prime(a), Elements::Prime(b)) => a.mul_entrywise(b).map(Elements::Prime),
            (Elements::Large(a), Elements::Large(b)) => a.mul(b).map(Elements::Large),
            _ => Err(Error::MixedFields),
        })
    }

    /// Only for a binary field of more than 256 elements. In the others a power is faster.
    fn invert(&self, py: Python<'_>) -> Result<Self> {
        self.apply(py, |own| match own {
            Elements::Large(array) => array.invert().map(Elements::Large),
            _ => Err(Error::MixedFields),
        })
    }
}
