//! The trapdoor in the open.

use quadrica_algebra::small::{Matrix, SmallField, Vector};
use quadrica_simd::Backend;

use super::keys::{self, Affine};
use super::{N, public_key};
use crate::base::Result;
use crate::family::part::{Part, Parts, composition, linear, named};

pub(super) fn parts(secret_key: &[u8], backend: Backend) -> Result<Parts> {
    let field = SmallField::gf128(backend);
    let [s, t] = keys::read(secret_key, backend)?;
    let (matrix, offset) = linear(Matrix::identity(field, N)?)?;
    let central = public_key::hidden(&Affine { matrix, offset })?;
    let mut parts = composition((s.matrix, s.offset), central, (t.matrix, t.offset));
    parts.extend(named([("delta", Part::Vector(Vector::new(field, keys::delta(secret_key))?))]));
    Ok(parts)
}
