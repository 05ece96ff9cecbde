//! The named sets.

use std::borrow::Cow;

use super::Set;
use super::params::{Form, Params};
use super::status::{LEVEL_I, ROUND_2, ROUND_3};
use crate::base::Security;

/// Declares the sets of each round in their three forms, and a type for each. A claim is the gate
/// count that NIST asks of the set's level.
macro_rules! sets {
    ($($(#[$doc:meta])* $visibility:vis $module:ident $edition:literal {
        $($q:literal $n:literal $m:literal $security:ident $claim:literal $attack:literal:
          $($form:ident $type:ident $name:literal),+;)+
    })+) => {
        pub(super) static NAMED: &[Set] = &[$($($(Set {
            name: Cow::Borrowed($name),
            params: Params { q: $q, n: $n, m: $m, form: Form::$form },
            edition: Some($edition),
            security: Security { claimed_bits: Some($claim), attack_bits: Some($attack), ..$security },
        },)+)+)+];

        $($(#[$doc])* $visibility mod $module {
            crate::family::parameter_sets! { $($($type = $name,)+)+ }
        })+
    };
}

sets! {
    /// The sets of UOV in round 3 of NIST's additional signatures: a candidate, not a standard.
    pub(super) round_3 "UOV round 3" {
        256 119 45 LEVEL_I 143 143.9: Classic Ip "uov-ip", Pkc IpPkc "uov-ip-pkc", PkcSkc IpPkcSkc "uov-ip-pkc-skc";
        16 160 64 LEVEL_I 143 158.1: Classic Is "uov-is", Pkc IsPkc "uov-is-pkc", PkcSkc IsPkcSkc "uov-is-pkc-skc";
        256 193 72 ROUND_3 207 213.1: Classic Iii "uov-iii", Pkc IiiPkc "uov-iii-pkc", PkcSkc IiiPkcSkc "uov-iii-pkc-skc";
        256 259 96 ROUND_3 272 272.1: Classic V "uov-v", Pkc VPkc "uov-v-pkc", PkcSkc VPkcSkc "uov-v-pkc-skc";
    }
    /// The sets of UOV in round 2. They are below their claim, but for Is, which round 3 keeps.
    pub round_2 "UOV round 2" {
        256 112 44 ROUND_2 143 128.0: Classic Ip "uov-r2-ip", Pkc IpPkc "uov-r2-ip-pkc", PkcSkc IpPkcSkc "uov-r2-ip-pkc-skc";
        16 160 64 LEVEL_I 143 158.1: Classic Is "uov-r2-is", Pkc IsPkc "uov-r2-is-pkc", PkcSkc IsPkcSkc "uov-r2-is-pkc-skc";
        256 184 72 ROUND_2 207 182.0: Classic Iii "uov-r2-iii", Pkc IiiPkc "uov-r2-iii-pkc", PkcSkc IiiPkcSkc "uov-r2-iii-pkc-skc";
        256 244 96 ROUND_2 272 223.0: Classic V "uov-r2-v", Pkc VPkc "uov-r2-v-pkc", PkcSkc VPkcSkc "uov-r2-v-pkc-skc";
    }
}
