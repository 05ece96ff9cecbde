//! A modulus, as papers and programs write it.

use alloc::vec::Vec;
use core::str::FromStr;

use super::Field;
use crate::base::error::{Error, Result};
use crate::base::text::{hex, items, without_brackets};

impl Field {
    /// The exponents of the modulus in `text`, which [`from_str`](Self::from_str) describes.
    #[doc(hidden)]
    pub fn parse_modulus(text: &str) -> Result<Vec<usize>> {
        let text = without_brackets(text).trim();
        if let Ok(degree) = text.parse() {
            return Self::default_modulus(degree);
        }
        let exponents = of_bits(text).or_else(|| of_list(text)).or_else(|| of_sum(text));
        exponents.filter(|exponents| !exponents.is_empty()).ok_or(Error::ModulusSyntax)
    }
}

/// `0x11b`
fn of_bits(text: &str) -> Option<Vec<usize>> {
    let bytes = hex::number(text)?;
    Some((0..8 * bytes.len()).rev().filter(|e| bytes[e / 8] >> (e % 8) & 1 == 1).collect())
}

/// `8,4,3,1,0`
fn of_list(text: &str) -> Option<Vec<usize>> {
    items(text).map(|item| item.parse().ok()).collect()
}

/// `x^8 + x^4 + x^3 + x + 1`, in any one letter.
fn of_sum(text: &str) -> Option<Vec<usize>> {
    let text = text.to_lowercase();
    let variable = text.chars().find(|c| c.is_alphabetic())?;
    let exponent = |term: &str| match term.trim() {
        "1" => Some(0),
        term => match term.strip_prefix(variable)?.trim_start() {
            "" => Some(1),
            power => {
                without_brackets(power.strip_prefix('^').or(power.strip_prefix("**"))?).parse().ok()
            }
        },
    };
    text.split('+').map(exponent).collect()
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
