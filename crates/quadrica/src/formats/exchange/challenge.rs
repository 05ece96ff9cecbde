//! The files of the Fukuoka MQ Challenge: a header, then a row of coefficients for each polynomial.

use alloc::borrow::ToOwned;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Formatter};
use core::num::IntErrorKind;
use std::io::BufRead;

use quadrica_algebra::text::{modulus, quote};

use super::field::{Presentation, binary_polynomial};
use super::lines::Lines;
use super::system::{check_shape, row_len};
use super::{Field, ReadError, System};
use crate::base::Error;

const MAX_HEADER_LINE: usize = 4096;

/// The most lines before the header.
const MAX_TITLE_LINES: usize = 100;

/// A coefficient takes up to three bytes, which leaves room to align columns.
const MAX_BYTES_PER_COEFFICIENT: usize = 8;

pub(super) fn write(system: &System, f: &mut Formatter<'_>) -> fmt::Result {
    let field = system.field();
    let (name, elements) = match field.as_extension().map(Presentation::standard) {
        Some(Presentation { modulus, residues }) => {
            (format!("GF(2)[x] / {}", binary_polynomial(modulus, "x", "^", " + ")), residues)
        }
        None => (format!("GF({})", field.order()), (0..=u8::MAX).collect()),
    };
    writeln!(f, "Galois Field : {name}")?;
    writeln!(f, "Number of variables (n) : {}", system.variables())?;
    writeln!(f, "Number of polynomials (m) : {}", system.equations())?;
    // Other programs read it as an `int`.
    writeln!(f, "Seed : {}", i32::try_from(system.seed).unwrap_or(0))?;
    writeln!(f, "Order : graded reverse lex order\n\n*********************")?;
    let words: Vec<_> = elements.into_iter().map(|element| field.spell(element) + " ").collect();
    for row in system.rows() {
        let line: String = row.iter().map(|&c| &*words[usize::from(c)]).collect();
        writeln!(f, "{line};")?;
    }
    Ok(())
}

impl System {
    /// Reads an MQ Challenge file. Line ends, UTF-16 with its mark, letter case, blank lines, `#`
    /// comments and a title make no difference. A size past the limits is refused at the header.
    pub fn read(reader: impl BufRead) -> Result<Self, ReadError> {
        let mut lines = Lines::new(reader);
        let Header { field, variables, equations, seed } = Header::read(&mut lines)?;
        // It grows with the file, so that a header alone reserves nothing.
        let mut coefficients = Vec::new();
        let row_len = row_len(variables);
        let limit = MAX_HEADER_LINE + MAX_BYTES_PER_COEFFICIENT * row_len;
        for done in 0..equations {
            let line = lines.next(limit)?.ok_or_else(|| {
                lines
                    .error(format!("the file is cut short after {done} of {equations} polynomials"))
            })?;
            read_row(&mut coefficients, &line, field, row_len).map_err(|why| lines.error(why))?;
        }
        if lines.next(limit)?.is_some() {
            return Err(lines.error(format!("text follows the header's {equations} polynomials")));
        }
        let mut system = Self::new(field, variables, coefficients)
            .map_err(|error| lines.error(reason(error)))?;
        system.seed = seed;
        Ok(system)
    }
}

fn read_row(all: &mut Vec<u8>, line: &str, field: Field, expected: usize) -> Result<(), String> {
    let row = line.strip_suffix(';');
    let start = all.len();
    for word in row.unwrap_or(line).split_whitespace() {
        all.push(field.parse(word)?);
    }
    match (row, all.len() - start) {
        (None, found) => Err(format!(
            "the polynomial is cut short: it has {found} of {expected} coefficients and no \";\""
        )),
        (_, found) if found != expected => {
            Err(format!("expected {expected} coefficients, found {found}"))
        }
        _ => Ok(()),
    }
}

struct Header {
    field: Field,
    variables: usize,
    equations: usize,
    seed: u64,
}

impl Header {
    /// Reads up to the rule of asterisks.
    fn read(lines: &mut Lines<'_>) -> Result<Self, ReadError> {
        let mut field = None;
        let mut variables = None;
        let mut equations = None;
        let mut seed = None;
        let mut order = None;
        let mut title_lines = 0;
        loop {
            let in_title = (field, variables, equations) == (None, None, None);
            let Some(line) = lines.next(MAX_HEADER_LINE)?.filter(|_| title_lines < MAX_TITLE_LINES)
            else {
                return Err(lines.error(if in_title {
                    "not an MQ Challenge file: it has no \"Galois Field :\" line"
                } else {
                    "the file is cut short in its header"
                }));
            };
            let compact: String = line.split_whitespace().collect();
            let outcome = match compact.split_once(':').unwrap_or((&compact, "")) {
                ("galoisfield", name) => set(&mut field, parse_field(name)),
                ("numberofvariables(n)", n) => set(&mut variables, parse_count(n, "variables")),
                ("numberofpolynomials(m)" | "numberofequations(m)", m) => {
                    set(&mut equations, parse_count(m, "polynomials"))
                }
                _ if in_title => {
                    title_lines += 1;
                    Ok(())
                }
                // It only says where the file came from.
                ("seed", text) => set(&mut seed, Ok(text.parse().unwrap_or(0))),
                ("order", "gradedreverselexorder" | "grevlex") => set(&mut order, Ok(())),
                ("order", _) => Err("only graded reverse lex order is known".to_owned()),
                (rule, "") if rule.bytes().all(|byte| byte == b'*') => break,
                _ => Err(format!("expected the header or its asterisks, found {}", quote(&line))),
            };
            // A system never ends in its header, whatever else is wrong with that line.
            if !lines.is_unfinished() {
                outcome.map_err(|cause| lines.error(cause))?;
            }
            check_shape(variables.unwrap_or(1), equations.unwrap_or(1))
                .map_err(|error| lines.error(reason(error)))?;
        }
        let missing = |what| lines.error(format!("the header has no \"{what}\" line"));
        let field = field.ok_or_else(|| missing("Galois Field"))?;
        let variables = variables.ok_or_else(|| missing("Number of variables (n)"))?;
        let equations = equations.ok_or_else(|| missing("Number of polynomials (m)"))?;

        Ok(Self { field, variables, equations, seed: seed.unwrap_or(0) })
    }
}

fn set<T>(entry: &mut Option<T>, value: Result<T, String>) -> Result<(), String> {
    match entry.replace(value?) {
        Some(_) => Err("the header gives this twice".to_owned()),
        None => Ok(()),
    }
}

fn parse_count(text: &str, what: &str) -> Result<usize, String> {
    text.parse::<usize>().map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow => format!("more {what} than the limit of {}", System::MAX_SIZE),
        _ => format!("{} is not a number of {what}", quote(text)),
    })
}

/// `gf(31)` or `gf(2)[x]/x^4+x+1`.
fn parse_field(name: &str) -> Result<Field, String> {
    let unknown = || format!("{} is neither GF(p) nor GF(2)[x] / MODULUS", quote(name));
    let Some(polynomial) = name.strip_prefix("gf(2)[x]/") else {
        let order = name.strip_prefix("gf(").and_then(|rest| rest.strip_suffix(')')?.parse().ok());
        let field = Field::of_order(order.ok_or_else(unknown)?).map_err(reason)?;
        // Programs disagree about the modulus, so a default would be a guess.
        return if field.as_extension().is_none() { Ok(field) } else { Err(unknown()) };
    };
    let exponents = modulus::exponents(polynomial).ok_or_else(unknown)?;
    Field::with_modulus(&exponents).map_err(reason)
}

fn reason(error: Error) -> String {
    match error {
        Error::InvalidParameters { reason } => reason,
        other => other.to_string(),
    }
}
