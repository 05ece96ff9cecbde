//! P1 and P2 of several equations side by side, each from its own stream (section 3, steps 2 and 3).

use core::ops::Range;

use quadrica_algebra::mersenne::{Fills, Mersenne};
use quadrica_algebra::small::batch::{Scratch, padded};

use super::params::{PUBLIC_SEED_LEN, Params, Prg, Sample};
use crate::symmetric::keystream::{Keystream, LINE};
use crate::symmetric::sponge::Sponge;

/// The most equations at once.
const MOST_LANES: usize = 16;

/// Its number is that of its stream among an equation's two.
#[derive(Clone, Copy)]
pub(super) enum Matrix {
    P1 = 0,
    P2 = 1,
}

impl Matrix {
    fn sample(self, p: &Params) -> Sample {
        [p.p1(), p.p2()][self as usize]
    }

    /// The bytes for it in [`Origin::Stored`].
    fn stored_pitch(self, p: &Params) -> usize {
        (padded(self.sample(p).len) + LINE) | LINE
    }
}

#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Seed(&'a [u8]),
    /// What [`expand`] gives.
    Stored(&'a [u8]),
}

/// How streams are held.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    lanes: usize,
    /// The bytes for each lane. An odd number of cache lines spreads them over the cache's sets.
    pitch: usize,
    fills_len: usize,
    /// Whether a stream is made at once. SHAKE has no other way, since holes are filled from the end.
    is_whole: bool,
}

impl Plan {
    /// Holds whole streams if they take at most `budget` bytes, and otherwise the `longest_read`.
    pub(super) fn new(
        p: &Params,
        origin: Origin<'_>,
        lanes: usize,
        [budget, longest_read]: [usize; 2],
    ) -> Self {
        let samples = [p.p1(), p.p2()];
        let whole = samples.map(Sample::stream_len).into_iter().fold(0, usize::max);
        let fills_len = samples.map(Sample::fills_len).into_iter().fold(0, usize::max);
        let is_whole = p.prg == Prg::Shake || lanes * whole <= budget;
        let pitch = if is_whole { whole } else { padded(longest_read.max(fills_len)) + 3 * LINE };
        let lanes = if matches!(origin, Origin::Stored(_)) { 0 } else { lanes };
        Self { lanes, pitch: pitch | LINE, fills_len, is_whole }
    }

    /// The bytes of working memory.
    pub(super) fn room(self) -> usize {
        self.lanes * self.pitch + self.fills_len * if self.is_whole { 1 } else { self.lanes }
    }
}

pub(super) struct Streams<'a> {
    p: &'a Params,
    field: Mersenne,
    origin: Origin<'a>,
    plan: Plan,
    aes: Option<Keystream>,
    room: &'a mut [u8],
    matrix: Matrix,
    equations: Range<usize>,
    fills: [Fills; MOST_LANES],
}

impl<'a> Streams<'a> {
    #[inline(always)]
    pub(super) fn new(
        p: &'a Params,
        field: Mersenne,
        origin: Origin<'a>,
        plan: Plan,
        room: &'a mut [u8],
    ) -> Self {
        let aes = match (origin, p.prg) {
            (Origin::Seed(seed), Prg::Aes) => Some(Keystream::new(seed, field.backend())),
            _ => None,
        };
        let fills = [Fills::default(); MOST_LANES];
        Self { p, field, origin, plan, aes, room, matrix: Matrix::P1, equations: 0..0, fills }
    }

    /// Starts on `matrix` of these equations.
    pub(super) fn open(&mut self, matrix: Matrix, equations: Range<usize>) {
        self.matrix = matrix;
        self.equations = equations.clone();
        let Origin::Seed(seed) = self.origin else { return };
        let Plan { lanes, pitch, fills_len, is_whole } = self.plan;
        let sample = matrix.sample(self.p);
        let (mut streams, fills) = self.room.split_at_mut(lanes * pitch);
        let Some(aes) = &mut self.aes else {
            let mut inputs = [[0; PUBLIC_SEED_LEN + 2]; MOST_LANES];
            for (input, k) in inputs.iter_mut().zip(equations.clone()) {
                input[..PUBLIC_SEED_LEN].copy_from_slice(seed);
                input[PUBLIC_SEED_LEN..].copy_from_slice(&number(matrix, k).to_be_bytes());
            }
            let inputs = inputs[..equations.len()].as_flattened();
            let outputs = streams
                .chunks_mut(pitch)
                .map(|stream| &mut stream[..sample.tau.next_multiple_of(8)]);
            Sponge::SHAKE128.hash_each(self.field.backend(), inputs, PUBLIC_SEED_LEN + 2, outputs);
            for lane in 0..equations.len() {
                sample.in_place(self.field, &mut streams[lane * pitch..], fills);
            }
            return;
        };
        for (lane, k) in equations.enumerate() {
            let stream = streams.split_off_mut(..pitch).expect("each lane has room");
            aes.count_from(u128::from(number(matrix, k)) << 64);
            if is_whole {
                aes.fill(&mut stream[..padded(sample.tau)], 0);
                sample.in_place(self.field, stream, fills);
            } else {
                let end = aes.read(sample.len..sample.tau, stream);
                let room = &mut fills[lane * fills_len..];
                self.fills[lane] = Fills::new(self.field, room, end, sample.tau - sample.len);
            }
        }
    }

    /// The elements of each lane from the start of `range` on, and the bytes between lanes. Each
    /// range must start where the last one ended.
    pub(super) fn read(&mut self, range: Range<usize>) -> (&[u8], usize) {
        let Plan { lanes, pitch, fills_len, is_whole } = self.plan;
        if let Origin::Stored(all) = self.origin {
            let pitch = self.matrix.stored_pitch(self.p);
            let first = self.matrix as usize * stored_len(self.p, Matrix::P1);
            return (&all[first + self.equations.start * pitch + range.start..], pitch);
        }
        let Some(aes) = self.aes.as_mut().filter(|_| !is_whole) else {
            return (&self.room[range.start..], pitch);
        };
        let (streams, fills) = self.room.split_at_mut(lanes * pitch);
        let skipped = range.start % LINE;
        for (lane, k) in self.equations.clone().enumerate() {
            let stream = &mut streams[lane * pitch..][..pitch];
            aes.count_from(u128::from(number(self.matrix, k)) << 64);
            aes.read(range.clone(), stream);
            let fills = &fills[lane * fills_len..];
            self.fills[lane].sample(self.field, fills, &mut stream[skipped..], range.len());
        }
        (&self.room[skipped..], pitch)
    }
}

/// The i of PRG(i) for equation `k`.
fn number(matrix: Matrix, k: usize) -> u16 {
    (2 * k + matrix as usize) as u16
}

fn stored_len(p: &Params, matrix: Matrix) -> usize {
    p.m().next_multiple_of(MOST_LANES) * matrix.stored_pitch(p)
}

/// Every P1, and then every P2, with one element to a byte.
pub(super) fn expand(p: &Params, field: Mersenne, public_seed: &[u8]) -> Scratch {
    let mut all = Scratch::zeros(stored_len(p, Matrix::P1) + stored_len(p, Matrix::P2));
    let origin = Origin::Seed(public_seed);
    let plan = Plan::new(p, origin, MOST_LANES, [usize::MAX, 0]);
    let mut room = vec![0; plan.room()];
    let mut streams = Streams::new(p, field, origin, plan, &mut room);
    for matrix in [Matrix::P1, Matrix::P2] {
        let len = matrix.sample(p).len;
        for equations in groups(p.m(), MOST_LANES) {
            streams.open(matrix, equations.clone());
            let (lanes, pitch) = streams.read(0..len);
            for (lane, k) in equations.enumerate() {
                let start =
                    matrix as usize * stored_len(p, Matrix::P1) + k * matrix.stored_pitch(p);
                all[start..][..len].copy_from_slice(&lanes[lane * pitch..][..len]);
            }
        }
    }
    all
}

/// `0..len`, cut into ranges of `step`.
pub(super) fn groups(len: usize, step: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = core::iter::successors(Some(0), move |start| Some(start + step));
    starts.take_while(move |&start| start < len).map(move |start| start..len.min(start + step))
}
