//! From a seed to the oil space, and to P3 = Upper(Oᵀ·(P1·O + P2)) (section 3).

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{self, Vectors, Workspace};
use quadrica_simd::Backend;

use super::map::Forms;
use super::params::{MAX_EQUATIONS, PUBLIC_SEED_LEN, Params, paired};
use super::strips::{Grid, Source};
use crate::base::parts::split_mut;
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
    tensor::unpack_into(SmallField::gf16(backend), o, packed);
    for a in 0..p.o {
        let column = &mut oil[a * p.vector_len()..][..p.vector_len()];
        let mut at = a;
        for element in &mut column[..p.v()] {
            *element = o[at];
            at += p.o;
        }
        column[p.oil_start() + a] = 1;
    }
    *public_seed
}

/// A matrix and its transpose have the same Upper, so P3 is also Upper((Oᵀ·P1 + P2ᵀ)·O). In that form P2
/// is added entry by entry and never multiplied, which is faster unless a product is one instruction.
pub(super) fn derive_public_key(p: &Params, public_key: &mut [u8], seed: &[u8], backend: Backend) {
    let field = SmallField::gf16(backend);
    let grid = Grid::new(p, backend);
    let count = paired(p.o);
    let len = p.vector_len();
    let window = grid.window_len().max(grid.p2_rows_len()).max(seed_room(p));
    let forms = Forms::room(p, count, p.o) + MAX_EQUATIONS / 2;
    let lens = [count * len, grid.rows_len(count), forms, window];
    let mut workspace = Workspace::new(lens, Vectors::room(field, count, len));
    let ([oil, rows, forms, window], words) = workspace.parts();

    // Step 1.
    let public_seed = expand_seed(p, oil, seed, window, backend);
    let oil = Vectors::new(field, oil, [count, len, len], words);

    // Steps 2 and 3.
    let mut forms = Forms::new(p, p.o, forms);
    let adds_p2 = !backend.is_roomy();
    grid.pass(Source::Seed(&public_seed), None, |pass, strip| {
        if adds_p2 && strip.is_oil {
            return;
        }
        pass.multiply(rows, oil, strip, window);
        if adds_p2 {
            pass.add_p2_transposed(rows, strip, window);
        }
        let is_last = if adds_p2 { strip.ends_its_block(p) } else { strip.is_last(p) };
        forms.add(oil, strip.variables(p), (rows, grid.row_pitch()), is_last);
    });

    let (stored_seed, p3) = public_key.split_at_mut(PUBLIC_SEED_LEN);
    stored_seed.copy_from_slice(&public_seed);
    let width = p.width();
    let places = (0..p.o).flat_map(|a| (a..p.o).map(move |b| (a, b)));
    for ((a, b), entry) in places.zip(p3.chunks_exact_mut(width)) {
        // A sum of one fixed length takes no loop.
        let mut sum = [0; MAX_EQUATIONS / 2];
        for (j, i) in [(a, b), (b, a)].into_iter().take(if a == b { 1 } else { 2 }) {
            let form = &forms.entries_from(j, i).bytes[..sum.len()];
            sum = core::array::from_fn(|at| sum[at] ^ form[at]);
        }
        entry.copy_from_slice(&sum[..width]);
    }
}
