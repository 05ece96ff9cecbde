//! What is known about attacks on UOV.

use alloc::vec::Vec;

use super::params::Params;
use crate::base::{Attack, Evidence, Security, Status};

const ESTIMATOR: &str =
    "a third party's run of the estimator of Furue and Ikematsu, ePrint 2026/298";

pub(super) const ROUND_3: Security = Security {
    status: Status::Candidate,
    claimed_bits: None,
    best_attack: "key recovery",
    attack_bits: None,
    source: ESTIMATOR,
    note: Some(
        "Not a standard. Its margins are thin, and unsettled leads put Ip, Is and V a few bits \
         below their claim.",
    ),
};

/// Level I, where a later attack is a little cheaper.
pub(super) const LEVEL_I: Security =
    Security { source: "Merz and Ran, ePrint 2026/2181", ..ROUND_3 };

pub(super) const ROUND_2: Security = Security {
    status: Status::BelowClaim,
    best_attack: "key recovery by the intersection attack over truncated rings",
    source: "Furue and Ikematsu, ePrint 2026/298",
    note: Some("Round 3 replaces it. Libraries that call it UOV or OV often mean this round."),
    ..ROUND_3
};

pub(super) const CUSTOM: Security = Security {
    status: Status::Unknown,
    best_attack: "key recovery by the wedge attack, or by the intersection attack",
    source: "Ran, ePrint 2025/1143; Furue and Ikematsu, ePrint 2026/298",
    note: Some(
        "Nobody has studied this set. With n near 2m it falls to Kipnis and Shamir's attack.",
    ),
    ..ROUND_3
};

pub(super) const UNCOVERED: &[&str] = &[
    "the intersection attack over truncated rings (Furue and Ikematsu, ePrint 2026/298)",
    "the key recovery of Merz and Ran (ePrint 2026/2181)",
    "the conjectural estimates of Li and Tao (ePrint 2026/2272)",
];

/// The reported costs of attacks other than the best.
pub(super) fn other_attacks(p: &Params) -> Vec<Attack> {
    let wedge = ("key recovery by the wedge attack", "Ran, ePrint 2025/1143");
    let earlier = ("key recovery by earlier attacks", ESTIMATOR);
    let ((name, source), bits) = match (p.q, p.n, p.m) {
        (256, 112, 44) => (wedge, 141.0),
        (256, 184, 72) => (wedge, 207.0),
        (256, 244, 96) => (wedge, 258.0),
        (256, 119, 45) => (earlier, 144.7),
        (16, 160, 64) => (earlier, 158.5),
        _ => return Vec::new(),
    };
    vec![Attack { name, bits, evidence: Evidence::Published, source }]
}
