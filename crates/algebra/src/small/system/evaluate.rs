//! Values of a system, at secret and at public points.

use alloc::sync::Arc;

use super::sparse::Sparse;
use super::tiles::{self, Tiles};
use super::{Monomial, QuadraticSystem};
use crate::base::buffer::{Aligned, Local};
use crate::base::error::{Result, check_limit, check_size};
use crate::base::lazy::Lazy;
use crate::small::tensor::{Outline, Tensor};
use crate::small::{Matrix, Vector};

/// The points that share one pass over the coefficients.
const POINTS_AT_ONCE: usize = 8;

/// The bytes of equations that a candidate must pass before the others are evaluated.
const SCREEN: usize = 2;

/// Forms of the coefficients, each made when it is first needed.
#[derive(Clone, Default)]
pub(super) struct Forms {
    whole: Lazy<Arc<dyn Tiles>>,
    screen: Lazy<Arc<dyn Tiles>>,
    sparse: Lazy<Sparse>,
}

/// Evaluation in constant time.
impl QuadraticSystem {
    /// P(x).
    pub fn evaluate(&self, x: &Vector) -> Result<Vector> {
        self.check_point(x)?;
        let mut values = Aligned::zeros(self.width());
        self.tiles().evaluate_once(&mut values, 1, |_, to| to[..x.len()].copy_from_slice(x));
        Ok(self.unpack(&values))
    }

    /// Writes P(x) to `values`, where both are [packed](crate::small::SmallField::packed_len).
    pub fn evaluate_packed(&self, x: &[u8], values: &mut [u8]) -> Result<()> {
        self.check_packed(x, values)?;
        self.tiles()
            .evaluate_once(values, 1, |_, to| self.field.unpack(&mut to[..self.variables], x));
        Ok(())
    }

    /// Replaces the packed `values` by P at their first n elements and shows them to `again`, until
    /// that returns false. There must be at least as many equations as variables.
    #[doc(hidden)]
    pub fn iterate_packed(
        &self,
        values: &mut [u8],
        mut again: impl FnMut(&[u8]) -> bool,
    ) -> Result<()> {
        self.check_state(values)?;
        let mut is_first = true;
        self.tiles().evaluate(values, 1, &mut |values, rows| {
            rows.for_each(|x| self.field.unpack(&mut x[..self.variables], values));
            core::mem::take(&mut is_first) || again(values)
        });
        Ok(())
    }

    /// The matrix whose row p is the value at row p of `points`. Several points share each pass
    /// over the coefficients, which pays once those outgrow the first-level cache.
    pub fn evaluate_many(&self, points: &Matrix) -> Result<Matrix> {
        self.field.check_same(points.field)?;
        check_size("coordinates", self.variables, points.columns)?;
        let n = self.variables;
        let width = self.width();
        let mut values = Aligned::zeros(points.rows * width);
        for (group, values) in values.chunks_mut(POINTS_AT_ONCE * width).enumerate() {
            self.tiles().evaluate_once(values, values.len() / width, |p, to| {
                to[..n].copy_from_slice(&points.padded_row(group * POINTS_AT_ONCE + p)[..n]);
            });
        }
        Ok(Tensor::column(self.field, width, &values).to_matrix(self.equations))
    }

    /// The polar form P(x + y) − P(x) − P(y) + P(0), which is bilinear and symmetric.
    pub fn polar(&self, x: &Vector, y: &Vector) -> Result<Vector> {
        self.polar_matrix(x)?.apply(y)
    }

    /// The matrix M with y·M = [`polar`](Self::polar)(x, y): the differential of P at x.
    pub fn polar_matrix(&self, x: &Vector) -> Result<Matrix> {
        self.check_point(x)?;
        // (0, x)·(A + Aᵀ) for the triangle A.
        let width = self.width();
        let mut direction = Aligned::zeros(1 + x.len());
        direction[1..].copy_from_slice(x);
        let mut rows = Aligned::zeros(direction.len() * width);
        self.tensor().add_combination(&mut rows, &direction);
        self.tensor().t().add_combination(&mut rows, &direction);
        Ok(Tensor::column(self.field, width, &rows[width..]).to_matrix(self.equations))
    }

    fn tiles(&self) -> &Arc<dyn Tiles> {
        self.forms.whole.get_or_init(|| tiles::lay_out(self.field, self.outline(), &self.entries))
    }

    fn check_packed(&self, x: &[u8], values: &[u8]) -> Result<()> {
        check_size("bytes of values", self.width(), values.len())?;
        self.check_elements(self.variables, x)
    }

    fn check_state(&self, values: &[u8]) -> Result<()> {
        check_limit("variables", self.equations, self.variables)?;
        self.check_elements(self.equations, values)
    }

    fn check_elements(&self, len: usize, packed: &[u8]) -> Result<()> {
        // Otherwise the length is right, and every bit belongs to an element.
        if len * self.field.degree() != 8 * packed.len() || self.field.degree() != self.field.slot()
        {
            Vector::from_packed(self.field, len, packed)?;
        }
        Ok(())
    }
}

/// Evaluation at public points. Time and addresses depend on the point and on the result.
impl QuadraticSystem {
    /// P(x). Over GF(2) it skips the monomials that are zero, after a change of variables that makes
    /// seven in eight of them so. In other fields [`evaluate`](Self::evaluate) is the fastest
    /// method, and this does the same.
    pub fn evaluate_vartime(&self, x: &Vector) -> Result<Vector> {
        self.check_point(x)?;
        let mut packed = Aligned::zeros(self.field.packed_len(x.len()));
        let mut values = Aligned::zeros(self.width());
        x.pack_into(&mut packed)?;
        self.evaluate_packed_vartime(&packed, &mut values)?;
        Ok(self.unpack(&values))
    }

    /// As [`evaluate_vartime`](Self::evaluate_vartime), on packed vectors.
    pub fn evaluate_packed_vartime(&self, x: &[u8], values: &mut [u8]) -> Result<()> {
        if !self.is_boolean() {
            return self.evaluate_packed(x, values);
        }
        self.check_packed(x, values)?;
        self.sum_terms_vartime(x, values);
        Ok(())
    }

    /// As [`iterate_packed`](Self::iterate_packed), by the method of
    /// [`evaluate_vartime`](Self::evaluate_vartime).
    #[doc(hidden)]
    pub fn iterate_packed_vartime(
        &self,
        values: &mut [u8],
        mut again: impl FnMut(&[u8]) -> bool,
    ) -> Result<()> {
        if !self.is_boolean() {
            return self.iterate_packed(values, again);
        }
        self.check_state(values)?;
        let mut room = Local::<u8, 64>::new();
        let x = room.zeros(self.variables.div_ceil(8));
        loop {
            x.copy_from_slice(&values[..x.len()]);
            self.sum_terms_vartime(x, values);
            if !again(values) {
                return Ok(());
            }
        }
    }

    /// Whether P(x) = `target`. All but about 2⁻¹⁶ of wrong points are rejected after the first
    /// 16 bits of equations, so this suits a search.
    pub fn is_solution_vartime(&self, x: &Vector, target: &Vector) -> Result<bool> {
        self.check_point(x)?;
        self.check_values(target)?;
        if self.width() > 2 * SCREEN {
            let mut expected = [0; SCREEN];
            let mut found = [0; SCREEN];
            self.field.pack(&mut expected, &target[..8 * SCREEN / self.field.slot()]);
            let screen = self.forms.screen.get_or_init(|| self.screen());
            screen.evaluate_once(&mut found, 1, |_, to| to[..x.len()].copy_from_slice(x));
            if found != expected {
                return Ok(false);
            }
        }
        Ok(self.evaluate_vartime(x)?[..] == target[..])
    }

    /// P(x) over GF(2). The bits of `x` past the last variable make no difference.
    fn sum_terms_vartime(&self, x: &[u8], values: &mut [u8]) {
        let sparse = self.forms.sparse.get_or_init(|| {
            let monomial =
                |i, j| if i == j { Monomial::Linear(i) } else { Monomial::Quadratic(i, j) };
            Sparse::new(self.variables, self.width(), |i, j| {
                &self.entries[self.place(monomial(i, j))]
            })
        });
        values.copy_from_slice(&self.entries[self.place(Monomial::Constant)]);
        sparse.add_values_vartime(values, x, self.field.backend());
    }

    fn screen(&self) -> Arc<dyn Tiles> {
        let outline = Outline::upper(self.variables + 1, SCREEN);
        let mut entries = Aligned::zeros(outline.len());
        for (to, entry) in entries.chunks_exact_mut(SCREEN).zip(self.entries.chunks(self.width())) {
            to.copy_from_slice(&entry[..SCREEN]);
        }
        tiles::lay_out(self.field, outline, &entries)
    }
}
