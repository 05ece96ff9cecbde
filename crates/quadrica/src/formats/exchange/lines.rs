//! The lines of a system or a point, in lower case.

use alloc::string::{String, ToString};
use core::fmt::Display;
use std::io::{self, Read};

use quadrica_algebra::text::{self, LineError};

/// Why a text is not a system or a point.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// The text breaks a rule of its format, or a limit.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Line {
        /// The line's number, from 1.
        line: u64,
        /// The rule, in words that are safe to show on a terminal.
        cause: String,
    },
}

pub(super) struct Lines<'a>(text::Lines<'a>);

impl<'a> Lines<'a> {
    pub(super) fn new(reader: impl Read + 'a) -> Self {
        Self(text::Lines::new(reader))
    }

    /// The next line that is neither blank nor a `#` comment, trimmed.
    pub(super) fn next(&mut self, limit: usize) -> Result<Option<String>, ReadError> {
        match self.0.next_line(limit) {
            Ok(line) => Ok(line.map(|line| line.to_ascii_lowercase())),
            Err(LineError::Io(error)) => Err(error.into()),
            Err(other) => Err(self.error(other)),
        }
    }

    pub(super) fn number(&self) -> u64 {
        self.0.number()
    }

    /// Whether the text stopped in the last line read, with no line end.
    pub(super) fn is_unfinished(&self) -> bool {
        self.0.is_unfinished()
    }

    /// Blames the last line read.
    pub(super) fn error(&self, cause: impl Display) -> ReadError {
        blame(self.number(), cause)
    }
}

pub(super) fn blame(line: u64, cause: impl Display) -> ReadError {
    ReadError::Line { line, cause: cause.to_string() }
}
