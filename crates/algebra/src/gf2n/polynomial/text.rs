//! Polynomials as text, with a term on each line.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::num::IntErrorKind;
use std::io::{self, BufRead};

use super::{Polynomial, add_term};
use crate::base::error::Error;
use crate::base::text::{LineError, Lines, items, quote};
use crate::gf2n::field::{Element, Field};

/// The most bytes in a line, so that an input without line ends is refused and not held.
const LONGEST_LINE: usize = 1 << 16;

/// Why a text is not a polynomial. Lines are counted from 1.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The reader failed.
    Io(io::Error),
    /// This line is longer than 65,536 bytes.
    LongLine(u64),
    /// This line has a zero byte, as binary files do.
    NotText(u64),
    /// More than 1 MiB of blank lines and comments ends in this line.
    TooManyBlanks(u64),
    /// A line is not an exponent and a coefficient.
    #[non_exhaustive]
    Syntax {
        /// The line's number.
        line: u64,
        /// Its first characters.
        start: String,
    },
    /// A term is well formed, but its exponent or its coefficient is too large.
    #[non_exhaustive]
    Term {
        /// The line's number.
        line: u64,
        /// The rule that the term breaks.
        cause: Error,
    },
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::LongLine(line) => write!(f, "line {line}: longer than {LONGEST_LINE} bytes"),
            Self::NotText(line) => write!(f, "line {line}: {}", LineError::NotText),
            Self::TooManyBlanks(line) => write!(f, "line {line}: {}", LineError::TooManyBlanks),
            Self::Syntax { line, start } => write!(
                f,
                "line {line}: expected EXPONENT 0xCOEFFICIENT, such as \"513 0x1f\", found {}",
                quote(start)
            ),
            Self::Term { line, cause } => write!(f, "line {line}: {cause}"),
        }
    }
}

impl core::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Polynomial {
    /// Reads lines of the form `EXPONENT 0xCOEFFICIENT`, in variable time.
    ///
    /// The exponent is decimal. Terms may come in any order, and those with one exponent add up.
    /// A `#` starts a comment. Blank lines, any line ends, UTF-16 and upper case are accepted.
    ///
    /// ```
    /// # use quadrica_algebra::{Field, Polynomial};
    /// let field = Field::of_degree(174)?;
    /// let f = Polynomial::read(&field, "513 0x1  # monic\n3 0x5\n0 0x1\n".as_bytes())?;
    /// assert_eq!(f.coefficient(3), field.element(&[5])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(field: &Field, reader: impl BufRead) -> Result<Self, ReadError> {
        let mut sum = field.arithmetic.row(0);
        let mut lines = Lines::new(reader);
        while let Some(text) =
            lines.next_line(LONGEST_LINE).map_err(|e| unreadable(e, lines.number()))?
        {
            let line = lines.number();
            let (exponent, coefficient) = parse_term(field, &text, line)?;
            add_term(field, &mut sum, exponent, &coefficient)
                .map_err(|cause| ReadError::Term { line, cause })?;
        }
        Ok(Self::wrap(field, sum))
    }
}

fn unreadable(error: LineError, line: u64) -> ReadError {
    match error {
        LineError::Io(error) => ReadError::Io(error),
        LineError::TooLong(_) => ReadError::LongLine(line),
        LineError::NotText => ReadError::NotText(line),
        LineError::TooManyBlanks => ReadError::TooManyBlanks(line),
    }
}

fn parse_term(field: &Field, text: &str, line: u64) -> Result<(usize, Element), ReadError> {
    let text = text.split_once('#').map_or(text, |(before, _)| before).trim();
    let syntax = || ReadError::Syntax { line, start: text.chars().take(40).collect() };
    let [exponent, coefficient] = items(text).collect::<Vec<_>>()[..] else { return Err(syntax()) };
    let exponent = match exponent.parse::<usize>() {
        Ok(exponent) => exponent,
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => usize::MAX,
        Err(_) => return Err(syntax()),
    };
    match field.element_from_hex(coefficient) {
        Ok(coefficient) => Ok((exponent, coefficient)),
        Err(Error::NotHex) => Err(syntax()),
        Err(cause) => Err(ReadError::Term { line, cause }),
    }
}
