//! Linear algebra in variable time, written once for every kind of dense matrix.

mod characteristic;
mod echelon;
mod spaces;

use core::ops::Range;

pub(crate) use characteristic::characteristic_polynomial;
pub(crate) use echelon::{Form, eliminate};
pub(crate) use spaces::{determinant, inverse, kernel, solution};

use super::error::Result;

/// The columns that are cleared by one product. It is a whole number of any unit's vectors.
pub(crate) const PANEL: usize = 64;

/// The arithmetic of a field whose elements are `T`. The default `T` is zero.
pub(crate) trait Scalars<T>: Copy {
    /// a·b.
    fn times(self, a: T, b: T) -> T;

    /// −a.
    fn negative(self, a: T) -> T;

    /// 1/a, where a is not zero.
    fn reciprocal(self, a: T) -> T;

    /// Adds `scalar`·`terms` to the start of `sums`. Over a small field, the length of `terms` must be
    /// a multiple of [`PANEL`].
    fn add_multiple(self, sums: &mut [T], scalar: T, terms: &[T]);
}

/// A matrix that is stored row by row.
pub(crate) trait Dense: Clone {
    /// An element of the field.
    type Entry: Copy + Default + PartialEq + From<u8>;

    /// The type of the field.
    type Field: Scalars<Self::Entry>;

    /// The field.
    fn scalars(&self) -> Self::Field;

    /// The numbers of rows and of columns.
    fn shape(&self) -> [usize; 2];

    /// A zero matrix over the same field, of any size.
    fn blank_like(&self, rows: usize, columns: usize) -> Self;

    /// Refuses a result that is past the type's limit.
    fn check_shape(rows: usize, columns: usize) -> Result<()>;

    /// The entries of row `i`.
    fn line(&self, i: usize) -> &[Self::Entry];

    /// As [`line`](Self::line).
    fn line_mut(&mut self, i: usize) -> &mut [Self::Entry];

    /// Exchanges rows i < j.
    fn swap_rows(&mut self, i: usize, j: usize);

    /// Changes the sign of every entry.
    fn negate(&mut self);

    /// Adds `left`·`right` to the block with this first row and column. The block ends with the last
    /// column, and starts at a multiple of [`PANEL`].
    fn add_product(&mut self, corner: [usize; 2], left: &Self, right: &Self);

    /// A copy of these rows and columns.
    fn part(&self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let mut part = self.blank_like(rows.len(), columns.len());
        for (to, i) in rows.enumerate() {
            part.line_mut(to).copy_from_slice(&self.line(i)[columns.clone()]);
        }
        part
    }
}

/// The index of the first entry that is not zero.
fn first_nonzero<T: Default + PartialEq>(entries: &[T]) -> Option<usize> {
    entries.iter().position(|entry| *entry != T::default())
}

/// Gives a [`Dense`] matrix its public methods, in which an element has the type `$element`.
macro_rules! linear_algebra {
    ($matrix:ty, $element:ty) => {
        /// Linear algebra for public data. Time and addresses depend on the entries.
        #[allow(clippy::unnecessary_cast, reason = "one kind of matrix stores another type")]
        impl $matrix {
            /// The reduced row echelon form, and the column of each pivot.
            pub fn echelon_form_vartime(&self) -> (Self, Vec<usize>) {
                let mut form = self.clone();
                let pivots = linear::eliminate(&mut form, linear::Form::Reduced);
                (form, pivots.columns)
            }

            /// The rank.
            pub fn rank_vartime(&self) -> usize {
                linear::eliminate(&mut self.clone(), linear::Form::Echelon).columns.len()
            }

            /// The determinant of a square matrix.
            pub fn determinant_vartime(&self) -> Result<$element> {
                Ok(linear::determinant(self)? as $element)
            }

            /// The inverse of a square matrix that is not [singular](crate::Error::Singular).
            pub fn inverse_vartime(&self) -> Result<Self> {
                linear::inverse(self)
            }

            /// A basis of {x : M·x = 0}, as the rows of a reduced row echelon form.
            pub fn kernel_vartime(&self) -> Result<Self> {
                linear::kernel(self)
            }

            /// An X with M·X = `right_sides`, in which the free unknowns are zero. If there is none,
            /// that is [an error](crate::Error::NoSolution).
            pub fn solve_right_vartime(&self, right_sides: &Self) -> Result<Self> {
                self.field().check_same(right_sides.field())?;
                linear::solution(self, right_sides)
            }

            /// The coefficients of det(X·I − M) for a square matrix, from the constant up.
            pub fn characteristic_polynomial_vartime(&self) -> Result<Vec<$element>> {
                let coefficients = linear::characteristic_polynomial(self)?;
                Ok(coefficients.into_iter().map(|entry| entry as $element).collect())
            }
        }
    };
}

pub(crate) use linear_algebra;
