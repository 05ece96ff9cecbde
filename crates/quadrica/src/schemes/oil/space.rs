//! The oil space as a part of a trapdoor.

use quadrica_algebra::small::tensor::Scratch;
use quadrica_algebra::small::{Matrix, SmallField};

use crate::base::Result;
use crate::family::part::{Part, Parts, named};

/// The matrix with `entry(i, j)` in row i and column j.
pub(super) fn matrix(
    field: SmallField,
    [rows, columns]: [usize; 2],
    entry: impl Fn(usize, usize) -> u8,
) -> Result<Matrix> {
    let mut entries = Scratch::zeros(rows * columns);
    for (i, row) in entries.chunks_exact_mut(columns).enumerate() {
        row.iter_mut().enumerate().for_each(|(j, to)| *to = entry(i, j));
    }
    Ok(Matrix::new(field, rows, columns, &entries)?)
}

/// Entry (i, j) of (Oᵀ | I), whose rows span the oil space {(O·x, x)}.
pub(super) fn basis_entry(o_transposed: &Matrix, i: usize, j: usize) -> u8 {
    let identity = u8::from(j == o_transposed.columns() + i);
    o_transposed.row(i).and_then(|row| row.get(j).copied()).unwrap_or(identity)
}

/// The basis of the public map's oil space, and the matrix O under its specification's name.
pub(super) fn parts(oil: Matrix, name: &str, o_transposed: &Matrix) -> Parts {
    named([("oil", Part::Matrix(oil)), (name, Part::Matrix(o_transposed.transpose()))])
}
