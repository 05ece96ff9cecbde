//! Seeds and the keys of ciphers. No message here repeats a value.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use quadrica::algebra::text::{self, hex};
use zeroize::Zeroizing;

use super::Input;

/// Far more than a seed takes in any form.
const MAX_FILE_LEN: usize = 4 << 10;

/// Decodes the value of `option`.
pub(crate) fn hex_bytes(option: &str, text: &str) -> Result<Zeroizing<Vec<u8>>> {
    hex::bytes(text).with_context(|| format!("{option} takes pairs of hexadecimal digits"))
}

/// As [`hex_bytes`], for exactly `N` of them.
pub(crate) fn hex_option<const N: usize>(option: &str, text: &str) -> Result<Zeroizing<[u8; N]>> {
    let bytes = hex::bytes(text).and_then(|bytes| bytes[..].try_into().ok().map(Zeroizing::new));
    bytes.with_context(|| format!("{option} takes {N} bytes, as {} hexadecimal digits", 2 * N))
}

/// The secret in a file, which has one of `lens` bytes: in hexadecimal, or bare.
pub(crate) fn secret_bytes(path: &Path, lens: &[usize]) -> Result<Zeroizing<Vec<u8>>> {
    let mut input = Input::open(path)?;
    let bare = input.read_just_past(MAX_FILE_LEN)?;
    let mut decoded = Zeroizing::new(Vec::with_capacity(2 * bare.len()));
    text::decode(&bare[..], Zeroizing::new([0; 64]).as_mut()).read_to_end(&mut decoded)?;
    // Text that only happens to have the length is a mistake, and would be a weak key.
    let is_text = |text: &&str| text.chars().all(|c| c.is_ascii_graphic() || c.is_whitespace());
    let secret = match str::from_utf8(&decoded).ok().filter(is_text) {
        Some(text) => hex::bytes(text),
        None => Some(bare),
    };
    secret.filter(|secret| lens.contains(&secret.len())).with_context(|| {
        let lens: Vec<_> = lens.iter().map(usize::to_string).collect();
        format!("{} must hold {} bytes, bare or in hexadecimal", input.name, lens.join(" or "))
    })
}
