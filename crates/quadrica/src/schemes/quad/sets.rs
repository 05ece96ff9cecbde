//! The three sets.

use quadrica_algebra::small::SmallField;

use super::Set;
use crate::base::attack::ESTIMATORS;
use crate::base::{Attack, Evidence, Security, Status};

const OVER_GF2: Security = Security {
    status: Status::NoKnownBreak,
    claimed_bits: Some(80),
    best_attack: "key search",
    attack_bits: Some(80.0),
    source: "Berbain, Gilbert and Patarin, Eurocrypt 2006",
    note: Some(
        "Too small for use today, and for the security proof. The format is quadrica's own.",
    ),
};
const OVER_GF16: Security = Security {
    claimed_bits: None,
    best_attack: "state recovery by Crossbred, estimated at 2^110.4, or search for a 10-byte key",
    attack_bits: None,
    source: ESTIMATORS,
    note: Some("A speed experiment, with no claim and no proof. The format is quadrica's own."),
    ..OVER_GF2
};
const OVER_GF256: Security = Security {
    status: Status::BelowClaim,
    best_attack: "state recovery by XL",
    attack_bits: Some(66.0),
    source: "Yang, Chen, Bernstein and Chen, FSE 2007",
    note: Some("A speed experiment, far below the 80 bits of QUAD. The format is quadrica's own."),
    ..OVER_GF16
};

const CROSSBRED: Attack = Attack::estimated("state recovery by Crossbred", 110.4);
const SHORT_KEY: Attack = Attack {
    name: "key search, if the key has 10 bytes",
    bits: 80.0,
    evidence: Evidence::Computed,
    source: "the size of that key",
};

pub(crate) static NAMED: &[Set] = &[
    Set { name: "quad-2-160", field: SmallField::gf2, security: OVER_GF2, attacks: &[] },
    Set {
        name: "quad-16-40",
        field: SmallField::gf16,
        security: OVER_GF16,
        attacks: &[SHORT_KEY, CROSSBRED],
    },
    Set {
        name: "quad-256-20",
        field: SmallField::gf256,
        security: OVER_GF256,
        attacks: &[SHORT_KEY],
    },
];
