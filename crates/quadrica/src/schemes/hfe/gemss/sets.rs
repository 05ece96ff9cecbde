//! The named sets.

use std::borrow::Cow;

use super::Set;
use super::params::Params;
use super::params::Rules::{Gui, SecondRound, ThirdRound};
use crate::base::Security;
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

/// Declares the sets, and a type for each.
macro_rules! sets {
    ($($type:ident $name:literal: $level:literal $degree:literal $n:literal $delta:literal $v:literal
       $rounds:literal $rules:ident $security:ident $($option:ident = $value:literal)*;)+) => {
        pub(super) static NAMED: &[Set] = &[$(Set {
            name: Cow::Borrowed($name),
            params: Params {
                $($option: $value,)*
                ..Params {
                    level: $level, degree: $degree, n: $n, delta: $delta, v: $v, rounds: $rounds,
                    removed: 0, salted: false, rules: $rules,
                }
            },
            security: Security { claimed_bits: Some($level), ..$security },
        }),+];

        /// The sets of GeMSS. All are below their claim.
        pub mod types {
            crate::family::parameter_sets! { $($type = $name),+ }
        }
    };
}

sets! {
    //                                                λ     D    n   Δ   v  ρ
    Gemss128            "gemss128":                 128   513  174  12  12  4  SecondRound AT_72_BITS;
    Gemss192            "gemss192":                 192   513  265  22  20  4  SecondRound MINRANK;
    Gemss256            "gemss256":                 256   513  354  30  33  4  SecondRound MINRANK;
    BlueGemss128        "bluegemss128":             128   129  175  13  14  4  SecondRound MINRANK;
    BlueGemss192        "bluegemss192":             192   129  265  22  23  4  SecondRound MINRANK;
    BlueGemss256        "bluegemss256":             256   129  358  34  32  4  SecondRound MINRANK;
    RedGemss128         "redgemss128":              128    17  177  15  15  4  SecondRound DEGREE_17;
    RedGemss192         "redgemss192":              192    17  266  23  25  4  SecondRound DEGREE_17;
    RedGemss256         "redgemss256":              256    17  358  34  35  4  SecondRound DEGREE_17;
    WhiteGemss128       "whitegemss128":            128   513  175  12  12  3  ThirdRound MINRANK;
    WhiteGemss192       "whitegemss192":            192   513  268  21  21  3  ThirdRound MINRANK;
    WhiteGemss256       "whitegemss256":            256   513  364  31  29  3  ThirdRound MINRANK;
    CyanGemss128        "cyangemss128":             128   129  177  14  13  3  ThirdRound MINRANK;
    CyanGemss192        "cyangemss192":             192   129  270  23  22  3  ThirdRound MINRANK;
    CyanGemss256        "cyangemss256":             256   129  364  31  32  3  ThirdRound MINRANK;
    MagentaGemss128     "magentagemss128":          128    17  178  15  15  3  ThirdRound DEGREE_17;
    MagentaGemss192     "magentagemss192":          192    17  271  24  24  3  ThirdRound DEGREE_17;
    MagentaGemss256     "magentagemss256":          256    17  366  33  33  3  ThirdRound DEGREE_17;
    Gemss128Sparse      "gemss128-sparse":          128   514  174  12  12  4  SecondRound MINRANK removed = 3;
    Gemss128Eufcma      "gemss128-eufcma":          128   513  174  12  12  4  SecondRound AT_72_BITS salted = true;
    Fgemss128           "fgemss128":                128   129  266  10  11  1  SecondRound MINRANK;
    Fgemss192           "fgemss192":                192   640  402  18  18  1  SecondRound MINRANK;
    Fgemss256           "fgemss256":                256  1152  537  25  26  1  SecondRound MINRANK;
    InnerDualModeMs128  "inner-dualmodems128":      128   129  266  10  11  1  SecondRound MINRANK;
    InnerDualModeMs192  "inner-dualmodems192":      192   129  402  18  18  1  SecondRound MINRANK;
    InnerDualModeMs256  "inner-dualmodems256":      256   129  544  32  32  1  SecondRound MINRANK;
    MqsoftGui184        "mqsoft-gui-184":           128    33  184  16  16  4  Gui NO_VECTORS;
    MqsoftGui185        "mqsoft-gui-185":           128    33  185  16  16  4  Gui NO_VECTORS;
    MqsoftGui312        "mqsoft-gui-312":           192   129  312  24  20  2  Gui NO_VECTORS;
    MqsoftGui313        "mqsoft-gui-313":           192   129  313  24  20  2  Gui NO_VECTORS;
    MqsoftGui448        "mqsoft-gui-448":           256   513  448  32  28  2  Gui NO_VECTORS;
    MqsoftGui184Eufcma  "mqsoft-gui-184-eufcma":    128    33  184  16  16  4  Gui NO_VECTORS salted = true;
    MqsoftGui185Eufcma  "mqsoft-gui-185-eufcma":    128    33  185  16  16  4  Gui NO_VECTORS salted = true;
    MqsoftGui312Eufcma  "mqsoft-gui-312-eufcma":    192   129  312  24  20  2  Gui NO_VECTORS salted = true;
    MqsoftGui313Eufcma  "mqsoft-gui-313-eufcma":    192   129  313  24  20  2  Gui NO_VECTORS salted = true;
    MqsoftGui448Eufcma  "mqsoft-gui-448-eufcma":    256   513  448  32  28  2  Gui NO_VECTORS salted = true;
}

pub(super) fn find(name: &str) -> Option<&'static Set> {
    NAMED.iter().find(|set| set.name == name)
}
