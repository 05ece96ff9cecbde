//! Verification: Q(s₀, …, s_(k−1)) must be the target t (section 5).

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{self, Vectors, Workspace, carve, padded};
use quadrica_simd::Backend;

use super::map::{self, Challenge, Forms};
use super::params::{PUBLIC_SEED_LEN, Params, paired};
use super::strips::{Grid, Source};
use crate::base::parts::split;
use crate::base::{Error, Message, Result};

/// `expanded` holds P1 and P2, if the key is prepared.
pub(super) fn verify(
    p: &Params,
    public_key: &[u8],
    expanded: Option<&[u8]>,
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<()> {
    let (public_seed, p3) = public_key.split_at(PUBLIC_SEED_LEN);
    let [packed, salt] = split(signature, p.signature_parts());
    let d = &map::digest(p, message)?[..p.digest_len];
    let challenge = Challenge::new(p, d, salt);

    let field = SmallField::gf16(backend);
    let grid = Grid::new(p, backend);
    let count = paired(p.k);
    let len = p.vector_len();
    // Each step works in the same room as the one before.
    let for_vectors = [p.n * p.k, count * len];
    let for_strips = [grid.rows_len(count), grid.window_len()];
    let whipping = [Forms::whipping_room(p, backend), p.width()];
    let room = [for_vectors, for_strips, whipping].map(|[a, b]| padded(a) + padded(b));
    let room = room.into_iter().fold(Forms::linear_room(p, count), usize::max);
    let lens = [Forms::room(p, count, p.k), room];
    let mut workspace = Workspace::public(lens, Vectors::room(field, count, len));
    let ([forms, room], words) = workspace.parts();

    let [elements, s] = carve(room, for_vectors);
    tensor::unpack_into(field, elements, packed);
    for (s_i, elements) in s.chunks_exact_mut(len).zip(elements.chunks_exact(p.n)) {
        let (vinegar, oil) = elements.split_at(p.v());
        s_i[..p.v()].copy_from_slice(vinegar);
        s_i[p.oil_start()..][..p.o].copy_from_slice(oil);
    }
    let s = Vectors::new(field, s, [count, len, len], words);

    let mut forms = Forms::new(p, p.k, forms);
    let [rows, window] = carve(room, for_strips);
    let source = expanded.map_or(Source::Seed(public_seed), Source::Expanded);
    grid.pass(source, Some(p3), |pass, strip| {
        pass.multiply(rows, s, strip, window);
        forms.add(s, strip.variables(p), (rows, grid.row_pitch()), strip.is_last(p));
    });
    forms.add_linear_term(s, &challenge, room, backend);

    let [room, q] = carve(room, whipping);
    q.fill(0);
    forms.add_whipped(q, room, backend);
    if q == challenge.t() { Ok(()) } else { Err(Error::InvalidSignature) }
}
