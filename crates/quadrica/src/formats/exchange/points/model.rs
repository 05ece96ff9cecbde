//! The model of a SAT solver, whose variables count from 1, or of Bosphorus, where they count from 0.

use alloc::vec::Vec;

use quadrica_algebra::text::quote;

use super::{Field, Line, NOTHING_FOUND, ReadError, blame, variable};

pub(super) fn is_one(text: &[Line]) -> bool {
    text.iter().any(|(_, line)| line.starts_with("v ") || verdict(line).is_some())
}

/// Whether a line says that there is a solution, if it says either.
fn verdict(line: &str) -> Option<bool> {
    match line {
        // The files that MiniSat and CryptoMiniSat write, and that of Bosphorus's `--solvewrite`.
        "sat" | "solution sat" => Some(true),
        "unsat" | "indet" | "solution unsat" => Some(false),
        _ => Some(matches!(line.strip_prefix("s ")?.trim(), "satisfiable" | "anf-satisfiable")),
    }
}

/// The bits of `len` elements.
pub(super) fn read(
    field: Field,
    len: usize,
    text: &[Line],
    last: u64,
) -> Result<Vec<u8>, ReadError> {
    if field.as_binary().is_none() {
        return Err(blame(last, "a SAT model needs a binary field"));
    }
    // A solver that lists every solution gives a verdict before each.
    let mut verdicts = (0..text.len()).filter(|&i| verdict(&text[i].1).is_some());
    let first = verdicts.next().map(|i| &text[i]);
    if let Some((number, line)) = first.filter(|(_, line)| verdict(line) == Some(false)) {
        return Err(blame(*number, format_args!("{NOTHING_FOUND}: {}", quote(line))));
    }
    let text = &text[..verdicts.next().unwrap_or(text.len())];
    let said = first.map_or("", |(_, line)| line);
    let words = text.iter().flat_map(|(number, line)| {
        let is_bare = said == "sat" && line != said && !line.starts_with('c');
        let literals = line.strip_prefix("v ").unwrap_or(if is_bare { line } else { "" });
        literals.split_whitespace().map(move |word| (*number, word))
    });
    let starts_at_zero = words
        .clone()
        .next()
        .is_some_and(|(_, word)| matches!(word, "0" | "-0") || word.contains('x'));
    let is_bosphorus = starts_at_zero || said.contains("anf") || said == "solution sat";

    let mut bits = vec![None; len * field.degree()];
    for (number, word) in words {
        let not_a_literal = || blame(number, format_args!("{} is not a literal", quote(word)));
        let (index, value) = literal(word).ok_or_else(not_a_literal)?;
        let bit = bits.get_mut(index.wrapping_sub(usize::from(!is_bosphorus)));
        if bit.is_some_and(|bit| bit.replace(u8::from(value)).is_some()) {
            return Err(blame(number, "a variable has a second value; give one model"));
        }
    }
    // Bosphorus leaves out the variables that no equation has.
    let free = (is_bosphorus && bits.iter().any(Option::is_some)).then_some(0);
    let lacking =
        || blame(last, format_args!("the model lacks some of its {} variables", bits.len()));
    bits.iter().map(|bit| bit.or(free)).collect::<Option<_>>().ok_or_else(lacking)
}

/// The number and the value in `7`, `-7`, or the polynomials `x(7)` and `1+x(7)`, which are zero.
fn literal(word: &str) -> Option<(usize, bool)> {
    if let Some(name) = word.strip_prefix("1+").or(word.strip_suffix("+1")) {
        return Some((variable(name)?, true));
    }
    match word.strip_prefix('-') {
        Some(number) => Some((number.parse().ok()?, false)),
        None => variable(word).map(|number| (number, false)).or(word.parse().ok().zip(Some(true))),
    }
}
