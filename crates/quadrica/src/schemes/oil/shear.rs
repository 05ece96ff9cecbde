//! The change of variables that hides the oil space.

use quadrica_algebra::small::Matrix;
use quadrica_algebra::small::batch::{Batch, BatchMut, Layout};

/// The substitution a ← a + O·b in the form aᵀ·A·a + aᵀ·B·b + bᵀ·C·b, where A and C are upper
/// triangular. It leaves A as it is.
pub(super) struct Shear<'a> {
    /// Oᵀ, which is how keys store O.
    pub(super) columns: &'a Matrix,
    pub(super) a: Batch<'a>,
    pub(super) width: usize,
}

impl Shear<'_> {
    fn b_layout(&self) -> Layout {
        Layout::full(self.columns.columns(), self.columns.rows(), self.width)
    }

    /// The first half: B += A·O.
    pub(super) fn start_b(&self, b: &mut [u8]) {
        BatchMut::new(self.b_layout(), b).t().add_product(self.columns, self.a.t());
    }

    /// Between the halves: C += Upper(Oᵀ·B).
    pub(super) fn update_c(&self, c: &mut [u8], b: &[u8]) {
        let b = Batch::new(self.columns.field(), self.b_layout(), b);
        BatchMut::new(Layout::upper(self.columns.rows(), self.width), c)
            .add_product(self.columns, b);
    }

    /// The second half: B += Aᵀ·O.
    pub(super) fn finish_b(&self, b: &mut [u8]) {
        BatchMut::new(self.b_layout(), b).t().add_product(self.columns, self.a);
    }
}
