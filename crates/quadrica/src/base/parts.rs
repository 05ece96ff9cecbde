//! Keys and signatures in parts.

/// Splits `bytes` into parts of these lengths.
pub(crate) fn split<const N: usize>(mut bytes: &[u8], lens: [usize; N]) -> [&[u8]; N] {
    lens.map(|len| bytes.split_off(..len).expect("the lengths add up to the key's"))
}

/// Splits `bytes` into parts of these lengths.
pub(crate) fn split_mut<const N: usize>(mut bytes: &mut [u8], lens: [usize; N]) -> [&mut [u8]; N] {
    lens.map(|len| bytes.split_off_mut(..len).expect("the lengths add up to the key's"))
}
