//! P1 and P2, which are the keystream of AES-128 in counter mode under the public seed.

use aes::Aes128Enc;
use aes::cipher::{KeyIvInit, StreamCipher};
use quadrica_algebra::small::batch::Layout;

use crate::Backend;

/// No key is long enough to carry out of the counter's low half.
pub(super) struct Expansion(ctr::Ctr64BE<Aes128Enc>);

/// Some rows of a block.
pub(super) struct Band<'a> {
    pub(super) layout: Layout,
    pub(super) bytes: &'a [u8],
    pub(super) rows: std::ops::Range<usize>,
    /// The first column that these rows have.
    pub(super) left: usize,
}

impl Expansion {
    pub(super) fn new(public_seed: &[u8]) -> Self {
        Self(KeyIvInit::new_from_slices(public_seed, &[0; 16]).expect("the seed has 16 bytes"))
    }

    /// Writes the next block.
    pub(super) fn fill(&mut self, block: &mut [u8]) {
        self.0.write_keystream(block);
    }

    /// Shows the next block to `visit` without ever holding all of it.
    pub(super) fn stream(
        &mut self,
        block: Layout,
        backend: Backend,
        mut visit: impl FnMut(Band<'_>),
    ) {
        // Four rows are one pass of a vector unit, which finds them in the first-level cache. The
        // portable code has a cost for each band.
        let height = if backend.is_portable() { 64 } else { 4 };
        let mut buffer = vec![0; block.band(0, height).0.len()];
        for top in (0..block.rows()).step_by(height) {
            let (layout, left) = block.band(top, height);
            let bytes = &mut buffer[..layout.len()];
            self.fill(bytes);
            visit(Band { layout, bytes, rows: top..top + layout.rows(), left });
        }
    }
}
