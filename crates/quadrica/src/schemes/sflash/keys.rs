//! The secret key: a row for each i, then Δ. Row i is σᵢ, τᵢ, and then row i of S⁻¹ and of T⁻¹,
//! interleaved.

use quadrica_algebra::small::tensor::{Scratch, Tensor};
use quadrica_algebra::small::{Matrix, SmallField, Vector};
use quadrica_simd::{Backend, declassify};

use super::N;
use crate::base::Result;
use crate::base::error::malformed_key;
use crate::base::random::Random;

const ROW: usize = 2 * (N + 1);
const DELTA_LEN: usize = 11;
pub(super) const LEN: usize = N * ROW + DELTA_LEN;

/// One of the two secret maps, as the offset of its bytes in a row.
#[derive(Clone, Copy)]
pub(super) enum Side {
    S = 0,
    T = 1,
}

/// The map x ↦ x·`matrix` + `offset`.
pub(super) struct Affine {
    pub(super) matrix: Matrix,
    pub(super) offset: Vector,
}

pub(super) fn delta(secret_key: &[u8]) -> &[u8] {
    &secret_key[N * ROW..]
}

/// The elements that one map has in a row: that of its offset, then those of its inverse matrix.
fn of_side(row: &[u8], side: Side) -> impl Iterator<Item = u8> {
    row[..ROW].as_chunks::<2>().0.iter().map(move |pair| pair[side as usize])
}

fn offset(secret_key: &[u8], side: Side) -> impl Iterator<Item = u8> {
    secret_key.chunks_exact(ROW).map(move |row| row[side as usize])
}

/// Replaces `y` by the x that the map takes to it.
pub(super) fn undo(secret_key: &[u8], side: Side, y: &mut [u8], backend: Backend) {
    y.iter_mut().zip(offset(secret_key, side)).for_each(|(y, offset)| *y ^= offset);
    // Applying both matrices where they lie costs less than separating them.
    let mut both = Scratch::zeros(ROW);
    Tensor::column(SmallField::gf128(backend), ROW, &secret_key[..N * ROW])
        .add_combination(&mut both, y);
    y.iter_mut().zip(of_side(&both, side).skip(1)).for_each(|(to, x)| *to = x);
}

/// Draws a secret key, and returns s and t.
pub(super) fn draw(
    secret_key: &mut [u8],
    random: &mut dyn Random,
    backend: Backend,
) -> Result<[Affine; 2]> {
    let s = draw_affine(secret_key, Side::S, random, backend)?;
    let t = draw_affine(secret_key, Side::T, random, backend)?;
    let delta = &mut secret_key[N * ROW..];
    draw_elements(delta, random)?;
    delta[0] &= 3;
    Ok([s, t])
}

/// Each element is a draw of its own.
pub(super) fn draw_elements(elements: &mut [u8], random: &mut dyn Random) -> Result<()> {
    elements.chunks_mut(1).try_for_each(|element| random.fill(element))?;
    elements.iter_mut().for_each(|element| *element &= 0x7f);
    Ok(())
}

/// The matrix is a product of two triangles with ones on their diagonals, so it is never singular.
fn draw_affine(
    secret_key: &mut [u8],
    side: Side,
    random: &mut dyn Random,
    backend: Backend,
) -> Result<Affine> {
    let field = SmallField::gf128(backend);
    let [mut lower, mut upper] = [(); 2].map(|()| Scratch::zeros(N * N));
    let mut offset = Scratch::zeros(N);
    for i in 0..N {
        let diagonal = i * N + i;
        draw_elements(&mut offset[i..=i], random)?;
        draw_elements(&mut lower[i * N..diagonal], random)?;
        draw_elements(&mut upper[diagonal + 1..(i + 1) * N], random)?;
        (lower[diagonal], upper[diagonal]) = (1, 1);
    }
    let matrix = Matrix::new(field, N, N, &lower)?.mul(&Matrix::new(field, N, N, &upper)?)?;
    let inverse = matrix.inverse()?;
    for (i, row) in secret_key.chunks_exact_mut(ROW).enumerate() {
        let elements = [&offset[i]].into_iter().chain(inverse.row(i).unwrap_or_default());
        row[side as usize..].iter_mut().step_by(2).zip(elements).for_each(|(to, from)| *to = *from);
    }
    Ok(Affine { matrix, offset: Vector::new(field, &offset)? })
}

/// Whether S⁻¹ and T⁻¹ are each an upper triangle times a lower one, with ones on their diagonals, as
/// key generation makes them. Then every pivot of an elimination from the last row up is 1.
pub(super) fn has_unit_triangles(secret_key: &[u8], backend: Backend) -> bool {
    let field = SmallField::gf128(backend);
    let mut differences = 0;
    for side in [Side::S, Side::T] {
        let mut matrix = Scratch::zeros(N * N);
        let elements = secret_key.chunks_exact(ROW).flat_map(|row| of_side(row, side).skip(1));
        matrix.iter_mut().zip(elements).for_each(|(to, from)| *to = from);
        for k in (0..N).rev() {
            let (above, pivot_row) = matrix[..(k + 1) * N].split_at_mut(k * N);
            differences |= pivot_row[k] ^ 1;
            for row in above.chunks_exact_mut(N) {
                let factor = [row[k]];
                Tensor::column(field, N, pivot_row).add_combination(row, &factor);
            }
        }
    }
    // Well-formed secrets never fail this.
    declassify(differences == 0)
}

/// s and t.
pub(super) fn read(secret_key: &[u8], backend: Backend) -> Result<[Affine; 2]> {
    let field = SmallField::gf128(backend);
    let read = |side| -> Result<Affine> {
        let mut elements = Scratch::zeros(N + N * N);
        let inverse = secret_key.chunks_exact(ROW).flat_map(|row| of_side(row, side).skip(1));
        elements
            .iter_mut()
            .zip(offset(secret_key, side).chain(inverse))
            .for_each(|(to, from)| *to = from);
        let matrix = Matrix::new(field, N, N, &elements[N..])?.inverse();
        let singular = |_| malformed_key("one of its matrices is singular");
        Ok(Affine {
            matrix: matrix.map_err(singular)?,
            offset: Vector::new(field, &elements[..N])?,
        })
    };
    Ok([read(Side::S)?, read(Side::T)?])
}
