//! The trapdoor in the open. The whipped map has a copy of the oil space in each of its k vectors.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::Backend;

use super::keys::{expand_seed, seed_room};
use super::params::Params;
use crate::base::Result;
use crate::family::part::Parts;
use crate::schemes::oil::space;

pub(super) fn parts(p: &Params, seed: &[u8], backend: Backend) -> Result<Parts> {
    let field = SmallField::gf16(backend);
    let mut vectors = Scratch::zeros(p.o * p.vector_len());
    expand_seed(p, &mut vectors, seed, &mut Scratch::zeros(seed_room(p)), backend);
    let o = space::matrix(field, [p.o, p.v()], |i, j| vectors[i * p.vector_len() + j])?;
    let oil = space::matrix(field, [p.k * p.o, p.k * p.n], |i, j| {
        if i / p.o == j / p.n { space::basis_entry(&o, i % p.o, j % p.n) } else { 0 }
    })?;
    Ok(space::parts(oil, "O", &o))
}
