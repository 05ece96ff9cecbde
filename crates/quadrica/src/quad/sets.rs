//! The three sets, and a type for each.

use cipher::consts::{U10, U20};
use cipher::{
    InOutBuf, InvalidLength, Iv, IvSizeUser, Key, KeyIvInit, KeySizeUser, StreamCipher,
    StreamCipherError,
};
use quadrica_algebra::small::SmallField;

use super::Set;
use crate::attacks::ESTIMATORS;
use crate::{Attack, Backend, Cipher, Evidence, Keystream, Security, Status};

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

macro_rules! sets {
    ($($index:literal $type:ident $name:literal $field:ident $security:ident $attacks:expr;)+) => {
        pub(crate) static NAMED: &[Set] =
            &[$(Set { name: $name, field: SmallField::$field, security: $security, attacks: &$attacks }),+];

        $(
            #[doc = concat!("A keystream of `", $name, "` in constant time, with the [`cipher`] traits.")]
            ///
            /// `new_from_slices` also takes a key of 10 bytes. Each value expands the public systems
            /// anew, which a [`Cipher`] does once. The traits cannot report a bad `QUADRICA_BACKEND`,
            /// so the best back end takes its place.
            #[derive(Debug)]
            pub struct $type(Keystream);

            impl KeySizeUser for $type {
                type KeySize = U20;
            }

            impl IvSizeUser for $type {
                type IvSize = U10;
            }

            impl KeyIvInit for $type {
                fn new(key: &Key<Self>, iv: &Iv<Self>) -> Self {
                    Self::new_from_slices(key, iv).expect("the types have the right lengths")
                }

                fn new_from_slices(key: &[u8], iv: &[u8]) -> Result<Self, InvalidLength> {
                    let backend = Backend::from_env().unwrap_or_else(|_| Backend::best());
                    Cipher::new(&NAMED[$index], backend).keystream(key, iv).map(Self).map_err(|_| InvalidLength)
                }
            }

            impl StreamCipher for $type {
                fn check_remaining(&self, len: usize) -> Result<(), StreamCipherError> {
                    self.0.check_remaining(len)
                }

                fn unchecked_apply_keystream_inout(&mut self, data: InOutBuf<'_, '_, u8>) {
                    self.0.unchecked_apply_keystream_inout(data);
                }

                fn unchecked_write_keystream(&mut self, bytes: &mut [u8]) {
                    self.0.unchecked_write_keystream(bytes);
                }
            }
        )+
    };
}

sets! {
    0 Quad2   "quad-2-160"  gf2   OVER_GF2   [];
    1 Quad16  "quad-16-40"  gf16  OVER_GF16  [SHORT_KEY, CROSSBRED];
    2 Quad256 "quad-256-20" gf256 OVER_GF256 [SHORT_KEY];
}
