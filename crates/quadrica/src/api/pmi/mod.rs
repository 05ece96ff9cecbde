//! PMI+, Ding and Gower's perturbed Matsumoto–Imai trapdoor, and a key encapsulation on it. A block
//! has 84 bits, the formats and the KEM are quadrica's own, and nobody has reviewed them: this is
//! for study only.
//!
//! Timing reveals how many candidates for the secret matrices were dropped, and nothing else.
//!
//! ```
//! let (secret_key, public_key) = quadrica::KemScheme::by_name("pmi-plus-84")?.generate()?;
//! let (ciphertext, sent) = public_key.encapsulate()?;
//! assert_eq!(secret_key.decapsulate(&ciphertext)?, sent);
//! # Ok::<(), quadrica::Error>(())
//! ```
//!
//! The feature `unstable-kem` adds types with the traits of RustCrypto's `kem` crate. Those force
//! padding on the public key, so **they can change in any release**.

pub(crate) mod keys;
pub(crate) mod scheme;
#[cfg(feature = "unstable-kem")]
mod typed;

#[cfg(feature = "unstable-kem")]
pub use typed::{DecapsulationKey, EncapsulationKey, PmiPlus84};
