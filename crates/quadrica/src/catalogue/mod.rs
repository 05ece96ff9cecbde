//! Every family of schemes. One line here puts a family in all the front ends.

mod names;

use alloc::borrow::{Cow, ToOwned};
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use self::names::{Known, Meaning};
use crate::base::{Error, Result};
use crate::family::{AnyAlgorithm, AnySet, NamedSets};
use crate::schemes;

/// Declares each family: its Cargo feature, what the names of its sets contain, and the parameters of
/// one that signs.
macro_rules! families {
    ($($feature:literal $stem:literal $(: $params:ty)?;)+) => {
        const FAMILIES: &[Family] = &[$($(#[cfg(feature = $feature)] Family::of::<$params>(),)?)+];

        /// Each stem, with its feature if this build lacks it.
        const STEMS: &[(&str, Option<&str>)] =
            &[$(($stem, if cfg!(feature = $feature) { None } else { Some($feature) })),+];
    };
}

families! {
    "uov"     "uov":        schemes::oil::uov::Params;
    "mayo"    "mayo":       schemes::oil::mayo::Params;
    "snova"   "snova":      schemes::oil::snova::Instance;
    "qr-uov"  "qruov":      schemes::oil::qr_uov::Params;
    "hfe"     "gemss":      schemes::hfe::gemss::Params;
    "meds"    "meds":       schemes::meds::Params;
    "hfe"     "gui":        schemes::hfe::gui::Params;
    "hfe"     "dualmodems": schemes::hfe::dualmodems::Params;
    "rainbow" "rainbow":    schemes::oil::rainbow::Params;
    "sflash"  "sflash":     schemes::sflash::Sflash;
    "pmi"     "pmi";
    "quad"    "quad";
}

/// Bounds what an error keeps of an absurd name.
const MAX_NAME_CHARS: usize = 64;

struct Family {
    sets: fn() -> Vec<AnySet>,
    /// Finds a named or custom set; `None` if the name is not this family's. NIST's interface
    /// calls this for every operation, so it must cost far less than a verification.
    find: fn(lower_case_name: &str) -> Option<Result<AnySet>>,
}

impl Family {
    const fn of<P: AnyAlgorithm + NamedSets>() -> Self {
        Self {
            sets: || P::NAMED.iter().map(|&set| AnySet::Named(set)).collect(),
            find: |name| match P::named(name) {
                Some(set) => Some(Ok(AnySet::Named(set))),
                None => Some(P::custom(name)?.map(|set| AnySet::Custom(Arc::new(set)))),
            },
        }
    }
}

pub(crate) fn all() -> impl Iterator<Item = AnySet> {
    FAMILIES.iter().flat_map(|family| (family.sets)())
}

pub(crate) fn find(name: &str) -> Result<AnySet> {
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
    let name = typed.chars().take(MAX_NAME_CHARS).collect();
    if let Some(feature) = missing_feature(typed) {
        return Err(Error::MissingFeature { name, feature });
    }
    let signatures = all()
        .map(|set| Known { name: set.to_string(), spellings: set.params.spellings(&set.name) });
    let others = others()
        .map(|(name, _)| Known { name: name.into(), spellings: vec![name.replace("-plus", "+")] });
    match names::meaning(typed, &signatures.chain(others).collect::<Vec<_>>()) {
        Meaning::One(name) => Ok(name),
        Meaning::Perhaps(candidates) => {
            Err(Error::UnknownScheme { name, nearest: candidates.first().cloned(), candidates })
        }
    }
}

/// The longest stem decides, since that of QR-UOV contains that of UOV.
fn missing_feature(typed: &str) -> Option<&'static str> {
    let typed = names::squashed(typed);
    STEMS.iter().filter(|(stem, _)| typed.contains(stem)).max_by_key(|(stem, _)| stem.len())?.1
}

fn find_signature(name: &str) -> Option<Result<AnySet>> {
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
    let sets = core::iter::empty();
    #[cfg(feature = "quad")]
    let sets = sets.chain(schemes::quad::sets::NAMED.iter().map(|set| (set.name, Kind::Cipher)));
    #[cfg(feature = "pmi")]
    let sets = sets.chain([(schemes::pmi::NAME, Kind::Kem)]);
    sets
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
