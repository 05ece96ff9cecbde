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

pub mod exchange;
pub mod hazmat;
pub mod key_file;
pub mod meds;
pub mod nist;
pub mod pmi;
pub mod quad;

mod algorithm;
mod any_scheme;
mod api;
mod attacks;
mod bare;
mod base;
mod batch;
mod catalogue;
mod chain;
mod dualmodems;
mod encapsulation;
mod error;
mod formats;
mod forms;
mod gemss;
mod gui;
mod hash;
mod hfe;
mod keys;
mod message;
mod options;
mod prepared;
mod random;
mod scheme;
mod schemes;
mod security;
mod sflash;
mod stream;
mod symmetric;
mod threads;
mod typed;

pub use any_scheme::AnyScheme;
pub use attacks::{Attack, Evidence};
pub use encapsulation::{KemPublicKey, KemScheme, KemSecretKey, SharedSecret};
pub use error::{Error, Result};
#[doc(hidden)]
pub use formats::saved_as::{MOST_PER_BYTE, saved_as};
#[cfg(feature = "unstable-kem")]
pub use kem;
pub use keys::{PublicKey, SecretKey};
pub use message::Message;
pub use prepared::{PreparedPublicKey, PreparedSecretKey, Verdicts};
#[doc(hidden)]
pub use quadrica_simd::cpu_name;
pub use quadrica_simd::{Backend, BackendError};
pub use scheme::Scheme;
pub use schemes::oil::{mayo, qr_uov, snova, uov};
pub use security::{Security, Status};
pub use stream::{Cipher, Keystream};
pub use typed::{ParameterSet, Signature, SigningKey, VerifyingKey};
pub use {cipher, quadrica_algebra as algebra, rand_core, signature, zeroize};

/// Parameter sets that are broken or below their claim. Writing this path accepts the risk.
pub mod insecure {
    pub use crate::dualmodems::sets::types as dualmodems;
    pub use crate::gemss::sets::types as gemss;
    pub use crate::gui::sets::types as gui;
    pub use crate::meds::sets::round_1 as meds_r1;
    /// The set of [QUAD](crate::quad) that is below 80 bits.
    pub mod quad {
        pub use crate::quad::sets::Quad256;
    }
    pub use crate::schemes::oil::mayo::sets::round_2 as mayo_r2;
    pub use crate::schemes::oil::rainbow::sets::types as rainbow;
    pub use crate::sflash::types as sflash;
    pub use crate::uov::sets::round_2 as uov_r2;
}

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/systems.md")]
struct Manual;
