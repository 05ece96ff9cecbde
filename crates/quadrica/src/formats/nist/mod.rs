//! The conventions of NIST's post-quantum project: signed messages, and the known-answer test that
//! produces `PQCsignKAT.rsp`.
//!
//! The test's keys come from published seeds and protect nothing, so it runs on insecure sets
//! without [`Scheme::allow_insecure`](crate::Scheme::allow_insecure).

mod record;
mod responses;
mod signed_message;

pub use record::{Record, STANDARD_ENTROPY, records};
pub use responses::{ResponseError, check_responses, write_responses};
pub use signed_message::{open, sign, sign_unchecked};

pub use crate::symmetric::drbg::Drbg;
