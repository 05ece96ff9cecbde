//! The trapdoor in the open.

use quadrica_algebra::small::tensor::{Scratch, Tensor};
use quadrica_simd::Backend;

use super::keys::expand_seed;
use super::params::{Params, SEED_LEN};
use crate::base::Result;
use crate::family::part::Parts;
use crate::schemes::oil::space;

pub(super) fn parts(p: &Params, secret_key: &[u8], backend: Backend) -> Result<Parts> {
    let field = p.field(backend);
    let mut expanded = Scratch::zeros(p.expanded_seed_len());
    let (_, o) = expand_seed(&mut expanded, &secret_key[..SEED_LEN]);
    let o = Tensor::column(field, p.bytes(p.v()), o).to_matrix(p.v());
    let oil = space::matrix(field, [p.m, p.n], |i, j| space::basis_entry(&o, i, j))?;
    Ok(space::parts(oil, "O", &o))
}
