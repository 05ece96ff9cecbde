//! Rectangles of entries that lie at any regular distances, for the small steps between products.

use quadrica_simd::{Backend, ByteJob, ByteUnit};

use crate::base::bytes::{add_clipped, load_clipped, ones_before};

/// Entry (i, j) starts at byte `i·steps[0] + j·steps[1]`.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    /// The bytes, from entry (0, 0) on.
    pub bytes: &'a [u8],
    /// The distance between rows, and between columns.
    pub steps: [usize; 2],
}

/// [`Entries`] to write.
pub struct EntriesMut<'a> {
    /// The bytes, from entry (0, 0) on.
    pub bytes: &'a mut [u8],
    /// The distance between rows, and between columns.
    pub steps: [usize; 2],
}

impl Entries<'_> {
    /// The transpose, in place.
    #[inline]
    #[must_use]
    pub fn t(self) -> Self {
        Self { steps: [self.steps[1], self.steps[0]], ..self }
    }
}

impl EntriesMut<'_> {
    /// Adds `terms`, with `shape` rows and columns of `width` bytes.
    pub fn add(&mut self, terms: Entries<'_>, shape: [usize; 2], width: usize, backend: Backend) {
        let sums = EntriesMut { bytes: self.bytes, steps: self.steps };
        backend.with_byte_unit(Add { sums, terms, shape, width });
    }
}

struct Add<'a> {
    sums: EntriesMut<'a>,
    terms: Entries<'a>,
    shape: [usize; 2],
    width: usize,
}

impl ByteJob for Add<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { sums, terms, shape: [rows, columns], width } = self;
        for at in (0..width.div_ceil(B::BYTES)).map(|vector| vector * B::BYTES) {
            let own = ones_before(unit, width - at);
            // Neighbours in a row may share a vector, and a load would wait for the last store.
            for j in 0..columns {
                for i in 0..rows {
                    let place = |[row, column]: [usize; 2]| i * row + j * column + at;
                    let term = load_clipped(unit, terms.bytes, place(terms.steps)) & own;
                    add_clipped(unit, sums.bytes, place(sums.steps), term);
                }
            }
        }
    }
}
