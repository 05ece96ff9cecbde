//! One round of the public map and its inverse, without hashing.

use quadrica_algebra::small::{Monomial, QuadraticSystem, SmallField, Vector};
use quadrica_simd::Backend;

use super::params::{Params, below};
use super::sign::ExpandedKey;
use crate::base::Result;
use crate::base::random::Random;
use crate::family::bare::Bare;
use crate::schemes::hfe::bare;

impl Bare for Params {
    fn range(&self, backend: Backend) -> (SmallField, usize) {
        (SmallField::gf2(backend), self.m())
    }

    fn system(&self, public_key: &[u8], backend: Backend) -> Result<QuadraticSystem> {
        let n = self.variables();
        Ok(QuadraticSystem::from_packed_fn(
            SmallField::gf2(backend),
            n,
            self.m(),
            |monomial, to| {
                let index = match monomial {
                    Monomial::Linear(i) => i,
                    Monomial::Quadratic(j, i) => n + below(i) + j,
                    Monomial::Constant => n + below(n),
                };
                to.copy_from_slice(&public_key[index * to.len()..][..to.len()]);
            },
        )?)
    }

    fn preimage(
        &self,
        secret_key: &[u8],
        target: &[u8],
        random: &mut dyn Random,
        backend: Backend,
    ) -> Result<Vector> {
        let key = ExpandedKey::new(self, secret_key, backend)?;
        bare::preimage(&key, (target, self.m()), [self.a, self.v], random, backend)
    }
}
