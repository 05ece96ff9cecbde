//! The named sets.

use super::params::Params;
use super::params::Round::{self, Three, Two};
use crate::base::{Security, Status};
use crate::family::{Set, sets};

pub(super) const ROUND_3: Security = Security {
    status: Status::Candidate,
    claimed_bits: None,
    best_attack: "none is known below the claim, and we have seen no estimate for round 3",
    attack_bits: None,
    source: "PQShield/nist-sigs-zoo, MAYO.yaml",
    note: Some("Not a standard. Round 3 changed the map and two of the sets in August 2026."),
};
const ROUND_3_SET_2: Security = Security {
    best_attack: "forgery by collisions, which our own count puts within a bit of the claim",
    source: "the formula of cryptographic-estimators 2.1.1",
    ..ROUND_3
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
) -> Set<Params> {
    let (seed_len, digest_len) = match claim {
        143 => (24, 32),
        207 => (32, 48),
        _ => (40, 64),
    };
    let params = Params { n, m, o, k, tail, seed_len, digest_len, round };
    Set::named(name, params, security.claiming(claim)).of_edition(round.edition())
}

impl Round {
    pub(super) const fn edition(self) -> &'static str {
        match self {
            Two => "MAYO round 2",
            Three => "MAYO round 3",
        }
    }
}

sets! { Params:
    pub(super) mod round_3 {
        Mayo1 = set("mayo-1", Three, [88, 80, 8, 10],    [2, 0, 4, 2], 143, ROUND_3);
        Mayo2 = set("mayo-2", Three, [86, 64, 13, 5],    [8, 0, 2, 8], 143, ROUND_3_SET_2);
        Mayo3 = set("mayo-3", Three, [118, 108, 10, 11], [8, 0, 1, 7], 207, ROUND_3);
        Mayo5 = set("mayo-5", Three, [154, 142, 12, 12], [4, 0, 8, 1], 272, ROUND_3);
    }
    /// The sets of MAYO in round 2, which round 3 replaces. Set 2 is below its claim.
    pub mod round_2 {
        Mayo1 = set("mayo-r2-1", Two, [86, 78, 8, 10],    [8, 1, 1, 0], 143, ROUND_2_SET_1);
        Mayo2 = set("mayo-r2-2", Two, [81, 64, 17, 4],    [8, 0, 2, 8], 143, ROUND_2_SET_2);
        Mayo3 = set("mayo-r2-3", Two, [118, 108, 10, 11], [8, 0, 1, 7], 207, ROUND_2);
        Mayo5 = set("mayo-r2-5", Two, [154, 142, 12, 12], [4, 0, 8, 1], 272, ROUND_2);
    }
}
