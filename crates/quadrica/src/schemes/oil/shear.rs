//! The change of variables that hides the oil space.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{Tensor, TensorMut};

use super::shape::Shape;

/// The substitution a ← a + O·b in the form aᵀ·A·a + aᵀ·B·b + bᵀ·C·b, where A and C are upper
/// triangular. It leaves A as it is.
pub(super) struct Shear<'a> {
    pub(super) field: SmallField,
    pub(super) shape: Shape,
    /// The packed columns of O, which is how keys store it.
    pub(super) columns: &'a [u8],
    pub(super) a: &'a [u8],
    /// Of [`room`](Self::room) words, from the start of a cache line.
    pub(super) room: &'a mut [u64],
}

impl Shear<'_> {
    /// The words of working memory.
    pub(super) fn room(field: SmallField, shape: Shape) -> usize {
        let room = |outline| TensorMut::product_room(field, shape.o, outline);
        room(shape.p1().outline).max(room(shape.p2().outline))
    }

    /// The first half: B += A·O.
    pub(super) fn start_b(&mut self, b: &mut [u8]) {
        let a = Tensor::new(self.field, self.shape.p1().outline, self.a);
        self.add(TensorMut::new(self.shape.p2().outline, b).t(), a.t());
    }

    /// Between the halves: C += Upper(Oᵀ·B).
    pub(super) fn update_c(&mut self, c: &mut [u8], b: &[u8]) {
        let b = Tensor::new(self.field, self.shape.p2().outline, b);
        self.add(TensorMut::new(self.shape.p3().outline, c), b);
    }

    /// The second half: B += Aᵀ·O.
    pub(super) fn finish_b(&mut self, b: &mut [u8]) {
        let a = Tensor::new(self.field, self.shape.p1().outline, self.a);
        self.add(TensorMut::new(self.shape.p2().outline, b).t(), a);
    }

    /// Adds Oᵀ·`terms` to `sums`.
    fn add(&mut self, sums: TensorMut<'_>, terms: Tensor<'_>) {
        sums.add_product_in(self.columns, terms, self.room);
    }
}
