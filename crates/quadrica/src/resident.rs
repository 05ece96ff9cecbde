//! Public keys that are verified against as they are stored, and so gain only from being cached.

use std::hint::black_box;

use crate::algorithm::{Context, Verifier};
use crate::{Backend, Message, Result};

/// Past this size, most of a key would leave the second-level cache again before it is used.
const MOST_TO_STREAM: usize = 1536 << 10;

/// Readies a key that may have left the caches. The rounds read nearly all of it, but in short runs
/// that wait for one miss after another, where these plain passes let the misses overlap.
pub(crate) fn fetch(public_key: &[u8]) {
    const LINE: usize = 64;
    const PAGE: usize = 4096;
    let touch = |step| black_box(public_key.iter().step_by(step).fold(0, |any, byte| any | byte));
    touch(PAGE + LINE);
    if public_key.len() <= MOST_TO_STREAM {
        touch(LINE);
    }
}

/// A key that is in steady use, and so is taken to be in the cache.
pub(crate) struct Resident<P> {
    pub(crate) params: P,
    pub(crate) public_key: Vec<u8>,
    pub(crate) verify: Verify<P>,
}

type Verify<P> = fn(&P, public_key: &[u8], Message<'_>, signature: &[u8], Backend) -> Result<()>;

impl<P: Send + Sync> Verifier for Resident<P> {
    fn verify(&self, message: Message<'_>, signature: &[u8], context: &Context) -> Result<()> {
        (self.verify)(&self.params, &self.public_key, message, signature, context.backend)
    }
}
