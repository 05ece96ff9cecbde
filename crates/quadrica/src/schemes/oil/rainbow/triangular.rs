//! The secret maps S and T: identity blocks on the diagonal, and zeros below it.

use core::ops::{Deref, Range};

use quadrica_algebra::small::tensor::{self, Outline, Scratch, Tensor, TensorMut};
use quadrica_algebra::small::{Matrix, SmallField};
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

/// A matrix as keys store it: block after block, each by columns.
pub(super) struct Triangular<'a, Bytes = Scratch> {
    pub(super) field: SmallField,
    pub(super) sizes: &'a [usize],
    pub(super) bytes: Bytes,
}

impl<'a> Triangular<'a> {
    pub(super) fn draw(field: SmallField, sizes: &'a [usize], generator: &mut Drbg) -> Self {
        let bytes = Scratch::zeros(field.packed_len(element_count(sizes)));
        let mut matrix = Self { field, sizes, bytes };
        for block in blocks(sizes.len()) {
            let range = matrix.range(block);
            generator.fill_bytes(&mut matrix.bytes[range]);
        }
        matrix
    }

    /// V = U⁻¹ has V(a, b) = U(a, b) + Σ V(a, c)·U(c, b) over a < c < b.
    pub(super) fn inverse(&self) -> Self {
        let mut inverse = Self { bytes: self.bytes.clone(), ..*self };
        for (a, b) in blocks(self.sizes.len()) {
            let width = self.field.packed_len(self.sizes[a]);
            let range = self.range((a, b));
            let (earlier, later) = inverse.bytes.split_at_mut(range.start);
            for c in a + 1..b {
                let known = Tensor::column(self.field, width, &earlier[self.range((a, c))]);
                TensorMut::new(Outline::full(self.sizes[b], 1, width), &mut later[..range.len()])
                    .add_product(&self.transposed_block((c, b)), known);
            }
        }
        inverse
    }
}

impl<Bytes: Deref<Target = [u8]>> Triangular<'_, Bytes> {
    fn range(&self, block: (usize, usize)) -> Range<usize> {
        let len = |(a, b): (usize, usize)| self.field.packed_len(self.sizes[a]) * self.sizes[b];
        let start = blocks(self.sizes.len()).take_while(|&other| other != block).map(len).sum();
        start..start + len(block)
    }

    fn columns(&self, (a, b): (usize, usize)) -> Tensor<'_> {
        let width = self.field.packed_len(self.sizes[a]);
        Tensor::column(self.field, width, &self.bytes[self.range((a, b))])
    }

    pub(super) fn transposed_block(&self, (a, b): (usize, usize)) -> Matrix {
        self.columns((a, b)).to_matrix(self.sizes[a])
    }

    /// Multiplies a packed vector by the matrix.
    pub(super) fn apply(&self, vector: &mut [u8]) {
        let x = tensor::unpack(self.field, self.sizes.iter().sum(), vector);
        let start = |part: usize| self.sizes[..part].iter().sum();
        for (a, b) in blocks(self.sizes.len()) {
            let sums = self.field.packed_len(start(a))..self.field.packed_len(start(a + 1));
            self.columns((a, b)).add_combination(&mut vector[sums], &x[start(b)..start(b + 1)]);
        }
    }
}
