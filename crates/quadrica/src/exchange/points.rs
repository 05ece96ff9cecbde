//! Points as text: the challenge's answer files, and the models that SAT solvers print.

use std::io::BufRead;

use super::lines::{Lines, quote};
use super::{Field, ReadError};

/// The most bytes of text. A model also lists the variables that stand for products.
const MAX_LEN: usize = 1 << 26;

impl Field {
    /// The line of an answer file, such as `[02, b5, d2]`.
    pub fn format_point(self, point: &[u8]) -> String {
        let words: Vec<_> = point.iter().map(|&element| self.spell(element)).collect();
        format!("[{}]", words.join(", "))
    }

    /// Reads `len` elements: an answer file, whose brackets and commas are optional, or what a SAT
    /// solver prints for an [export](super::Format::CnfXor).
    pub fn read_point(self, len: usize, reader: impl BufRead) -> Result<Vec<u8>, ReadError> {
        let (mut lines, mut text, mut total) = (Lines::new(reader), Vec::new(), 0);
        while let Some(line) = lines.next(MAX_LEN)? {
            total += line.len() + size_of::<Line>();
            if total > MAX_LEN {
                return Err(lines.error(format_args!("the limit is {} MiB", MAX_LEN >> 20)));
            }
            text.push((lines.number(), line));
        }
        let is_model =
            text.iter().any(|(_, line)| line.starts_with("s ") || line.starts_with("v "));
        let point = if is_model { self.read_model(len, &text)? } else { self.read_list(&text)? };
        if point.len() != len {
            return Err(lines.error(format_args!("expected {len} elements, found {}", point.len())));
        }
        Ok(point)
    }

    fn read_list(self, text: &[Line]) -> Result<Vec<u8>, ReadError> {
        // Whatever comes before a bracket is a title.
        let opening = text.iter().position(|(_, line)| line.contains('['));
        let (mut point, mut is_closed) = (Vec::new(), false);
        for (index, (number, line)) in text[opening.unwrap_or(0)..].iter().enumerate() {
            let line =
                line.split_once('[').filter(|_| index == 0).map_or(&**line, |(_, rest)| rest);
            let (inside, after) = line.split_once(']').unwrap_or((line, ""));
            if is_closed || !after.is_empty() {
                return Err(blame(*number, "text follows the closing bracket"));
            }
            is_closed = inside.len() < line.len();
            let words = inside.split(|c: char| c == ',' || c == ';' || c.is_whitespace());
            for word in words.filter(|word| !word.is_empty()) {
                point.push(self.parse(word).map_err(|cause| blame(*number, cause))?);
            }
        }
        match text.last() {
            Some((number, _)) if opening.is_some() && !is_closed => {
                Err(blame(*number, "the list is cut short: it has no \"]\""))
            }
            _ => Ok(point),
        }
    }

    fn read_model(self, len: usize, text: &[Line]) -> Result<Vec<u8>, ReadError> {
        let last = text.last().map_or(1, |(number, _)| *number);
        let field =
            self.as_binary().ok_or_else(|| blame(last, "a SAT model needs a binary field"))?;
        let mut bits = vec![None; len * field.degree()];
        for (number, line) in text {
            if line.strip_prefix("s ").is_some_and(|verdict| verdict.trim() != "satisfiable") {
                return Err(blame(*number, format!("the solver found nothing: {}", quote(line))));
            }
            for word in line.strip_prefix("v ").unwrap_or("").split_whitespace() {
                let literal: isize = word
                    .parse()
                    .map_err(|_| blame(*number, format!("{} is not a literal", quote(word))))?;
                let bit = bits.get_mut(literal.unsigned_abs().wrapping_sub(1));
                if bit.is_some_and(|bit| bit.replace(u8::from(literal > 0)).is_some()) {
                    return Err(blame(*number, "a variable has a second value; give one model"));
                }
            }
        }
        let element =
            |bits: &[Option<u8>]| bits.iter().rev().try_fold(0, |x, &b| Some(x << 1 | b?));
        let point: Option<_> = bits.chunks(field.degree()).map(element).collect();
        point.ok_or_else(|| {
            blame(last, format!("the model lacks some of the variables 1 to {}", bits.len()))
        })
    }
}

/// A line's number and its text.
type Line = (u64, String);

fn blame(line: u64, cause: impl Into<String>) -> ReadError {
    ReadError::Line { line, cause: cause.into() }
}
