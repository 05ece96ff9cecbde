//! The named sets.

use super::params::{Params, ROUNDS};
use super::tower::{TOWER_184, TOWER_312, TOWER_448, Tower};
use crate::base::Security;
use crate::family::{Set, sets};
use crate::schemes::hfe::MINRANK;
use crate::symmetric::hash::Hash::{self, Sha256, Sha384, Sha512};

pub(super) const LEAKY: Security = Security {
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

const fn set(
    name: &'static str,
    [n, r, a, v]: [usize; 4],
    hash: Hash,
    tower: &'static Tower,
    security: Security,
) -> Set<Params> {
    Set::named(name, Params { n, r, a, v, rounds: ROUNDS, hash, tower: Some(tower) }, security)
}

sets! { Params:
    /// The sets of Gui. All are below their claim.
    pub mod types {
        Gui184 = set("gui-184", [184, 5, 16, 16], Sha256, &TOWER_184, FORGEABLE.claiming(128));
        Gui312 = set("gui-312", [312, 7, 24, 20], Sha384, &TOWER_312, LEAKY.claiming(192));
        Gui448 = set("gui-448", [448, 9, 32, 28], Sha512, &TOWER_448, LEAKY.claiming(256));
    }
}
