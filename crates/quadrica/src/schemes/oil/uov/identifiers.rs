//! The names and object identifiers under which other libraries keep the named sets.

use alloc::string::String;
use alloc::vec::Vec;

use crate::base::Layout;
use crate::family::Identifier;

/// In the order of both libraries.
const LEVELS: [&str; 4] = ["is", "ip", "iii", "v"];
const FORMS: [&str; 3] = ["", "pkc", "pkc-skc"];

/// The specification's `uov-Ip-classic`, and liboqs's `OV-Ip`, which has stood for both rounds.
pub(super) fn spellings(name: &str) -> Vec<String> {
    let of_liboqs = name.replace("uov-r2-", "uov-").replace("uov-", "ov-");
    if name.contains("pkc") {
        return vec![of_liboqs];
    }
    vec![format!("{name}-classic"), format!("{of_liboqs}-classic"), of_liboqs]
}

/// The first for each layout is the one that is written. `None` for a custom set.
pub(super) fn of(name: &str) -> Option<Vec<Identifier>> {
    let round_2 = name.strip_prefix("uov-r2-");
    let name = round_2.or(name.strip_prefix("uov-"))?;
    let (level, form) = name.split_once('-').unwrap_or((name, ""));
    let level = LEVELS.iter().position(|known| *known == level)?;
    let form = FORMS.iter().position(|known| *known == form)?;

    let bouncy_castle = |round: &str| Identifier {
        layout: Layout::BouncyCastle,
        oid: format!("1.3.6.1.4.1.22554.2.14.{}{round}", 3 * level + form + 1),
        wraps_public: false,
        wraps_secret: false,
        appends_public: false,
    };
    let oqs_provider = Identifier {
        layout: Layout::OqsProvider,
        oid: format!("1.3.9999.9.{}.1", 4 * form + level + 1),
        wraps_public: false,
        wraps_secret: true,
        appends_public: true,
    };
    // Up to 1.87, Bouncy Castle has no arc for the round, and means round 2. oqs-provider has one
    // identifier for both rounds.
    Some(match round_2 {
        Some(_) => vec![bouncy_castle(""), bouncy_castle(".2"), oqs_provider],
        None => vec![bouncy_castle(".3"), oqs_provider],
    })
}
