//! Verification: each equation must take its value of t at w (section 5).
//!
//! An equation is linear in its coefficients. So what each coefficient is multiplied by is worked out
//! once, and an equation is then a dot product with its streams.

use alloc::vec::Vec;

use quadrica_algebra::mersenne::{Extension, Mersenne, StreamDot, Weights};
use quadrica_algebra::small::tensor::{Workspace, carve, padded};

use super::params::{Matrix, PUBLIC_SEED_LEN, Params, Prg, Sample, entries_before};
use super::prg::Generator;
use super::sampling::mu;
use super::streams::{Expanded, window_pitch};
use crate::base::parts::{groups, split};
use crate::base::{Error, Message, Result};
use crate::symmetric::shake_lanes::WAYS;
use quadrica_simd::Backend;

/// The most working memory at level I, which leaves a little of 64 KiB for the caller.
const LEVEL_1_ROOM: usize = 63 << 10;

/// What a prepared key keeps.
pub(crate) struct Prepared {
    pub(super) matrices: Expanded,
    /// Every P3, with one element to a byte.
    pub(super) p3: Vec<u8>,
}

impl Prepared {
    pub(super) fn new(p: &Params, public_key: &[u8], backend: Backend) -> Self {
        let field = Mersenne::new(p.q, backend);
        let (public_seed, packed_p3) = public_key.split_at(PUBLIC_SEED_LEN);
        let mut p3 = vec![0; padded(p.m() * p.p3_len()) + padded(1)];
        field.unpack(&mut p3, packed_p3);
        Self { matrices: Expanded::new(p, field, public_seed), p3 }
    }
}

/// Whether the first coefficient that is not zero is at most (q − 1)/2, as of one of w and −w.
fn is_normal_vartime(field: Mersenne, w: &[u8]) -> bool {
    w.iter().find(|&&element| element != 0).is_none_or(|&first| first <= field.q() / 2)
}

pub(super) fn verify(
    p: &Params,
    public_key: &[u8],
    prepared: Option<&Prepared>,
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<()> {
    let extension = p.extension(backend);
    let field = extension.field();
    let (public_seed, packed_p3) = public_key.split_at(PUBLIC_SEED_LEN);
    let [salt, packed] = split(signature, p.signature_parts());
    let mu = mu(public_seed, message)?;

    let weight_lens = [p.p1().len, p.p2().len, p.p3_len()].map(|len| padded(len) + padded(1));
    let fixed = [padded(p.n()), p.t().room(), weight_lens.iter().sum()];
    let reader = Reader::new(p, field, LEVEL_1_ROOM.saturating_sub(fixed.iter().sum()));
    let streams_room = if prepared.is_some() { 0 } else { reader.room() };
    let room = streams_room.max(weights_room(p, extension).iter().sum());
    let mut workspace = Workspace::public([fixed[0], fixed[1], fixed[2], room], 0);
    let ([w, t, weights, room], _) = workspace.parts();

    field.unpack(w, packed);
    let w = &w[..p.n()];
    if !field.is_packed_vartime(packed, p.n()) || !is_normal_vartime(field, w) {
        return Err(Error::InvalidSignature);
    }
    let mut weights = carve(weights, weight_lens);
    write_weights(p, extension, &mut weights, w, room);
    let [of_p1, of_p2, of_p3] = weights.map(|weights| &*weights);

    let difference = p.t().hash(field, &[&mu, salt], t);
    let mut subtract =
        |k: usize, value: u8| difference[k] = field.add(difference[k], field.q() ^ value);
    if let Some(Prepared { matrices, p3 }) = prepared {
        for k in 0..p.m() {
            subtract(k, field.dot(matrices.matrix(p, Matrix::P1, k), of_p1, p.p1().len));
            subtract(k, field.dot(matrices.matrix(p, Matrix::P2, k), of_p2, p.p2().len));
            subtract(k, field.dot(&p3[k * p.p3_len()..], of_p3, p.p3_len()));
        }
    } else {
        let generator = &mut Generator::new(p.prg, public_seed, backend);
        reader.for_each_dot(generator, Matrix::P1, of_p1, room, &mut subtract);
        reader.for_each_dot(generator, Matrix::P2, of_p2, room, &mut subtract);
        reader.for_each_dot_of_p3(packed_p3, of_p3, room, &mut subtract);
    }
    if difference.iter().all(|&element| element == 0) {
        Ok(())
    } else {
        Err(Error::InvalidSignature)
    }
}

/// Takes dot products with the matrices of a bare key, a piece at a time.
#[derive(Clone, Copy)]
struct Reader<'a> {
    p: &'a Params,
    field: Mersenne,
    /// The streams that are made side by side.
    lanes: usize,
    /// The bytes of each at once: whole blocks and whole vectors, that stay in the first-level cache.
    piece: usize,
}

impl<'a> Reader<'a> {
    /// At level I it works within `budget`, if half of Keccak's lanes allow that.
    fn new(p: &'a Params, field: Mersenne, budget: usize) -> Self {
        if p.prg == Prg::Aes {
            return Self { p, field, lanes: 1, piece: 8192 };
        }
        let reader = Self { p, field, lanes: WAYS, piece: 1344 };
        let is_tight = p.is_level_1() && reader.room() > budget;
        if is_tight { Self { lanes: WAYS / 2, ..reader } } else { reader }
    }

    /// The bytes in which the weights of each lane's holes wait.
    fn waiting_len(self) -> usize {
        let [p1, p2] = [self.p.p1(), self.p.p2()].map(|it| StreamDot::room(it.len, it.tau));
        p1.max(p2)
    }

    /// The P3 that are unpacked at once. Eight elements are whole bytes.
    const P3_GROUP: usize = 8;

    fn room(self) -> usize {
        let streams = self.lanes * (window_pitch(self.p.prg, self.piece) + self.waiting_len());
        streams.max(padded(Self::P3_GROUP * self.p.p3_len()) + padded(1))
    }

    /// Shows `visit` each k, and the dot product of its `matrix` with `weights`.
    fn for_each_dot(
        self,
        generator: &mut Generator<'_>,
        matrix: Matrix,
        weights: &[u8],
        room: &mut [u8],
        visit: &mut impl FnMut(usize, u8),
    ) {
        let Self { p, field, lanes, piece } = self;
        let Sample { len, tau } = p.sample(matrix);
        let weights = Weights { field, weights, len, tau };
        let pitch = window_pitch(p.prg, piece);
        let waiting_len = self.waiting_len();
        let (windows, waiting) = room.split_at_mut(lanes * pitch);
        for equations in groups(p.m(), lanes) {
            let mut dots = [StreamDot::default(); WAYS];
            generator.open(matrix, equations.clone(), 0);
            for piece in groups(tau, piece) {
                generator.next(windows, [pitch, piece.len()], |lane, bytes| {
                    let waiting = &mut waiting[lane * waiting_len..];
                    dots[lane].add_vartime(weights, bytes, [piece.start, piece.len()], waiting);
                });
            }
            equations.zip(dots).for_each(|(k, dot)| visit(k, dot.value()));
        }
    }

    /// As [`for_each_dot`](Self::for_each_dot), for the `packed` P3.
    fn for_each_dot_of_p3(
        self,
        packed: &[u8],
        weights: &[u8],
        room: &mut [u8],
        visit: &mut impl FnMut(usize, u8),
    ) {
        let Self { p, field, .. } = self;
        let len = p.p3_len();
        for equations in groups(p.m(), Self::P3_GROUP) {
            let packed = &packed[field.packed_len(equations.start * len)..];
            field.unpack(&mut room[..padded(equations.len() * len)], packed);
            for (index, k) in equations.enumerate() {
                visit(k, field.dot(&room[index * len..], weights, len));
            }
        }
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
