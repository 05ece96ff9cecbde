//! Verification: s_{i−1} = P(sᵢ ‖ xᵢ) + dᵢ must lead back to s₀ = 0.

use std::hint::black_box;

use super::params::Params;
use super::public_key::evaluate_vartime;
use super::signature::{Chain, targets};
use crate::algorithm::{Context, Verifier};
use crate::{Backend, Error, Message, Result};

/// Past this size, most of a key would leave the second-level cache again before it is used.
const MOST_TO_STREAM: usize = 1536 << 10;

/// Readies a key that may have left the caches. The rounds read nearly all of it, but in short runs
/// that wait for one miss after another, where these plain passes let the misses overlap.
pub(super) fn fetch(public_key: &[u8]) {
    const LINE: usize = 64;
    const PAGE: usize = 4096;
    let touch = |step| black_box(public_key.iter().step_by(step).fold(0, |any, byte| any | byte));
    touch(PAGE + LINE);
    if public_key.len() <= MOST_TO_STREAM {
        touch(LINE);
    }
}

/// A key that is in steady use, and so is taken to be in the cache.
pub(super) struct Resident {
    pub(super) params: Params,
    pub(super) public_key: Vec<u8>,
}

impl Verifier for Resident {
    fn verify(&self, message: Message<'_>, signature: &[u8], context: &Context) -> Result<()> {
        verify(&self.params, &self.public_key, message, signature, context.backend)
    }
}

pub(super) fn verify(
    p: &Params,
    public_key: &[u8],
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<()> {
    let (salt, chain) = signature.split_at(p.salt_len());
    let mut chain = Chain::read(p, chain)?;
    for (back, d) in targets(p, &p.hash().of_message(message)?, salt).iter().rev().enumerate() {
        chain.s = evaluate_vartime(p, public_key, &chain.preimage(back), backend)?;
        chain.s ^= d;
    }
    if chain.s.is_zero() { Ok(()) } else { Err(Error::InvalidSignature) }
}
