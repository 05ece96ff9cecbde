//! Every family of schemes. One line here puts a family in all the front ends.

mod names;

use std::borrow::Cow;
use std::sync::Arc;

use self::names::{Known, Meaning};
use crate::base::{Error, Result};
use crate::family::{Algorithm, Family, Found};
use crate::schemes::hfe::{dualmodems, gemss, gui};
use crate::schemes::oil::{mayo, qr_uov, rainbow, snova, uov};
use crate::schemes::{meds, pmi, quad, sflash};

const FAMILIES: &[Family] = &[
    uov::FAMILY,
    mayo::FAMILY,
    snova::FAMILY,
    qr_uov::FAMILY,
    gemss::FAMILY,
    meds::FAMILY,
    gui::FAMILY,
    dualmodems::FAMILY,
    rainbow::FAMILY,
    sflash::FAMILY,
];

/// Bounds what an error keeps of an absurd name.
const MAX_NAME_CHARS: usize = 64;

pub(crate) fn all() -> impl Iterator<Item = Arc<dyn Algorithm>> {
    FAMILIES.iter().flat_map(|family| (family.sets)())
}

pub(crate) fn find(name: &str) -> Found {
    find_signature(name).unwrap_or_else(|| {
        let name = resolve(name)?;
        find_signature(&name).unwrap_or_else(|| Err(not_found(&name, Kind::Signature)))
    })
}

/// The name under which the catalogue has the set that `typed` stands for.
pub(crate) fn resolve(typed: &str) -> Result<String> {
    let typed = typed.trim();
    if find_signature(typed).is_some() {
        return Ok(typed.to_ascii_lowercase());
    }
    let signatures =
        all().map(|set| Known { name: set.describe().name.into(), spellings: set.spellings() });
    let others = others()
        .map(|(name, _)| Known { name: name.into(), spellings: vec![name.replace("-plus", "+")] });
    match names::meaning(typed, &signatures.chain(others).collect::<Vec<_>>()) {
        Meaning::One(name) => Ok(name),
        Meaning::Perhaps(candidates) => Err(Error::UnknownScheme {
            name: typed.chars().take(MAX_NAME_CHARS).collect(),
            nearest: candidates.first().cloned(),
            candidates,
        }),
    }
}

fn find_signature(name: &str) -> Option<Found> {
    let lower_case = if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        Cow::Owned(name.to_ascii_lowercase())
    } else {
        Cow::Borrowed(name)
    };
    FAMILIES.iter().find_map(|family| (family.find)(&lower_case))
}

/// What a set is for.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Signature,
    Kem,
    Cipher,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Signature => "signature scheme",
            Self::Kem => "key encapsulation mechanism",
            Self::Cipher => "stream cipher",
        }
    }
}

/// The sets that do not sign.
fn others() -> impl Iterator<Item = (&'static str, Kind)> {
    let ciphers = quad::sets::NAMED.iter().map(|set| (set.name, Kind::Cipher));
    ciphers.chain([(pmi::NAME, Kind::Kem)])
}

/// The only kind of set that can have this name.
pub(crate) fn kind_of(name: &str) -> Kind {
    let other = others().find(|(other, _)| other.eq_ignore_ascii_case(name));
    other.map_or(Kind::Signature, |(_, kind)| kind)
}

/// Why the set of this [resolved](resolve) name is not found among those of the kind `needed`.
pub(crate) fn not_found(name: &str, needed: Kind) -> Error {
    if let Some(Err(error)) = find_signature(name) {
        return error;
    }
    Error::SchemeKind {
        scheme: name.to_owned(),
        found: kind_of(name).noun(),
        needed: needed.noun(),
    }
}
