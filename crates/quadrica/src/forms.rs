//! Keys in parts, and the quadratic forms in blocks that those of UOV and Rainbow hold.

use quadrica_algebra::small::batch::{Batch, BatchMut, Layout, Scratch};
use quadrica_algebra::small::{Matrix, SmallField};

/// Splits `bytes` into parts of these lengths.
pub(crate) fn split<const N: usize>(mut bytes: &[u8], lens: [usize; N]) -> [&[u8]; N] {
    lens.map(|len| bytes.split_off(..len).expect("the lengths add up to the key's"))
}

/// Splits `bytes` into parts of these lengths.
pub(crate) fn split_mut<const N: usize>(mut bytes: &mut [u8], lens: [usize; N]) -> [&mut [u8]; N] {
    lens.map(|len| bytes.split_off_mut(..len).expect("the lengths add up to the key's"))
}

/// The substitution a ← a + O·b in the form aᵀ·A·a + aᵀ·B·b + bᵀ·C·b, where A and C are upper
/// triangular. It leaves A as it is.
pub(crate) struct Shear<'a> {
    /// Oᵀ, which is how keys store O.
    pub(crate) columns: &'a Matrix,
    pub(crate) a: Batch<'a>,
    pub(crate) width: usize,
}

impl Shear<'_> {
    fn b_layout(&self) -> Layout {
        Layout::full(self.columns.columns(), self.columns.rows(), self.width)
    }

    /// The first half: B += A·O.
    pub(crate) fn start_b(&self, b: &mut [u8]) {
        BatchMut::new(self.b_layout(), b).t().add_product(self.columns, self.a.t());
    }

    /// Between the halves: C += Upper(Oᵀ·B).
    pub(crate) fn update_c(&self, c: &mut [u8], b: &[u8]) {
        let b = Batch::new(self.columns.field(), self.b_layout(), b);
        BatchMut::new(Layout::upper(self.columns.rows(), self.width), c)
            .add_product(self.columns, b);
    }

    /// The second half: B += Aᵀ·O.
    pub(crate) fn finish_b(&self, b: &mut [u8]) {
        BatchMut::new(self.b_layout(), b).t().add_product(self.columns, self.a);
    }
}

/// The sums xᵀ·B of a form's blocks, with an entry for each variable. One more product with x
/// makes them the form's value.
pub(crate) struct HalfValue {
    field: SmallField,
    width: usize,
    entries: Scratch,
}

impl HalfValue {
    pub(crate) fn new(field: SmallField, variables: usize, width: usize) -> Self {
        Self { field, width, entries: Scratch::zeros(variables * width) }
    }

    /// Adds a block whose rows stand for the values `x` and whose first column is variable `left`.
    pub(crate) fn add(&mut self, layout: Layout, block: &[u8], x: &[u8], left: usize) {
        let sums = &mut self.entries[left * self.width..][..layout.columns() * self.width];
        Batch::new(self.field, layout, block).add_combination(sums, x);
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.entries
    }

    /// The entries of these variables.
    pub(crate) fn entries(&self, variables: std::ops::Range<usize>) -> Batch<'_> {
        let bytes = &self.entries[variables.start * self.width..variables.end * self.width];
        Batch::column(self.field, self.width, bytes)
    }

    /// Adds to `value` the terms of the first variables, whose values are `x`.
    pub(crate) fn finish(&self, value: &mut [u8], x: &[u8]) {
        self.entries(0..x.len()).add_combination(value, x);
    }
}
