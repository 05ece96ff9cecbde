//! Keys and signatures in parts.

/// Splits `bytes` into parts of these lengths.
pub(crate) fn split<const N: usize>(mut bytes: &[u8], lens: [usize; N]) -> [&[u8]; N] {
    lens.map(|len| bytes.split_off(..len).expect("the lengths add up to the key's"))
}

/// Splits `bytes` into parts of these lengths.
pub(crate) fn split_mut<const N: usize>(mut bytes: &mut [u8], lens: [usize; N]) -> [&mut [u8]; N] {
    lens.map(|len| bytes.split_off_mut(..len).expect("the lengths add up to the key's"))
}

/// `0..len`, cut into ranges of `step`.
pub(crate) fn groups(len: usize, step: usize) -> impl Iterator<Item = core::ops::Range<usize>> {
    let starts = core::iter::successors(Some(0), move |start| Some(start + step));
    starts.take_while(move |&start| start < len).map(move |start| start..len.min(start + step))
}
