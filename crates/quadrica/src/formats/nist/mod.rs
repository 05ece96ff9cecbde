//! The conventions of NIST's post-quantum project: signed messages, and the known-answer test that
//! produces `PQCsignKAT.rsp`.
//!
//! The test's keys come from published seeds and protect nothing, so it runs on insecure sets
//! without [`Scheme::allow_insecure`](crate::Scheme::allow_insecure).

#[cfg(feature = "std")]
mod record;
#[cfg(feature = "std")]
mod responses;
mod signed_message;

#[cfg(feature = "std")]
pub use record::{Record, STANDARD_ENTROPY, records};
#[cfg(feature = "std")]
pub use responses::{ResponseError, check_responses, write_responses};
#[cfg(feature = "getrandom")]
pub use signed_message::sign_from_os;
pub use signed_message::{open, sign, sign_unchecked};

#[cfg(feature = "std")]
pub use crate::symmetric::drbg::Drbg;
