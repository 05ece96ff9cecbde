//! The named sets.

use super::params::Params;
use crate::base::{Security, Status};
use crate::family::{Set, sets};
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

/// The inner key has the modulus of K, and D, m and v. The commitment has σ and α; k and its tap; and
/// log τ, ϑ and δ.
const fn set(
    name: &'static str,
    level: usize,
    (modulus, [degree, m, v]): (&'static [usize], [usize; 3]),
    [sigma, alpha, k, tap, log_tau, theta, delta]: [usize; 7],
    security: Security,
) -> Set<Params> {
    let n = modulus[0];
    let params =
        Params { level, n, modulus, degree, m, v, sigma, alpha, k, tap, log_tau, theta, delta };
    Set::named(name, params, security)
}

// The toy is first, since a family's first set is the one that is demonstrated.
sets! { Params:
    /// The sets of DualModeMS. None meets a claim of security.
    pub mod types {
        DualModeMsToy = set("dualmodems-toy", 128, (&[68, 9, 0], [17, 64, 7]),
            [64, 2, 15, 1, 12, 8, 3], TOY);
        DualModeMs128 = set("dualmodems128", 128, (&[266, 47, 0], [129, 256, 11]),
            [64, 2, 21, 2, 18, 18, 4], AT_128);
        DualModeMs192 = set("dualmodems192", 192, (&[402, 171, 0], [129, 384, 18]),
            [96, 2, 20, 3, 18, 33, 5], AT_192);
        DualModeMs256 = set("dualmodems256", 256, (&[544, 128, 3, 1, 0], [129, 512, 32]),
            [256, 1, 20, 3, 18, 52, 5], AT_256);
    }
}
