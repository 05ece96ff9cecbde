//! What computer algebra prints: a variety, or a Gröbner basis that fixes every variable. An element
//! is an integer, or a polynomial in the script's `a`.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;

use quadrica_algebra::text::{quote, without_brackets};

use super::{Field, Line, NOTHING_FOUND, Presentation, compact, in_order, variable};
use crate::formats::exchange::field::product;

/// Whether the text names a variable, has a tuple of Magma's, or is a basis of 1 or an empty variety.
pub(super) fn is_one(text: &[Line]) -> bool {
    let text = compact(text, ",");
    // An `x` after a digit or a letter is part of a number or of a title.
    let names_one = |(at, _): (usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && text[at + 1..].trim_start_matches('(').starts_with(|c: char| c.is_ascii_digit())
    };
    let has_tuple = text.starts_with("[<") || text.starts_with("[,<") || text.starts_with('<');
    text.match_indices('x').any(names_one) || has_tuple || text == "[]" || text.ends_with("[1]=1")
}

pub(super) fn read(field: Field, len: usize, text: &[Line]) -> Result<Vec<u8>, String> {
    let joined = compact(text, "");
    let between = |open, close| Some(joined.split_once(open)?.1.split_once(close)?.0);
    if joined == "[]" || joined.ends_with("[1]=1") {
        return Err(NOTHING_FOUND.to_owned());
    }
    // Magma's `Variety`.
    if let Some(tuple) = between('<', '>') {
        return tuple.split(',').map(|item| element(field, item)).collect();
    }
    // Sage's `variety`.
    if let Some(entries) = between('{', '}') {
        let entry = |entry: &str| {
            let named = entry.split_once(':').and_then(|(name, x)| Some((variable(name)?, x)));
            let (number, x) =
                named.ok_or_else(|| format!("{} is not VARIABLE: VALUE", quote(entry)))?;
            Ok((number, element(field, x)?))
        };
        return in_order(entries.split(',').map(entry).collect::<Result<_, String>>()?);
    }
    let basis = compact(text, ",");
    let polynomials = without_brackets(basis.trim_end_matches(':')).split(',');
    // Singular puts `_[1]=` before each.
    let polynomials = polynomials.map(|f| f.split_once("]=").map_or(f, |(_, f)| f));
    let zeros = polynomials.filter(|f| !f.is_empty()).map(|f| zero_of(field, f, len));
    in_order(zeros.collect::<Result<_, _>>()?)
}

/// The number of x and the value −c, from the polynomial x + c.
fn zero_of(field: Field, polynomial: &str, len: usize) -> Result<(usize, u8), String> {
    let (leading, c) = polynomial.split_at(polynomial.find(['+', '-']).unwrap_or(polynomial.len()));
    // msolve writes out the coefficient and the exponent.
    let leading = leading.strip_prefix("1*").unwrap_or(leading);
    let number =
        variable(leading.strip_suffix("^1").unwrap_or(leading)).filter(|_| !c.contains('x'));
    let number = number.ok_or_else(|| {
        format!(
            "{} is not a variable plus a constant; a basis must fix all {len}",
            quote(polynomial)
        )
    })?;
    let c = if c.is_empty() { 0 } else { element(field, c.trim_start_matches('+'))? };
    Ok((number, field.subtract(0, c)))
}

fn element(field: Field, text: &str) -> Result<u8, String> {
    let Some(extension) = field.as_extension() else { return field.parse(text) };
    let a = Presentation::own(extension).element(0b10);
    let power = |k: usize| (0..k % (field.order() - 1)).fold(1, |x, _| product(extension, x, a));
    let term = |term: &str| match term {
        "a" => Some(a),
        _ if term.starts_with("a^") => term[2..].parse().ok().map(power),
        // M4GB writes an element's bits as a decimal number.
        _ => term.parse().ok().filter(|&bits: &u8| usize::from(bits) < field.order()),
    };
    let sum = without_brackets(text).split('+').try_fold(0, |sum, text| Some(sum ^ term(text)?));
    sum.ok_or_else(|| format!("{} is not a polynomial in a", quote(text)))
}
