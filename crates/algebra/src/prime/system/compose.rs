//! The polar form, and composition with affine maps.

use alloc::vec::Vec;

use super::QuadraticSystem;
use crate::base::error::{Result, check_size};
use crate::base::interrupt::checkpoint;
use crate::prime::Matrix;

impl QuadraticSystem {
    /// The polar form P(x + y) − P(x) − P(y) + P(0), which is bilinear and symmetric.
    pub fn polar(&self, x: &[u16], y: &[u16]) -> Result<Vec<u16>> {
        self.check_point(y)?;
        let y = Matrix::new(self.field(), 1, y.len(), y)?;
        Ok(y.product(&self.polar_matrix(x)?).entries().collect())
    }

    /// The matrix M with y·M = [`polar`](Self::polar)(x, y): the differential of P at x.
    pub fn polar_matrix(&self, x: &[u16]) -> Result<Matrix> {
        self.check_point(x)?;
        let mut direction = Matrix::blank(self.field(), 1, 1 + x.len());
        direction.row_mut(0)[1..].iter_mut().zip(x).for_each(|(to, &entry)| *to = entry as i16);
        let mut columns = Matrix::blank(self.field(), self.equations(), x.len());
        for k in 0..self.equations() {
            // (0, x)·(A + Aᵀ) for the triangle A.
            let a = self.square(k);
            let image = direction.product(&a.add(&a.transpose())?);
            columns.row_mut(k).copy_from_slice(&image.row(0)[1..]);
        }
        Ok(columns.transpose())
    }

    /// The system y ↦ P(y·`matrix` + `offset`), with a variable for each row of the matrix.
    pub fn compose_input(&self, matrix: &Matrix, offset: &[u16]) -> Result<Self> {
        let field = self.field();
        field.check_same(matrix.field())?;
        check_size("columns", self.variables, matrix.columns())?;
        self.check_point(offset)?;
        let mut result = Self::zeros(field, matrix.rows(), self.equations())?;

        // H takes (1, y) to (1, x), so the triangle A becomes H·A·Hᵀ, folded.
        let mut h = Matrix::blank(field, 1 + matrix.rows(), 1 + matrix.columns());
        h.row_mut(0)[0] = 1;
        h.row_mut(0)[1..].iter_mut().zip(offset).for_each(|(to, &entry)| *to = entry as i16);
        (0..matrix.rows()).for_each(|i| h.row_mut(i + 1)[1..].copy_from_slice(matrix.row(i)));
        let h_transposed = h.transpose();
        for k in 0..self.equations() {
            let form = h.product(&self.square(k)).product(&h_transposed);
            let folded = form.add(&form.transpose())?;
            for i in 0..form.rows() {
                let start = result.diagonal(i);
                let row = &mut result.triangles.row_mut(k)[start..][..form.rows() - i];
                row.copy_from_slice(&folded.row(i)[i..]);
                row[0] = form.row(i)[i];
            }
        }
        Ok(result)
    }

    /// The system x ↦ P(x)·`matrix` + `offset`, with an equation for each column of the matrix.
    pub fn compose_output(&self, matrix: &Matrix, offset: &[u16]) -> Result<Self> {
        let field = self.field();
        field.check_same(matrix.field())?;
        check_size("rows", self.equations(), matrix.rows())?;
        check_size("values", matrix.columns(), offset.len())?;
        field.check(offset.iter().copied())?;
        let mut result = Self::zeros(field, self.variables, matrix.columns())?;
        for (k, &constant) in offset.iter().enumerate() {
            result.triangles.row_mut(k)[0] = constant as i16;
        }
        result.triangles.add_product([0, 0], &matrix.transpose(), &self.triangles);
        Ok(result)
    }

    /// The triangle of equation `k`, with zeros below it.
    fn square(&self, k: usize) -> Matrix {
        checkpoint();
        let size = 1 + self.variables;
        let mut square = Matrix::blank(self.field(), size, size);
        for i in 0..size {
            let row = &self.triangles.row(k)[self.diagonal(i)..][..size - i];
            square.row_mut(i)[i..].copy_from_slice(row);
        }
        square
    }
}
