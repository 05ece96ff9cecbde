//! The trapdoor in the open.

use quadrica_algebra::small::tensor::Tensor;
use quadrica_simd::Backend;

use super::keys::expand_seed;
use super::params::{PUBLIC_SEED_LEN, Params, SEED_LEN};
use crate::base::Result;
use crate::family::part::Parts;
use crate::schemes::oil::space;

pub(super) fn parts(p: &Params, secret_key: &[u8], backend: Backend) -> Result<Parts> {
    let field = p.field(backend);
    let expanded = expand_seed(p, &secret_key[..SEED_LEN]);
    let o = Tensor::column(field, p.bytes(p.v()), &expanded[PUBLIC_SEED_LEN..]).to_matrix(p.v());
    let oil = space::matrix(field, [p.m, p.n], |i, j| space::basis_entry(&o, i, j))?;
    Ok(space::parts(oil, "O", &o))
}
