//! The inner map P and its inverse, without hashing or the commitment.

use alloc::string::ToString;

use quadrica_algebra::small::{QuadraticSystem, SmallField, Vector};
use quadrica_simd::Backend;

use super::inner::SecretMaps;
use super::params::Params;
use crate::base::parts::split;
use crate::base::random::Random;
use crate::base::{Error, Result};
use crate::family::NamedSets;
use crate::family::bare::Bare;
use crate::schemes::hfe::bare::{self, index_by_rows};

impl Bare for Params {
    fn range(&self, backend: Backend) -> (SmallField, usize) {
        (SmallField::gf2(backend), self.m)
    }

    fn system(&self, _: &[u8], _: Backend) -> Result<QuadraticSystem> {
        let own = Self::NAMED.iter().find(|set| set.params.n == self.n);
        Err(Error::NoSystem { scheme: own.expect("no set is custom").to_string() })
    }

    fn stored_system(
        &self,
        secret_key: &[u8],
        backend: Backend,
    ) -> Option<Result<QuadraticSystem>> {
        let [_, equations, ..] = split(secret_key, self.secret_key_parts());
        let n = self.variables();
        let pitch = self.equation_len();
        let system =
            QuadraticSystem::from_fn(SmallField::gf2(backend), n, self.m, |k, monomial| {
                let index = index_by_rows(n, monomial);
                equations[k * pitch + index / 8] >> (index % 8) & 1
            });
        Some(system.map_err(Error::from))
    }

    fn preimage(
        &self,
        secret_key: &[u8],
        target: &[u8],
        random: &mut dyn Random,
        backend: Backend,
    ) -> Result<Vector> {
        let [trapdoor, ..] = split(secret_key, self.secret_key_parts());
        let key = SecretMaps::read(self, trapdoor, backend)?;
        bare::preimage(&key, (target, self.m), [self.n - self.m, self.v], random, backend)
    }
}
