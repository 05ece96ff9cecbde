//! Verification: each equation must take its value of t at w (section 5).
//!
//! An equation is linear in its coefficients. So what each coefficient is multiplied by is worked out
//! once, and an equation is then a dot product with its streams.

use quadrica_algebra::mersenne::{Extension, Mersenne};
use quadrica_algebra::small::batch::{Workspace, carve, padded};
use quadrica_simd::Backend;

use super::params::{PUBLIC_SEED_LEN, Params, Prg, entries_before};
use super::sampling::mu;
use super::streams::{Matrix, Origin, Plan, Streams, groups};
use crate::base::parts::split;
use crate::base::{Error, Message, Result};

/// The bytes of a stream that are made at once, to be read from the first-level cache.
const CHUNK: usize = 8 << 10;

/// What a prepared key keeps.
#[derive(Clone, Copy)]
pub(super) struct Expanded<'a> {
    pub(super) streams: &'a [u8],
    /// Every P3, with one element to a byte.
    pub(super) p3: &'a [u8],
}

/// Whether the first coefficient that is not zero is at most (q − 1)/2, as of one of w and −w.
fn is_normal_vartime(field: Mersenne, w: &[u8]) -> bool {
    w.iter().find(|&&element| element != 0).is_none_or(|&first| first <= field.q() / 2)
}

pub(super) fn verify(
    p: &Params,
    public_key: &[u8],
    expanded: Option<Expanded<'_>>,
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<()> {
    let extension = p.extension(backend);
    let field = extension.field();
    let (public_seed, packed_p3) = public_key.split_at(PUBLIC_SEED_LEN);
    let [salt, packed] = split(signature, p.signature_parts());
    let mu = mu(public_seed, message)?;

    let origin = expanded.map_or(Origin::Seed(public_seed), |key| Origin::Stored(key.streams));
    // Keccak runs eight streams side by side.
    let lanes = if p.prg == Prg::Shake { 8 } else { 1 };
    let plan = Plan::new(p, origin, lanes, [CHUNK + padded(1), CHUNK]);
    let weight_lens = [p.p1().len, p.p2().len, p.p3_len()].map(|len| len + padded(1));
    let p3_room = padded(p.p3_len() + 8) + padded(1);
    let room = plan.room().max(weights_room(p, extension).iter().sum()).max(p3_room);
    let lens = [padded(p.n()), p.t().room(), weight_lens.into_iter().map(padded).sum(), room];
    let mut workspace = Workspace::public(lens, 0);
    let ([w, t, weights, room], _) = workspace.parts();

    field.unpack(w, packed);
    let w = &w[..p.n()];
    if !field.is_packed_vartime(packed, p.n()) || !is_normal_vartime(field, w) {
        return Err(Error::InvalidSignature);
    }
    let mut weights = carve(weights, weight_lens);
    write_weights(p, extension, &mut weights, w, room);

    let difference = p.t().hash(field, &[&mu, salt], t);
    let mut subtract =
        |k: usize, value: u8| difference[k] = field.add(difference[k], field.q() ^ value);
    for k in 0..p.m() {
        let first = k * p.p3_len();
        let p3 = expanded.map_or_else(
            || {
                // Eight elements are whole bytes.
                field.unpack(
                    &mut room[..padded(p.p3_len() + 8)],
                    &packed_p3[first / 8 * field.bits()..],
                );
                &room[first % 8..]
            },
            |key| &key.p3[first..],
        );
        subtract(k, field.dot(p3, weights[2], p.p3_len()));
    }
    let mut streams = Streams::new(p, field, origin, plan, room);
    for (matrix, len) in [(Matrix::P1, p.p1().len), (Matrix::P2, p.p2().len)] {
        for equations in groups(p.m(), lanes) {
            streams.open(matrix, equations.clone());
            for chunk in groups(len, CHUNK) {
                let weights = &weights[matrix as usize][chunk.start..];
                let (coefficients, pitch) = streams.read(chunk.clone());
                for (lane, k) in equations.clone().enumerate() {
                    subtract(k, field.dot(&coefficients[lane * pitch..], weights, chunk.len()));
                }
            }
        }
    }
    if difference.iter().all(|&element| element == 0) {
        Ok(())
    } else {
        Err(Error::InvalidSignature)
    }
}

/// The lengths of w's sequences, of their windows, and of a row of weights.
fn weights_room(p: &Params, extension: Extension) -> [usize; 3] {
    let side = p.vinegar + p.oil;
    [side * extension.sequence_len(), extension.windows_len(side), p.n()].map(padded)
}

/// Coefficient t of entry (i, j) has the weight φ(wᵢ·wⱼ·x^t), and twice that off the diagonal.
fn write_weights(
    p: &Params,
    extension: Extension,
    weights: &mut [&mut [u8]; 3],
    w: &[u8],
    room: &mut [u8],
) {
    let Params { l, vinegar, oil, .. } = *p;
    let field = extension.field();
    let side = vinegar + oil;
    let [sequences, windows, row] = carve(room, weights_room(p, extension));
    extension.write_sequences(sequences, w);
    extension.write_windows(windows, sequences, side);
    let [p1, p2, p3] = weights;
    for i in 0..side {
        let doubled = &mut [0; 10][..l];
        doubled.iter_mut().zip(&w[i * l..]).for_each(|(to, &w)| *to = field.add(w, w));
        extension.write_multiples(row, doubled, windows, [i, side]);
        row[..l].iter_mut().for_each(|weight| *weight = field.halve(*weight));
        let row = &row[..(side - i) * l];
        if i < vinegar {
            let (with_vinegar, with_oil) = row.split_at((vinegar - i) * l);
            p1[entries_before(vinegar, i) * l..][..with_vinegar.len()]
                .copy_from_slice(with_vinegar);
            p2[i * p.m()..][..p.m()].copy_from_slice(with_oil);
        } else {
            p3[entries_before(oil, i - vinegar) * l..][..row.len()].copy_from_slice(row);
        }
    }
}
