//! A matrix code, and its image under an isometry and a change of basis.
//!
//! The code's k matrices of m × n are a tensor, and the image multiplies each of its three sides by
//! a matrix. Each product leaves its result in the layout that the next one reads, so nothing is
//! transposed, and the first and the last run along rows of hundreds of entries.

use super::product::{self, Left, Paired, PairedProducts, Product};
use super::{Matrix, PrimeField};
use crate::base::buffer::Aligned;

/// k matrices Xᵢ of m × n, laid out for products.
///
/// A matrix that is given as a slice has its entries from 0 to q − 1, row by row, and at least one more
/// entry of any value after them.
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
    b: Paired,
    generator: Paired,
}

impl Code {
    /// Each row of `generator` is a matrix of `m` rows.
    pub fn new(generator: &Matrix, m: usize) -> Self {
        let field = generator.field();
        let k = generator.rows();
        let n = generator.columns() / m;
        assert!(generator.columns() == m * n && n < field.most_terms());
        let mut side_by_side = Paired::zeros(m, k * n);
        for i in 0..k {
            side_by_side.fill(
                field,
                Left { entries: generator.row(i), rows: m, pitch: n },
                i * n,
                n,
            );
        }
        Self { field, k, m, n, generator: generator.paired(0..k), side_by_side }
    }

    /// The field of the entries.
    pub fn field(&self) -> PrimeField {
        self.field
    }

    /// Room for [`pack_image`](Self::pack_image).
    pub fn workspace(&self) -> Workspace {
        let k = self.k;
        let len = self.m * self.n;
        Workspace {
            entries: product::entries(k * len),
            b: Paired::zeros(self.n, self.n),
            generator: Paired::zeros(k, len),
        }
    }

    /// `coefficients` times the generator.
    pub fn combine(&self, coefficients: &Matrix) -> Matrix {
        assert_eq!(coefficients.columns(), self.k);
        let mut words = Matrix::blank(self.field, coefficients.rows(), self.m * self.n);
        self.multiply(&mut words.entries, coefficients.as_left(), &self.generator, 0);
        words
    }

    /// Writes the codeword whose coefficients `row` starts with.
    pub fn write_codeword(&self, out: &mut [i16], row: &[i16]) {
        self.multiply(out, Left { entries: row, rows: 1, pitch: self.k }, &self.generator, 0);
    }

    /// Writes the first rows of a·X₀, a·X₁, … side by side.
    pub fn write_first_rows(&self, out: &mut [i16], a: &[i16]) {
        self.multiply(out, Left { entries: a, rows: 1, pitch: self.m }, &self.side_by_side, 0);
    }

    /// The generator of the matrices a·Xᵢ·b.
    pub fn image(&self, a: &Matrix, b: &Matrix) -> Matrix {
        let Self { k, m, n, .. } = *self;
        assert_eq!([a.rows(), a.columns(), b.rows(), b.columns()], [m, m, n, n]);
        let mut workspace = self.workspace();
        self.move_by(&a.entries, &b.entries, &mut workspace);
        let mut image = Matrix::blank(self.field, k, m * n);
        workspace.generator.unpair(&mut image.entries[..k * m * n], self.field.q);
        image
    }

    /// Packs the first `rows` rows of `basis` times the [`image`](Self::image), less its first `skip`
    /// columns.
    pub fn pack_image(
        &self,
        bytes: &mut [u8],
        [basis, a, b]: [&[i16]; 3],
        rows: usize,
        skip: usize,
        workspace: &mut Workspace,
    ) {
        self.move_by(a, b, workspace);
        let Workspace { entries, generator, .. } = workspace;
        self.multiply(entries, Left { entries: basis, rows, pitch: self.k }, generator, skip);
        self.field.pack(bytes, &entries[..rows * (self.m * self.n - skip)]);
    }

    fn move_by(&self, a: &[i16], b: &[i16], workspace: &mut Workspace) {
        let Self { field, k, m, n, .. } = *self;
        let Workspace { entries, b: right, generator } = workspace;
        right.fill(field, Left { entries: b, rows: n, pitch: n }, 0, n);
        self.multiply(entries, Left { entries: a, rows: m, pitch: m }, &self.side_by_side, 0);
        // Block r now holds row r of every a·Xᵢ.
        let left = Left { entries, rows: m * k, pitch: n };
        let products = PairedProducts { field, out: generator, left, blocks: m, right };
        field.backend().with_integer_unit(products);
    }

    fn multiply(&self, out: &mut [i16], left: Left<'_>, right: &Paired, skip: usize) {
        Product { field: self.field, out, left, right, skip }.write();
    }
}
