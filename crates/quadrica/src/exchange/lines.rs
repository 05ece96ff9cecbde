//! Text as people save it, a bounded line at a time.

use std::fmt::Display;
use std::io::{self, BufRead};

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

/// The most bytes of blank lines and comments in a row, so that even an endless input is refused.
const MAX_SKIPPED: usize = 1 << 20;

pub(super) struct Lines<R> {
    reader: R,
    /// The number of the last line read.
    number: u64,
    /// Whether that ended in CR, so that an LF which follows is part of its end.
    after_return: bool,
    /// Whether the text stopped there with no line end.
    pub(super) is_unfinished: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { reader, number: 0, after_return: false, is_unfinished: false }
    }

    /// The next line that is neither blank nor a `#` comment, trimmed and in lower case.
    pub(super) fn next(&mut self, limit: usize) -> Result<Option<String>, ReadError> {
        let mut skipped = 0;
        while let Some(bytes) = self.next_raw(limit)? {
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() && !text.starts_with('#') {
                return Ok(Some(text.to_ascii_lowercase()));
            }
            skipped += bytes.len() + 1;
            if skipped > MAX_SKIPPED {
                return Err(self.error(format_args!("more than {MAX_SKIPPED} blank bytes")));
            }
        }
        Ok(None)
    }

    fn next_raw(&mut self, limit: usize) -> Result<Option<Vec<u8>>, ReadError> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            }
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            let end = buffer.iter().take(limit + 1).position(|byte| b"\r\n\0".contains(byte));
            let (len, end_byte) =
                (end.unwrap_or(buffer.len().min(limit + 1)), end.map(|i| buffer[i]));
            line.extend_from_slice(&buffer[..len]);
            self.reader.consume(len + usize::from(end.is_some()));
            if end.is_some() || len == 0 || line.len() > limit {
                self.number += 1;
                self.is_unfinished = end.is_none();
                self.after_return = end_byte == Some(b'\r');
                return match end_byte {
                    Some(0) => Err(self.error("UTF-16 or binary data; save it as UTF-8 or ASCII")),
                    _ if line.len() > limit => {
                        Err(self.error(format!("longer than {limit} bytes")))
                    }
                    _ => Ok(Some(line)),
                };
            }
        }
    }

    pub(super) fn number(&self) -> u64 {
        self.number
    }

    /// Blames the last line read.
    pub(super) fn error(&self, cause: impl Display) -> ReadError {
        ReadError::Line { line: self.number.max(1), cause: cause.to_string() }
    }
}

/// The start of `text` in quotes, with control characters escaped.
pub(super) fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
