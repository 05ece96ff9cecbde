//! Elements as bytes and as hexadecimal text.

use alloc::vec::Vec;

use super::{Element, Field};
use crate::base::error::{Error, Result};
use crate::base::text::hex;

impl Field {
    /// The ⌈n/8⌉ bytes of `a`, lowest first, as [`element`](Self::element) takes them.
    pub fn bytes(&self, a: &Element) -> Result<Vec<u8>> {
        let limbs = self.unwrap(a)?;
        Ok((0..self.degree().div_ceil(8)).map(|i| limbs[i / 8].to_le_bytes()[i % 8]).collect())
    }

    /// The element written as `0x` and any number of hexadecimal digits, in either case. A set bit
    /// from n on is an error. The format `{:#x}` writes it back.
    ///
    /// ```
    /// let field = quadrica_algebra::Field::of_degree(13)?;
    /// let a = field.element_from_hex("0x0A1F")?;
    /// assert_eq!(field.bytes(&a)?, [0x1f, 0x0a]);
    /// assert_eq!(format!("{a:#x}"), "0xa1f");
    /// # Ok::<(), quadrica_algebra::Error>(())
    /// ```
    pub fn element_from_hex(&self, text: &str) -> Result<Element> {
        self.element(&hex::number(text).ok_or(Error::NotHex)?)
    }
}
