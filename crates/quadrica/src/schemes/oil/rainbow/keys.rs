//! From seeds to keys.

use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::Backend;
use rand_core::Rng;

use super::params::{Block, Form, Params, SEED_LEN};
use super::public_stream::PublicStream;
use super::system::System;
use super::triangular::Triangular;
use crate::base::parts::{split, split_mut};
use crate::symmetric::drbg::Drbg;

/// S and T, and their inverses.
struct Maps<'a> {
    s: Triangular<'a>,
    t: Triangular<'a>,
    s_inverse: Triangular<'a>,
    t_inverse: Triangular<'a>,
}

impl<'a> Maps<'a> {
    fn draw(p: &'a Params, generator: &mut Drbg, backend: Backend) -> Self {
        let s = Triangular::draw(p.field(backend), &p.groups[1..], generator);
        let t = Triangular::draw(p.field(backend), &p.groups, generator);
        Self { s_inverse: s.inverse(), t_inverse: t.inverse(), s, t }
    }

    /// Writes the inverses to an expanded secret key, and returns its room for F.
    fn write<'k>(&self, p: &Params, secret_key: &'k mut [u8]) -> &'k mut [u8] {
        let [_, s_inverse, t_inverse, f] = split_mut(secret_key, p.secret_parts());
        s_inverse.copy_from_slice(&self.s_inverse.bytes);
        t_inverse.copy_from_slice(&self.t_inverse.bytes);
        f
    }
}

/// Everything that the seeds stand for.
pub(super) struct Secret<'a> {
    p: &'a Params,
    seed: &'a [u8],
    maps: Maps<'a>,
    f: System<'a>,
}

impl<'a> Secret<'a> {
    /// The classic form has no use for `public_seed`.
    pub(super) fn new(p: &'a Params, public_seed: &[u8], seed: &'a [u8], backend: Backend) -> Self {
        let mut generator = p.generator(seed);
        let maps = Maps::draw(p, &mut generator, backend);
        let f = if p.form == Form::Classic {
            System::draw(p, p.field(backend), |block| generator.fill_bytes(block))
        } else {
            let mut system = central_blocks(p, public_seed, backend);
            system.compose_central(&maps.s_inverse, &maps.t_inverse);
            system
        };
        Self { p, seed, maps, f }
    }

    /// From an expanded secret key, whose F need not come from its seed.
    pub(super) fn read(p: &'a Params, secret_key: &'a [u8], backend: Backend) -> Self {
        let [seed, _, _, mut f] = split(secret_key, p.secret_parts());
        let mut secret = Self::new(p, &[], seed, backend);
        for block in p.blocks().filter(Block::is_central) {
            let bytes = secret.f.block_mut(block);
            bytes.copy_from_slice(f.split_off(..bytes.len()).expect("the key has every block"));
        }
        secret
    }

    /// Writes seed ‖ S⁻¹ ‖ T⁻¹ ‖ F.
    pub(super) fn write(&self, secret_key: &mut [u8]) {
        secret_key[..SEED_LEN].copy_from_slice(self.seed);
        self.f.write_blocks(self.maps.write(self.p, secret_key), true);
    }

    pub(super) fn write_public(self, public_key: &mut [u8], public_seed: &[u8]) {
        let mut system = self.f;
        system.compose(&self.maps.s, &self.maps.t);
        if self.p.form == Form::Classic {
            system.write_triangle(public_key);
        } else {
            public_key[..SEED_LEN].copy_from_slice(public_seed);
            system.write_blocks(&mut public_key[SEED_LEN..], false);
        }
    }
}

/// The blocks of P that a public seed stands for.
fn central_blocks<'a>(p: &'a Params, public_seed: &[u8], backend: Backend) -> System<'a> {
    let mut stream = PublicStream::new(p, public_seed, backend);
    System::draw(p, p.field(backend), |block| stream.fill(block))
}

/// The expanded secret key of a compressed one.
pub(super) fn expand_secret(p: &Params, seeds: &[u8], backend: Backend) -> Scratch {
    let (public_seed, seed) = seeds.split_at(SEED_LEN);
    let mut key = Scratch::zeros(p.classic().secret_key_len());
    Secret::new(p, public_seed, seed, backend).write(&mut key);
    key
}

/// An expanded secret key with all that its seed determines made again. That leaves out the F of a
/// circumzenithal key, which comes from the public seed.
pub(super) fn regenerate(p: &Params, secret_key: &[u8], backend: Backend) -> Scratch {
    let mut key = Scratch::from(secret_key);
    let seed = &secret_key[..SEED_LEN];
    if p.form == Form::Classic {
        Secret::new(p, &[], seed, backend).write(&mut key);
    } else {
        Maps::draw(p, &mut p.generator(seed), backend).write(p, &mut key);
    }
    key
}

/// A compact public key as one triangle.
pub(super) fn expand_public(p: &Params, compact: &[u8], backend: Backend) -> Scratch {
    let (public_seed, mut stored) = compact.split_at(SEED_LEN);
    let mut system = central_blocks(p, public_seed, backend);
    for block in p.blocks().filter(|block| !block.is_central()) {
        let bytes = system.block_mut(block);
        bytes.copy_from_slice(stored.split_off(..bytes.len()).expect("the key has every block"));
    }
    let mut key = Scratch::zeros(p.triangle().len());
    system.write_triangle(&mut key);
    key
}
