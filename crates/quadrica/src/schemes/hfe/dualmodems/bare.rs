//! The inner map P and its inverse, without hashing or the commitment.

use quadrica_algebra::gf2::BitVector;
use quadrica_algebra::small::{QuadraticSystem, SmallField, Vector};
use quadrica_simd::Backend;

use super::inner::Trapdoor;
use super::params::Params;
use crate::base::parts::split;
use crate::base::random::Random;
use crate::base::{Error, Result};
use crate::family::bare::Bare;
use crate::schemes::hfe::Path;
use crate::schemes::hfe::bare::{index_by_rows, to_vector};

impl Bare for Params {
    fn range(&self, backend: Backend) -> (SmallField, usize) {
        (SmallField::gf2(backend), self.m)
    }

    fn system(&self, _: &[u8], _: Backend) -> Result<QuadraticSystem> {
        Err(Error::NoSystem { scheme: self.name.to_owned() })
    }

    fn stored_system(
        &self,
        secret_key: &[u8],
        backend: Backend,
    ) -> Option<Result<QuadraticSystem>> {
        let [_, equations, ..] = split(secret_key, self.secret_key_parts());
        let (n, pitch) = (self.variables(), self.equation_len());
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
        let y = BitVector::from_bytes(target, self.m);
        to_vector(
            &Trapdoor::read(self, trapdoor, backend)?.preimage(self, &y, random, Path::Fastest)?,
            backend,
        )
    }
}
