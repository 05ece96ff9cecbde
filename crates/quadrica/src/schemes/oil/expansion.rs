//! The public matrices that a seed stands for, made a band at a time, so that they are used while
//! they are in the first-level cache.

use core::ops::Range;

use quadrica_algebra::small::tensor::Source;

use crate::symmetric::keystream::{Keystream, LINE};

/// What a window holds beside a band: the lines at both ends, and one for the band's last vector.
const MARGIN: usize = 4 * LINE;

/// A band that leaves room in the first-level cache for the sums made from it. A microcontroller has
/// no cache, and little memory.
const BAND_LEN: usize = if cfg!(target_os = "none") { 0 } else { 12 << 10 };

/// A stream, and the memory in which its bands are made.
pub(super) struct Expansion<'a> {
    pub(super) stream: &'a mut Keystream,
    pub(super) window: &'a mut [u8],
}

impl Expansion<'_> {
    /// The bytes of a window for at least `rows` rows of `row_len` bytes.
    pub(super) fn window_len(rows: usize, row_len: usize) -> usize {
        (rows * row_len).max(BAND_LEN) + MARGIN
    }
}

impl Source for Expansion<'_> {
    fn reach(&self) -> usize {
        self.window.len() - 3 * LINE
    }

    fn read(&mut self, range: Range<usize>) -> &[u8] {
        self.stream.read(range, self.window)
    }
}
