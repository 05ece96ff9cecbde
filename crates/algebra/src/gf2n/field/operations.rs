//! The public arithmetic of a field: each operation checks that its operands belong to it.

use alloc::vec::Vec;

use quadrica_simd::declassify;
use zeroize::Zeroizing;

use super::{Element, Field};
use crate::base::error::{Error, Result, check_size};
use crate::gf2::limbs;

impl Field {
    /// a + b, which is also a − b.
    #[inline]
    pub fn add(&self, a: &Element, b: &Element) -> Result<Element> {
        Ok(self.wrap(limbs::add(self.unwrap(a)?, self.unwrap(b)?)))
    }

    /// a · b.
    #[inline]
    pub fn mul(&self, a: &Element, b: &Element) -> Result<Element> {
        Ok(self.wrap(self.arithmetic.mul(self.unwrap(a)?, self.unwrap(b)?)))
    }

    /// a ← a · b. In a chain of products this saves the copies that [`mul`](Self::mul) makes.
    #[inline]
    pub fn mul_assign(&self, a: &mut Element, b: &Element) -> Result<()> {
        self.unwrap(a)?;
        self.arithmetic.mul_assign(&mut a.limbs, self.unwrap(b)?);
        Ok(())
    }

    /// a².
    #[inline]
    pub fn square(&self, a: &Element) -> Result<Element> {
        Ok(self.wrap(self.arithmetic.square(self.unwrap(a)?)))
    }

    /// a^(2^`times`). The time depends on `times` mod n.
    ///
    /// ```
    /// let field = quadrica_algebra::Field::of_degree(174)?;
    /// let t = field.element(&[0b10])?;
    /// assert_eq!(field.square_times(&t, 3)?, field.element_from_hex("0x100")?);
    /// assert_eq!(field.square_times(&t, 173)?, field.sqrt(&t)?);
    /// # Ok::<(), quadrica_algebra::Error>(())
    /// ```
    pub fn square_times(&self, a: &Element, times: usize) -> Result<Element> {
        Ok(self.wrap(self.arithmetic.square_times(self.unwrap(a)?, times % self.degree())))
    }

    /// The one element whose square is `a`.
    pub fn sqrt(&self, a: &Element) -> Result<Element> {
        Ok(self.wrap(self.arithmetic.sqrt(self.unwrap(a)?)))
    }

    /// a to the power of the integer with these bytes, lowest first, where 0⁰ = 1. The time depends
    /// only on the number of bytes.
    ///
    /// ```
    /// let field = quadrica_algebra::Field::of_degree(16)?;
    /// let a = field.element(&[0x57])?;
    /// assert_eq!(field.pow(&a, &65_535_u32.to_le_bytes())?, field.one());
    /// # Ok::<(), quadrica_algebra::Error>(())
    /// ```
    pub fn pow(&self, a: &Element, exponent: &[u8]) -> Result<Element> {
        Ok(self.wrap(self.arithmetic.pow(self.unwrap(a)?, exponent)))
    }

    /// 1 / a. Zero is an error, so the result reveals whether `a` is zero.
    pub fn invert(&self, a: &Element) -> Result<Element> {
        let inverse = self.wrap(self.arithmetic.invert(self.unwrap(a)?));
        // As documented.
        if declassify(a.is_zero()) { Err(Error::DivisionByZero) } else { Ok(inverse) }
    }

    /// a / b. A zero `b` is an error, so the result reveals whether it is zero.
    pub fn div(&self, a: &Element, b: &Element) -> Result<Element> {
        self.mul(a, &self.invert(b)?)
    }

    /// The sum of the n conjugates a^(2ⁱ), which is 0 or 1.
    pub fn trace(&self, a: &Element) -> Result<bool> {
        Ok(self.arithmetic.trace(self.unwrap(a)?))
    }

    /// Σ a^(4ⁱ) for 0 ≤ i ≤ (n − 1)/2, which solves u² + u = a + trace(a). An even n is an error.
    ///
    /// ```
    /// let field = quadrica_algebra::Field::of_degree(163)?;
    /// let a = field.element(&[0x56])?;
    /// let u = field.half_trace(&a)?;
    /// assert!(!field.trace(&a)?);
    /// assert_eq!(field.add(&field.square(&u)?, &u)?, a);
    /// # Ok::<(), quadrica_algebra::Error>(())
    /// ```
    pub fn half_trace(&self, a: &Element) -> Result<Element> {
        if self.degree().is_multiple_of(2) {
            return Err(Error::EvenDegree(self.degree()));
        }
        Ok(self.wrap(self.arithmetic.half_trace(self.unwrap(a)?)))
    }

    /// Σ aᵢ · bᵢ, for slices of one length. One reduction serves all the products.
    pub fn dot(&self, a: &[Element], b: &[Element]) -> Result<Element> {
        check_size("elements", a.len(), b.len())?;
        a.iter().chain(b).try_for_each(|element| self.unwrap(element).map(drop))?;
        Ok(self.wrap(self.arithmetic.dot(a, b)))
    }

    /// Inverts every element, for one inversion in all and three products each. A zero among them
    /// is an error, which reveals only that there is one. An error leaves them all as they were.
    ///
    /// ```
    /// let field = quadrica_algebra::Field::of_degree(174)?;
    /// let elements = [field.element(&[2])?, field.element(&[3])?, field.element(&[4])?];
    /// let mut inverses = elements;
    /// field.invert_all(&mut inverses)?;
    /// assert_eq!(field.dot(&elements, &inverses)?, field.one()); // 1 + 1 + 1
    /// # Ok::<(), quadrica_algebra::Error>(())
    /// ```
    pub fn invert_all(&self, elements: &mut [Element]) -> Result<()> {
        let mut products_before = Zeroizing::new(Vec::with_capacity(elements.len()));
        let mut product = self.one();
        for element in &*elements {
            products_before.push(product);
            product = self.mul(&product, element)?;
        }
        // The inverse of the product of the elements not yet replaced.
        let mut inverse = self.invert(&product)?;
        for (element, before) in elements.iter_mut().zip(products_before.iter()).rev() {
            (*element, inverse) = (self.mul(&inverse, before)?, self.mul(&inverse, element)?);
        }
        Ok(())
    }
}
