//! The public map and its inverse, without hashing.

use alloc::vec::Vec;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_algebra::small::{QuadraticSystem, SmallField, Vector};
use quadrica_simd::Backend;

use super::{M, N, Sflash, keys, public_key, sign};
use crate::base::random::Random;
use crate::base::{Message, Result};
use crate::family::bare::Bare;

impl Bare for Sflash {
    fn range(&self, backend: Backend) -> (SmallField, usize) {
        (SmallField::gf128(backend), M)
    }

    fn system(&self, public_key: &[u8], backend: Backend) -> Result<QuadraticSystem> {
        public_key::system(public_key, backend)
    }

    fn target(&self, message: Message<'_>) -> Option<Result<Vec<u8>>> {
        Some(sign::digest(message).map(|v| {
            let mut y = vec![0; M];
            sign::septets(&mut y, &v);
            y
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
        let mut y = Scratch::zeros(N);
        y[..M].copy_from_slice(target);
        keys::draw_elements(&mut y[M..], random)?;
        sign::invert(secret_key, &mut y, backend);
        Ok(Vector::new(SmallField::gf128(backend), &y)?)
    }
}
