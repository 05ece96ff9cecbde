//! Schemes and keys as programs see them.

mod any_key;
mod any_scheme;
mod batch;
pub mod hazmat;
mod keys;
#[cfg(feature = "pmi")]
pub mod pmi;
mod prepared;
#[cfg(feature = "quad")]
pub mod quad;
mod scheme;
mod typed;

pub use any_key::Key;
pub use any_scheme::AnyScheme;
pub use keys::{PublicKey, SecretKey};
#[cfg(feature = "pmi")]
pub use pmi::keys::{KemPublicKey, KemSecretKey, SharedSecret};
#[cfg(feature = "pmi")]
pub use pmi::scheme::KemScheme;
pub use prepared::{PreparedPublicKey, PreparedSecretKey, Verdicts};
#[cfg(feature = "quad")]
pub use quad::cipher::{Cipher, Keystream};
pub use scheme::Scheme;
pub use typed::{Signature, SigningKey, VerifyingKey, VerifyingKeyRef};
