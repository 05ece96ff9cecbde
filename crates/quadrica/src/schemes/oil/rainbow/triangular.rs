//! The secret maps S and T: identity blocks on the diagonal, and zeros below it.

use core::ops::Range;

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{self, Scalars};
use rand_core::Rng;

use crate::symmetric::drbg::Drbg;

/// The blocks (a, b) above the diagonal, in the order of keys.
pub(super) fn blocks(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

/// The number of elements that a matrix cut into `sizes` stores.
pub(super) fn element_count(sizes: &[usize]) -> usize {
    blocks(sizes.len()).map(|(a, b)| sizes[a] * sizes[b]).sum()
}

/// A matrix that is cut into `sizes`. Keys store it block after block, each by columns.
#[derive(Clone, Copy)]
pub(super) struct Triangular<'a> {
    pub(super) field: SmallField,
    pub(super) sizes: &'a [usize],
}

/// A byte for each row of a matrix, and the words for as many [`Scalars`].
pub(super) type Room<'a> = (&'a mut [u8], &'a mut [u64]);

impl Triangular<'_> {
    /// Where a block is stored.
    pub(super) fn range(self, block: (usize, usize)) -> Range<usize> {
        let len = |(a, b): (usize, usize)| self.field.packed_len(self.sizes[a]) * self.sizes[b];
        let start = blocks(self.sizes.len()).take_while(|&other| other != block).map(len).sum();
        start..start + len(block)
    }

    /// Draws U, and writes V = U⁻¹, which has V(a, b) = U(a, b) + Σ V(a, c)·U(c, b) over a < c < b.
    pub(super) fn draw(self, [u, v]: [&mut [u8]; 2], generator: &mut Drbg, (row, words): Room<'_>) {
        let width = |part: usize| self.field.packed_len(self.sizes[part]);
        blocks(self.sizes.len()).for_each(|block| generator.fill_bytes(&mut u[self.range(block)]));
        v.copy_from_slice(u);
        for (a, b) in blocks(self.sizes.len()) {
            let (earlier, sums) = v.split_at_mut(self.range((a, b)).start);
            for c in a + 1..b {
                let columns = (&u[self.range((c, b))], width(c));
                let known = &earlier[self.range((a, c))];
                tensor::add_combinations(
                    self.field,
                    (sums, width(a)),
                    columns,
                    known,
                    (row, words),
                );
            }
        }
    }

    /// Multiplies a packed vector by `matrix`.
    pub(super) fn apply(self, matrix: &[u8], vector: &mut [u8], (elements, words): Room<'_>) {
        let Self { field, sizes } = self;
        let start = |part: usize| field.packed_len(sizes[..part].iter().sum());
        for b in 1..sizes.len() {
            tensor::unpack_into(field, &mut elements[..sizes[b]], &vector[start(b)..]);
            let x = Scalars::new(field, &elements[..sizes[b]], words);
            for a in 0..b {
                x.add_dot(&mut vector[start(a)..start(a + 1)], &matrix[self.range((a, b))]);
            }
        }
    }
}
