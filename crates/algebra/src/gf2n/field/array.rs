//! Many elements, laid out for the vector units.

use alloc::vec::Vec;
use core::fmt;

use quadrica_simd::declassify;

use super::{Element, Field};
use crate::base::error::{Error, Result, check_limit, check_size};
use crate::gf2::row::Row;

/// Elements of one [`Field`], which are multiplied a vector at a time. It is wiped on drop.
///
/// ```
/// use quadrica_algebra::{Array, Field};
///
/// let field = Field::of_degree(174)?;
/// let a = Array::new(&field, &[field.element(&[2])?, field.element(&[3])?])?;
/// assert_eq!(a.mul(&a)?.get(1), Some(field.element(&[5])?));
/// assert_eq!(a.mul(&a.invert()?)?.get(0), Some(field.one()));
/// # Ok::<(), quadrica_algebra::Error>(())
/// ```
#[derive(Clone)]
pub struct Array {
    pub(crate) field: Field,
    pub(crate) elements: Row,
}

impl Array {
    /// The most elements.
    pub const MAX_LEN: usize = 1 << 24;

    /// The array of these elements.
    pub fn new(field: &Field, elements: &[Element]) -> Result<Self> {
        let mut array = Self::zeros(field, elements.len())?;
        for (i, element) in elements.iter().enumerate() {
            array.elements.set(i, field.unwrap(element)?);
        }
        Ok(array)
    }

    fn zeros(field: &Field, len: usize) -> Result<Self> {
        check_limit("elements", Self::MAX_LEN, len)?;
        Ok(Self { field: field.clone(), elements: field.arithmetic.row(len) })
    }

    /// The array in `bytes`, which have 8·⌈n/64⌉ for each element, lowest first. A set bit from n on is
    /// an error.
    pub fn from_bytes(field: &Field, bytes: &[u8]) -> Result<Self> {
        let limbs = field.degree().div_ceil(64);
        check_size("bytes", bytes.len().next_multiple_of(8 * limbs), bytes.len())?;
        let mut array = Self::zeros(field, bytes.len() / (8 * limbs))?;
        for limb in 0..limbs {
            let elements = bytes.as_chunks().0.chunks_exact(limbs);
            for (to, words) in array.elements.limb_mut(limb).iter_mut().zip(elements) {
                *to = u64::from_le_bytes(words[limb]);
            }
        }
        let top = array.elements.limb(limbs - 1).iter().fold(0, |any, word| any | word);
        // Whether an input is well formed is no secret.
        if declassify(top >> ((field.degree() - 1) % 64) > 1) {
            return Err(Error::OutsideField(field.degree()));
        }
        Ok(array)
    }

    /// What [`from_bytes`](Self::from_bytes) takes. The caller wipes it if need be.
    pub fn to_bytes(&self) -> Vec<u8> {
        let limbs = self.elements.limbs();
        let mut bytes = vec![0; 8 * limbs * self.len()];
        for limb in 0..limbs {
            let elements = bytes.as_chunks_mut().0.chunks_exact_mut(limbs);
            for (words, word) in elements.zip(self.elements.limb(limb)) {
                words[limb] = word.to_le_bytes();
            }
        }
        bytes
    }

    /// The field of the elements.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The element at `index`, if there is one.
    pub fn get(&self, index: usize) -> Option<Element> {
        (index < self.len()).then(|| self.field.wrap(self.elements.get(index)))
    }

    /// The sums, element by element.
    pub fn add(&self, other: &Self) -> Result<Self> {
        self.check_like(other)?;
        let mut sums = self.clone();
        sums.elements.add_slice(0, &other.elements, 0..other.len());
        Ok(sums)
    }

    /// The products, element by element.
    pub fn mul(&self, other: &Self) -> Result<Self> {
        self.check_like(other)?;
        let elements = self.field.arithmetic.products(&self.elements, &other.elements);
        Ok(Self { field: self.field.clone(), elements })
    }

    /// The inverses. A zero among the elements is an error, which reveals only that there is one.
    pub fn invert(&self) -> Result<Self> {
        let elements = self.field.arithmetic.invert_each(&self.elements);
        Ok(Self { field: self.field.clone(), elements: elements.ok_or(Error::DivisionByZero)? })
    }

    pub(crate) fn check_like(&self, other: &Self) -> Result<()> {
        if self.field != other.field {
            return Err(Error::MixedFields);
        }
        check_size("elements", self.len(), other.len())
    }
}

impl fmt::Debug for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Array of {} over {:?}", self.len(), self.field)
    }
}
