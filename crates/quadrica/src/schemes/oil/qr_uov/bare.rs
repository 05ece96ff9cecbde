//! The public map in the n coefficients of w, and its inverse, without hashing.

use alloc::vec::Vec;

use quadrica_algebra::mersenne::Mersenne;
use quadrica_algebra::prime::{PrimeField, QuadraticSystem};
use quadrica_algebra::small::Monomial;
use quadrica_simd::Backend;
use zeroize::Zeroizing;

use super::params::{Matrix, PUBLIC_SEED_LEN, Params, SEED_LEN, entries_before, triangle};
use super::sampling::{mu, public_seed};
use super::sign::{Key, normalize};
use super::verify::Prepared;
use crate::base::random::Random;
use crate::base::{Error, Message, Result};
use crate::family::bare::BareOverPrime;

/// At most one vinegar in six leaves a target without a solution, so this many all do with a chance
/// below 2⁻¹²⁸.
const MAX_ATTEMPTS: usize = 64;

/// The elements of one equation's symmetric matrix, which has P1 and P2 over P3, from each row's
/// diagonal on.
fn upper_triangle(p: &Params, key: &Prepared, k: usize) -> Vec<u8> {
    let Params { l, vinegar, .. } = *p;
    let [p1, p2] = Matrix::BOTH.map(|matrix| key.matrices.matrix(p, matrix, k));
    let mut elements = Vec::new();
    for i in 0..vinegar {
        elements.extend(&p1[entries_before(vinegar, i) * l..entries_before(vinegar, i + 1) * l]);
        elements.extend(&p2[i * p.m()..][..p.m()]);
    }
    elements.extend(&key.p3[k * p.p3_len()..][..p.p3_len()]);
    elements
}

impl BareOverPrime for Params {
    fn range(&self, backend: Backend) -> Result<(PrimeField, usize)> {
        Ok((PrimeField::new(self.q.into(), backend)?, self.m()))
    }

    /// Coefficient s of wᵢ and t of wⱼ meet φ(Pᵢⱼ·x^(s+t)), which is in the sequence of Pᵢⱼ. They meet
    /// it twice, unless they are one variable.
    fn system(&self, public_key: &[u8], backend: Backend) -> Result<QuadraticSystem> {
        let l = self.l;
        let side = self.vinegar + self.oil;
        let extension = self.extension(backend);
        let key = Prepared::new(self, public_key, backend);
        let mut sequences = vec![0; triangle(side) * extension.sequence_len()];
        let mut equation = None;
        let coefficient = |k, monomial| {
            let Monomial::Quadratic(a, b) = monomial else { return 0 };
            if equation.replace(k) != Some(k) {
                extension.write_sequences(&mut sequences, &upper_triangle(self, &key, k));
            }
            let entry = entries_before(side, a / l) + b / l - a / l;
            let once = sequences[entry * extension.sequence_len() + a % l + b % l];
            u16::from(if a == b { once } else { extension.field().add(once, once) })
        };
        Ok(QuadraticSystem::from_fn(self.range(backend)?.0, self.n(), self.m(), coefficient)?)
    }

    fn target(&self, public_key: &[u8], message: Message<'_>, backend: Backend) -> Result<Vec<u8>> {
        let mu = mu(&public_key[..PUBLIC_SEED_LEN], message)?;
        let salt = vec![0; self.salt_len];
        let mut room = vec![0; self.t().room()];
        Ok(self.t().hash(Mersenne::new(self.q, backend), &[&mu, &salt], &mut room).to_vec())
    }

    fn signature(&self, w: &mut [u8], backend: Backend) -> Vec<u8> {
        let field = Mersenne::new(self.q, backend);
        let mut signature = vec![0; self.signature_parts().iter().sum()];
        normalize(field, w);
        field.pack(&mut signature[self.salt_len..], w);
        signature
    }

    fn variables(&self) -> usize {
        self.n()
    }

    fn preimage(
        &self,
        secret_key: &[u8],
        target: &[u8],
        random: &mut dyn Random,
        backend: Backend,
    ) -> Result<Vec<u8>> {
        let public_seed = &public_seed(secret_key);
        let key = Key { p: self, seed: secret_key, public_seed, prepared: None, backend };
        let mut seeds = Zeroizing::new([[0; SEED_LEN]; 2]);
        for _ in 0..MAX_ATTEMPTS {
            random.fill(seeds.as_flattened_mut())?;
            let mut targets = [target].into_iter();
            let draw = &mut |t: &mut [u8]| {
                targets.next().map(|target| t[..target.len()].copy_from_slice(target))
            };
            let mut preimage = Vec::new();
            match key.invert(seeds.each_ref(), draw, &mut |w| preimage.extend(&*w)) {
                Err(Error::NoPreimage) => {}
                result => return result.map(|()| preimage),
            }
        }
        Err(Error::NoPreimage)
    }
}
