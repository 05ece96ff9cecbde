//! The characteristic polynomial, by Krylov's chains.
//!
//! A chain v, v·M, v·M², … ends when it falls into the span of its own vectors and the earlier chains'.
//! That relation is the characteristic polynomial of M on the quotient by those, and the whole is the
//! product over the chains. Each vector v·p(M) is followed by p times the product so far.

use alloc::vec::Vec;

use super::spaces::{square_size, widened};
use super::{Dense, PANEL, Scalars, first_nonzero};
use crate::base::buffer::Aligned;
use crate::base::error::Result;
use crate::base::interrupt::checkpoint;

/// The coefficients, from the constant up.
pub(crate) fn characteristic_polynomial<M: Dense>(matrix: &M) -> Result<Vec<M::Entry>> {
    let field = matrix.scalars();
    let size = square_size(matrix)?;
    let zero = M::Entry::default();
    let width = (size + 1).next_multiple_of(PANEL);
    let matrix = widened(matrix, width - size);
    // Row j has its first entry, a one, in column j, or else is zero.
    let mut basis = matrix.blank_like(size, 2 * width);
    let mut product = Aligned::zeros(width);
    product[0] = 1.into();
    let mut next = Aligned::zeros(2 * width);
    let mut chain = Vec::new();
    for start in 0..size {
        if basis.line(start)[start] != zero {
            continue;
        }
        next.fill(zero);
        next[start] = 1.into();
        next[width..].copy_from_slice(&product);
        while let Some(place) = reduce(&basis, &mut next) {
            checkpoint();
            field.add_multiple(basis.line_mut(place), field.reciprocal(next[place]), &next);
            chain.push(place);
            let (vector, polynomial) = basis.line(place).split_at(width);
            next.fill(zero);
            for (i, &scalar) in vector.iter().enumerate().filter(|&(_, &scalar)| scalar != zero) {
                field.add_multiple(&mut next, scalar, matrix.line(i));
            }
            next[width + 1..].copy_from_slice(&polynomial[..width - 1]);
        }
        let leading = next.iter().rfind(|&&entry| entry != zero).expect("a relation is not zero");
        product.fill(zero);
        field.add_multiple(&mut product, field.reciprocal(*leading), &next[width..]);
        // In the next quotient, this chain's vectors count as zero.
        chain.drain(..).for_each(|place| basis.line_mut(place)[width..].fill(zero));
    }
    Ok(product[..=size].to_vec())
}

/// Clears the vector of `row` up to its first entry that is at no pivot, and returns that place.
fn reduce<M: Dense>(basis: &M, row: &mut [M::Entry]) -> Option<usize> {
    let field = basis.scalars();
    let mut place = 0;
    loop {
        place += first_nonzero(&row[place..basis.shape()[0]])?;
        let pivot_row = basis.line(place);
        if pivot_row[place] == M::Entry::default() {
            return Some(place);
        }
        let scalar = field.negative(row[place]);
        let start = place - place % PANEL;
        field.add_multiple(&mut row[start..], scalar, &pivot_row[start..]);
    }
}
