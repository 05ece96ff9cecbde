//! The named sets.

use super::params::Params;
use crate::base::{Security, Status};
use crate::family::NamedSet;
use crate::schemes::hfe::MINRANK;

/// The status of a set that claims `$level` bits, where a false R passes with a chance of 2^-`$bits`.
macro_rules! unsound {
    ($level:literal, $bits:literal $(, $more:literal)?) => {
        Security {
            claimed_bits: Some($level),
            note: Some(concat!(
                "We infer that the attack applies to the inner key. Soundness falls short too: the \
                 committed points repeat, so by our own calculation the openings bound a forger's \
                 chance only by 2^-", $bits, ", not 2^-", $level, ".", $(" ", $more)?
            )),
            ..MINRANK
        }
    };
}

const AT_128: Security = unsound!(128, 106.7);
const AT_192: Security =
    unsound!(192, 149.9, "The format extends that of level 128, the only one with public code.");
const AT_256: Security = unsound!(
    256,
    196.8,
    "The format extends that of level 128, and there are no known answers to check it against."
);
const TOY: Security = Security {
    status: Status::Broken,
    note: Some("A size for tests, with no security. As in every set, the committed points repeat."),
    ..MINRANK
};

/// Declares the sets, and a type for each.
macro_rules! sets {
    ($($type:ident $name:literal: $level:literal [$n:literal $($middle:literal)+] $degree:literal
       $m:literal $v:literal $sigma:literal $alpha:literal [$k:literal $tap:literal]
       $log_tau:literal $theta:literal $delta:literal $security:ident;)+) => {
        impl NamedSet for Params {
            const ALL: &[Self] = &[$(Params {
                name: $name, level: $level, n: $n, modulus: &[$n, $($middle,)+ 0], degree: $degree,
                m: $m, v: $v, sigma: $sigma, alpha: $alpha, k: $k, tap: $tap, log_tau: $log_tau,
                theta: $theta, delta: $delta, security: $security,
            }),+];

            fn name(&self) -> &str {
                self.name
            }
        }

        /// The sets of DualModeMS. None meets a claim of security.
        pub mod types {
            crate::family::parameter_sets! { $($type = $name),+ }
        }
    };
}

// The toy is first, since a family's first set is the one that is demonstrated.
sets! {
    //                                λ  K                D    m   v    σ  α  GF(2ᵏ) log τ  ϑ  δ
    DualModeMsToy "dualmodems-toy": 128  [68 9]          17   64   7   64  2  [15 1]    12  8  3  TOY;
    DualModeMs128 "dualmodems128":  128  [266 47]       129  256  11   64  2  [21 2]    18 18  4  AT_128;
    DualModeMs192 "dualmodems192":  192  [402 171]      129  384  18   96  2  [20 3]    18 33  5  AT_192;
    DualModeMs256 "dualmodems256":  256  [544 128 3 1]  129  512  32  256  1  [20 3]    18 52  5  AT_256;
}
