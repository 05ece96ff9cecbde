//! The trapdoor in the open.

use quadrica_algebra::small::tensor::{Scalars, Scratch, Tensor, Workspace};
use quadrica_algebra::small::{Matrix, QuadraticSystem};
use quadrica_simd::Backend;

use super::keys;
use super::params::{Block, Form, Params};
use super::triangular::Triangular;
use crate::base::Result;
use crate::base::parts::split;
use crate::family::bare::{entry, homogeneous};
use crate::family::part::{Part, Parts, composition, linear, named};
use crate::schemes::oil::space;

pub(super) fn parts(p: &Params, secret_key: &[u8], backend: Backend) -> Result<Parts> {
    let field = p.field(backend);
    let expanded =
        (p.form == Form::Compressed).then(|| keys::expand_secret(p, secret_key, backend));
    let [_, s_inverse, t_inverse, f] =
        split(expanded.as_deref().unwrap_or(secret_key), p.secret_parts());
    let [of_s, of_t] = p.maps(field);
    let s_inverse = on_rows(of_s, s_inverse)?;
    let t_inverse = on_rows(of_t, t_inverse)?;

    // F has no product of two variables of the last group.
    let last = p.variables(p.groups.len() - 1);
    let entry = |i: usize, j: usize| t_inverse.row(last.start + i).unwrap_or_default()[j];
    let mut parts =
        named([("oil", Part::Matrix(space::matrix(field, [last.len(), p.n()], entry)?))]);
    let input = linear(t_inverse.inverse()?)?;
    parts.extend(composition(input, central(p, f, backend)?, linear(s_inverse.inverse()?)?));
    Ok(parts)
}

/// The matrix that does to a row what `matrix` does to a column.
fn on_rows(map: Triangular<'_>, matrix: &[u8]) -> Result<Matrix> {
    let size = map.sizes.iter().sum();
    let width = map.field.packed_len(size);
    let mut workspace = Workspace::new([size * width, size], Scalars::room(map.field, size));
    let ([rows, elements], words) = workspace.parts();
    for (i, row) in rows.chunks_exact_mut(width).enumerate() {
        let bit = i * map.field.degree();
        row[bit / 8] = 1 << (bit % 8);
        map.apply(matrix, row, (elements, words));
    }
    Ok(Tensor::column(map.field, width, rows).to_matrix(size))
}

/// F, from its blocks.
fn central(p: &Params, mut blocks: &[u8], backend: Backend) -> Result<QuadraticSystem> {
    let triangle = p.triangle();
    let mut entries = Scratch::zeros(triangle.len());
    for block in p.blocks().filter(Block::is_central) {
        let outline = p.outline(block);
        let bytes = blocks.split_off(..outline.len()).expect("the key has every block");
        for (row, i) in p.variables(block.a).enumerate() {
            for (column, j) in p.variables(block.b).enumerate().filter(|&(_, j)| i <= j) {
                let to = &mut entries[triangle.row(i)][(j - i) * triangle.width()..];
                to[p.equations(block.layer)].copy_from_slice(entry(outline, bytes, row, column));
            }
        }
    }
    homogeneous((p.field(backend), p.m()), p.n(), |i, j| entry(triangle, &entries, i, j))
}
