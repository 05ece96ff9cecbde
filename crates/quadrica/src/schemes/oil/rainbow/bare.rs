//! The public map and its inverse, without hashing.

use alloc::vec::Vec;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_algebra::small::{QuadraticSystem, SmallField, Vector};
use quadrica_simd::Backend;

use super::keys;
use super::params::{Form, Params, SALT_LEN};
use super::sign::{Key, MAX_DRAWS, Outcome};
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
        Some(self.hash.of_message(message).map(|digest| {
            let mut z = vec![0; self.bytes(self.m())];
            self.write_target(&mut z, &digest, &[0; SALT_LEN]);
            z
        }))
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
        let mut key = Key::new(self, expanded.as_deref().unwrap_or(secret_key), backend);
        let mut w = Scratch::zeros(self.bytes(self.n()));
        for _ in 0..MAX_DRAWS {
            random.fill(&mut w[..self.width(0)])?;
            if let Outcome::Solved = key.invert(&mut w, |z| z.copy_from_slice(target)) {
                return Ok(Vector::from_packed(self.field(backend), self.n(), &w)?);
            }
        }
        Err(Error::NoPreimage)
    }
}
