//! Text, a bounded line at a time.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::NOT_UTF8;

/// The most bytes of blank lines and comments in a row, so that even an endless input is refused.
const MAX_SKIPPED: usize = 1 << 20;

const BUFFER_LEN: usize = 8 << 10;

/// The text in `reader` as UTF-8, without its byte-order mark. `buffer` takes at least 4 bytes of it
/// at a time, so a caller can wipe what has passed through.
pub fn decode(reader: impl Read, buffer: impl AsMut<[u8]>) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build_with_buffer(reader, buffer)
        .expect("the buffer holds a character")
}

/// Why there is no next line. [`Lines::number`] says where.
#[derive(Debug)]
pub enum LineError {
    /// The reader failed.
    Io(io::Error),
    /// The line has more than this many bytes.
    TooLong(usize),
    /// The line has a zero byte.
    NotText,
    /// Nothing but blank lines and comments has come for too long.
    TooManyBlanks,
}

impl fmt::Display for LineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::TooLong(limit) => write!(f, "longer than {limit} bytes"),
            Self::NotText => write!(f, "binary data, or UTF-16 without its byte-order mark"),
            Self::TooManyBlanks => write!(f, "more than {MAX_SKIPPED} blank bytes"),
        }
    }
}

/// The lines of a text in UTF-8, or in UTF-16 with its mark. They end in LF, CRLF or CR.
pub struct Lines<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    number: u64,
    /// Whether the last line ended in CR, so that an LF which follows is part of its end.
    after_return: bool,
    is_unfinished: bool,
}

impl<'a> Lines<'a> {
    /// Starts before the first line.
    pub fn new(reader: impl Read + 'a) -> Self {
        let reader = BufReader::new(Box::new(decode(reader, vec![0; BUFFER_LEN])) as _);
        Self { reader, number: 0, after_return: false, is_unfinished: false }
    }

    /// The number of the last line read, from 1.
    pub fn number(&self) -> u64 {
        self.number.max(1)
    }

    /// Whether the text stopped in the last line read, with no line end.
    pub fn is_unfinished(&self) -> bool {
        self.is_unfinished
    }

    /// The next line that is neither blank nor a `#` comment, trimmed.
    pub fn next_line(&mut self, limit: usize) -> Result<Option<String>, LineError> {
        let mut skipped = 0;
        while let Some(bytes) = self.next_bytes(limit)? {
            skipped += bytes.len() + 1;
            let text = tidy(bytes);
            if !text.is_empty() && !text.starts_with('#') {
                return Ok(Some(text));
            }
            if skipped > MAX_SKIPPED {
                return Err(LineError::TooManyBlanks);
            }
        }
        Ok(None)
    }

    fn next_bytes(&mut self, limit: usize) -> Result<Option<Vec<u8>>, LineError> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer.map_err(LineError::Io)?,
            };
            if core::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            }
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\r' | b'\n' | 0));
            let end_byte = end.map(|at| buffer[at]);
            let len = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..len]);
            self.reader.consume(len + usize::from(end.is_some()));
            if end.is_some() || len == 0 || line.len() > limit {
                self.number += 1;
                self.is_unfinished = end.is_none();
                self.after_return = end_byte == Some(b'\r');
                return match end_byte {
                    _ if line.len() > limit => Err(LineError::TooLong(limit)),
                    Some(0) => Err(LineError::NotText),
                    _ => Ok(Some(line)),
                };
            }
        }
    }
}

/// A line without the white space around it. Lines can be long, so it is not copied.
fn tidy(line: Vec<u8>) -> String {
    // What is not UTF-8 can only be a title or a comment.
    let mut text = String::from_utf8(line).unwrap_or_else(|error| {
        let ascii = |byte: u8| if byte.is_ascii() { char::from(byte) } else { NOT_UTF8 };
        error.into_bytes().into_iter().map(ascii).collect()
    });
    text.truncate(text.trim_end().len());
    // Files that were joined have a byte-order mark in the middle.
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').trim_start().len());
    text
}
