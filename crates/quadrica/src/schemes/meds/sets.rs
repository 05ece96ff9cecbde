//! The named sets.

use super::params::{Format, Params};
use crate::base::{Security, Status};
use crate::family::NamedSet;

const COMPACT: Security = Security {
    status: Status::NoKnownBreak,
    claimed_bits: None,
    best_attack: "forgery by guessing the challenge",
    attack_bits: None,
    source: "Jeurissen, Optimizing the MEDS Implementation for ARMv8, 2024",
    note: Some(
        "Not a standard, and its signatures are malleable. We have no figure for Couvreur and \
         Levrat's key recovery (arXiv 2504.01230), or for Ran and Samardjiska's weak keys.",
    ),
};
const ROUND_1: Security = Security {
    status: Status::BelowClaim,
    best_attack: "key recovery by isomorphism invariants",
    source: "Narayanan, Qiao and Tang, ePrint 2024/368",
    note: Some("The attack costs about q^(n/2) times a polynomial. Signatures are malleable."),
    ..COMPACT
};

/// Declares the sets of each edition, and a type for each.
macro_rules! sets {
    ($($(#[$doc:meta])* $visibility:vis $module:ident $security:ident {
        $($type:ident $name:literal: $q:literal $m:literal $s:literal $t:literal $w:literal
          $seed_len:literal $format:ident $($bits:literal)?;)+
    })+) => {
        impl NamedSet for Params {
            const ALL: &[Self] = &[$($(Params {
                name: $name, q: $q, m: $m, s: $s, t: $t, w: $w, seed_len: $seed_len,
                format: Format::$format,
                security: Security {
                    claimed_bits: Some(8 * $seed_len), $(attack_bits: Some($bits),)? ..$security
                },
            },)+)+];

            fn name(&self) -> &str {
                self.name
            }
        }

        $($(#[$doc])* $visibility mod $module {
            crate::family::parameter_sets! { $($type = $name),+ }
        })+
    };
}

sets! {
    pub(super) compact COMPACT {
        //                                           q   m  s     t    w   ℓ           attack
        Meds21595          "meds-21595":          4093  25  2   144   48  16  Compact  128.4;
        Meds21595Parhash   "meds-21595-parhash":  4093  25  2   144   48  16  Parhash  128.4;
        Meds55520          "meds-55520":          4093  34  2   208   75  24  Compact  192.1;
        Meds55520Parhash   "meds-55520-parhash":  4093  34  2   208   75  24  Parhash  192.1;
        Meds122000         "meds-122000":         4093  44  2   272  103  32  Compact  256.0;
        Meds122000Parhash  "meds-122000-parhash": 4093  44  2   272  103  32  Parhash  256.0;
    }
    /// The sets of MEDS in round 1 of NIST's additional signatures. All are below their claim.
    pub round_1 ROUND_1 {
        Meds9923           "meds-9923":           4093  14  4  1152   14  16  Round1;
        Meds13220          "meds-13220":          4093  14  5   192   20  16  Round1;
        Meds41711          "meds-41711":          4093  22  4   608   26  24  Round1;
        Meds55604          "meds-55604":          4093  22  5   160   36  24  Round1;
        Meds134180         "meds-134180":         2039  30  5   192   52  32  Round1;
        Meds167717         "meds-167717":         2039  30  6   112   66  32  Round1;
    }
}
