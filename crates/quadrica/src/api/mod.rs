//! Schemes and keys as programs see them.

mod any_key;
mod any_scheme;
mod batch;
pub mod hazmat;
mod keys;
pub mod pmi;
mod prepared;
pub mod quad;
mod scheme;
mod typed;

pub use any_key::Key;
pub use any_scheme::AnyScheme;
pub use keys::{PublicKey, SecretKey};
pub use pmi::keys::{KemPublicKey, KemSecretKey, SharedSecret};
pub use pmi::scheme::KemScheme;
pub use prepared::{PreparedPublicKey, PreparedSecretKey, Verdicts};
pub use quad::cipher::{Cipher, Keystream};
pub use scheme::Scheme;
pub use typed::{Signature, SigningKey, VerifyingKey};
