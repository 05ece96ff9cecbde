//! Polynomials as text, with a term on each line.

use std::io::{self, BufRead, Read};
use std::num::IntErrorKind;

use super::{Polynomial, add_term};
use crate::{Element, Error, Field};

/// The most bytes in a line, so that an input without line ends is refused and not held.
const LONGEST_LINE: usize = 1 << 16;

/// Why a text is not a polynomial. Lines are counted from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// This line is longer than 65,536 bytes.
    #[error("line {0}: longer than {LONGEST_LINE} bytes")]
    LongLine(u64),
    /// This line has a zero byte, as UTF-16 and binary files do.
    #[error("line {0}: not UTF-8 or ASCII text")]
    NotText(u64),
    /// A line is not an exponent and a coefficient.
    #[error("line {line}: expected EXPONENT 0xCOEFFICIENT, such as \"513 0x1f\", found {start:?}")]
    #[non_exhaustive]
    Syntax {
        /// The line's number.
        line: u64,
        /// Its first characters.
        start: String,
    },
    /// A term is well formed, but its exponent or its coefficient is too large.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Term {
        /// The line's number.
        line: u64,
        /// The rule that the term breaks.
        cause: Error,
    },
}

impl Polynomial {
    /// Reads lines of the form `EXPONENT 0xCOEFFICIENT`, in variable time.
    ///
    /// The exponent is decimal. Terms may come in any order, and those with one exponent add up.
    /// A `#` starts a comment. Blank lines, CRLF, a byte-order mark and upper case are accepted.
    ///
    /// ```
    /// # use quadrica_algebra::{Field, Polynomial};
    /// let field = Field::of_degree(174)?;
    /// let f = Polynomial::read(&field, "513 0x1  # monic\n3 0x5\n0 0x1\n".as_bytes())?;
    /// assert_eq!(f.coefficient(3), field.element(&[5])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(field: &Field, mut reader: impl BufRead) -> Result<Self, ReadError> {
        let (mut sum, mut bytes) = (field.arithmetic.row(0), Vec::new());
        for line in 1.. {
            bytes.clear();
            match reader.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)? {
                0 => break,
                _ if bytes.contains(&0) => return Err(ReadError::NotText(line)),
                len if len > LONGEST_LINE => return Err(ReadError::LongLine(line)),
                _ => {}
            }
            // A comment ends at a lone carriage return too, or it would swallow the terms after it.
            for text in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').split('\r') {
                if let Some((exponent, coefficient)) = parse_term(field, text, line)? {
                    add_term(field, &mut sum, exponent, &coefficient)
                        .map_err(|cause| ReadError::Term { line, cause })?;
                }
            }
        }
        Ok(Self::wrap(field, sum))
    }
}

/// The term in `text`, or `None` if that is blank or a comment.
fn parse_term(field: &Field, text: &str, line: u64) -> Result<Option<(usize, Element)>, ReadError> {
    let text = text.split_once('#').map_or(text, |(before, _)| before).trim();
    if text.is_empty() {
        return Ok(None);
    }
    let syntax = || ReadError::Syntax { line, start: text.chars().take(40).collect() };
    let (exponent, coefficient) = text.split_once(char::is_whitespace).ok_or_else(syntax)?;
    let exponent = match exponent.parse::<usize>() {
        Ok(exponent) => exponent,
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => usize::MAX,
        Err(_) => return Err(syntax()),
    };
    match field.element_from_hex(coefficient.trim_start()) {
        Ok(coefficient) => Ok(Some((exponent, coefficient))),
        Err(Error::NotHex) => Err(syntax()),
        Err(cause) => Err(ReadError::Term { line, cause }),
    }
}
