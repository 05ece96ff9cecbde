//! Values of a system, at secret and at public points.

use std::sync::OnceLock;

use super::tiles::{Points, Tiles};
use super::{Monomial, QuadraticSystem};
use crate::Result;
use crate::buffer::Aligned;
use crate::error::check_size;
use crate::gf2::{BitMatrix, BitVector, PackedSystem};
use crate::small::batch::{Batch, Layout};
use crate::small::{Matrix, Vector, bytes};

/// The points that share one pass over the coefficients.
const POINTS_AT_ONCE: usize = 8;

/// The bytes of equations that a candidate must pass before the others are evaluated.
const SCREEN: usize = 2;

/// Over GF(2), shorter entries than this are read faster all together than picked one by one.
const WIDTH_TO_SKIP: usize = 16;

/// Forms of the coefficients, each made when it is first needed.
#[derive(Clone, Default)]
pub(super) struct Layouts {
    whole: OnceLock<Tiles>,
    screen: OnceLock<Tiles>,
    complement: OnceLock<Complement>,
}

/// Over GF(2), P(x) + P(x + (1, …, 1)) = x·`slope` + `offset`.
#[derive(Clone)]
struct Complement {
    slope: BitMatrix,
    offset: BitVector,
}

/// Evaluation in constant time.
impl QuadraticSystem {
    /// P(x).
    pub fn evaluate(&self, x: &Vector) -> Result<Vector> {
        self.check_point(x)?;
        let mut values = Aligned::zeros(self.width());
        self.tiles().add_values(&mut values, &self.single(x));
        Ok(self.unpack(&values))
    }

    /// Writes P(x) to `values`, where both are [packed](crate::small::SmallField::packed_len).
    pub fn evaluate_packed(&self, x: &[u8], values: &mut [u8]) -> Result<()> {
        self.check_packed(x, values)?;
        values.fill(0);
        let point = Points::new(self.variables, 1, |_, to| self.field.unpack(to, x));
        self.tiles().add_values(values, &point);
        Ok(())
    }

    /// The matrix whose row p is the value at row p of `points`. Several points share each pass
    /// over the coefficients, which pays once those outgrow the first-level cache.
    pub fn evaluate_many(&self, points: &Matrix) -> Result<Matrix> {
        self.field.check_same(points.field)?;
        check_size("coordinates", self.variables, points.columns)?;
        let width = self.width();
        let mut values = Aligned::zeros(points.rows * width);
        for (group, values) in values.chunks_mut(POINTS_AT_ONCE * width).enumerate() {
            let points = Points::new(self.variables, values.len() / width, |p, to| {
                to.copy_from_slice(&points.padded_row(group * POINTS_AT_ONCE + p)[..to.len()]);
            });
            self.tiles().add_values(values, &points);
        }
        Ok(Batch::column(self.field, width, &values).to_matrix(self.equations))
    }

    /// The polar form P(x + y) − P(x) − P(y) + P(0), which is bilinear and symmetric.
    pub fn polar(&self, x: &Vector, y: &Vector) -> Result<Vector> {
        self.polar_matrix(x)?.apply(y)
    }

    /// The matrix M with y·M = [`polar`](Self::polar)(x, y): the differential of P at x.
    pub fn polar_matrix(&self, x: &Vector) -> Result<Matrix> {
        self.check_point(x)?;
        let rows = self.polar_entries(x);
        Ok(Batch::column(self.field, self.width(), &rows[self.width()..]).to_matrix(self.equations))
    }

    /// (0, x)·(A + Aᵀ) for the triangle A.
    fn polar_entries(&self, x: &[u8]) -> Aligned<u8> {
        let mut direction = Aligned::zeros(1 + x.len());
        direction[1..].copy_from_slice(x);
        let mut entries = Aligned::zeros(direction.len() * self.width());
        self.batch().add_combination(&mut entries, &direction);
        self.batch().t().add_combination(&mut entries, &direction);
        entries
    }

    fn tiles(&self) -> &Tiles {
        self.layouts.whole.get_or_init(|| Tiles::new(self.field, self.layout(), &self.entries))
    }

    fn single(&self, x: &[u8]) -> Points {
        Points::new(self.variables, 1, |_, to| to.copy_from_slice(x))
    }

    fn check_packed(&self, x: &[u8], values: &[u8]) -> Result<()> {
        check_size("bytes of values", self.width(), values.len())?;
        check_size("bytes", self.field.packed_len(self.variables), x.len())?;
        if self.variables * self.field.degree() != 8 * x.len() {
            Vector::from_packed(self.field, self.variables, x)?;
        }
        Ok(())
    }
}

/// Evaluation at public points. Time and addresses depend on the point and on the result.
impl QuadraticSystem {
    /// P(x). Over GF(2) with more than 120 equations, it reads only the coefficients of the
    /// monomials that are one at x, or at its complement if that has fewer ones. Elsewhere no
    /// method is known here that beats [`evaluate`](Self::evaluate), so it does the same.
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
        if !self.is_boolean() || self.width() < WIDTH_TO_SKIP {
            return self.evaluate_packed(x, values);
        }
        self.check_packed(x, values)?;
        let (n, width) = (self.variables, self.width());
        // The last entry of the first row is zero, and stands for that view's constant.
        let terms = PackedSystem::new(&self.entries[n * width..], n, width, self.field.backend())?;
        let mut x = BitVector::from_bytes(x, n);
        let mut sum = BitVector::from_bytes(&self.entries, 8 * width);
        if 2 * x.words().iter().map(|word| word.count_ones() as usize).sum::<usize>() > n {
            let Complement { slope, offset } =
                self.layouts.complement.get_or_init(|| self.complement());
            sum ^= &slope.apply(&x)?;
            sum ^= offset;
            x.words_mut().iter_mut().for_each(|word| *word = !*word);
            x = x.slice(0, n);
        }
        sum ^= &terms.evaluate_vartime(&x)?;
        sum.write_bytes(values);
        Ok(())
    }

    /// Whether P(x) = `target`. All but about 2⁻¹⁶ of wrong points are rejected after the first
    /// 16 bits of equations, so this suits a search.
    pub fn is_solution_vartime(&self, x: &Vector, target: &Vector) -> Result<bool> {
        self.check_point(x)?;
        self.check_values(target)?;
        if self.width() > 2 * SCREEN {
            let mut difference = [0; SCREEN];
            self.field.pack(&mut difference, &target[..8 * SCREEN / self.field.slot()]);
            let screen = self.layouts.screen.get_or_init(|| self.screen());
            screen.add_values(&mut difference, &self.single(x));
            if difference != [0; SCREEN] {
                return Ok(false);
            }
        }
        Ok(self.evaluate_vartime(x)?[..] == target[..])
    }

    fn screen(&self) -> Tiles {
        let layout = Layout::upper(self.variables + 1, SCREEN);
        let mut entries = Aligned::zeros(layout.len());
        for (to, entry) in entries.chunks_exact_mut(SCREEN).zip(self.entries.chunks(self.width())) {
            to.copy_from_slice(&entry[..SCREEN]);
        }
        Tiles::new(self.field, layout, &entries)
    }

    fn complement(&self) -> Complement {
        let (n, width) = (self.variables, self.width());
        let rows = self.polar_entries(&vec![1; n]);
        let mut slope = BitMatrix::blank(n, 8 * width, self.field.backend());
        for (i, row) in rows[width..].chunks_exact(width).enumerate() {
            crate::gf2::words::read(slope.row_words_mut(i), row, 8 * width);
        }
        // Every monomial is one at (1, …, 1), and only the constant at zero.
        let mut offset = Aligned::zeros(width);
        for entry in self.entries[self.place(Monomial::Constant).end..].chunks_exact(width) {
            bytes::add(&mut offset, entry);
        }
        Complement { slope, offset: BitVector::from_bytes(&offset, 8 * width) }
    }
}
