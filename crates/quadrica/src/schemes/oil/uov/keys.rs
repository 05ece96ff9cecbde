//! From a seed to keys: P3 = Upper(Oᵀ·(P1ᵀ·O + P2)) and S = (P1 + P1ᵀ)·O + P2.

use quadrica_algebra::small::tensor::{Factor, Scratch, Workspace};
use quadrica_simd::Backend;

use super::params::{Form, PUBLIC_SEED_LEN, Params, SEED_LEN};
use crate::base::parts::split_mut;
use crate::schemes::oil::shear::Shear;
use crate::symmetric::keystream::Keystream;
use crate::symmetric::shake::Shake;

/// Given the seed at the start of `secret_key`, writes the rest of that key if there is room for
/// more, and the public key if there is one. Both are zero before.
pub(super) fn generate(
    p: &Params,
    public_key: Option<&mut [u8]>,
    secret_key: &mut [u8],
    backend: Backend,
) {
    let [p1_len, p2_len, _] = p.shape().lens();
    let wants_s = secret_key.len() > SEED_LEN;
    let field = p.field(backend);
    // In one allocation: with two of this size, an allocator may return the pages to the system each time.
    let scratch_len = if wants_s { 0 } else { p1_len + p2_len };
    let lens = [p.expanded_seed_len(), scratch_len];
    let mut workspace = Workspace::new(lens, Shear::room(field, p.shape()));
    let ([expanded_seed, scratch], room) = workspace.parts();
    Shake::of(&[&secret_key[..SEED_LEN]]).squeeze(expanded_seed);
    let (public_seed, o) = expanded_seed.split_at(PUBLIC_SEED_LEN);
    // The work is done in the secret key, where P2 turns into S.
    let [p1, s] = if wants_s {
        let [_, stored_o, p1, s] = split_mut(secret_key, p.secret_parts());
        stored_o.copy_from_slice(o);
        [p1, s]
    } else {
        split_mut(scratch, [p1_len, p2_len])
    };
    let mut stream = Keystream::new(public_seed, backend);
    stream.fill(p1, 0);
    stream.fill(s, p1_len);
    let p3 = public_key.map(|key| {
        if p.form == Form::Classic {
            let [stored_p1, p2, p3] = split_mut(key, p.shape().lens());
            stored_p1.copy_from_slice(p1);
            p2.copy_from_slice(s);
            p3
        } else {
            let (stored_seed, p3) = key.split_at_mut(PUBLIC_SEED_LEN);
            stored_seed.copy_from_slice(public_seed);
            p3
        }
    });

    let mut shear = Shear { field, shape: p.shape(), columns: &mut Factor::new(o, room), a: p1 };
    shear.start_b(s);
    if let Some(p3) = p3 {
        shear.update_c(p3, s);
    }
    if wants_s {
        shear.finish_b(s);
    }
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
