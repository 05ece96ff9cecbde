//! The whipped map in k·n variables and its inverse, without hashing and so without Λ.

use alloc::vec::Vec;

use quadrica_algebra::small::tensor::{Entries, Scratch, padded};
use quadrica_algebra::small::{Monomial, QuadraticSystem, SmallField, Vector};
use quadrica_simd::Backend;

use super::map::{self, Challenge};
use super::params::{MAX_HASH_LEN, PUBLIC_SEED_LEN, Params, Round};
use super::sign::{Key, Task};
use crate::base::random::Random;
use crate::base::{Message, Result};
use crate::family::bare::Bare;
use crate::symmetric::keystream::Keystream;

impl Bare for Params {
    fn range(&self, backend: Backend) -> (SmallField, usize) {
        (SmallField::gf16(backend), self.m)
    }

    fn system(&self, public_key: &[u8], backend: Backend) -> Result<QuadraticSystem> {
        let (public_seed, p3) = public_key.split_at(PUBLIC_SEED_LEN);
        let shape = self.shape();
        let mut blocks = vec![0; shape.p3().start];
        Keystream::new(public_seed, backend).fill(&mut blocks, 0);
        blocks.extend_from_slice(p3);
        let exponents = self.exponents();
        let mixer = self.mixer([1, 1, 1], backend);
        let mut room = vec![0; mixer.room()];
        let mut product = vec![0; padded(shape.width)];
        // A variable is an element of one of the k vectors.
        let variables: Vec<_> =
            (0..self.k).flat_map(|i| (0..self.n).map(move |r| (i, r))).collect();
        let coefficient = |monomial, to: &mut [u8]| {
            let Monomial::Quadratic(first, second) = monomial else { return };
            let (i, r) = variables[first];
            let (j, c) = variables[second];
            // Two vectors meet P + Pᵀ, whose diagonal is zero.
            if i == j || r != c {
                let entry =
                    Entries { bytes: shape.entry(&blocks, r.min(c), r.max(c)), steps: [0, 0] };
                mixer.terms(&mut room).add(entry, [1, 1], shape.width, backend);
                mixer.mix(&mut product, &exponents[i * self.k + j..], &mut room);
                to.copy_from_slice(&product[..shape.width]);
            }
        };
        Ok(QuadraticSystem::from_packed_fn(mixer.field, variables.len(), self.m, coefficient)?)
    }

    /// In round 3 the map itself depends on the message.
    fn target(&self, message: Message<'_>) -> Option<Result<Vec<u8>>> {
        (self.round == Round::Two).then(|| {
            let digest = &map::digest(self, message)?[..self.digest_len];
            Ok(Challenge::new(self, digest, &[0; MAX_HASH_LEN][..self.seed_len]).t().to_vec())
        })
    }

    fn preimage_offset(&self) -> Option<usize> {
        (self.round == Round::Two).then_some(0)
    }

    fn preimage(
        &self,
        secret_key: &[u8],
        target: &[u8],
        random: &mut dyn Random,
        backend: Backend,
    ) -> Result<Vector> {
        let mut s = Scratch::zeros(self.signature_parts()[0]);
        let key = Key { p: self, seed: secret_key, prepared: None, backend };
        key.invert(&mut s, Task::Preimage { target, random })?;
        Ok(Vector::from_packed(SmallField::gf16(backend), self.k * self.n, &s)?)
    }
}
