//! Writing and checking `PQCsignKAT.rsp`, one record at a time.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::io::{self, BufRead, Write};

use quadrica_algebra::text::{self, LineError, Lines};

use super::{Record, records};
use crate::api::Scheme;
use crate::base::Error;

/// The fields of a record, in their order.
const FIELDS: [&str; 8] = ["count", "seed", "mlen", "msg", "pk", "sk", "smlen", "sm"];

/// How much longer than the scheme's keys and signature in hex a line may be.
const LINE_ALLOWANCE: usize = 32 << 20;

/// Why a response file was not written, or did not pass.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResponseError {
    /// The file was read, and this is the first value in it that is wrong.
    #[error("record {count} differs in {field} (line {line})")]
    #[non_exhaustive]
    Differs {
        /// The record's `count`.
        count: usize,
        /// The field's name in the file.
        field: &'static str,
        /// The field's line, from 1.
        line: usize,
    },

    /// A line is not what a response file has in its place.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    Malformed {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        reason: String,
    },

    /// The file has nothing to check.
    #[error("not a response file: it has no \"count =\" line")]
    NoRecords,

    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// The scheme failed.
    #[error(transparent)]
    Scheme(#[from] Error),
}

/// Writes the first `count` of the [`records`] as NIST's program does.
pub fn write_responses(
    scheme: &Scheme,
    entropy: &[u8; 48],
    count: usize,
    mut out: impl Write,
) -> Result<(), ResponseError> {
    writeln!(out, "# {scheme}\n")?;
    for record in records(scheme, entropy).take(count) {
        let record = record?;
        let values = [
            record.count.to_string(),
            hex::encode_upper(record.seed),
            record.message.len().to_string(),
            hex::encode_upper(&record.message),
            hex::encode_upper(&record.public_key),
            hex::encode_upper(&record.secret_key),
            record.signed_message.len().to_string(),
            hex::encode_upper(&record.signed_message),
        ];
        for (field, value) in FIELDS.iter().zip(values) {
            writeln!(out, "{field} = {value}")?;
        }
        writeln!(out)?;
    }
    Ok(out.flush()?)
}

/// Recomputes each record of a response file from its own `seed` and `msg`, so the file may come
/// from any entropy, and returns how many there were.
///
/// Line ends, UTF-16 with its mark, letter case, blank lines, `#` comments and text between records
/// make no difference.
pub fn check_responses(scheme: &Scheme, reader: impl BufRead) -> Result<usize, ResponseError> {
    let largest_value =
        scheme.public_key_len().max(scheme.secret_key_len()).max(scheme.signature_len());
    let max_line_len = 2 * largest_value + LINE_ALLOWANCE;
    let mut parser = Parser { lines: Lines::new(reader), line: 0, max_line_len };
    let mut checked = 0;
    while let Some(count) = parser.next_record()? {
        check_record(scheme, count, &mut parser)?;
        checked += 1;
    }
    if checked == 0 { Err(ResponseError::NoRecords) } else { Ok(checked) }
}

fn check_record(
    scheme: &Scheme,
    count: usize,
    parser: &mut Parser<'_>,
) -> Result<(), ResponseError> {
    let seed = parser.bytes("seed")?;
    let mlen = parser.number("mlen")?;
    let msg = parser.bytes("msg")?;
    let pk = parser.bytes("pk")?;
    let sk = parser.bytes("sk")?;
    let smlen = parser.number("smlen")?;
    let sm = parser.bytes("sm")?;

    let seed =
        seed.value.try_into().map_err(|_| malformed(seed.line, "seed must have 48 bytes"))?;
    mlen.compare(count, &msg.value.len())?;
    let expected = Record::compute(scheme, count, seed, msg.value)?;
    pk.compare(count, &expected.public_key)?;
    sk.compare(count, &expected.secret_key)?;
    smlen.compare(count, &expected.signed_message.len())?;
    if sm.value.len() < smlen.value {
        return Err(malformed(sm.line, "sm is cut short: it has fewer bytes than smlen says"));
    }
    sm.compare(count, &expected.signed_message)
}

struct Field<T> {
    name: &'static str,
    line: usize,
    value: T,
}

impl<T: PartialEq> Field<T> {
    fn compare(&self, count: usize, expected: &T) -> Result<(), ResponseError> {
        if self.value != *expected {
            return Err(ResponseError::Differs { count, field: self.name, line: self.line });
        }
        Ok(())
    }
}

struct Parser<'a> {
    lines: Lines<'a>,
    /// The number of the last line read.
    line: usize,
    max_line_len: usize,
}

impl Parser<'_> {
    /// Skips titles up to the next `count`, and returns its value.
    fn next_record(&mut self) -> Result<Option<usize>, ResponseError> {
        while let Some(text) = self.next_line()? {
            match split_field(&text) {
                Some(("count", value)) => return self.parse_number("count", value).map(Some),
                Some((name, _)) => {
                    return Err(malformed(self.line, format!("expected count, found {name}")));
                }
                None => {}
            }
        }
        Ok(None)
    }

    fn number(&mut self, name: &'static str) -> Result<Field<usize>, ResponseError> {
        let text = self.value(name)?;
        Ok(Field { name, line: self.line, value: self.parse_number(name, &text)? })
    }

    fn bytes(&mut self, name: &'static str) -> Result<Field<Vec<u8>>, ResponseError> {
        let digits = self.value(name)?;
        let mut value = text::hex::bytes(&digits).ok_or_else(|| {
            let cause = match digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
                true => "is cut short: it has an odd number of digits",
                false => "is not hexadecimal",
            };
            malformed(self.line, format!("{name} {cause}"))
        })?;
        let value = core::mem::take(&mut *value);
        Ok(Field { name, line: self.line, value })
    }

    fn parse_number(&self, name: &str, text: &str) -> Result<usize, ResponseError> {
        text.parse().map_err(|_| malformed(self.line, format!("{name} is not a whole number")))
    }

    /// The value on the next line, which must be that of the field `name`.
    fn value(&mut self, name: &str) -> Result<String, ResponseError> {
        let Some(mut text) = self.next_line()? else {
            return Err(malformed(self.line, format!("the file is cut short before {name}")));
        };
        match split_field(&text) {
            Some((found, value)) if found == name => {
                text.drain(..text.len() - value.len());
                Ok(text)
            }
            _ => Err(malformed(self.line, format!("expected \"{name} = \""))),
        }
    }

    /// The next line that is neither blank nor a comment.
    fn next_line(&mut self) -> Result<Option<String>, ResponseError> {
        let next = self.lines.next_line(self.max_line_len);
        self.line = self.lines.number() as usize;
        next.map_err(|error| match error {
            LineError::Io(error) => error.into(),
            LineError::TooLong(_) => malformed(self.line, "too long for a line of a response file"),
            other => malformed(self.line, other.to_string()),
        })
    }
}

/// The name and value on a line that holds one of the [`FIELDS`].
fn split_field(text: &str) -> Option<(&'static str, &str)> {
    let (name, value) = text.split_once('=')?;
    let name = FIELDS.into_iter().find(|field| field.eq_ignore_ascii_case(name.trim()))?;
    Some((name, value.trim()))
}

fn malformed(line: usize, reason: impl Into<String>) -> ResponseError {
    ResponseError::Malformed { line, reason: reason.into() }
}
