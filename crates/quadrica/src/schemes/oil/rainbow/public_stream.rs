//! The central blocks of a compact public key: NIST's generator under a public seed, on the vector
//! units. Each block is one draw, so it is AES-256 in counter mode under a key of its own.

use quadrica_simd::{Backend, declassify_all};

use super::params::Params;
use crate::symmetric::keystream::Keystream;

pub(super) struct PublicStream {
    /// The key, then the counter of the last block used.
    state: [u8; 48],
    backend: Backend,
}

impl PublicStream {
    pub(super) fn new(p: &Params, public_seed: &[u8], backend: Backend) -> Self {
        let mut state = p.generator(public_seed).into_state();
        // The seed is part of the public key.
        declassify_all(&mut state);
        Self { state, backend }
    }

    /// Hands `read` the stream of the next draw, which has `len` bytes.
    pub(super) fn draw(&mut self, len: usize, read: impl FnOnce(&mut Keystream)) {
        let (key, counter) = self.state.split_last_chunk().expect("the counter has 16 bytes");
        let mut stream = Keystream::new(key, self.backend);
        stream.count_from(u128::from_be_bytes(*counter).wrapping_add(1));
        read(&mut stream);
        stream.fill(&mut self.state, len.next_multiple_of(16));
    }

    pub(super) fn fill(&mut self, block: &mut [u8]) {
        self.draw(block.len(), |stream| stream.fill(block, 0));
    }
}
