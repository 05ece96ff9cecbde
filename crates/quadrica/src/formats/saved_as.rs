//! Bare bytes that reached us as text. They are refused, but the message can say why.

use alloc::vec::Vec;
use std::io::Read;

use quadrica_algebra::text::{self, hex};
use zeroize::Zeroizing;

/// The most bytes that [`saved_as`] looks at for each bare one: two digits and a space, in UTF-16.
pub const MOST_PER_BYTE: usize = 8;

/// The form of text in which `found` holds `len` bytes, such as `"Base64"`, if it does.
pub fn saved_as(found: &[u8], len: usize) -> Option<&'static str> {
    if found.len() <= len || found.len() > MOST_PER_BYTE * len {
        return None;
    }
    // A character of UTF-16 takes at most half as many bytes again in UTF-8.
    let mut bytes = Zeroizing::new(Vec::with_capacity(2 * found.len()));
    text::decode(found, Zeroizing::new([0; 64]).as_mut()).read_to_end(&mut bytes).ok()?;
    let text = str::from_utf8(&bytes).unwrap_or_default();
    let digits = || text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/-_".contains(&byte);
    if hex::bytes(text).is_some_and(|bytes| bytes.len() == len) {
        Some("hexadecimal")
    } else if digits().all(is_base64) && digits().count() == (4 * len).div_ceil(3) {
        Some("Base64")
    } else {
        found.starts_with(b"\xff\xfe").then_some("UTF-16")
    }
}
