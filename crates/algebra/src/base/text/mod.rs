//! Text as people save and type it. Every format and front end of quadrica reads through this.

pub mod hex;
#[cfg(feature = "std")]
mod lines;
pub mod modulus;

#[cfg(feature = "std")]
pub use self::lines::{LineError, Lines, decode};
use alloc::borrow::ToOwned;
use alloc::string::String;

/// What stands for each byte past ASCII in a line that is not UTF-8: ASCII's own substitute.
const NOT_UTF8: char = '\x1a';

/// `text` without the brackets of a tuple, list or set around it.
pub fn without_brackets(text: &str) -> &str {
    let text = text.trim();
    let inside = |(open, close): (char, char)| text.strip_prefix(open)?.strip_suffix(close);
    [('(', ')'), ('[', ']'), ('{', '}')].into_iter().find_map(inside).unwrap_or(text)
}

/// The items of a list, with commas, semicolons or white space between them.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c == ';' || c.is_whitespace()).filter(|item| !item.is_empty())
}

/// The start of `text` in quotes, with control characters escaped. A key that was given in the wrong
/// place must not reach a log, so what could be one, as text or as bytes, is left out.
pub fn quote(text: &str) -> String {
    const MOST_SHOWN: usize = 40;
    /// The shortest key has 10 bytes.
    const SHORTEST_KEY: usize = 10;
    let start: String = text.chars().take(MOST_SHOWN).collect();
    let mut words = start.split(|c: char| !c.is_ascii_alphanumeric() && c != '/' && c != '+');
    // A caller may have cut the text inside a byte, or inside its `0x`.
    let mut ends = text.len().saturating_sub(3)..=text.len();
    let bytes_before = |end: usize| Some(hex::bytes(text.get(..end)?)?.len());
    let is_encoded = words.any(|word| word.len() >= 2 * SHORTEST_KEY)
        || ends.any(|end| bytes_before(end) >= Some(SHORTEST_KEY));
    if is_encoded || text.contains(NOT_UTF8) {
        return "(left out, in case it is a secret)".to_owned();
    }
    format!("{start:?}")
}
