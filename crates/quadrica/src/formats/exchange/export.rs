//! The formats by name.

use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::str::FromStr;

use quadrica_algebra::text::quote;

use super::bits::Bits;
use super::{Field, System, challenge, dimacs, scripts};
use crate::base::error::{invalid, require};
use crate::base::{Error, Result};

/// A format that solvers read.
///
/// Where a format has no extension fields, a system over GF(2ᵏ) becomes km equations in kn bits.
/// Those of the first variable come first, lowest bit first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The Fukuoka MQ Challenge. An extension field is converted to [that of its
    /// order](super::Field::of_order), and [`System::read_solution`] converts an answer back.
    Challenge,
    /// A Sage script that defines the ideal `I`.
    Sage,
    /// A Magma script that defines the ideal `I`.
    Magma,
    /// A Singular script that defines the ideal `I`, and `findpoint`, which solves it.
    Singular,
    /// The input of msolve, in bits for a binary field.
    Msolve,
    /// Algebraic normal form, as Bosphorus reads it. Only for binary fields.
    Anf,
    /// DIMACS with XOR clauses, as CryptoMiniSat reads it. Only for binary fields. The system's own
    /// bits are the first variables.
    CnfXor,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Challenge,
        Self::Sage,
        Self::Magma,
        Self::Singular,
        Self::Msolve,
        Self::Anf,
        Self::CnfXor,
    ];

    /// The name that [`FromStr`] takes, in any letter case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Challenge => "challenge",
            Self::Sage => "sage",
            Self::Magma => "magma",
            Self::Singular => "singular",
            Self::Msolve => "msolve",
            Self::Anf => "anf",
            Self::CnfXor => "cnf-xor",
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            invalid(format_args!("{} is not one of {}", quote(name), known.join(", ")))
        })
    }
}

impl System {
    /// The field that an export in `format` is written in, if that is another than the system's.
    pub fn changed_field(&self, format: Format) -> Option<Field> {
        let standard = Field::of_order(self.field().order()).ok()?;
        (format == Format::Challenge && standard != self.field()).then_some(standard)
    }

    /// The system as text, if the format can hold it. `write!` streams it a polynomial at a time.
    pub fn export(&self, format: Format) -> Result<impl Display> {
        let field = self.field();
        let is_boolean = matches!(format, Format::Anf | Format::CnfXor);
        require(
            !is_boolean || field.as_binary().is_some(),
            format_args!("{} needs a binary field, not {field:?}", format.name()),
        )?;
        let bits = move || Bits::new(self, field.as_binary().expect("checked above"));
        Ok(fmt::from_fn(move |f| match format {
            Format::Challenge => challenge::write(self, f),
            Format::Sage => scripts::sage(self, f),
            Format::Magma => scripts::magma(self, f),
            Format::Singular => scripts::singular(self, f),
            Format::Msolve => scripts::msolve(self, f),
            Format::Anf => scripts::anf(&bits(), f),
            Format::CnfXor => dimacs::write(&bits(), f),
        }))
    }
}
