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
//! What this reference shows keeps working in later releases, with the major versions of [`cipher`],
//! [`rand_core`], [`signature`] and [`zeroize`] that it exports. Hidden items and the feature
//! `unstable-kem` can change in any release.

#![forbid(unsafe_code)]

// Each of these imports only those above it.
mod base;

mod symmetric;

mod family;

mod schemes;

mod catalogue;

mod api;

mod formats;

pub use api::{
    AnyScheme, Cipher, KemPublicKey, KemScheme, KemSecretKey, Keystream, PreparedPublicKey,
    PreparedSecretKey, PublicKey, Scheme, SecretKey, SharedSecret, Signature, SigningKey, Verdicts,
    VerifyingKey, hazmat, pmi, quad,
};
pub use base::{Attack, Error, Evidence, Message, Result, Security, Status};
pub use family::ParameterSet;
#[doc(hidden)]
pub use formats::saved_as::{MOST_PER_BYTE, saved_as};
pub use formats::{exchange, key_file, nist};
#[cfg(feature = "unstable-kem")]
pub use kem;
#[doc(hidden)]
pub use quadrica_simd::cpu_name;
pub use quadrica_simd::{Backend, BackendError};
pub use schemes::meds;
pub use schemes::oil::{mayo, qr_uov, snova, uov};
pub use {cipher, quadrica_algebra as algebra, rand_core, signature, zeroize};

/// Parameter sets that are broken or below their claim. Writing this path accepts the risk.
pub mod insecure {
    pub use crate::meds::sets::round_1 as meds_r1;
    pub use crate::schemes::hfe::dualmodems::sets::types as dualmodems;
    pub use crate::schemes::hfe::gemss::sets::types as gemss;
    pub use crate::schemes::hfe::gui::sets::types as gui;
    /// The set of [QUAD](crate::quad) that is below 80 bits.
    pub mod quad {
        pub use crate::quad::typed::Quad256;
    }
    pub use crate::schemes::oil::mayo::sets::round_2 as mayo_r2;
    pub use crate::schemes::oil::rainbow::sets::types as rainbow;
    pub use crate::schemes::sflash::types as sflash;
    pub use crate::uov::sets::round_2 as uov_r2;
}

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/systems.md")]
struct Manual;
