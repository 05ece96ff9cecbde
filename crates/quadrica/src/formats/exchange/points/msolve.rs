//! The output of msolve over GF(p): a polynomial w, and for each variable but the last a polynomial v.
//! At each root t of w, the last variable is t and the others are −v(t).

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Field, Line, NOTHING_FOUND, compact, in_order, variable};

/// A Gröbner basis, which msolve can print instead, has no such start.
pub(super) fn is_one(text: &[Line]) -> bool {
    let starts =
        |(_, line): &Line| ["[0,", "[1,", "[-1]"].iter().any(|start| line.starts_with(start));
    text.first().is_some_and(starts) && text.last().is_some_and(|(_, line)| line.ends_with("]:"))
}

pub(super) fn read(field: Field, len: usize, text: &[Line]) -> Result<Vec<u8>, String> {
    let text = compact(text, "");
    if text.starts_with("[-1]") {
        return Err(NOTHING_FOUND.to_owned());
    }
    if text.starts_with("[1,") {
        return Err("msolve found infinitely many solutions; fix some variables".to_owned());
    }
    let p = if field.as_binary().is_some() { 2 } else { field.order() };
    let Parametrisation { names, w, v } = Parametrisation::parse(&text, p).ok_or_else(|| {
        format!("not msolve's solutions of {len} variables in characteristic {p}")
    })?;
    let value = |f: &[usize], t: usize| f.iter().rev().fold(0, |sum, c| (sum * t + c % p) % p);
    let t = (0..p).find(|&t| value(&w, t) == 0);
    let t = t.ok_or_else(|| format!("{NOTHING_FOUND} in GF({p}) itself"))?;
    let values = v.iter().map(|v| (p - value(v, t)) % p).chain([t]);
    // msolve may reorder the variables, and may add one of its own.
    let own = names.iter().zip(values).filter_map(|(name, x)| Some((variable(name)?, x as u8)));
    in_order(own.collect())
}

struct Parametrisation<'a> {
    names: Vec<&'a str>,
    /// Coefficients, from the constant up.
    w: Vec<usize>,
    v: Vec<Vec<usize>>,
}

impl<'a> Parametrisation<'a> {
    /// The innermost lists are the names, a linear form, w, the denominator 1, and each v.
    fn parse(text: &'a str, p: usize) -> Option<Self> {
        let text = text.strip_prefix(&format!("[0,[{p},"))?;
        let mut lists = text.split('[').filter_map(|rest| Some(rest.split_once(']')?.0));
        let names: Vec<_> = lists.next()?.split(',').map(|name| name.trim_matches('\'')).collect();
        let mut polynomials = lists
            .skip(1)
            .map(|list| list.split(',').map(|c| c.parse().ok()).collect::<Option<Vec<_>>>());
        let w = polynomials.next()??;
        let denominator = polynomials.next()??;
        let v: Vec<_> = polynomials.collect::<Option<_>>()?;
        (denominator == [1] && v.len() + 1 == names.len()).then_some(Self { names, w, v })
    }
}
