//! The named sets.

use super::params::Format::{self, Compact, Parhash, Round1};
use super::params::Params;
use crate::base::{Security, Status};
use crate::family::{Set, sets};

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
pub(super) const ROUND_1: Security = Security {
    status: Status::BelowClaim,
    best_attack: "key recovery by isomorphism invariants",
    source: "Narayanan, Qiao and Tang, ePrint 2024/368",
    note: Some("The attack costs about q^(n/2) times a polynomial. Signatures are malleable."),
    ..COMPACT
};

const fn set(name: &'static str, sizes: [usize; 6], format: Format) -> Set<Params> {
    let [q, m, s, t, w, seed_len] = sizes;
    let security = match (format, seed_len) {
        (Round1, _) => ROUND_1,
        (_, 16) => COMPACT.attacked_at(128.4),
        (_, 24) => COMPACT.attacked_at(192.1),
        _ => COMPACT.attacked_at(256.0),
    };
    let params = Params { q: q as u16, m, s, t, w, seed_len, format };
    Set::named(name, params, security.claiming(8 * seed_len as u16))
}

sets! { Params:
    pub(super) mod compact {
        Meds21595         = set("meds-21595",          [4093, 25, 2, 144,  48, 16], Compact);
        Meds21595Parhash  = set("meds-21595-parhash",  [4093, 25, 2, 144,  48, 16], Parhash);
        Meds55520         = set("meds-55520",          [4093, 34, 2, 208,  75, 24], Compact);
        Meds55520Parhash  = set("meds-55520-parhash",  [4093, 34, 2, 208,  75, 24], Parhash);
        Meds122000        = set("meds-122000",         [4093, 44, 2, 272, 103, 32], Compact);
        Meds122000Parhash = set("meds-122000-parhash", [4093, 44, 2, 272, 103, 32], Parhash);
    }
    /// The sets of MEDS in round 1 of NIST's additional signatures. All are below their claim.
    pub mod round_1 {
        Meds9923   = set("meds-9923",   [4093, 14, 4, 1152, 14, 16], Round1);
        Meds13220  = set("meds-13220",  [4093, 14, 5,  192, 20, 16], Round1);
        Meds41711  = set("meds-41711",  [4093, 22, 4,  608, 26, 24], Round1);
        Meds55604  = set("meds-55604",  [4093, 22, 5,  160, 36, 24], Round1);
        Meds134180 = set("meds-134180", [2039, 30, 5,  192, 52, 32], Round1);
        Meds167717 = set("meds-167717", [2039, 30, 6,  112, 66, 32], Round1);
    }
}
