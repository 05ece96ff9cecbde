//! A list of elements, as in the challenge's answer files.

use alloc::vec::Vec;

use quadrica_algebra::text::items;

use super::{Field, Line, ReadError, blame};

pub(super) fn read(field: Field, text: &[Line]) -> Result<Vec<u8>, ReadError> {
    // Whatever comes before a square bracket is a title. A round one may be part of the title.
    let position = |wanted: fn(&str) -> bool| text.iter().position(|(_, line)| wanted(line));
    let square = position(|line| line.contains('[')).map(|at| (at, '[', ']'));
    let round = || position(|line| line.starts_with('(')).map(|at| (at, '(', ')'));
    let brackets = square.or_else(round);
    let (first, open, close) = brackets.unwrap_or((0, '[', ']'));

    let mut point = Vec::new();
    let mut is_closed = false;
    for (index, (number, line)) in text[first..].iter().enumerate() {
        let line = line.split_once(open).filter(|_| index == 0).map_or(&**line, |(_, rest)| rest);
        let (inside, after) = line.split_once(close).unwrap_or((line, ""));
        if is_closed || !after.is_empty() {
            return Err(blame(*number, "text follows the closing bracket"));
        }
        is_closed = inside.len() < line.len();
        for word in items(inside) {
            point.push(field.parse(word).map_err(|cause| blame(*number, cause))?);
        }
    }
    match text.last() {
        Some((number, _)) if brackets.is_some() && !is_closed => {
            Err(blame(*number, format_args!("the list is cut short: it has no \"{close}\"")))
        }
        _ => Ok(point),
    }
}
