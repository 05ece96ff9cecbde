//! One round of the public map and its inverse, without hashing.

use alloc::vec::Vec;

use quadrica_algebra::small::{QuadraticSystem, SmallField, Vector};
use quadrica_simd::Backend;

use super::keys::ExpandedKey;
use super::params::Params;
use super::public_key::read_coefficients;
use super::verify::targets;
use crate::base::random::Random;
use crate::base::{Message, Result};
use crate::family::bare::Bare;
use crate::schemes::hfe::bare;

impl Bare for Params {
    fn range(&self, backend: Backend) -> (SmallField, usize) {
        (SmallField::gf2(backend), self.m())
    }

    fn system(&self, public_key: &[u8], backend: Backend) -> Result<QuadraticSystem> {
        let read = |monomial, to: &mut [u8]| read_coefficients(self, public_key, monomial, to);
        Ok(QuadraticSystem::from_packed_fn(
            SmallField::gf2(backend),
            self.variables(),
            self.m(),
            read,
        )?)
    }

    fn target(&self, message: Message<'_>) -> Option<Result<Vec<u8>>> {
        (self.rounds == 1).then(|| {
            let digest = self.hash().of_message(message)?;
            let salt = vec![0; self.salt_len()];
            let d: Vec<_> = targets(self, &digest, &salt).collect();
            let mut packed = vec![0; self.m().div_ceil(8)];
            d[0].write_bytes(&mut packed);
            Ok(packed)
        })
    }

    fn preimage_offset(&self) -> Option<usize> {
        (self.rounds == 1).then(|| self.salt_len())
    }

    fn preimage(
        &self,
        secret_key: &[u8],
        target: &[u8],
        random: &mut dyn Random,
        backend: Backend,
    ) -> Result<Vector> {
        let key = ExpandedKey::new(self, secret_key, backend)?;
        bare::preimage(&key, (target, self.m()), [self.delta, self.v], random, backend)
    }
}
