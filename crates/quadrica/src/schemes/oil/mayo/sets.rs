//! The named sets.

use std::borrow::Cow;

use super::Set;
use super::params::{Params, Round};
use crate::base::{Security, Status};

pub(super) const ROUND_3: Security = Security {
    status: Status::Candidate,
    claimed_bits: None,
    best_attack: "none is known below the claim, and we have seen no estimate for round 3",
    attack_bits: None,
    source: "PQShield/nist-sigs-zoo, MAYO.yaml",
    note: Some("Not a standard. Round 3 changed the map and two of the sets in August 2026."),
};
const ROUND_2: Security = Security {
    status: Status::NoKnownBreak,
    best_attack: "forgery by claw finding, at a cost that we have not seen",
    source: "comments in the authors' code of round 3, PQCMayo/MAYO-C",
    note: Some("Round 3 replaces it, in answer to that attack. Libraries often mean this round."),
    ..ROUND_3
};
const ROUND_2_SET_1: Security = Security {
    best_attack: "that of Asanuma and others",
    attack_bits: Some(145.0),
    source: "ePrint 2026/1054, as PQShield/nist-sigs-zoo reports it",
    note: Some("Round 3 replaces it, and answers claw-finding forgeries too."),
    ..ROUND_2
};
const ROUND_2_SET_2: Security = Security {
    status: Status::BelowClaim,
    best_attack: "key recovery by the wedge attack",
    attack_bits: Some(113.0),
    source: "Ran, ePrint 2025/1143, as PQShield/nist-sigs-zoo reports it",
    ..ROUND_2_SET_1
};

/// A claim is the gate count that NIST asks of the set's level.
const fn set(
    name: &'static str,
    round: Round,
    [n, m, o, k]: [usize; 4],
    tail: [u8; 4],
    claim: u16,
    security: Security,
) -> Set {
    let (seed_len, digest_len) = match claim {
        143 => (24, 32),
        207 => (32, 48),
        _ => (40, 64),
    };
    Set {
        name: Cow::Borrowed(name),
        params: Params { n, m, o, k, tail, seed_len, digest_len, round },
        security: Security { claimed_bits: Some(claim), ..security },
    }
}

pub(super) static NAMED: &[Set] = &[
    set("mayo-1", Round::Three, [88, 80, 8, 10], [2, 0, 4, 2], 143, ROUND_3),
    set("mayo-2", Round::Three, [86, 64, 13, 5], [8, 0, 2, 8], 143, ROUND_3),
    set("mayo-3", Round::Three, [118, 108, 10, 11], [8, 0, 1, 7], 207, ROUND_3),
    set("mayo-5", Round::Three, [154, 142, 12, 12], [4, 0, 8, 1], 272, ROUND_3),
    set("mayo-r2-1", Round::Two, [86, 78, 8, 10], [8, 1, 1, 0], 143, ROUND_2_SET_1),
    set("mayo-r2-2", Round::Two, [81, 64, 17, 4], [8, 0, 2, 8], 143, ROUND_2_SET_2),
    set("mayo-r2-3", Round::Two, [118, 108, 10, 11], [8, 0, 1, 7], 207, ROUND_2),
    set("mayo-r2-5", Round::Two, [154, 142, 12, 12], [4, 0, 8, 1], 272, ROUND_2),
];

pub(super) mod round_3 {
    crate::family::parameter_sets! {
        Mayo1 = "mayo-1", Mayo2 = "mayo-2", Mayo3 = "mayo-3", Mayo5 = "mayo-5",
    }
}

/// The sets of MAYO in round 2, which round 3 replaces. Set 2 is below its claim.
pub mod round_2 {
    crate::family::parameter_sets! {
        Mayo1 = "mayo-r2-1", Mayo2 = "mayo-r2-2", Mayo3 = "mayo-r2-3", Mayo5 = "mayo-r2-5",
    }
}
