//! The change of variables that hides the oil space.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{Factor, Outline, Source, Streamed, Tensor, TensorMut};

use super::shape::Shape;

/// The substitution a ← a + O·b in the form aᵀ·A·a + aᵀ·B·b + bᵀ·C·b, where A and C are upper
/// triangular. It leaves A as it is.
pub(super) struct Shear<'a, 'o> {
    pub(super) field: SmallField,
    pub(super) shape: Shape,
    /// Oᵀ, which is how keys store O.
    pub(super) columns: &'a mut Factor<'o>,
    pub(super) a: &'a mut dyn Source,
}

impl Shear<'_, '_> {
    /// The words that `columns` works in.
    pub(super) fn room(field: SmallField, shape: Shape) -> usize {
        let room = |outline| Factor::room(field, shape.o, outline);
        room(shape.p1().outline).max(room(shape.p2().outline))
    }

    /// The first half: B += Aᵀ·O. Either half gives the same C, and this one reads A along its rows.
    pub(super) fn start_b(&mut self, b: &mut [u8]) {
        self.add_to_b(b, self.shape.p1().outline);
    }

    /// Between the halves: C += Upper(Oᵀ·B).
    pub(super) fn update_c(&mut self, c: &mut [u8], b: &[u8]) {
        let b = Tensor::new(self.field, self.shape.p2().outline, b);
        self.columns.add_product(TensorMut::new(self.shape.p3().outline, c), b);
    }

    /// The second half: B += A·O.
    pub(super) fn finish_b(&mut self, b: &mut [u8]) {
        self.add_to_b(b, self.shape.p1().outline.t());
    }

    /// Bᵀ += Oᵀ·A, where `outline` may transpose A.
    fn add_to_b(&mut self, b: &mut [u8], outline: Outline) {
        let a = Streamed { field: self.field, outline, source: self.a };
        self.columns.add_streamed_product(TensorMut::new(self.shape.p2().outline, b).t(), a);
    }
}
