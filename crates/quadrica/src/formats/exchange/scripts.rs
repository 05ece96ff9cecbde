//! The formats that spell polynomials out, for computer algebra and for Bosphorus.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use quadrica_algebra::small::Monomial;

use super::bits::Bits;
use super::field::{Presentation, binary_polynomial};
use super::system::monomials;
use super::{Field, System};

/// How a language writes a polynomial.
struct Notation {
    variable: fn(usize) -> String,
    power: &'static str,
    plus: &'static str,
    /// Before and after a polynomial.
    around: [&'static str; 2],
    /// Between two polynomials.
    separator: &'static str,
}

const PLAIN: Notation = Notation {
    variable: |i| format!("x{}", i + 1),
    power: "^",
    plus: "+",
    around: ["", ""],
    separator: ",\n",
};

impl Notation {
    fn variables(&self, count: usize) -> Vec<String> {
        (0..count).map(self.variable).collect()
    }

    /// Each element: a number, or a polynomial in `a`.
    fn elements(&self, field: Field) -> Vec<String> {
        let spell = |residue: u8| match residue {
            0 | 1 => residue.to_string(),
            _ => format!("({})", binary_polynomial(residue.into(), "a", self.power, "+")),
        };
        match field.as_extension().map(Presentation::own) {
            Some(Presentation { residues, .. }) => residues.into_iter().map(spell).collect(),
            None => (0..field.order()).map(|element| element.to_string()).collect(),
        }
    }

    /// Writes the polynomials over their own field, and without squares if that is GF(2).
    fn write_system(&self, system: &System, f: &mut Formatter<'_>) -> fmt::Result {
        let field = system.field();
        let n = system.variables();
        if let Some(field) = field.as_binary().filter(|field| field.degree() == 1) {
            return self.write_bits(&Bits::new(system, field), f);
        }
        let elements = self.elements(field);
        let polynomials = system.rows().map(|row| {
            let terms = row.iter().zip(monomials(n)).filter(|(c, _)| **c != 0);
            terms.map(|(&c, monomial)| (&*elements[usize::from(c)], monomial))
        });
        self.write(n, polynomials, f)
    }

    fn write_bits(&self, bits: &Bits<'_>, f: &mut Formatter<'_>) -> fmt::Result {
        let polynomials = bits.equations().map(|terms| terms.map(|monomial| ("1", monomial)));
        self.write(bits.variables(), polynomials, f)
    }

    fn write<'a>(
        &self,
        variables: usize,
        polynomials: impl Iterator<Item = impl Iterator<Item = (&'a str, Monomial)>>,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let x = self.variables(variables);
        let [before, after] = self.around;
        let mut text = String::new();
        for (index, terms) in polynomials.enumerate() {
            text.clear();
            for (c, monomial) in terms {
                text += if text.is_empty() { "" } else { self.plus };
                if c != "1" && monomial != Monomial::Constant {
                    text.extend([c, "*"]);
                }
                match monomial {
                    Monomial::Quadratic(i, j) if i == j => text.extend([&x[i], self.power, "2"]),
                    Monomial::Quadratic(i, j) => text.extend([&x[i], "*", &x[j]]),
                    Monomial::Linear(i) => text += &x[i],
                    Monomial::Constant => text += c,
                }
            }
            let separator = if index == 0 { "" } else { self.separator };
            write!(f, "{separator}{before}{}{after}", if text.is_empty() { "0" } else { &text })?;
        }
        Ok(())
    }

    /// Adds x² + x for each variable, which keeps solutions in GF(2).
    fn write_field_equations(&self, variables: usize, f: &mut Formatter<'_>) -> fmt::Result {
        self.variables(variables).iter().try_for_each(|x| write!(f, "{}{x}^2+{x}", self.separator))
    }
}

fn modulus(field: Field) -> Option<u16> {
    field.as_extension().map(|field| Presentation::own(field).modulus)
}

/// The coefficients of a binary polynomial, from the constant up.
fn coefficient_list(polynomial: u16) -> String {
    format!("{:?}", (0..=polynomial.ilog2()).map(|i| polynomial >> i & 1).collect::<Vec<_>>())
}

/// A Gröbner basis is not yet a point, least of all with more variables than equations.
const FIND_POINT: &str = r#"// findpoint(I) is a zero of I as `quadrica system eval` reads it, or "" if there is none.
proc findpoint(ideal J, list #)
{
  ideal G = std(J);
  if (dim(G) < 0) { return(""); }
  if (size(#) == nvars(basering)) { return("[" + string(#) + "]"); }
  string found;
  for (int e = 1; e <= size(elements) && found == ""; e++)
  {
    found = findpoint(G + (var(size(#) + 1) - elements[e]), # + list(labels[e]));
  }
  return(found);
}"#;

pub(super) fn singular(system: &System, f: &mut Formatter<'_>) -> fmt::Result {
    let notation = Notation { variable: |i| format!("x({})", i + 1), ..PLAIN };
    let field = system.field();
    let n = system.variables();
    match modulus(field) {
        Some(modulus) => {
            writeln!(f, "ring r = (2,a),(x(1..{n})),dp;")?;
            writeln!(f, "minpoly = {};", binary_polynomial(modulus, "a", "^", "+"))?;
        }
        None => writeln!(f, "ring r = {},(x(1..{n})),dp;", field.order())?,
    }
    f.write_str("ideal I =\n")?;
    notation.write_system(system, f)?;
    if field.order() == 2 {
        notation.write_field_equations(n, f)?;
    }
    let labels = (0..=u8::MAX).take(field.order()).map(|e| format!("{:?}", field.spell(e)));
    writeln!(f, ";\n\nlist elements = {};", notation.elements(field).join(","))?;
    writeln!(f, "list labels = {};\n{FIND_POINT}", labels.collect::<Vec<_>>().join(","))
}

pub(super) fn sage(system: &System, f: &mut Formatter<'_>) -> fmt::Result {
    // Python's compiler overflows its stack on a long chain of additions, but not on a long list.
    let notation = Notation { power: "**", plus: ", ", around: ["R(sum([", "]))"], ..PLAIN };
    let field = system.field();
    let q = system.field().order();
    let names = notation.variables(system.variables()).join(",");
    match modulus(field).map(coefficient_list) {
        Some(list) => writeln!(f, "F = GF({q}, name='a', modulus={list})\na = F.gen()")?,
        None => writeln!(f, "F = GF({q})")?,
    }
    match q {
        2 => writeln!(f, "R = BooleanPolynomialRing(names='{names}')")?,
        _ => {
            let n = system.variables();
            writeln!(f, "R = PolynomialRing(F, {n}, '{names}', order='degrevlex')")?;
        }
    }
    writeln!(f, "[{names}] = R.gens()\npolynomials = [")?;
    notation.write_system(system, f)?;
    writeln!(f, "\n]\nI = R.ideal(polynomials)")?;
    writeln!(f, "elements = [F(e) for e in [{}]]", notation.elements(field).join(", "))
}

pub(super) fn magma(system: &System, f: &mut Formatter<'_>) -> fmt::Result {
    let field = system.field();
    let n = system.variables();
    let names = PLAIN.variables(n).join(",");
    match modulus(field).map(coefficient_list) {
        Some(list) => writeln!(f, "F<a> := ext<GF(2) | Polynomial(GF(2), {list})>;")?,
        None => writeln!(f, "F := GF({});", field.order())?,
    }
    match field.order() {
        2 => writeln!(f, "R<{names}> := BooleanPolynomialRing({n}, \"grevlex\");")?,
        _ => writeln!(f, "R<{names}> := PolynomialRing(F, {n}, \"grevlex\");")?,
    }
    f.write_str("I := ideal<R |\n")?;
    PLAIN.write_system(system, f)?;
    writeln!(f, "\n>;\nelements := [F | {}];", PLAIN.elements(field).join(", "))
}

pub(super) fn msolve(system: &System, f: &mut Formatter<'_>) -> fmt::Result {
    let field = system.field();
    match field.as_binary().map(|field| Bits::new(system, field)) {
        Some(bits) => {
            writeln!(f, "{}\n2", PLAIN.variables(bits.variables()).join(","))?;
            PLAIN.write_bits(&bits, f)?;
            PLAIN.write_field_equations(bits.variables(), f)?;
        }
        None => {
            writeln!(f, "{}\n{}", PLAIN.variables(system.variables()).join(","), field.order())?;
            PLAIN.write_system(system, f)?;
        }
    }
    writeln!(f)
}

pub(super) fn anf(bits: &Bits<'_>, f: &mut Formatter<'_>) -> fmt::Result {
    Notation { variable: |i| format!("x({i})"), plus: " + ", separator: "\n", ..PLAIN }
        .write_bits(bits, f)?;
    writeln!(f)
}
