//! What is read from an echelon form: determinants, kernels, solutions and inverses.

use super::{Dense, Form, Scalars, eliminate};
use crate::base::error::{Error, Result, check_size};

/// The number of rows, if it is also the number of columns.
pub(super) fn square_size<M: Dense>(matrix: &M) -> Result<usize> {
    let [rows, columns] = matrix.shape();
    if rows == columns { Ok(rows) } else { Err(Error::NotSquare { rows, columns }) }
}

pub(crate) fn determinant<M: Dense>(matrix: &M) -> Result<M::Entry> {
    let size = square_size(matrix)?;
    let pivots = eliminate(&mut matrix.clone(), Form::Echelon);
    Ok(if pivots.columns.len() == size { pivots.product } else { M::Entry::default() })
}

/// A basis of the right kernel, in reduced echelon form.
///
/// Each column without a pivot gives a vector that is one there, and is otherwise nonzero only at the
/// pivots before it. So an elimination from the last column back makes that one the vector's first entry.
pub(crate) fn kernel<M: Dense>(matrix: &M) -> Result<M> {
    let field = matrix.scalars();
    let [rows, columns] = matrix.shape();
    M::check_shape(columns.saturating_sub(rows), columns)?;
    let mut mirrored = matrix.clone();
    (0..rows).for_each(|i| mirrored.line_mut(i).reverse());
    let pivots = eliminate(&mut mirrored, Form::Reduced).columns;
    M::check_shape(columns - pivots.len(), columns)?;
    let mut basis = matrix.blank_like(columns - pivots.len(), columns);
    let free = (0..columns).rev().filter(|j| pivots.binary_search(j).is_err());
    for (k, j) in free.enumerate() {
        let vector = basis.line_mut(k);
        vector[j] = 1.into();
        for (i, &pivot) in pivots.iter().enumerate() {
            vector[pivot] = field.negative(mirrored.line(i)[j]);
        }
        vector.reverse();
    }
    Ok(basis)
}

/// The X with `matrix`·X = `right_sides` whose free unknowns are zero.
pub(crate) fn solution<M: Dense>(matrix: &M, right_sides: &M) -> Result<M> {
    let [rows, unknowns] = matrix.shape();
    let [height, count] = right_sides.shape();
    check_size("rows", rows, height)?;
    M::check_shape(unknowns, count)?;
    let mut tableau = widened(matrix, count);
    (0..rows).for_each(|i| tableau.line_mut(i)[unknowns..].copy_from_slice(right_sides.line(i)));
    read_solution(tableau, unknowns).ok_or(Error::NoSolution)
}

pub(crate) fn inverse<M: Dense>(matrix: &M) -> Result<M> {
    let size = square_size(matrix)?;
    let mut tableau = widened(matrix, size);
    (0..size).for_each(|i| tableau.line_mut(i)[size + i] = 1.into());
    read_solution(tableau, size).ok_or(Error::Singular)
}

/// `matrix`, and then `count` columns of zeros.
pub(super) fn widened<M: Dense>(matrix: &M, count: usize) -> M {
    let [rows, columns] = matrix.shape();
    let mut wide = matrix.blank_like(rows, columns + count);
    (0..rows).for_each(|i| wide.line_mut(i)[..columns].copy_from_slice(matrix.line(i)));
    wide
}

/// `None` if a pivot falls among the right sides, which follow the columns of the `unknowns`.
fn read_solution<M: Dense>(mut tableau: M, unknowns: usize) -> Option<M> {
    let pivots = eliminate(&mut tableau, Form::Reduced).columns;
    if pivots.last().is_some_and(|&last| last >= unknowns) {
        return None;
    }
    let mut solution = tableau.blank_like(unknowns, tableau.shape()[1] - unknowns);
    for (i, &pivot) in pivots.iter().enumerate() {
        solution.line_mut(pivot).copy_from_slice(&tableau.line(i)[unknowns..]);
    }
    Some(solution)
}
