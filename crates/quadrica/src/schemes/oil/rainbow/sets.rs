//! The named sets.

use super::params::Form::{Circumzenithal, Classic, Compressed};
use super::params::Params;
use crate::base::{Security, Status};
use crate::symmetric::hash::Hash;

const LEVEL_I: Security = Security {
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

/// Declares the sets, and a type for each.
macro_rules! sets {
    ($($type:ident $name:literal: $q:literal $groups:tt $hash:ident $form:ident $security:ident;)+) => {
        pub(super) const NAMED: &[Params] = &[$(Params {
            name: $name, q: $q, groups: &$groups, hash: Hash::$hash, form: $form, security: $security,
        }),+];

        /// The sets of Rainbow. All are broken or below their claim.
        pub mod types {
            crate::family::parameter_sets! { $($type = $name),+ }
        }
    };
}

sets! {
    RainbowI              "rainbow-i":               16  [36, 32, 32]      Sha256  Classic         LEVEL_I;
    RainbowICz            "rainbow-i-cz":            16  [36, 32, 32]      Sha256  Circumzenithal  LEVEL_I;
    RainbowICompressed    "rainbow-i-compressed":    16  [36, 32, 32]      Sha256  Compressed      LEVEL_I;
    RainbowIii            "rainbow-iii":            256  [68, 32, 48]      Sha384  Classic         LEVEL_III;
    RainbowIiiCz          "rainbow-iii-cz":         256  [68, 32, 48]      Sha384  Circumzenithal  LEVEL_III;
    RainbowIiiCompressed  "rainbow-iii-compressed": 256  [68, 32, 48]      Sha384  Compressed      LEVEL_III;
    RainbowV              "rainbow-v":              256  [96, 36, 64]      Sha512  Classic         LEVEL_V;
    RainbowVCz            "rainbow-v-cz":           256  [96, 36, 64]      Sha512  Circumzenithal  LEVEL_V;
    RainbowVCompressed    "rainbow-v-compressed":   256  [96, 36, 64]      Sha512  Compressed      LEVEL_V;
    Rainbow2005           "rainbow-2005":           256  [6, 6, 5, 5, 11]  Sha256  Classic         OF_2005;
}
