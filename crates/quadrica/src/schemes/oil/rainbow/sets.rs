//! The named sets.

use super::groups::Groups;
use super::params::Form::{self, Circumzenithal, Classic, Compressed};
use super::params::Params;
use crate::base::{Security, Status};
use crate::family::{Set, sets};
use crate::symmetric::hash::Hash;

pub(super) const LEVEL_I: Security = Security {
    status: Status::Broken,
    claimed_bits: Some(128),
    best_attack: "key recovery by the simple attack, combined with rectangular MinRank",
    attack_bits: None,
    source: "Beullens, ePrint 2022/214",
    note: Some("A key of the slightly smaller round-2 set fell in 53 hours on a laptop."),
};
const LEVEL_III: Security =
    Security { status: Status::BelowClaim, claimed_bits: Some(192), note: None, ..LEVEL_I };
const LEVEL_V: Security = Security { claimed_bits: Some(256), ..LEVEL_III };
const OF_2005: Security = Security {
    claimed_bits: None,
    best_attack: "key recovery by MinRank",
    source: "Billet and Gilbert, SCN 2006",
    note: Some("The sizes are Ding and Schmidt's. The format is quadrica's own."),
    ..LEVEL_III
};

/// q, the sizes of the groups, the hash and the status.
type Level = (usize, &'static [usize], Hash, Security);

const I: Level = (16, &[36, 32, 32], Hash::Sha256, LEVEL_I);
const III: Level = (256, &[68, 32, 48], Hash::Sha384, LEVEL_III);
const V: Level = (256, &[96, 36, 64], Hash::Sha512, LEVEL_V);
const ORIGINAL: Level = (256, &[6, 6, 5, 5, 11], Hash::Sha256, OF_2005);

const fn set(name: &'static str, (q, groups, hash, security): Level, form: Form) -> Set<Params> {
    Set::named(name, Params { q, groups: Groups::new(groups), hash, form }, security)
}

sets! { Params:
    /// The sets of Rainbow. All are broken or below their claim.
    pub mod types {
        RainbowI             = set("rainbow-i",              I,        Classic);
        RainbowICz           = set("rainbow-i-cz",           I,        Circumzenithal);
        RainbowICompressed   = set("rainbow-i-compressed",   I,        Compressed);
        RainbowIii           = set("rainbow-iii",            III,      Classic);
        RainbowIiiCz         = set("rainbow-iii-cz",         III,      Circumzenithal);
        RainbowIiiCompressed = set("rainbow-iii-compressed", III,      Compressed);
        RainbowV             = set("rainbow-v",              V,        Classic);
        RainbowVCz           = set("rainbow-v-cz",           V,        Circumzenithal);
        RainbowVCompressed   = set("rainbow-v-compressed",   V,        Compressed);
        Rainbow2005          = set("rainbow-2005",           ORIGINAL, Classic);
    }
}
