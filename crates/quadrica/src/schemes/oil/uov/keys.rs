//! From a seed to keys: P3 = Upper(Oᵀ·(P1ᵀ·O + P2)) and S = (P1 + P1ᵀ)·O + P2.

use quadrica_algebra::small::tensor::{Factor, Scratch, Source, Workspace};
use quadrica_simd::Backend;

use super::params::{Form, PUBLIC_SEED_LEN, Params, SEED_LEN};
use crate::base::parts::split_mut;
use crate::schemes::oil::expansion::Expansion;
use crate::schemes::oil::shear::Shear;
use crate::symmetric::keystream::Keystream;
use crate::symmetric::shake::Shake;

/// Given the seed at the start of an expanded `secret_key`, writes the rest of that key, and the
/// public key if there is one. Both are zero before.
pub(super) fn generate(
    p: &Params,
    public_key: Option<&mut [u8]>,
    secret_key: &mut [u8],
    backend: Backend,
) {
    let field = p.field(backend);
    let shape = p.shape();
    let mut workspace = Workspace::new([p.expanded_seed_len()], Shear::room(field, shape));
    let ([expanded_seed], room) = workspace.parts();
    // The work is done in the secret key, where P2 turns into S.
    let [seed, stored_o, p1, s] = split_mut(secret_key, p.secret_parts());
    let (public_seed, o) = expand_seed(expanded_seed, seed);
    stored_o.copy_from_slice(o);
    let mut stream = Keystream::new(public_seed, backend);
    stream.fill(p1, 0);
    stream.fill(s, shape.p2().start);

    let mut shear = Shear { field, shape, columns: &mut Factor::new(o, room), a: &mut &*p1 };
    let p3 = public_key.map(|key| {
        if p.form == Form::Classic {
            let [stored_p1, p2, p3] = split_mut(key, shape.lens());
            stored_p1.copy_from_slice(p1);
            p2.copy_from_slice(s);
            p3
        } else {
            store_seed(key, public_seed)
        }
    });
    shear.start_b(s);
    if let Some(p3) = p3 {
        shear.update_c(p3, s);
    }
    shear.finish_b(s);
}

/// Writes the public key of `seed`, which needs no S. It is zero before.
pub(super) fn derive_public_key(p: &Params, public_key: &mut [u8], seed: &[u8], backend: Backend) {
    let field = p.field(backend);
    let shape = p.shape();
    let window_len = Expansion::window_len(1, shape.row_len());
    let lens = [p.expanded_seed_len(), window_len, shape.p2().outline.len()];
    let mut workspace = Workspace::new(lens, Shear::room(field, shape));
    let ([expanded_seed, window, sums], room) = workspace.parts();
    let (public_seed, o) = expand_seed(expanded_seed, seed);
    let stream = &mut Keystream::new(public_seed, backend);
    stream.fill(sums, shape.p2().start);

    let (p1, p3): (&mut dyn Source, _) = if p.form == Form::Classic {
        let [p1, p2, p3] = split_mut(public_key, shape.lens());
        stream.fill(p1, 0);
        p2.copy_from_slice(sums);
        (&mut &*p1, p3)
    } else {
        // No key holds P1, so it is used as it is made.
        (&mut Expansion { stream, window }, store_seed(public_key, public_seed))
    };
    let mut shear = Shear { field, shape, columns: &mut Factor::new(o, room), a: p1 };
    shear.start_b(sums);
    shear.update_c(p3, sums);
}

/// The public seed and the columns of O, which are made in `room`.
pub(super) fn expand_seed<'a>(room: &'a mut [u8], seed: &[u8]) -> (&'a [u8], &'a [u8]) {
    Shake::of(&[seed]).squeeze(room);
    room.split_at(PUBLIC_SEED_LEN)
}

/// Starts a compact public key, and returns its P3.
fn store_seed<'a>(key: &'a mut [u8], public_seed: &[u8]) -> &'a mut [u8] {
    let (stored_seed, p3) = key.split_at_mut(PUBLIC_SEED_LEN);
    stored_seed.copy_from_slice(public_seed);
    p3
}

/// The secret key of `seed` in the classic form.
pub(super) fn expand_secret(p: &Params, seed: &[u8], backend: Backend) -> Scratch {
    let mut key = Scratch::zeros(p.classic().secret_key_len());
    key[..SEED_LEN].copy_from_slice(seed);
    generate(p, None, &mut key, backend);
    key
}

/// A compact public key in the classic form.
pub(super) fn expand_public(p: &Params, compact: &[u8], backend: Backend) -> Scratch {
    let (public_seed, p3) = compact.split_at(PUBLIC_SEED_LEN);
    let mut key = Scratch::zeros(p.classic().public_key_len());
    let (expanded, stored_p3) = key.split_at_mut(p.shape().p3().start);
    Keystream::new(public_seed, backend).fill(expanded, 0);
    stored_p3.copy_from_slice(p3);
    key
}
