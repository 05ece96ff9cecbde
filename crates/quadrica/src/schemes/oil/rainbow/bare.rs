//! The public map and its inverse, without hashing.

use alloc::vec::Vec;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_algebra::small::{QuadraticSystem, SmallField, Vector};
use quadrica_simd::Backend;

use super::keys;
use super::params::{Form, Params, SALT_LEN};
use super::sign::{MAX_DRAWS, Outcome, invert};
use super::triangular::Triangular;
use crate::base::parts::split;
use crate::base::random::Random;
use crate::base::{Error, Message, Result};
use crate::family::bare::{Bare, entry, homogeneous};

impl Bare for Params {
    fn range(&self, backend: Backend) -> (SmallField, usize) {
        (self.field(backend), self.m())
    }

    fn system(&self, public_key: &[u8], backend: Backend) -> Result<QuadraticSystem> {
        let expanded =
            (self.form != Form::Classic).then(|| keys::expand_public(self, public_key, backend));
        let triangle = self.triangle();
        let key = expanded.as_deref().unwrap_or(public_key);
        homogeneous(self.range(backend), self.n(), |i, j| entry(triangle, key, i, j))
    }

    fn target(&self, message: Message<'_>) -> Option<Result<Vec<u8>>> {
        let digest = self.hash.of_message(message);
        Some(digest.map(|digest| Params::target(self, &digest, &[0; SALT_LEN]).to_vec()))
    }

    fn preimage_offset(&self) -> Option<usize> {
        Some(0)
    }

    fn preimage(
        &self,
        secret_key: &[u8],
        target: &[u8],
        random: &mut dyn Random,
        backend: Backend,
    ) -> Result<Vector> {
        let expanded =
            (self.form == Form::Compressed).then(|| keys::expand_secret(self, secret_key, backend));
        let [_, s_inverse, t_inverse, f] =
            split(expanded.as_deref().unwrap_or(secret_key), self.secret_parts());
        let field = self.field(backend);
        let mut w = Scratch::zeros(self.bytes(self.n()));
        for _ in 0..MAX_DRAWS {
            random.fill(&mut w[..self.width(0)])?;
            let mut y = Scratch::from(target);
            Triangular { field, sizes: &self.groups[1..], bytes: s_inverse }.apply(&mut y);
            if let Outcome::Solved = invert(self, field, f, &mut y, &mut w) {
                Triangular { field, sizes: &self.groups, bytes: t_inverse }.apply(&mut w);
                return Ok(Vector::from_packed(field, self.n(), &w)?);
            }
        }
        Err(Error::NoPreimage)
    }
}
