//! From a seed to the oil space, and to P3 = Upper(Oᵀ·(P1·O + P2)) (section 3).

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::batch::{self, Scratch, Vectors, Workspace, padded};
use quadrica_simd::Backend;

use super::map::{self, Forms};
use super::params::{PUBLIC_SEED_LEN, Params, paired};
use crate::base::parts::split_mut;
use crate::schemes::oil::expansion::Expansion;
use crate::symmetric::keystream::Keystream;
use crate::symmetric::shake::Shake;

/// The bytes of SHAKE256(seed) that hold the public seed and O.
pub(super) fn stream_len(p: &Params) -> usize {
    PUBLIC_SEED_LEN + (p.v() * p.o).div_ceil(2)
}

/// The bytes that [`expand_seed`] works in.
pub(super) fn seed_room(p: &Params) -> usize {
    stream_len(p) + p.v() * p.o
}

/// Returns the public seed, and writes the columns of O over the identity, which span the oil space.
/// `oil` is zero before.
pub(super) fn expand_seed(
    p: &Params,
    oil: &mut [u8],
    seed: &[u8],
    room: &mut [u8],
    backend: Backend,
) -> [u8; PUBLIC_SEED_LEN] {
    Shake::of(&[seed]).squeeze(&mut room[..stream_len(p)]);
    read_stream(p, oil, room, backend)
}

/// The rest of [`expand_seed`], where `room` starts with the stream.
pub(super) fn read_stream(
    p: &Params,
    oil: &mut [u8],
    room: &mut [u8],
    backend: Backend,
) -> [u8; PUBLIC_SEED_LEN] {
    let [stream, o] = split_mut(room, [stream_len(p), p.v() * p.o]);
    let (public_seed, packed) = stream.split_first_chunk().expect("it starts with the seed");
    batch::unpack_into(SmallField::gf16(backend), o, packed);
    for a in 0..p.o {
        let column = &mut oil[a * p.vector_pitch()..][..p.n];
        let mut at = a;
        for element in &mut column[..p.v()] {
            *element = o[at];
            at += p.o;
        }
        column[p.v() + a] = 1;
    }
    *public_seed
}

/// P3 is what makes P vanish on the oil space, so it is the form that P1 and P2 alone have there.
pub(super) fn derive_public_key(p: &Params, public_key: &mut [u8], seed: &[u8], backend: Backend) {
    let field = SmallField::gf16(backend);
    let count = paired(p.o);
    let room = map::window_len(p).max(seed_room(p)).max(Forms::room(p, count, p.o));
    let lens = [count * p.vector_pitch(), map::rows_len(p, count), room];
    let mut workspace = Workspace::new(lens, Vectors::room(field, count, p.n));
    let ([oil, rows, room], words) = workspace.parts();

    let public_seed = expand_seed(p, oil, seed, room, backend);
    let oil = Vectors::new(field, oil, [count, p.n, p.vector_pitch()], words);
    let stream = &mut Keystream::new(&public_seed, backend);
    map::multiply_blocks(p, rows, [oil; 2], &mut Expansion { stream, window: room });
    let forms = Forms::new(p, oil, rows, p.o, room);

    let (stored_seed, p3) = public_key.split_at_mut(PUBLIC_SEED_LEN);
    stored_seed.copy_from_slice(&public_seed);
    let width = p.width();
    let places = (0..p.o).flat_map(|a| (a..p.o).map(move |b| (a, b)));
    for (index, (a, b)) in places.enumerate() {
        let entry = &mut p3[index * width..][..width];
        entry.copy_from_slice(&forms.entry(a, b)[..width]);
        if a != b {
            batch::add(entry, forms.entry(b, a));
        }
    }
}

/// P1 ‖ P2, with room for a kernel's last vector.
pub(super) fn expand_blocks(p: &Params, public_seed: &[u8], backend: Backend) -> Scratch {
    let mut blocks = Scratch::zeros(padded(p.shape().p2().end()) + padded(1));
    Keystream::new(public_seed, backend).fill(&mut blocks, 0);
    blocks
}
