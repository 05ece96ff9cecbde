//! The named sets.

use std::borrow::Cow;

use super::Set;
use super::params::{Params, Prg};
use crate::base::{Security, Status};

pub(super) const ROUND_3: Security = Security {
    status: Status::Candidate,
    claimed_bits: None,
    best_attack: "none is known below the claim; the wedge attack gains nothing in odd characteristic",
    attack_bits: None,
    source: "Jin, Pan, He, Gong and Ding, iacr.org/news/item/26034; PQShield/nist-sigs-zoo",
    note: Some("Not a standard. We have seen no analysis of the sets with q = 127 and l = 10."),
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

/// A claim is the gate count that NIST asks of the set's level.
const fn set(
    name: &'static str,
    (level, security): (u8, Security),
    [q, l, v, m]: [usize; 4],
    taus: [usize; 4],
    prg: Prg,
) -> Set {
    let (salt_len, claim) = match level {
        1 => (16, 143),
        3 => (24, 207),
        _ => (32, 272),
    };
    Set {
        name: Cow::Borrowed(name),
        params: Params { q: q as u8, l, vinegar: v / l, oil: m / l, taus, salt_len, prg },
        security: Security { claimed_bits: Some(claim), ..security },
    }
}

/// Declares each set with both of its generators, and a type for each.
macro_rules! sets {
    ($($level:literal $security:ident $sizes:tt $taus:tt:
       $aes:ident $aes_name:literal, $shake:ident $shake_name:literal;)+) => {
        pub(super) static NAMED: &[Set] = &[$(
            set($aes_name, ($level, $security), $sizes, $taus, Prg::Aes),
            set($shake_name, ($level, $security), $sizes, $taus, Prg::Shake),
        )+];

        pub(super) mod types {
            crate::family::parameter_sets! { $($aes = $aes_name, $shake = $shake_name,)+ }
        }
    };
}

// The level and the status; q, l, v and m; τ1, τ2, τv and τm.
sets! {
    1 CONTESTED [127, 3, 156, 54] [4267, 2916, 192, 82]:
        IQ127L3Aes "qr-uov-i-q127-l3-aes", IQ127L3Shake "qr-uov-i-q127-l3-shake";
    3 CONTESTED [127, 3, 228, 78] [9020, 6123, 283, 120]:
        IiiQ127L3Aes "qr-uov-iii-q127-l3-aes", IiiQ127L3Shake "qr-uov-iii-q127-l3-shake";
    5 CONTESTED [127, 3, 306, 105] [16144, 11018, 380, 162]:
        VQ127L3Aes "qr-uov-v-q127-l3-aes", VQ127L3Shake "qr-uov-v-q127-l3-shake";
    1 ROUND_3 [127, 10, 540, 60] [15135, 3357, 594, 89]:
        IQ127L10Aes "qr-uov-i-q127-l10-aes", IQ127L10Shake "qr-uov-i-q127-l10-shake";
    3 ROUND_3 [127, 10, 820, 90] [34603, 7600, 902, 134]:
        IiiQ127L10Aes "qr-uov-iii-q127-l10-aes", IiiQ127L10Shake "qr-uov-iii-q127-l10-shake";
    5 ROUND_3 [127, 10, 1040, 110] [55473, 11760, 1148, 168]:
        VQ127L10Aes "qr-uov-v-q127-l10-aes", VQ127L10Shake "qr-uov-v-q127-l10-shake";
    1 ROUND_3 [31, 3, 165, 60] [4959, 3571, 226, 104]:
        IQ31L3Aes "qr-uov-i-q31-l3-aes", IQ31L3Shake "qr-uov-i-q31-l3-shake";
    3 ROUND_3 [31, 3, 246, 87] [10878, 7655, 338, 154]:
        IiiQ31L3Aes "qr-uov-iii-q31-l3-aes", IiiQ31L3Shake "qr-uov-iii-q31-l3-shake";
    5 ROUND_3 [31, 3, 324, 114] [18738, 13145, 447, 203]:
        VQ31L3Aes "qr-uov-v-q31-l3-aes", VQ31L3Shake "qr-uov-v-q31-l3-shake";
    1 ROUND_3 [31, 10, 600, 70] [19242, 4518, 704, 116]:
        IQ31L10Aes "qr-uov-i-q31-l10-aes", IQ31L10Shake "qr-uov-i-q31-l10-shake";
    3 ROUND_3 [31, 10, 890, 100] [41974, 9507, 1046, 169]:
        IiiQ31L10Aes "qr-uov-iii-q31-l10-aes", IiiQ31L10Shake "qr-uov-iii-q31-l10-shake";
    5 ROUND_3 [31, 10, 1120, 120] [66236, 14326, 1324, 210]:
        VQ31L10Aes "qr-uov-v-q31-l10-aes", VQ31L10Shake "qr-uov-v-q31-l10-shake";
    1 ROUND_3 [7, 10, 740, 100] [32629, 8947, 1024, 201]:
        IQ7L10Aes "qr-uov-i-q7-l10-aes", IQ7L10Shake "qr-uov-i-q7-l10-shake";
    3 ROUND_3 [7, 10, 1100, 140] [71432, 18461, 1526, 289]:
        IiiQ7L10Aes "qr-uov-iii-q7-l10-aes", IiiQ7L10Shake "qr-uov-iii-q7-l10-shake";
    5 ROUND_3 [7, 10, 1490, 190] [130305, 33694, 2065, 391]:
        VQ7L10Aes "qr-uov-v-q7-l10-aes", VQ7L10Shake "qr-uov-v-q7-l10-shake";
}
