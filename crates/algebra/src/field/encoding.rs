//! Elements as bytes and as hexadecimal text, and fields as text.

use std::str::FromStr;

use quadrica_simd::{declassify, mask};
use zeroize::Zeroizing;

use super::{Element, Field};
use crate::{Error, Result};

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
        let [b'0', b'x' | b'X', digits @ ..] = text.as_bytes() else { return Err(Error::NotHex) };
        let (mut bytes, mut valid) = (Zeroizing::new(vec![0; digits.len().div_ceil(2)]), u8::MAX);
        for (i, &digit) in digits.iter().rev().enumerate() {
            let (decimal, letter) = (within(digit, b'0', b'9'), within(digit | 0x20, b'a', b'f'));
            bytes[i / 2] |= ((digit & 15) + (letter & 9)) << (4 * (i % 2));
            valid &= decimal | letter;
        }
        // Whether an input is well formed is no secret.
        if digits.is_empty() || declassify(valid == 0) {
            return Err(Error::NotHex);
        }
        self.element(&bytes)
    }
}

/// All ones if `byte` is from `first` to `last`, else zero.
fn within(byte: u8, first: u8, last: u8) -> u8 {
    mask((byte.wrapping_sub(first) <= last - first).into()) as u8
}

/// The exponents of the modulus with commas between them, or n alone for the default modulus.
///
/// ```
/// # use quadrica_algebra::Field;
/// assert_eq!("174,13,0".parse::<Field>()?, "174".parse()?);
/// # Ok::<(), quadrica_algebra::Error>(())
/// ```
impl FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let exponents: Result<Vec<usize>, _> = text.split(',').map(|e| e.trim().parse()).collect();
        match exponents.as_deref() {
            Ok(&[n]) => Self::of_degree(n),
            Ok(exponents) => Self::new(exponents),
            Err(_) => Err(Error::ModulusSyntax),
        }
    }
}
