//! Gaussian elimination by panels of columns, which leaves nearly all the work to products.
//!
//! Rows are first chosen that span the panel, by an elimination that sees only its columns. One product
//! turns them into the pivot rows, and a second clears the panel in all other rows.

use alloc::vec::Vec;

use super::{Dense, PANEL, Scalars, first_nonzero};
use crate::base::buffer::Aligned;
use crate::base::interrupt::checkpoint;
use crate::base::tile::pieces;

/// How far an elimination goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// Zeros below each pivot.
    Echelon,
    /// Zeros above it too.
    Reduced,
}

/// What an elimination finds.
pub(crate) struct Pivots<T> {
    /// The column of each, ascending.
    pub(crate) columns: Vec<usize>,
    /// Their product before they were made one, with the sign of the exchanges.
    pub(crate) product: T,
}

/// Brings `matrix` into a row echelon form whose pivots are one.
pub(crate) fn eliminate<M: Dense>(matrix: &mut M, form: Form) -> Pivots<M::Entry> {
    let field = matrix.scalars();
    let [rows, columns] = matrix.shape();
    let mut pivots = Pivots { columns: Vec::new(), product: 1.into() };
    for panel in pieces(columns, PANEL) {
        checkpoint();
        let top = pivots.columns.len();
        let mut basis = Basis::new(matrix);
        for i in top..rows {
            let next = top + basis.places.len();
            let Some(pivot) = basis.insert(&matrix.line(i)[panel.clone()]) else { continue };
            pivots.product = field.times(pivots.product, pivot);
            if i != next {
                matrix.swap_rows(next, i);
                pivots.product = field.negative(pivots.product);
            }
            if basis.places.len() == panel.len() {
                break;
            }
        }
        let count = basis.places.len();
        if count == 0 {
            continue;
        }
        // Row j has its pivot in column j of the panel, or else is zero.
        let mut pivot_rows = matrix.blank_like(panel.len(), columns - panel.start);
        pivot_rows.add_product(
            [0, 0],
            &basis.rows.part(0..panel.len(), PANEL..PANEL + count),
            &matrix.part(top..top + count, panel.start..columns),
        );
        let first = if form == Form::Reduced { 0 } else { top + count };
        let mut multipliers = matrix.part(first..rows, panel.clone());
        multipliers.negate();
        matrix.add_product([first, panel.start], &multipliers, &pivot_rows);
        for (i, &place) in basis.places.iter().enumerate() {
            matrix.line_mut(top + i)[panel.start..].copy_from_slice(pivot_rows.line(place));
            pivots.columns.push(panel.start + place);
        }
    }
    pivots
}

/// The reduced echelon form of the rows that have been chosen in a panel.
struct Basis<M: Dense> {
    /// Row j has its pivot in column j, or else is zero. After [`PANEL`] columns it goes on with the
    /// combination of the chosen rows that gives it.
    rows: M,
    /// The columns of the pivots, ascending.
    places: Vec<usize>,
    /// Room for a row that is being reduced, and for its multiple with a pivot of one.
    candidate: Aligned<M::Entry>,
    normal: Aligned<M::Entry>,
}

impl<M: Dense> Basis<M> {
    fn new(like: &M) -> Self {
        Self {
            rows: like.blank_like(PANEL, 2 * PANEL),
            places: Vec::with_capacity(PANEL),
            candidate: Aligned::zeros(2 * PANEL),
            normal: Aligned::zeros(2 * PANEL),
        }
    }

    /// Chooses `row` unless it is in the span. Returns its pivot, with the sign of its move to its
    /// place among the others.
    fn insert(&mut self, row: &[M::Entry]) -> Option<M::Entry> {
        let Self { rows, places, candidate, normal } = self;
        let field = rows.scalars();
        let zero = M::Entry::default();
        first_nonzero(row)?;
        candidate.fill(zero);
        candidate[..row.len()].copy_from_slice(row);
        candidate[PANEL + places.len()] = 1.into();
        for &j in places.iter().filter(|&&j| row[j] != zero) {
            field.add_multiple(candidate, field.negative(row[j]), rows.line(j));
        }
        let place = first_nonzero(&candidate[..PANEL])?;
        let pivot = candidate[place];
        normal.fill(zero);
        field.add_multiple(normal, field.reciprocal(pivot), candidate);

        let before = places.partition_point(|&j| j < place);
        // A row with a later pivot is zero at this place.
        for &j in &places[..before] {
            let scalar = field.negative(rows.line(j)[place]);
            field.add_multiple(rows.line_mut(j), scalar, normal);
        }
        rows.line_mut(place).copy_from_slice(normal);
        let is_odd = (places.len() - before) % 2 == 1;
        places.insert(before, place);
        Some(if is_odd { field.negative(pivot) } else { pivot })
    }
}
