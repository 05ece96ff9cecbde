//! A modulus, as papers and programs write it.

use alloc::vec::Vec;
use core::str::FromStr;

use super::Field;
use crate::base::error::{Error, Result};
use crate::base::text::{modulus, without_brackets};

impl Field {
    /// The exponents of the modulus in `text`, which [`from_str`](Self::from_str) describes.
    #[doc(hidden)]
    pub fn parse_modulus(text: &str) -> Result<Vec<usize>> {
        match without_brackets(text).trim().parse() {
            Ok(degree) => Self::default_modulus(degree),
            Err(_) => modulus::exponents(text).ok_or(Error::ModulusSyntax),
        }
    }
}

/// The modulus as its exponents, as a polynomial, or as its bits in hexadecimal. A degree alone
/// stands for the [default modulus](Field::default_modulus).
///
/// ```
/// # use quadrica_algebra::Field;
/// for text in ["8,4,3,1,0", "8 4 3 1 0", "(8, 4, 3, 1, 0)", "x^8 + x^4 + x^3 + x + 1", "0x11b", "8"] {
///     assert_eq!(text.parse::<Field>()?.modulus(), [8, 4, 3, 1, 0]);
/// }
/// # Ok::<(), quadrica_algebra::Error>(())
/// ```
impl FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(&Self::parse_modulus(text)?)
    }
}
