//! The algebra's three kinds of field as one, on single elements.

use std::sync::Arc;

use quadrica::algebra::prime::PrimeField;
use quadrica::algebra::small::SmallField;
use quadrica::algebra::{self, Element, Error, Result};

/// A field.
#[derive(Clone, PartialEq)]
pub(crate) enum Arithmetic {
    /// With a tower, the field only stands in for it, and elements are renamed on their way in and out.
    Binary(algebra::Field, Option<Arc<Tower>>),
    Prime(PrimeField),
}

/// Rainbow's tower.
#[derive(PartialEq)]
pub(crate) struct Tower {
    field: SmallField,
    /// The tower's element for each element of the field that stands in for it.
    elements: Vec<u8>,
}

/// An element, which only means something beside its field.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Value {
    Binary(Element),
    Prime(u16),
}

impl Value {
    pub(crate) fn is_zero(self) -> bool {
        match self {
            Self::Binary(element) => element.is_zero(),
            Self::Prime(residue) => residue == 0,
        }
    }

    pub(crate) fn binary(self) -> Result<Element> {
        if let Self::Binary(element) = self { Ok(element) } else { Err(Error::MixedFields) }
    }

    pub(crate) fn prime(self) -> Result<u16> {
        if let Self::Prime(residue) = self { Ok(residue) } else { Err(Error::MixedFields) }
    }
}

impl From<Element> for Value {
    fn from(element: Element) -> Self {
        Self::Binary(element)
    }
}

impl From<u16> for Value {
    fn from(residue: u16) -> Self {
        Self::Prime(residue)
    }
}

impl Arithmetic {
    pub(crate) fn of_small(field: SmallField) -> Result<Self> {
        if let Some(modulus) = field.modulus() {
            let exponents: Vec<_> = (0..=8).filter(|e| modulus >> e & 1 == 1).collect();
            return Ok(Self::Binary(algebra::Field::new(&exponents)?, None));
        }
        let model = algebra::Field::of_degree(field.degree())?;
        let tower = Tower { field, elements: field.residues(bits(model.modulus()))? };
        Ok(Self::Binary(model, Some(tower.into())))
    }

    /// The same field for matrices and systems, if it is binary and has at most 256 elements.
    pub(crate) fn as_small(&self) -> Option<SmallField> {
        match self {
            Self::Binary(_, Some(tower)) => Some(tower.field),
            Self::Binary(field, None) if field.degree() <= 8 => {
                SmallField::new(bits(field.modulus()), field.backend()).ok()
            }
            _ => None,
        }
    }

    /// For a tower, its element for each element of the default field of its order.
    pub(crate) fn tower_elements(&self) -> Option<&[u8]> {
        if let Self::Binary(_, Some(tower)) = self { Some(&tower.elements) } else { None }
    }

    /// The element whose number has these bytes, lowest first.
    pub(crate) fn element(&self, bytes: &[u8]) -> Result<Value> {
        match self {
            Self::Binary(field, None) => field.element(bytes).map(Value::Binary),
            Self::Binary(field, Some(tower)) => {
                let number = field.bytes(&field.element(bytes)?)?[0];
                let residue = tower.elements.iter().position(|&element| element == number);
                let residue = residue.expect("the renaming is a permutation");
                field.element(&[residue as u8]).map(Value::Binary)
            }
            Self::Prime(field) => {
                let append =
                    |high: u16, &byte| high.saturating_mul(256).saturating_add(byte as u16);
                let number = Some(bytes.iter().rfold(0, append)).filter(|&x| x < field.order());
                number.map(Value::Prime).ok_or(Error::NotReduced(field.order()))
            }
        }
    }

    /// The [`byte_len`](Self::byte_len) bytes of an element's number, lowest first.
    pub(crate) fn bytes(&self, value: Value) -> Result<Vec<u8>> {
        match self {
            Self::Binary(field, None) => field.bytes(&value.binary()?),
            Self::Binary(field, Some(tower)) => {
                Ok(vec![tower.elements[usize::from(field.bytes(&value.binary()?)?[0])]])
            }
            Self::Prime(_) => Ok(value.prime()?.to_le_bytes()[..self.byte_len()].to_vec()),
        }
    }

    pub(crate) fn byte_len(&self) -> usize {
        match self {
            Self::Binary(field, _) => field.degree().div_ceil(8),
            Self::Prime(field) => field.bits().div_ceil(8),
        }
    }

    pub(crate) fn add(&self, a: Value, b: Value) -> Result<Value> {
        Ok(match self {
            Self::Binary(field, _) => field.add(&a.binary()?, &b.binary()?)?.into(),
            Self::Prime(field) => field.add(a.prime()?, b.prime()?).into(),
        })
    }

    pub(crate) fn neg(&self, a: Value) -> Result<Value> {
        Ok(match self {
            Self::Binary(..) => a,
            Self::Prime(field) => field.neg(a.prime()?).into(),
        })
    }

    pub(crate) fn sub(&self, a: Value, b: Value) -> Result<Value> {
        self.add(a, self.neg(b)?)
    }

    pub(crate) fn mul(&self, a: Value, b: Value) -> Result<Value> {
        Ok(match self {
            Self::Binary(field, _) => field.mul(&a.binary()?, &b.binary()?)?.into(),
            Self::Prime(field) => field.mul(a.prime()?, b.prime()?).into(),
        })
    }

    pub(crate) fn invert(&self, a: Value) -> Result<Value> {
        match self {
            Self::Binary(field, _) => field.invert(&a.binary()?).map(Value::Binary),
            Self::Prime(_) if a.is_zero() => Err(Error::DivisionByZero),
            Self::Prime(field) => Ok(field.invert_or_zero(a.prime()?).into()),
        }
    }

    pub(crate) fn div(&self, a: Value, b: Value) -> Result<Value> {
        self.mul(a, self.invert(b)?)
    }

    pub(crate) fn pow(&self, a: Value, exponent: &[u8]) -> Result<Value> {
        Ok(match self {
            Self::Binary(field, _) => field.pow(&a.binary()?, exponent)?.into(),
            Self::Prime(field) => field.pow(a.prime()?, exponent).into(),
        })
    }
}

/// A small modulus as its bits.
fn bits(exponents: &[usize]) -> u16 {
    exponents.iter().map(|e| 1 << e).sum()
}
