//! The named sets.

use super::params::{Params, Prg};
use crate::base::{Attack, Evidence, Security, Status};
use crate::family::{Set, sets};

pub(super) const ROUND_3: Security = Security {
    status: Status::Candidate,
    claimed_bits: None,
    best_attack: "none is known below the claim; the wedge attack gains nothing in odd characteristic",
    attack_bits: None,
    source: "Jin, Pan, He, Gong and Ding, iacr.org/news/item/26034; PQShield/nist-sigs-zoo",
    note: Some("Not a standard."),
};
const UNSTUDIED: Security = Security {
    note: Some("Not a standard. We have seen no analysis of the sets with q = 127 and l = 10."),
    ..ROUND_3
};
const CONTESTED: Security = Security {
    best_attack: "forgery by solving the system",
    source: "Thaler, Zhang, Kominers and Dao, a manuscript of August 2026, GUJustin/QR-UOV",
    note: Some(
        "Not a standard. That manuscript puts levels I, III and V at 2^140.4, 2^191.0 and 2^247.1 \
         gates, under their claims, but calls the figures conditional, and needs 2^109 bytes or more.",
    ),
    ..ROUND_3
};

pub(super) const EDITION: &str = "QR-UOV round 3";

/// The level; q, l, v and m; τ1, τ2, τv and τm; and the status.
type Level = (u8, [usize; 4], [usize; 4], Security);

const I_Q127_L3: Level = (1, [127, 3, 156, 54], [4267, 2916, 192, 82], CONTESTED);
const III_Q127_L3: Level = (3, [127, 3, 228, 78], [9020, 6123, 283, 120], CONTESTED);
const V_Q127_L3: Level = (5, [127, 3, 306, 105], [16144, 11018, 380, 162], CONTESTED);
const I_Q127_L10: Level = (1, [127, 10, 540, 60], [15135, 3357, 594, 89], UNSTUDIED);
const III_Q127_L10: Level = (3, [127, 10, 820, 90], [34603, 7600, 902, 134], UNSTUDIED);
const V_Q127_L10: Level = (5, [127, 10, 1040, 110], [55473, 11760, 1148, 168], UNSTUDIED);
const I_Q31_L3: Level = (1, [31, 3, 165, 60], [4959, 3571, 226, 104], ROUND_3);
const III_Q31_L3: Level = (3, [31, 3, 246, 87], [10878, 7655, 338, 154], ROUND_3);
const V_Q31_L3: Level = (5, [31, 3, 324, 114], [18738, 13145, 447, 203], ROUND_3);
const I_Q31_L10: Level = (1, [31, 10, 600, 70], [19242, 4518, 704, 116], ROUND_3);
const III_Q31_L10: Level = (3, [31, 10, 890, 100], [41974, 9507, 1046, 169], ROUND_3);
const V_Q31_L10: Level = (5, [31, 10, 1120, 120], [66236, 14326, 1324, 210], ROUND_3);
const I_Q7_L10: Level = (1, [7, 10, 740, 100], [32629, 8947, 1024, 201], ROUND_3);
const III_Q7_L10: Level = (3, [7, 10, 1100, 140], [71432, 18461, 1526, 289], ROUND_3);
const V_Q7_L10: Level = (5, [7, 10, 1490, 190], [130305, 33694, 2065, 391], ROUND_3);

/// The forgery of the manuscript, for the sizes that it covers.
pub(super) fn conditional_forgery(p: &Params) -> Option<Attack> {
    let costs = [(I_Q127_L3, 140.4), (III_Q127_L3, 191.0), (V_Q127_L3, 247.1)];
    let sizes = [p.q.into(), p.l, p.v(), p.m()];
    let (_, bits) = costs.into_iter().find(|(level, _)| level.1 == sizes)?;
    let name = "forgery by solving the system, under conditions and in 2^109 bytes or more";
    Some(Attack { name, bits, evidence: Evidence::Published, source: CONTESTED.source })
}

/// A claim is the gate count that NIST asks of the set's level.
const fn set(name: &'static str, level: Level, prg: Prg) -> Set<Params> {
    let (level, [q, l, v, m], taus, security) = level;
    let (salt_len, claim) = match level {
        1 => (16, 143),
        3 => (24, 207),
        _ => (32, 272),
    };
    let params = Params { q: q as u8, l, vinegar: v / l, oil: m / l, taus, salt_len, prg };
    Set::named(name, params, security.claiming(claim)).of_edition(EDITION)
}

sets! { Params:
    pub(super) mod types {
        IQ127L3Aes      = set("qr-uov-i-q127-l3-aes",      I_Q127_L3,    Prg::Aes);
        IQ127L3Shake    = set("qr-uov-i-q127-l3-shake",    I_Q127_L3,    Prg::Shake);
        IiiQ127L3Aes    = set("qr-uov-iii-q127-l3-aes",    III_Q127_L3,  Prg::Aes);
        IiiQ127L3Shake  = set("qr-uov-iii-q127-l3-shake",  III_Q127_L3,  Prg::Shake);
        VQ127L3Aes      = set("qr-uov-v-q127-l3-aes",      V_Q127_L3,    Prg::Aes);
        VQ127L3Shake    = set("qr-uov-v-q127-l3-shake",    V_Q127_L3,    Prg::Shake);
        IQ127L10Aes     = set("qr-uov-i-q127-l10-aes",     I_Q127_L10,   Prg::Aes);
        IQ127L10Shake   = set("qr-uov-i-q127-l10-shake",   I_Q127_L10,   Prg::Shake);
        IiiQ127L10Aes   = set("qr-uov-iii-q127-l10-aes",   III_Q127_L10, Prg::Aes);
        IiiQ127L10Shake = set("qr-uov-iii-q127-l10-shake", III_Q127_L10, Prg::Shake);
        VQ127L10Aes     = set("qr-uov-v-q127-l10-aes",     V_Q127_L10,   Prg::Aes);
        VQ127L10Shake   = set("qr-uov-v-q127-l10-shake",   V_Q127_L10,   Prg::Shake);
        IQ31L3Aes       = set("qr-uov-i-q31-l3-aes",       I_Q31_L3,     Prg::Aes);
        IQ31L3Shake     = set("qr-uov-i-q31-l3-shake",     I_Q31_L3,     Prg::Shake);
        IiiQ31L3Aes     = set("qr-uov-iii-q31-l3-aes",     III_Q31_L3,   Prg::Aes);
        IiiQ31L3Shake   = set("qr-uov-iii-q31-l3-shake",   III_Q31_L3,   Prg::Shake);
        VQ31L3Aes       = set("qr-uov-v-q31-l3-aes",       V_Q31_L3,     Prg::Aes);
        VQ31L3Shake     = set("qr-uov-v-q31-l3-shake",     V_Q31_L3,     Prg::Shake);
        IQ31L10Aes      = set("qr-uov-i-q31-l10-aes",      I_Q31_L10,    Prg::Aes);
        IQ31L10Shake    = set("qr-uov-i-q31-l10-shake",    I_Q31_L10,    Prg::Shake);
        IiiQ31L10Aes    = set("qr-uov-iii-q31-l10-aes",    III_Q31_L10,  Prg::Aes);
        IiiQ31L10Shake  = set("qr-uov-iii-q31-l10-shake",  III_Q31_L10,  Prg::Shake);
        VQ31L10Aes      = set("qr-uov-v-q31-l10-aes",      V_Q31_L10,    Prg::Aes);
        VQ31L10Shake    = set("qr-uov-v-q31-l10-shake",    V_Q31_L10,    Prg::Shake);
        IQ7L10Aes       = set("qr-uov-i-q7-l10-aes",       I_Q7_L10,     Prg::Aes);
        IQ7L10Shake     = set("qr-uov-i-q7-l10-shake",     I_Q7_L10,     Prg::Shake);
        IiiQ7L10Aes     = set("qr-uov-iii-q7-l10-aes",     III_Q7_L10,   Prg::Aes);
        IiiQ7L10Shake   = set("qr-uov-iii-q7-l10-shake",   III_Q7_L10,   Prg::Shake);
        VQ7L10Aes       = set("qr-uov-v-q7-l10-aes",       V_Q7_L10,     Prg::Aes);
        VQ7L10Shake     = set("qr-uov-v-q7-l10-shake",     V_Q7_L10,     Prg::Shake);
    }
}
