//! P1 and P2 of several equations side by side, each sampled from its own stream (section 3, step 3).

use core::ops::Range;

use quadrica_algebra::mersenne::{Extension, Fills, Linearizer, Mersenne};
use quadrica_algebra::small::tensor::{Scratch, padded};

use super::params::{Matrix, Params, Prg, Sample};
use super::prg::{Generator, MOST_LANES};
use crate::base::parts::groups;
use crate::symmetric::keystream::LINE;

/// The bytes of a window for `len` bytes of a stream: their last block, and a vector after it. An odd
/// number of cache lines spreads the windows over the cache's sets.
pub(super) fn window_pitch(prg: Prg, len: usize) -> usize {
    (padded(len.next_multiple_of(prg.block_len())) + LINE) | LINE
}

/// The shortest piece of a stream that is worth a call, in whole blocks and whole entries.
pub(super) fn piece_len(prg: Prg) -> usize {
    match prg {
        Prg::Aes => 960,
        Prg::Shake => 840,
    }
}

/// A margin, every P1, and then every P2, with one element to a byte.
pub(super) struct Expanded(Scratch);

impl Expanded {
    pub(super) fn new(p: &Params, field: Mersenne, public_seed: &[u8]) -> Self {
        let mut all = Scratch::zeros(Self::start(p, Matrix::P2, 0) + Self::len(p, Matrix::P2));
        let mut generator = Generator::new(p.prg, public_seed, field.backend());
        for matrix in Matrix::BOTH {
            let sample = p.sample(matrix);
            let pitch = window_pitch(p.prg, sample.tau);
            let mut fills = Scratch::zeros(sample.fills_len());
            for equations in groups(p.m(), MOST_LANES) {
                let windows = &mut all[Self::start(p, matrix, equations.start)..];
                generator.open(matrix, equations, 0);
                generator.next(windows, [pitch, sample.tau], |_, stream| {
                    sample.in_place(field, stream, &mut fills);
                });
            }
        }
        Self(all)
    }

    /// The elements of `matrix` of equation `k`, and whatever follows them.
    pub(super) fn matrix(&self, p: &Params, matrix: Matrix, k: usize) -> &[u8] {
        &self.0[Self::start(p, matrix, k)..]
    }

    /// P1 of equation `k`, after the [margin](Linearizer::MARGIN) that precedes it.
    pub(super) fn p1_with_margin(&self, p: &Params, k: usize) -> &[u8] {
        &self.0[Self::start(p, Matrix::P1, k) - Linearizer::MARGIN..]
    }

    fn len(p: &Params, matrix: Matrix) -> usize {
        p.m().next_multiple_of(MOST_LANES) * window_pitch(p.prg, p.sample(matrix).tau)
    }

    fn start(p: &Params, matrix: Matrix, k: usize) -> usize {
        let first = Linearizer::MARGIN + matrix as usize * Self::len(p, Matrix::P1);
        first + k * window_pitch(p.prg, p.sample(matrix).tau)
    }
}

/// Where P1 and P2 come from.
pub(super) enum Origin<'a, 'g> {
    /// With the most bytes of each stream that are held at once.
    Seed(&'a mut Generator<'g>, usize),
    Expanded(&'a Expanded),
}

/// A reader of entries, with an equation in each lane.
pub(super) struct Streams<'a, 'g> {
    p: &'a Params,
    extension: Extension,
    origin: Origin<'a, 'g>,
    room: &'a mut [u8],
    matrix: Matrix,
    first_equation: usize,
    fills: [Fills; MOST_LANES],
    /// The elements that the windows hold.
    held: Range<usize>,
    /// The first element that has not been read.
    next: usize,
}

impl<'a, 'g> Streams<'a, 'g> {
    /// The bytes of working memory, if at most `held` of each stream are held at once.
    pub(super) fn room(p: &Params, lanes: usize, held: usize) -> usize {
        let fills = Matrix::BOTH.map(|matrix| p.sample(matrix)).map(|sample| {
            // A whole stream is done with its fills before the next is made.
            sample.fills_len() * if sample.tau <= held { 1 } else { lanes }
        });
        lanes * window_pitch(p.prg, held) + fills[0].max(fills[1])
    }

    pub(super) fn new(
        p: &'a Params,
        extension: Extension,
        origin: Origin<'a, 'g>,
        room: &'a mut [u8],
    ) -> Self {
        let fills = [Fills::default(); MOST_LANES];
        let matrix = Matrix::P1;
        Self { p, extension, origin, room, matrix, first_equation: 0, fills, held: 0..0, next: 0 }
    }

    /// Starts on `matrix` of these equations.
    pub(super) fn open(&mut self, matrix: Matrix, equations: Range<usize>) {
        let Self { p, extension, .. } = *self;
        let field = extension.field();
        let sample @ Sample { len, tau } = p.sample(matrix);
        self.matrix = matrix;
        self.first_equation = equations.start;
        self.held = 0..len;
        self.next = 0;
        let Origin::Seed(generator, held) = &mut self.origin else { return };
        let pitch = window_pitch(p.prg, *held);
        let (windows, rooms) = self.room.split_at_mut(extension.lanes() * pitch);
        if tau <= *held {
            generator.open(matrix, equations, 0);
            generator
                .next(windows, [pitch, tau], |_, stream| sample.in_place(field, stream, rooms));
            return;
        }

        // Holes are filled from the stream's end, so that is made first. SHAKE has to run through the
        // whole stream to get there.
        let first = len - len % p.prg.block_len();
        generator.open(matrix, equations.clone(), first);
        self.fills.fill(Fills::default());
        for piece in groups(tau - first, *held - *held % piece_len(p.prg)) {
            let skipped = (len - first).saturating_sub(piece.start);
            generator.next(windows, [pitch, piece.len()], |lane, bytes| {
                let room = &mut rooms[lane * sample.fills_len()..];
                self.fills[lane].collect(field, room, &bytes[skipped..], piece.len() - skipped);
            });
        }
        generator.open(matrix, equations, 0);
        self.held = 0..0;
    }

    /// Writes the next `count` entries, and may write as far as [`Extension::gathered_len`].
    pub(super) fn gather(&mut self, mut entries: &mut [u8], mut count: usize) {
        let Self { p, extension, matrix, .. } = *self;
        while count > 0 {
            if self.next == self.held.end {
                self.sample_piece();
            }
            let (windows, held) = match self.origin {
                Origin::Seed(_, held) => (&*self.room, held),
                Origin::Expanded(all) => {
                    (all.matrix(p, matrix, self.first_equation), p.sample(matrix).tau)
                }
            };
            let taken = count.min((self.held.end - self.next) / p.l);
            let windows = &windows[self.next - self.held.start..];
            extension.gather(entries, windows, window_pitch(p.prg, held), taken);
            entries = &mut entries[taken * extension.entry_len()..];
            count -= taken;
            self.next += taken * p.l;
        }
    }

    /// Replaces what the windows hold with the elements that follow.
    fn sample_piece(&mut self) {
        let Self { p, extension, .. } = *self;
        let Origin::Seed(generator, held) = &mut self.origin else {
            unreachable!("an expanded matrix is held whole")
        };
        let sample = p.sample(self.matrix);
        let pitch = window_pitch(p.prg, *held);
        let (windows, rooms) = self.room.split_at_mut(extension.lanes() * pitch);
        let len = (*held - *held % piece_len(p.prg)).min(sample.len - self.next);
        generator.next(windows, [pitch, len], |lane, bytes| {
            let room = &rooms[lane * sample.fills_len()..];
            self.fills[lane].sample(extension.field(), room, bytes, len);
        });
        self.held = self.next..self.next + len;
    }
}
