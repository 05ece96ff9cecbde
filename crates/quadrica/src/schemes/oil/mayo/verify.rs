//! Verification: Q(s₀, …, s_(k−1)) must be the target (section 5).

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::batch::{
    self, Entries, EntriesMut, Vectors, Workspace, carve, padded,
};
use quadrica_simd::Backend;

use super::map::{self, Challenge, Forms};
use super::params::{PUBLIC_SEED_LEN, Params, paired};
use crate::base::parts::split;
use crate::base::{Error, Message, Result};
use crate::schemes::oil::expansion::Expansion;
use crate::symmetric::keystream::Keystream;

/// `blocks` is P1 ‖ P2, if the key is prepared.
pub(super) fn verify(
    p: &Params,
    public_key: &[u8],
    blocks: Option<&[u8]>,
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<()> {
    let [packed, salt] = split(signature, p.signature_parts());
    let challenge = Challenge::new(p, &map::digest(p, message)?[..p.digest_len], salt);

    let field = SmallField::gf16(backend);
    let count = paired(p.k);
    let oil_len = p.o * p.width();
    let last_steps = [Forms::room(p, count, p.k), Forms::whipping_room(p, backend)];
    // Level I stays within 64 KiB, which leaves room for eight rows only beside the smallest maps.
    let band = if backend.map_len() == 1 { 8 } else { 4 };
    let window = Expansion::window_len(band, p.shape().row_len()).max(p.n * p.width());
    let p3_steps = [count * padded(oil_len), padded(public_key.len()) + padded(1)];
    let room = window.max(p3_steps.iter().sum()).max(last_steps.iter().sum()).max(p.n * p.k);
    // A vector's oil part is read as a vector too, and so has zeros of its own after it.
    let pitch = p.vector_pitch() + Vectors::pitch(1);
    let lens = [count * pitch, map::rows_len(p, count), p.width(), room];
    let oil_words = Vectors::room(field, count, p.o);
    let mut workspace = Workspace::public(lens, oil_words + Vectors::room(field, count, p.n));
    let ([vectors, rows, difference, room], words) = workspace.parts();
    let (oil_words, words) = words.split_at_mut(oil_words);

    batch::unpack_into(field, &mut room[..p.n * p.k], packed);
    for i in 0..p.k {
        vectors[i * pitch..][..p.n].copy_from_slice(&room[i * p.n..][..p.n]);
    }
    let s = Vectors::new(field, vectors, [count, p.n, pitch], words);
    match blocks {
        Some(mut blocks) => map::multiply_blocks(p, rows, [s; 2], &mut blocks),
        None => {
            let stream = &mut Keystream::new(&public_key[..PUBLIC_SEED_LEN], backend);
            map::multiply_blocks(p, rows, [s; 2], &mut Expansion { stream, window: room });
        }
    }
    let oil_parts = Vectors::new(field, &vectors[p.v()..], [count, p.o, pitch], oil_words);
    let p3 = p.shape().p3().layout.at(PUBLIC_SEED_LEN);
    let [with_p3, padded_key] = carve(room, p3_steps);
    padded_key[..public_key.len()].copy_from_slice(public_key);
    oil_parts.multiply(with_p3, padded(oil_len), p3, &mut &*padded_key);
    let with_p3 = Entries { bytes: with_p3, steps: [padded(oil_len), 0] };
    EntriesMut { bytes: &mut rows[p.v() * p.width()..], steps: [p.row_pitch(), 0] }.add(
        with_p3,
        [p.k, 1],
        oil_len,
        backend,
    );
    challenge.add_linear_term(p, rows, room, backend);

    let [forms, room] = carve(room, last_steps);
    difference.copy_from_slice(challenge.t());
    Forms::new(p, s, rows, p.k, forms).add_whipped(p, difference, room, backend);
    if difference.iter().all(|&byte| byte == 0) { Ok(()) } else { Err(Error::InvalidSignature) }
}
