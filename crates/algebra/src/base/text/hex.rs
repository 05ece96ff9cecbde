//! Hexadecimal, in either case. The values of the digits do not affect the time.

use alloc::vec::Vec;

use quadrica_simd::{declassify, mask};
use zeroize::Zeroizing;

/// The bytes in `text`, in order. White space, colons or commas may part whole bytes, and each run
/// of digits may start with `0x`.
pub fn bytes(text: &str) -> Option<Zeroizing<Vec<u8>>> {
    // It never grows, and so leaves no copy behind.
    let mut bytes = Zeroizing::new(Vec::with_capacity(text.len() / 2));
    for run in super::items(text).flat_map(|item| item.split(':')) {
        let digits = without_prefix(run).unwrap_or(run);
        if digits.len() % 2 == 1 {
            return None;
        }
        bytes.extend(lowest_first(digits)?.iter().rev());
    }
    Some(bytes)
}

/// The bytes, lowest first, of a number that is written as `0x` and digits.
pub fn number(text: &str) -> Option<Zeroizing<Vec<u8>>> {
    lowest_first(without_prefix(text)?)
}

/// What follows `0x`.
pub fn without_prefix(text: &str) -> Option<&str> {
    matches!(text.as_bytes(), [b'0', b'x' | b'X', ..]).then(|| &text[2..])
}

fn lowest_first(digits: &str) -> Option<Zeroizing<Vec<u8>>> {
    let mut bytes = Zeroizing::new(vec![0; digits.len().div_ceil(2)]);
    let mut valid = u8::MAX;
    for (i, digit) in digits.bytes().rev().enumerate() {
        let decimal = within(digit, b'0', b'9');
        let letter = within(digit | 0x20, b'a', b'f');
        bytes[i / 2] |= ((digit & 15) + (letter & 9)) << (4 * (i % 2));
        valid &= decimal | letter;
    }
    // Whether an input is well formed is no secret.
    (!digits.is_empty() && declassify(valid != 0)).then_some(bytes)
}

/// All ones if `byte` is from `first` to `last`, else zero.
fn within(byte: u8, first: u8, last: u8) -> u8 {
    mask((byte.wrapping_sub(first) <= last - first).into()) as u8
}
