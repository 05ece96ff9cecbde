//! The named sets.

use super::params::Params;
use super::tower::{TOWER_184, TOWER_312, TOWER_448};
use crate::base::Security;
use crate::family::NamedSet;
use crate::schemes::hfe::MINRANK;
use crate::symmetric::hash::Hash::{Sha256, Sha384, Sha512};

const LEAKY: Security = Security {
    note: Some(
        "Both rounds of a signature share their vinegar bits, so about n signatures reveal the \
         vinegar subspace.",
    ),
    ..MINRANK
};
const FORGEABLE: Security = Security {
    note: Some(
        "Both rounds of a signature share their vinegar bits, so about n signatures reveal the \
         vinegar subspace. With two rounds, a generic forgery costs 2^112.",
    ),
    ..MINRANK
};

/// Declares the sets, and a type for each.
macro_rules! sets {
    ($($type:ident $name:literal: $level:literal $n:literal $r:literal $a:literal $v:literal
       $hash:ident $tower:ident $security:ident;)+) => {
        impl NamedSet for Params {
            const ALL: &[Self] = &[$(Params {
                name: $name, n: $n, r: $r, a: $a, v: $v, hash: $hash, tower: &$tower,
                security: Security { claimed_bits: Some($level), ..$security },
            }),+];

            fn name(&self) -> &str {
                self.name
            }
        }

        /// The sets of Gui. All are below their claim.
        pub mod types {
            crate::family::parameter_sets! { $($type = $name),+ }
        }
    };
}

sets! {
    //                   λ    n  r   a   v
    Gui184 "gui-184":  128  184  5  16  16  Sha256 TOWER_184 FORGEABLE;
    Gui312 "gui-312":  192  312  7  24  20  Sha384 TOWER_312 LEAKY;
    Gui448 "gui-448":  256  448  9  32  28  Sha512 TOWER_448 LEAKY;
}
