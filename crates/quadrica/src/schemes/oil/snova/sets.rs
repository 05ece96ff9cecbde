//! The named sets.

use super::Instance;
use super::params::Expander::{self, Aes, Shake};
use super::params::Params;
use crate::base::{Security, Status};
use crate::family::{Set, sets};

pub(super) const ROUND_3: Security = Security {
    status: Status::Candidate,
    claimed_bits: None,
    best_attack: "none is known below the claim; by the authors' tables the wedge attack does not apply",
    attack_bits: None,
    source: "Bros and others, ePrint 2026/237; PQShield/nist-sigs-zoo, pull request 51",
    note: Some(
        "Not a standard. These sets date from August 2026, after six of round 2 were broken, and we \
         know of no independent estimate.",
    ),
};

pub(super) const EDITION: &str = "SNOVA round 3";

/// A claim is the gate count that NIST asks of the set's level.
const fn set(
    name: &'static str,
    [v, o, d, r, m]: [usize; 5],
    claim: u16,
    expander: Expander,
) -> Set<Instance> {
    let instance = Instance::new(Params { v, o, d, r, m, expander });
    Set::named(name, instance, ROUND_3.claiming(claim)).of_edition(EDITION)
}

sets! { Instance:
    pub(super) mod types {
        IK      = set("snova-i-k",       [29, 3, 4, 8, 5], 143, Shake);
        IKAes   = set("snova-i-k-aes",   [29, 3, 4, 8, 5], 143, Aes);
        IB      = set("snova-i-b",       [27, 4, 4, 6, 5], 143, Shake);
        IBAes   = set("snova-i-b-aes",   [27, 4, 4, 6, 5], 143, Aes);
        IS      = set("snova-i-s",       [27, 5, 4, 4, 5], 143, Shake);
        ISAes   = set("snova-i-s-aes",   [27, 5, 4, 4, 5], 143, Aes);
        IiiK    = set("snova-iii-k",     [38, 4, 4, 8, 7], 207, Shake);
        IiiKAes = set("snova-iii-k-aes", [38, 4, 4, 8, 7], 207, Aes);
        IiiB    = set("snova-iii-b",     [38, 5, 4, 6, 7], 207, Shake);
        IiiBAes = set("snova-iii-b-aes", [38, 5, 4, 6, 7], 207, Aes);
        IiiS    = set("snova-iii-s",     [38, 6, 4, 5, 7], 207, Shake);
        IiiSAes = set("snova-iii-s-aes", [38, 6, 4, 5, 7], 207, Aes);
        VK      = set("snova-v-k",       [40, 4, 5, 8, 6], 272, Shake);
        VKAes   = set("snova-v-k-aes",   [40, 4, 5, 8, 6], 272, Aes);
        VB      = set("snova-v-b",       [40, 5, 5, 6, 6], 272, Shake);
        VBAes   = set("snova-v-b-aes",   [40, 5, 5, 6, 6], 272, Aes);
        VS      = set("snova-v-s",       [40, 6, 5, 5, 6], 272, Shake);
        VSAes   = set("snova-v-s-aes",   [40, 6, 5, 5, 6], 272, Aes);
    }
}
