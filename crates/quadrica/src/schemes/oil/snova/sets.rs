//! The named sets.

use std::sync::OnceLock;

use super::constants::Constants;
use crate::base::{Security, Status};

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

/// A set and its twin with AES.
pub(super) struct Twins {
    pub(super) names: [&'static str; 2],
    /// v, o, d, r and m.
    pub(super) sizes: [usize; 5],
    /// The gate count that NIST asks of the level.
    pub(super) claim: u16,
    /// Made on first use.
    pub(super) constants: OnceLock<Constants>,
}

/// Declares the sets, and a type for each.
macro_rules! sets {
    ($($sizes:tt $claim:literal: $shake:ident $shake_name:literal, $aes:ident $aes_name:literal;)+) => {
        pub(super) static NAMED: [Twins; [$($claim),+].len()] = [$(Twins {
            names: [$shake_name, $aes_name],
            sizes: $sizes,
            claim: $claim,
            constants: OnceLock::new(),
        },)+];

        pub(super) mod types {
            crate::family::parameter_sets! { $($shake = $shake_name, $aes = $aes_name,)+ }
        }
    };
}

sets! {
    [29, 3, 4, 8, 5] 143: IK "snova-i-k", IKAes "snova-i-k-aes";
    [27, 4, 4, 6, 5] 143: IB "snova-i-b", IBAes "snova-i-b-aes";
    [27, 5, 4, 4, 5] 143: IS "snova-i-s", ISAes "snova-i-s-aes";
    [38, 4, 4, 8, 7] 207: IiiK "snova-iii-k", IiiKAes "snova-iii-k-aes";
    [38, 5, 4, 6, 7] 207: IiiB "snova-iii-b", IiiBAes "snova-iii-b-aes";
    [38, 6, 4, 5, 7] 207: IiiS "snova-iii-s", IiiSAes "snova-iii-s-aes";
    [40, 4, 5, 8, 6] 272: VK "snova-v-k", VKAes "snova-v-k-aes";
    [40, 5, 5, 6, 6] 272: VB "snova-v-b", VBAes "snova-v-b-aes";
    [40, 6, 5, 5, 6] 272: VS "snova-v-s", VSAes "snova-v-s-aes";
}
