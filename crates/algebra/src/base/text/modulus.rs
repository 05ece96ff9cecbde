//! A binary polynomial, as papers and programs write a modulus.

use alloc::vec::Vec;

use super::{hex, items, without_brackets};

/// The exponents of the polynomial in `text`, if it is one and not zero.
pub fn exponents(text: &str) -> Option<Vec<usize>> {
    let text = without_brackets(text).trim();
    let exponents = of_bits(text).or_else(|| of_list(text)).or_else(|| of_sum(text));
    exponents.filter(|exponents| !exponents.is_empty())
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
