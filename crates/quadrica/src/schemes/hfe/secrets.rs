//! The trapdoor in the open. Each scheme stores its affine maps in its own way, so they are read off
//! from what undoes them.

use quadrica_algebra::gf2::BitVector;
use quadrica_algebra::small::tensor::{Scratch, Tensor};
use quadrica_algebra::small::{Matrix, SmallField, Vector};
use quadrica_simd::Backend;

use super::trapdoor::Trapdoor;
use crate::base::Result;
use crate::family::part::{Part, Parts, composition, named};

pub(super) fn parts(key: &impl Trapdoor) -> Result<Parts> {
    let f = key.central_map();
    let backend = f.field().backend();
    let n = f.field().degree();
    let v = f.vinegar_bits();
    let input = inverse_of(n + v, backend, &|z| key.undo_input(&z.slice(0, n), &z.slice(n, v)))?;
    let output = inverse_of(n, backend, &|values| key.undo_output(values))?;
    let mut parts = composition(input, f.system()?, output);
    parts.extend(named([("polynomial", Part::Polynomial(f.polynomial()))]));
    Ok(parts)
}

/// The matrix and the offset of the affine map that `undo` inverts.
fn inverse_of(
    size: usize,
    backend: Backend,
    undo: &dyn Fn(BitVector) -> Result<BitVector>,
) -> Result<(Matrix, Vector)> {
    let field = SmallField::gf2(backend);
    let width = size.div_ceil(8);
    let origin = undo(BitVector::zeros(size))?;
    let mut rows = Scratch::zeros(size * width);
    for (i, row) in rows.chunks_exact_mut(width).enumerate() {
        row[i / 8] = 1 << (i % 8);
        let mut image = undo(BitVector::from_bytes(row, size))?;
        image ^= &origin;
        image.write_bytes(row);
    }
    let matrix = Tensor::column(field, width, &rows).to_matrix(size).inverse()?;
    origin.write_bytes(&mut rows[..width]);
    let offset = matrix.apply(&Vector::from_packed(field, size, &rows[..width])?)?;
    Ok((matrix, offset))
}
