use core::fmt;
use core::ops::Deref;

use quadrica_simd::declassify;

use super::SmallField;
use super::products::AddEntrywise;
use super::tensor::{self, Outline, Tensor};
use crate::base::buffer::Aligned;
use crate::base::bytes;
use crate::base::error::{Error, Result, check_size};

/// A vector over a [`SmallField`], wiped on drop. It dereferences to its elements, one to a byte.
#[derive(Clone)]
pub struct Vector {
    pub(super) field: SmallField,
    pub(super) elements: Aligned<u8>,
}

impl Vector {
    /// The vector with these elements.
    pub fn new(field: SmallField, elements: &[u8]) -> Result<Self> {
        field.check(elements)?;
        Ok(Self { field, elements: elements.into() })
    }

    /// The vector of `len` elements that is [packed](SmallField::packed_len) in `packed`. Bits that
    /// belong to no element must be zero.
    pub fn from_packed(field: SmallField, len: usize, packed: &[u8]) -> Result<Self> {
        check_size("bytes", field.packed_len(len), packed.len())?;
        let used = len % 8 * field.slot() % 8;
        // Well-formed secrets never fail this.
        if used != 0 && declassify(packed[packed.len() - 1] >> used != 0) {
            return Err(Error::Padding);
        }
        let mut vector = Self::blank(field, len);
        field.unpack(&mut vector.elements, packed);
        field.check(&vector)?;
        Ok(vector)
    }

    pub(super) fn blank(field: SmallField, len: usize) -> Self {
        Self { field, elements: Aligned::zeros(len) }
    }

    /// Packs the elements into `packed`, which has their [packed length](SmallField::packed_len).
    pub fn pack_into(&self, packed: &mut [u8]) -> Result<()> {
        check_size("bytes", self.field.packed_len(self.len()), packed.len())?;
        self.field.pack(packed, self);
        Ok(())
    }

    /// The field of the elements.
    pub fn field(&self) -> SmallField {
        self.field
    }

    /// The sum.
    pub fn add(&self, other: &Self) -> Result<Self> {
        self.check_like(other)?;
        let mut sum = self.clone();
        bytes::add(&mut sum.elements, other);
        Ok(sum)
    }

    /// The multiple by `scalar`.
    pub fn scale(&self, scalar: u8) -> Result<Self> {
        self.field.check(&[scalar])?;
        let mut multiple = Self::blank(self.field, self.len());
        Tensor::new(self.field, Outline::full(1, 1, self.len()), self)
            .add_combination(&mut multiple.elements, &[scalar]);
        Ok(multiple)
    }

    /// The products, element by element.
    pub fn mul_entrywise(&self, other: &Self) -> Result<Self> {
        self.check_like(other)?;
        let mut products = Self::blank(self.field, self.len());
        let sums = &mut products.elements;
        let job = AddEntrywise { field: self.field, sums, factors: [self, other] };
        self.field.backend().with_byte_unit(job);
        Ok(products)
    }

    /// The inner product.
    pub fn dot(&self, other: &Self) -> Result<u8> {
        self.check_like(other)?;
        let mut sum = [0];
        tensor::add_dots(self.field, &mut sum, self, other);
        Ok(sum[0])
    }

    fn check_like(&self, other: &Self) -> Result<()> {
        self.field.check_same(other.field)?;
        check_size("elements", self.len(), other.len())
    }
}

impl Deref for Vector {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.elements
    }
}

impl fmt::Debug for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Vector of {} over {:?}", self.len(), self.field)
    }
}
