//! Points as text: the challenge's answer files, and what each solver prints for an export.

mod algebraic;
mod list;
mod model;
mod msolve;

use alloc::string::String;
use alloc::vec::Vec;
use std::io::BufRead;

use super::field::Presentation;
use super::lines::{Lines, blame};
use super::{Field, ReadError, System};

/// The most bytes of text. A model also lists the variables that stand for products.
const MAX_LEN: usize = 1 << 26;

const NOTHING_FOUND: &str = "the solver found nothing";

/// A line's number and its text.
type Line = (u64, String);

impl Field {
    /// The line of an answer file, such as `[02, b5, d2]`.
    pub fn format_point(self, point: &[u8]) -> String {
        let words: Vec<_> = point.iter().map(|&element| self.spell(element)).collect();
        format!("[{}]", words.join(", "))
    }

    /// Reads `len` elements: an answer file, whose brackets and commas are optional, or what a solver
    /// prints for an [export](super::Format). Of several solutions it takes the first.
    pub fn read_point(self, len: usize, reader: impl BufRead) -> Result<Vec<u8>, ReadError> {
        let text = read_lines(reader)?;
        let last = text.last().map_or(1, |(number, _)| *number);
        let point = if model::is_one(&text) {
            model::read(self, len, &text, last)?
        } else if msolve::is_one(&text) {
            msolve::read(self, len, &text).map_err(|cause| blame(last, cause))?
        } else if algebraic::is_one(&text) {
            algebraic::read(self, len, &text).map_err(|cause| blame(last, cause))?
        } else {
            list::read(self, &text)?
        };
        let is_in_bits = point.len() == len * self.degree() && point.iter().all(|&bit| bit <= 1);
        if is_in_bits {
            let element = |bits: &[u8]| bits.iter().rev().fold(0, |x, bit| x << 1 | bit);
            return Ok(point.chunks(self.degree()).map(element).collect());
        }
        if point.len() != len {
            return Err(blame(
                last,
                format_args!("expected {len} elements, found {}", point.len()),
            ));
        }
        Ok(point)
    }

    /// The number of variables that stand for an element in an export in bits.
    fn degree(self) -> usize {
        self.as_binary().map_or(1, |field| field.degree())
    }
}

impl System {
    /// Reads a solver's answer to any export of this system, as [`Field::read_point`] does.
    ///
    /// An answer to the [challenge format](super::Format::Challenge) is in another field, and looks
    /// no different. So a point that is a zero only when converted from that field is converted.
    pub fn read_solution(&self, reader: impl BufRead) -> Result<Vec<u8>, ReadError> {
        let point = self.field().read_point(self.variables(), reader)?;
        let Some(standard) = self.field().as_extension().map(Presentation::standard) else {
            return Ok(point);
        };
        let converted: Vec<u8> = point.iter().map(|&residue| standard.element(residue)).collect();
        let is_zero = |x: &[u8]| self.evaluate(x).is_ok_and(|y| y.iter().all(|&value| value == 0));
        Ok(if !is_zero(&point) && is_zero(&converted) { converted } else { point })
    }
}

fn read_lines(reader: impl BufRead) -> Result<Vec<Line>, ReadError> {
    let mut lines = Lines::new(reader);
    let mut text = Vec::new();
    let mut total = 0;
    while let Some(line) = lines.next(MAX_LEN)? {
        total += line.len() + size_of::<Line>();
        if total > MAX_LEN {
            return Err(lines.error(format_args!("the limit is {} MiB", MAX_LEN >> 20)));
        }
        text.push((lines.number(), line));
    }
    Ok(text)
}

/// The lines without white space, with `between` between them.
fn compact(text: &[Line], between: &str) -> String {
    let lines: Vec<String> =
        text.iter().map(|(_, line)| line.split_whitespace().collect()).collect();
    lines.join(between)
}

/// The number in the name of a variable: `x7` or `x(7)`.
fn variable(name: &str) -> Option<usize> {
    quadrica_algebra::text::without_brackets(name.strip_prefix('x')?).parse().ok()
}

/// The values in the order of their variables, whose numbers must run from 0 or from 1 with no gap.
fn in_order(mut values: Vec<(usize, u8)>) -> Result<Vec<u8>, String> {
    values.sort_unstable();
    let first = values.first().map_or(0, |&(number, _)| number.min(1));
    match values.iter().zip(first..).find(|((number, _), expected)| number != expected) {
        Some((_, expected)) => {
            Err(format!("the variables are not each given once, near x{expected}"))
        }
        None => Ok(values.into_iter().map(|(_, value)| value).collect()),
    }
}
