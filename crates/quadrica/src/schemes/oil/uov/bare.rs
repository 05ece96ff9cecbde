//! The public map and its inverse, without hashing.

use alloc::vec::Vec;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_algebra::small::{QuadraticSystem, SmallField, Vector};
use quadrica_simd::Backend;

use super::params::{Form, Params, SALT_LEN};
use super::{keys, sign};
use crate::base::random::Random;
use crate::base::{Message, Result};
use crate::family::bare::{Bare, homogeneous};

impl Bare for Params {
    fn range(&self, backend: Backend) -> (SmallField, usize) {
        (self.field(backend), self.m)
    }

    fn system(&self, public_key: &[u8], backend: Backend) -> Result<QuadraticSystem> {
        let expanded =
            (self.form != Form::Classic).then(|| keys::expand_public(self, public_key, backend));
        let blocks = expanded.as_deref().unwrap_or(public_key);
        homogeneous(self.range(backend), self.n, |i, j| self.shape().entry(blocks, i, j))
    }

    fn target(&self, message: Message<'_>) -> Option<Result<Vec<u8>>> {
        Some(sign::absorb(message, &[0; SALT_LEN]).map(|shake| {
            let mut t = vec![0; self.width()];
            shake.squeeze(&mut t);
            t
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
        let mut w = Scratch::zeros(self.bytes(self.n));
        sign::invert(self, &mut w, secret_key, target, backend, &mut |_, vinegar| {
            random.fill(vinegar)
        })?;
        Ok(Vector::from_packed(self.field(backend), self.n, &w)?)
    }
}
