//! From seeds to keys.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{Scalars, Scratch, Workspace};
use quadrica_simd::Backend;
use rand_core::Rng;

use super::params::{Block, Form, Params, SEED_LEN};
use super::public_stream::PublicStream;
use super::system::System;
use super::triangular::Room;
use crate::base::parts::split_mut;
use crate::symmetric::drbg::Drbg;

/// Everything that the seeds stand for.
pub(super) struct Secret<'a> {
    p: &'a Params,
    field: SmallField,
    /// seed ‖ S⁻¹ ‖ T⁻¹ ‖ a system whose central blocks are F; then S, T and a row of elements.
    workspace: Workspace<4>,
}

impl<'a> Secret<'a> {
    /// The classic form has no use for `public_seed`.
    pub(super) fn new(p: &'a Params, public_seed: &[u8], seed: &[u8], backend: Backend) -> Self {
        let field = p.field(backend);
        let [_, s_len, t_len, _] = p.secret_parts();
        let parts = [SEED_LEN, s_len, t_len, p.triangle().len()];
        let words = System::room(p, field).max(Scalars::room(field, p.n()));
        let mut workspace = Workspace::new([parts.iter().sum(), s_len, t_len, p.n()], words);
        let ([key, s, t, row], words) = workspace.parts();
        key[..SEED_LEN].copy_from_slice(seed);
        let mut generator = draw_maps(p, field, key, [s, t], (row, words));
        let [_, s_inverse, t_inverse, f] = split_mut(key, parts);
        let mut system = System::new(p, field, f);
        if p.form == Form::Classic {
            system.draw(|block| generator.fill_bytes(block));
        } else {
            let mut stream = PublicStream::new(p, public_seed, backend);
            system.draw(|block| stream.fill(block));
            system.compose([s_inverse, t_inverse], Block::is_central, words);
        }
        Self { p, field, workspace }
    }

    /// From a compressed secret key.
    pub(super) fn expand(p: &'a Params, seeds: &[u8], backend: Backend) -> Self {
        Self::new(p, &seeds[..SEED_LEN], &seeds[SEED_LEN..], backend)
    }

    /// seed ‖ S⁻¹ ‖ T⁻¹ ‖ F.
    pub(super) fn key(&mut self) -> &mut [u8] {
        let ([key, ..], _) = self.workspace.parts();
        &mut key[..self.p.classic().secret_key_len()]
    }

    pub(super) fn write_public(self, public_key: &mut [u8], public_seed: &[u8]) {
        let Self { p, field, mut workspace } = self;
        let ([key, s, t, _], words) = workspace.parts();
        let (_, blocks) = key.split_at_mut(key.len() - p.triangle().len());
        let mut system = System::new(p, field, blocks);
        system.compose([s, t], |_| true, words);
        if p.form == Form::Classic {
            system.write_triangle(public_key);
        } else {
            public_key[..SEED_LEN].copy_from_slice(public_seed);
            public_key[SEED_LEN..].copy_from_slice(&blocks[p.central_len()..]);
        }
    }
}

/// Draws S and T from the seed of an expanded `key`, and writes their inverses to it. Returns the
/// generator, which has F next.
fn draw_maps(
    p: &Params,
    field: SmallField,
    key: &mut [u8],
    [s, t]: [&mut [u8]; 2],
    (row, words): Room<'_>,
) -> Drbg {
    let [seed, s_inverse, t_inverse, _] = split_mut(key, p.secret_parts());
    let [of_s, of_t] = p.maps(field);
    let mut generator = p.generator(seed);
    of_s.draw([s, s_inverse], &mut generator, (row, words));
    of_t.draw([t, t_inverse], &mut generator, (row, words));
    generator
}

/// The expanded secret key of a compressed one.
pub(super) fn expand_secret(p: &Params, seeds: &[u8], backend: Backend) -> Scratch {
    Scratch::from(&*Secret::expand(p, seeds, backend).key())
}

/// An expanded secret key with all that its seed determines made again. That leaves out the F of a
/// circumzenithal key, which comes from the public seed.
pub(super) fn regenerate(p: &Params, secret_key: &[u8], backend: Backend) -> Scratch {
    let field = p.field(backend);
    let [_, s_len, t_len, _] = p.secret_parts();
    let mut key = Scratch::from(secret_key);
    let mut workspace = Workspace::new([s_len, t_len, p.n()], Scalars::room(field, p.n()));
    let ([s, t, row], words) = workspace.parts();
    let mut generator = draw_maps(p, field, &mut key, [s, t], (row, words));
    if p.form == Form::Classic {
        let [.., f] = split_mut(&mut key, p.secret_parts());
        System::new(p, field, f).draw(|block| generator.fill_bytes(block));
    }
    key
}

/// A compact public key as one triangle.
pub(super) fn expand_public(p: &Params, compact: &[u8], backend: Backend) -> Scratch {
    let (public_seed, stored) = compact.split_at(SEED_LEN);
    let mut blocks = Scratch::zeros(p.triangle().len());
    blocks[p.central_len()..].copy_from_slice(stored);
    let mut system = System::new(p, p.field(backend), &mut blocks);
    let mut stream = PublicStream::new(p, public_seed, backend);
    system.draw(|block| stream.fill(block));
    let mut key = Scratch::zeros(p.triangle().len());
    system.write_triangle(&mut key);
    key
}
