//! A matrix code, and its image under an isometry and a change of basis.
//!
//! The code's k matrices of m × n are a tensor, and the image multiplies each of its three sides by
//! a matrix. Each product leaves its result in the layout that the next one reads, so nothing is
//! transposed, and the first and the last run along rows of hundreds of entries.

use super::product::{self, Left, Paired, PairedProducts, Product};
use super::{Matrix, PrimeField};
use crate::buffer::Aligned;

/// k matrices Xᵢ of m × n, laid out for products.
pub struct Code {
    field: PrimeField,
    k: usize,
    m: usize,
    n: usize,
    /// Row i is Xᵢ.
    generator: Paired,
    /// X₀, X₁, … side by side.
    side_by_side: Paired,
}

/// Room for the images of codes of one shape.
pub struct Workspace {
    entries: Aligned<i16>,
    generator: Paired,
}

impl Code {
    /// Each row of `generator` is a matrix of `m` rows.
    pub fn new(generator: &Matrix, m: usize) -> Self {
        let (field, k, n) = (generator.field(), generator.rows(), generator.columns() / m);
        assert!(generator.columns() == m * n && n < field.most_terms());
        let mut side_by_side = Paired::zeros(m, k * n);
        for i in 0..k {
            side_by_side.fill(Left { entries: generator.row(i), rows: m, pitch: n }, i * n, n);
        }
        Self { field, k, m, n, generator: generator.paired(0..k), side_by_side }
    }

    /// The field of the entries.
    pub fn field(&self) -> PrimeField {
        self.field
    }

    /// Room for [`pack_image`](Self::pack_image).
    pub fn workspace(&self) -> Workspace {
        let (k, len) = (self.k, self.m * self.n);
        Workspace { entries: product::entries(k * len), generator: Paired::zeros(k, len) }
    }

    /// `coefficients` times the generator.
    pub fn combine(&self, coefficients: &Matrix) -> Matrix {
        assert_eq!(coefficients.columns(), self.k);
        self.times(coefficients.as_left(), &self.generator)
    }

    /// The first rows of a·X₀, a·X₁, … side by side.
    pub fn first_rows(&self, a: &Matrix) -> Matrix {
        assert_eq!(a.columns(), self.m);
        self.times(Left { rows: 1, ..a.as_left() }, &self.side_by_side)
    }

    /// The generator of the matrices a·Xᵢ·b.
    pub fn image(&self, a: &Matrix, b: &Matrix) -> Matrix {
        let mut workspace = self.workspace();
        self.move_by(a, b, &mut workspace);
        let mut image = Matrix::blank(self.field, self.k, self.m * self.n);
        workspace.generator.unpair(&mut image.entries[..self.k * self.m * self.n], self.field.q);
        image
    }

    /// Packs `basis` times the [`image`](Self::image), less its first `skip` columns.
    pub fn pack_image(
        &self,
        bytes: &mut [u8],
        [basis, a, b]: [&Matrix; 3],
        skip: usize,
        workspace: &mut Workspace,
    ) {
        assert_eq!(basis.columns(), self.k);
        self.move_by(a, b, workspace);
        let (field, Workspace { entries, generator }) = (self.field, workspace);
        Product { field, out: entries, left: basis.as_left(), right: generator, skip }.write();
        field.pack(bytes, &entries[..basis.rows() * (self.m * self.n - skip)]);
    }

    fn move_by(&self, a: &Matrix, b: &Matrix, Workspace { entries, generator }: &mut Workspace) {
        let Self { field, k, m, n, .. } = *self;
        assert_eq!([a.rows(), a.columns(), b.rows(), b.columns()], [m, m, n, n]);
        let right = &self.side_by_side;
        Product { field, out: entries, left: a.as_left(), right, skip: 0 }.write();
        // Block r now holds row r of every a·Xᵢ.
        let (left, right) = (Left { entries, rows: m * k, pitch: n }, &b.paired(0..n));
        let products = PairedProducts { field, out: generator, left, blocks: m, right };
        field.backend().with_integer_unit(products);
    }

    fn times(&self, left: Left<'_>, right: &Paired) -> Matrix {
        let mut out = Matrix::blank(self.field, left.rows, right.columns);
        Product { field: self.field, out: &mut out.entries, left, right, skip: 0 }.write();
        out
    }
}
