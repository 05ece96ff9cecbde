//! The named sets.

use super::params::Params;
use super::params::Rules::{self, Gui, SecondRound, ThirdRound};
use crate::base::Security;
use crate::family::{Set, sets};
use crate::schemes::hfe::MINRANK;

/// Only for `gemss128` do we have the published cost of the attack.
const AT_72_BITS: Security = Security { attack_bits: Some(72.0), ..MINRANK };
const DEGREE_17: Security = Security {
    note: Some("Treat it as broken in practice, although we know of no run at full size."),
    ..MINRANK
};
const NO_VECTORS: Security = Security {
    note: Some("Inferred from the MQsoft paper: there are no known answers to check it against."),
    ..MINRANK
};

const fn set(
    name: &'static str,
    sizes: [usize; 6],
    rules: Rules,
    security: Security,
) -> Set<Params> {
    let [level, degree, n, delta, v, rounds] = sizes;
    let params = Params { level, degree, n, delta, v, rounds, removed: 0, salted: false, rules };
    Set::named(name, params, security.claiming(level as u16))
}

const fn salted(
    name: &'static str,
    sizes: [usize; 6],
    rules: Rules,
    security: Security,
) -> Set<Params> {
    let mut set = set(name, sizes, rules, security);
    set.params.salted = true;
    set
}

/// Without three of its odd terms.
const fn sparse(
    name: &'static str,
    sizes: [usize; 6],
    rules: Rules,
    security: Security,
) -> Set<Params> {
    let mut set = set(name, sizes, rules, security);
    set.params.removed = 3;
    set
}

// The sizes are λ, D, n, Δ, v and ρ.
sets! { Params:
    /// The sets of GeMSS. All are below their claim.
    pub mod types {
        Gemss128           = set("gemss128",                 [128,  513, 174, 12, 12, 4], SecondRound, AT_72_BITS);
        Gemss192           = set("gemss192",                 [192,  513, 265, 22, 20, 4], SecondRound, MINRANK);
        Gemss256           = set("gemss256",                 [256,  513, 354, 30, 33, 4], SecondRound, MINRANK);
        BlueGemss128       = set("bluegemss128",             [128,  129, 175, 13, 14, 4], SecondRound, MINRANK);
        BlueGemss192       = set("bluegemss192",             [192,  129, 265, 22, 23, 4], SecondRound, MINRANK);
        BlueGemss256       = set("bluegemss256",             [256,  129, 358, 34, 32, 4], SecondRound, MINRANK);
        RedGemss128        = set("redgemss128",              [128,   17, 177, 15, 15, 4], SecondRound, DEGREE_17);
        RedGemss192        = set("redgemss192",              [192,   17, 266, 23, 25, 4], SecondRound, DEGREE_17);
        RedGemss256        = set("redgemss256",              [256,   17, 358, 34, 35, 4], SecondRound, DEGREE_17);
        WhiteGemss128      = set("whitegemss128",            [128,  513, 175, 12, 12, 3], ThirdRound,  MINRANK);
        WhiteGemss192      = set("whitegemss192",            [192,  513, 268, 21, 21, 3], ThirdRound,  MINRANK);
        WhiteGemss256      = set("whitegemss256",            [256,  513, 364, 31, 29, 3], ThirdRound,  MINRANK);
        CyanGemss128       = set("cyangemss128",             [128,  129, 177, 14, 13, 3], ThirdRound,  MINRANK);
        CyanGemss192       = set("cyangemss192",             [192,  129, 270, 23, 22, 3], ThirdRound,  MINRANK);
        CyanGemss256       = set("cyangemss256",             [256,  129, 364, 31, 32, 3], ThirdRound,  MINRANK);
        MagentaGemss128    = set("magentagemss128",          [128,   17, 178, 15, 15, 3], ThirdRound,  DEGREE_17);
        MagentaGemss192    = set("magentagemss192",          [192,   17, 271, 24, 24, 3], ThirdRound,  DEGREE_17);
        MagentaGemss256    = set("magentagemss256",          [256,   17, 366, 33, 33, 3], ThirdRound,  DEGREE_17);
        Gemss128Sparse     = sparse("gemss128-sparse",       [128,  514, 174, 12, 12, 4], SecondRound, MINRANK);
        Gemss128Eufcma     = salted("gemss128-eufcma",       [128,  513, 174, 12, 12, 4], SecondRound, AT_72_BITS);
        Fgemss128          = set("fgemss128",                [128,  129, 266, 10, 11, 1], SecondRound, MINRANK);
        Fgemss192          = set("fgemss192",                [192,  640, 402, 18, 18, 1], SecondRound, MINRANK);
        Fgemss256          = set("fgemss256",                [256, 1152, 537, 25, 26, 1], SecondRound, MINRANK);
        InnerDualModeMs128 = set("inner-dualmodems128",      [128,  129, 266, 10, 11, 1], SecondRound, MINRANK);
        InnerDualModeMs192 = set("inner-dualmodems192",      [192,  129, 402, 18, 18, 1], SecondRound, MINRANK);
        InnerDualModeMs256 = set("inner-dualmodems256",      [256,  129, 544, 32, 32, 1], SecondRound, MINRANK);
        MqsoftGui184       = set("mqsoft-gui-184",           [128,   33, 184, 16, 16, 4], Gui,         NO_VECTORS);
        MqsoftGui185       = set("mqsoft-gui-185",           [128,   33, 185, 16, 16, 4], Gui,         NO_VECTORS);
        MqsoftGui312       = set("mqsoft-gui-312",           [192,  129, 312, 24, 20, 2], Gui,         NO_VECTORS);
        MqsoftGui313       = set("mqsoft-gui-313",           [192,  129, 313, 24, 20, 2], Gui,         NO_VECTORS);
        MqsoftGui448       = set("mqsoft-gui-448",           [256,  513, 448, 32, 28, 2], Gui,         NO_VECTORS);
        MqsoftGui184Eufcma = salted("mqsoft-gui-184-eufcma", [128,   33, 184, 16, 16, 4], Gui,         NO_VECTORS);
        MqsoftGui185Eufcma = salted("mqsoft-gui-185-eufcma", [128,   33, 185, 16, 16, 4], Gui,         NO_VECTORS);
        MqsoftGui312Eufcma = salted("mqsoft-gui-312-eufcma", [192,  129, 312, 24, 20, 2], Gui,         NO_VECTORS);
        MqsoftGui313Eufcma = salted("mqsoft-gui-313-eufcma", [192,  129, 313, 24, 20, 2], Gui,         NO_VECTORS);
        MqsoftGui448Eufcma = salted("mqsoft-gui-448-eufcma", [256,  513, 448, 32, 28, 2], Gui,         NO_VECTORS);
    }
}
