//! Powers with a public exponent, of anything that multiplies.

use super::interrupt::checkpoint;

/// A base to the power of the integer with these bytes, lowest first.
pub(crate) fn power<T>(
    one: T,
    exponent: &[u8],
    square: impl Fn(T) -> T,
    times_base: impl Fn(&T) -> T,
) -> T {
    let bits = exponent.iter().rev().flat_map(|&byte| (0..8).rev().map(move |i| byte >> i & 1));
    bits.skip_while(|&bit| bit == 0).fold(one, |power, bit| {
        checkpoint();
        let power = square(power);
        if bit == 1 { times_base(&power) } else { power }
    })
}

/// The degree of that power of a polynomial, or `usize::MAX` if it is larger.
pub(crate) fn degree_of_power(degree: Option<usize>, exponent: &[u8]) -> usize {
    let append = |high: usize, &byte: &u8| high.saturating_mul(256).saturating_add(byte.into());
    exponent.iter().rfold(0, append).saturating_mul(degree.unwrap_or(0))
}
