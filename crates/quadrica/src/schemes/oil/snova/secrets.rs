//! The trapdoor in the open. The public map has a copy of the oil space in each of the r columns of U.

use quadrica_algebra::small::tensor::Workspace;

use super::forms::Setting;
use super::params::{SECRET_KEY_PARTS, paired};
use crate::base::Result;
use crate::base::parts::split;
use crate::family::part::Parts;
use crate::schemes::oil::space;

impl Setting<'_> {
    pub(super) fn secret_parts(self, secret_key: &[u8]) -> Result<Parts> {
        let p = self.p;
        let [_, seed, _] = split(secret_key, SECRET_KEY_PARTS);
        let count = paired(p.oil());
        let ([first, second], _) = self.forms_room(count);
        let mut workspace = Workspace::new([count * p.vector_pitch(), first, second], 0);
        let ([vectors, first, second], _) = workspace.parts();
        self.write_oil(vectors, seed, [first, second]);
        let entry = |i: usize, j: usize| vectors[i * p.vector_pitch() + j];
        let t = space::matrix(self.field(), [p.oil(), p.vinegar()], entry)?;
        let oil = space::matrix(self.field(), [p.oil() * p.r, p.side() * p.r], |i, j| {
            if i % p.r == j % p.r { space::basis_entry(&t, i / p.r, j / p.r) } else { 0 }
        })?;
        Ok(space::parts(oil, "T", &t))
    }
}
