//! Multivariate and matrix-code cryptography, on the vector units and exact to the byte.
//!
//! [`uov`], [`mayo`], [`snova`] and [`qr_uov`] are NIST candidates. **Most of the other schemes are
//! broken, and nothing here has been audited.** They serve research, teaching, benchmarks and old
//! data. Each set carries its [`Security`].
//!
//! There are two views of a scheme. [`Scheme`] finds one by name at run time, and its keys are
//! [`SecretKey`] and [`PublicKey`]. [`SigningKey`] and [`VerifyingKey`] take the set as a type
//! and implement the traits of [`signature`].
//!
//! Beside the signatures stand a stream cipher ([`Cipher`], [`quad`]) and a key encapsulation
//! ([`KemScheme`], [`pmi`]). [`hazmat`] gives researchers the quadratic maps under the schemes,
//! and [`exchange`] hands them to solvers.
//!
//! Each family is a Cargo feature. Without the default features, the crate is `no_std` with `alloc`.
//!
//! What the manual shows keeps working in later releases, with the major versions of [`cipher`],
//! [`rand_core`], [`signature`] and [`zeroize`] that it exports.

#![forbid(unsafe_code)]
// Some of what is shared serves only a few families.
#![cfg_attr(
    not(feature = "default"),
    allow(dead_code, unreachable_pub, unused_imports, unused_macros)
)]
#![no_std]

#[macro_use]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// Each of these imports only those above it.
mod base;

mod symmetric;

mod family;

mod schemes;

mod catalogue;

mod api;

mod formats;

pub use api::{
    AnyScheme, PreparedPublicKey, PreparedSecretKey, PublicKey, Scheme, SecretKey, Signature,
    SigningKey, Verdicts, VerifyingKey, VerifyingKeyRef, hazmat,
};
#[cfg(feature = "quad")]
pub use api::{Cipher, Keystream, quad};
#[cfg(feature = "pmi")]
pub use api::{KemPublicKey, KemScheme, KemSecretKey, SharedSecret, pmi};
pub use base::{Attack, Error, Evidence, Message, Result, Security, Status};
#[cfg(feature = "quad")]
pub use cipher;
pub use family::ParameterSet;
#[cfg(feature = "std")]
pub use formats::exchange;
#[cfg(feature = "std")]
#[doc(hidden)]
pub use formats::saved_as::{MOST_PER_BYTE, saved_as};
pub use formats::{key_file, nist};
#[cfg(feature = "unstable-kem")]
pub use kem;
#[doc(hidden)]
pub use quadrica_simd::cpu_name;
pub use quadrica_simd::{Backend, BackendError};
#[cfg(feature = "meds")]
pub use schemes::meds;
#[cfg(feature = "mayo")]
pub use schemes::oil::mayo;
#[cfg(feature = "qr-uov")]
pub use schemes::oil::qr_uov;
#[cfg(feature = "snova")]
pub use schemes::oil::snova;
#[cfg(feature = "uov")]
pub use schemes::oil::uov;
pub use {quadrica_algebra as algebra, rand_core, signature, zeroize};

/// Parameter sets that are broken or below their claim. Writing this path accepts the risk.
pub mod insecure {
    #[cfg(feature = "hfe")]
    pub use crate::schemes::hfe::{
        dualmodems::sets::types as dualmodems, gemss::sets::types as gemss, gui::sets::types as gui,
    };
    #[cfg(feature = "meds")]
    pub use crate::schemes::meds::sets::round_1 as meds_r1;
    #[cfg(feature = "mayo")]
    pub use crate::schemes::oil::mayo::sets::round_2 as mayo_r2;
    #[cfg(feature = "rainbow")]
    pub use crate::schemes::oil::rainbow::sets::types as rainbow;
    #[cfg(feature = "uov")]
    pub use crate::schemes::oil::uov::sets::round_2 as uov_r2;
    #[cfg(feature = "sflash")]
    pub use crate::schemes::sflash::types as sflash;

    /// The set of [QUAD](crate::quad) that is below 80 bits.
    #[cfg(feature = "quad")]
    pub mod quad {
        pub use crate::api::quad::typed::Quad256;
    }
}

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/small-targets.md")]
#[doc = include_str!("../../../docs/systems.md")]
struct Manual;
