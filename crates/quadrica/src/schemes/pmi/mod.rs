//! The trapdoor of [PMI+](crate::pmi), and the key encapsulation on it.

pub(crate) mod encapsulation;
pub(crate) mod trapdoor;

use crate::base::attack::ESTIMATORS;
use crate::base::{Attack, Evidence, Security, Status};

pub(crate) const NAME: &str = "pmi-plus-84";

/// The number of variables.
const N: usize = 84;

/// The number of equations.
const M: usize = 98;

/// The bits of the perturbation z.
const R: usize = 6;

pub(crate) const PARAMETERS: [(&str, usize); 4] = [("q", 2), ("n", N), ("m", M), ("r", R)];

pub(crate) const SHAPE: (usize, usize) = (N, M);

const BLOCK_LEN: usize = N.div_ceil(8);
const IMAGE_LEN: usize = M.div_ceil(8);
const TAG_LEN: usize = 16;

pub(crate) const SEED_LEN: usize = 32;
pub(crate) const PUBLIC_KEY_LEN: usize = quadrica_algebra::gf2::monomial_count(N) * IMAGE_LEN;
pub(crate) const CIPHERTEXT_LEN: usize = IMAGE_LEN + TAG_LEN;
pub(crate) const SECRET_LEN: usize = 32;

pub(crate) const SECURITY: Security = Security {
    status: Status::NoKnownBreak,
    claimed_bits: None,
    best_attack: "inversion by Dinur's second algorithm, estimated at 2^79.3",
    attack_bits: None,
    source: ESTIMATORS,
    note: Some(
        "For study only. Øygarden, Felke and Raddum (ePrint 2024/595) find degree falls in this \
         family. The format and the KEM are quadrica's own, and unreviewed.",
    ),
};

pub(crate) const ATTACKS: [Attack; 3] = [
    Attack::estimated("inversion by Dinur's second algorithm, with a memory of 2^62.6", 79.3),
    Attack::estimated("inversion by Crossbred", 82.6),
    Attack {
        name: "decryption by exhaustive search",
        bits: N as f64,
        evidence: Evidence::Computed,
        source: "the size of a block",
    },
];
