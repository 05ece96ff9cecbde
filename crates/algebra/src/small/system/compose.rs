//! Composition with affine maps, in constant time.

use super::{Monomial, QuadraticSystem};
use crate::base::buffer::Aligned;
use crate::base::bytes;
use crate::base::error::{Result, check_limit, check_size};
use crate::small::tensor::{Mix, Outline, Tensor, TensorMut};
use crate::small::{Matrix, Vector};

impl QuadraticSystem {
    /// The system y ↦ P(y·`matrix` + `offset`), with a variable for each row of the matrix. Fewer
    /// rows than columns restrict P to an affine subspace, as when some variables are fixed.
    pub fn compose_input(&self, matrix: &Matrix, offset: &Vector) -> Result<Self> {
        self.field.check_same(matrix.field)?;
        check_size("columns", self.variables, matrix.columns)?;
        self.check_point(offset)?;
        let mut result = Self::zeros(self.field, matrix.rows, self.equations)?;

        // H takes (1, y) to (1, x), so the triangle A becomes H·A·Hᵀ, folded.
        let mut h = Matrix::blank(self.field, 1 + matrix.rows, 1 + matrix.columns);
        h.row_mut(0)[0] = 1;
        h.row_mut(0)[1..].copy_from_slice(offset);
        for i in 0..matrix.rows {
            h.row_mut(i + 1)[1..].copy_from_slice(&matrix.padded_row(i)[..matrix.columns]);
        }
        let len = (h.rows * h.columns).saturating_mul(self.width());
        check_limit("bytes of working memory", 2 * Self::MAX_BYTES, len)?;
        let outline = Outline::full(h.rows, h.columns, self.width());
        let mut half = Aligned::zeros(len);
        TensorMut::new(outline, &mut half).add_product(&h, self.tensor());
        TensorMut::new(result.outline(), &mut result.entries)
            .add_product(&h, Tensor::new(self.field, outline, &half).t());
        if result.is_boolean() {
            result.merge_squares();
        }
        Ok(result)
    }

    /// The system x ↦ P(x)·`matrix` + `offset`, with an equation for each column of the matrix.
    pub fn compose_output(&self, matrix: &Matrix, offset: &Vector) -> Result<Self> {
        self.field.check_same(matrix.field)?;
        check_size("rows", self.equations, matrix.rows)?;
        let mut result = Self::zeros(self.field, self.variables, matrix.columns)?;
        result.check_values(offset)?;
        let constant = result.place(Monomial::Constant);
        offset.pack_into(&mut result.entries[constant])?;
        let mix = Mix { field: self.field, shape: [matrix.rows, matrix.columns] };
        let room = &mut Aligned::zeros(mix.room());
        mix.add(&mut result.entries, &self.entries, &matrix.packed_rows(), room);
        Ok(result)
    }

    /// Adds the two coefficients that a product leaves for each variable over GF(2).
    fn merge_squares(&mut self) {
        for i in 0..self.variables {
            let spare = self.place(Monomial::Quadratic(i, i));
            let kept = self.place(Monomial::Linear(i));
            let (before, after) = self.entries.split_at_mut(kept.start);
            bytes::add(after, &before[spare.clone()]);
            before[spare].fill(0);
        }
    }
}
