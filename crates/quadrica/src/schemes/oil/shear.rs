//! The change of variables that hides the oil space.

use quadrica_algebra::small::tensor::{Outline, Tensor, TensorMut};
use quadrica_algebra::small::{Matrix, SmallField};

/// The substitution a ← a + O·b in the form aᵀ·A·a + aᵀ·B·b + bᵀ·C·b, where A and C are upper
/// triangular. It leaves A as it is.
pub(super) struct Shear<'a> {
    /// Oᵀ, which is how keys store O.
    pub(super) columns: &'a Matrix,
    pub(super) a: Tensor<'a>,
    pub(super) width: usize,
    /// Of [`room`](Self::room) words, from the start of a cache line.
    pub(super) room: &'a mut [u64],
}

impl Shear<'_> {
    /// The words of working memory, where O has v rows and o columns.
    pub(super) fn room(field: SmallField, [v, o]: [usize; 2], width: usize) -> usize {
        let [for_a, for_b] = [Outline::upper(v, width), Outline::full(v, o, width)]
            .map(|outline| TensorMut::product_room(field, o, outline));
        for_a.max(for_b)
    }

    fn b_outline(&self) -> Outline {
        Outline::full(self.columns.columns(), self.columns.rows(), self.width)
    }

    /// The first half: B += A·O.
    pub(super) fn start_b(&mut self, b: &mut [u8]) {
        TensorMut::new(self.b_outline(), b).t().add_product_in(self.columns, self.a.t(), self.room);
    }

    /// Between the halves: C += Upper(Oᵀ·B).
    pub(super) fn update_c(&mut self, c: &mut [u8], b: &[u8]) {
        let b = Tensor::new(self.columns.field(), self.b_outline(), b);
        TensorMut::new(Outline::upper(self.columns.rows(), self.width), c).add_product_in(
            self.columns,
            b,
            self.room,
        );
    }

    /// The second half: B += Aᵀ·O.
    pub(super) fn finish_b(&mut self, b: &mut [u8]) {
        TensorMut::new(self.b_outline(), b).t().add_product_in(self.columns, self.a, self.room);
    }
}
