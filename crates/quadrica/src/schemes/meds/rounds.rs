//! The small part of each round, with one round to a lane: its isometry, and the change of basis
//! that makes the image systematic.
//!
//! A round that fails is tried again, and does not disturb the others in its vectors.

use alloc::vec::Vec;
use core::ops::Range;

use quadrica_algebra::prime::codes::{Code, Entries, Pool, Stack};
use quadrica_algebra::prime::{Matrix, PrimeField};
use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::declassify;
use zeroize::Zeroizing;

use super::params::{MAX_ATTEMPTS, Params, SEED_LEN};
use super::sampling::Sampler;
use super::seeds;
use super::solve::{Isometries, solve};
use crate::base::{Error, Result};

/// Where the matrices of a round are among its entries.
struct Places {
    /// The coefficients of two codewords, or in round 1 the isometry itself.
    drawn: Range<usize>,
    a: Range<usize>,
    b: Range<usize>,
    /// The rows of Lead⁻¹ that a commitment needs.
    basis: Range<usize>,
}

impl Places {
    fn of(p: &Params) -> Self {
        let (count, rows) = p.response_shape();
        let drawn = 0..count * rows * p.m;
        let after = |start: usize, len: usize| start..start + len;
        let a = after(if p.is_compact() { drawn.end } else { 0 }, p.m * p.m);
        let b = after(a.end, p.n() * p.n());
        let basis = after(b.end, (p.m - p.fixed_rows()) * p.m);
        Self { drawn, a, b, basis }
    }
}

/// The entries of all the rounds of a signature.
pub(super) struct Memory {
    entries: Entries,
    pitch: usize,
}

impl Memory {
    pub(super) fn new(p: &Params) -> Self {
        // A product reads one entry past its left factor.
        let pitch = Places::of(p).basis.end + 1;
        let len = p.t * pitch;
        // A signature takes less than three times these entries in all.
        Self { entries: Entries::zeros_keeping(len, 3 * len), pitch }
    }

    /// The entries of each round in turn.
    pub(super) fn rounds(&mut self) -> impl Iterator<Item = &mut [i16]> {
        self.entries.chunks_mut(self.pitch)
    }
}

/// Where a round's matrices are drawn from.
struct Draw {
    /// The seed, and zeros.
    seed: Zeroizing<[u8; SEED_LEN]>,
    /// For each matrix, how many singular ones its stream starts with.
    skips: [usize; 2],
}

impl Draw {
    fn new(seed: &[u8]) -> Self {
        let mut draw = Self { seed: Zeroizing::default(), skips: [0; 2] };
        draw.seed[..seed.len()].copy_from_slice(seed);
        draw
    }
}

pub(super) struct Round<'a> {
    index: usize,
    /// The public code that it moves.
    pub(super) code: usize,
    draw: Option<Draw>,
    entries: &'a mut [i16],
    /// Whether an attempt has succeeded.
    complete: bool,
}

impl<'a> Round<'a> {
    pub(super) fn from_seed(entries: &'a mut [i16], index: usize, seed: &[u8]) -> Self {
        Self { index, code: 0, draw: Some(Draw::new(seed)), entries, complete: false }
    }

    pub(super) fn from_response(
        entries: &'a mut [i16],
        index: usize,
        code: usize,
        matrices: &[Matrix],
    ) -> Self {
        let response = matrices.iter().flat_map(Matrix::entries);
        entries.iter_mut().zip(response).for_each(|(to, entry)| *to = entry as i16);
        Self { index, code, draw: None, entries, complete: false }
    }

    /// The matrices that it has drawn.
    pub(super) fn drawn(&self, p: &Params, field: PrimeField) -> Result<Vec<Matrix>> {
        let (count, rows) = p.response_shape();
        let entries = self.entries[Places::of(p).drawn].iter().map(|&entry| entry as u16);
        let entries = Zeroizing::new(entries.collect::<Vec<_>>());
        let len = rows * p.m;
        (0..count).map(|i| Ok(Matrix::new(field, rows, p.m, &entries[i * len..][..len])?)).collect()
    }

    /// The change of basis, A and B of a complete round, each with whatever follows it.
    pub(super) fn maps(&self, p: &Params) -> [&[i16]; 3] {
        let Places { a, b, basis, .. } = Places::of(p);
        [basis, a, b].map(|place| &self.entries[place.start..])
    }
}

/// The memory in which one thread completes its bundles.
pub(super) struct Room {
    pool: Pool,
    sampler: Sampler,
    /// For each lane, what its seeds are derived from.
    inputs: Scratch,
    /// For each lane, the seeds of its matrices and then that of its next attempt.
    derived: Scratch,
    matrix_seeds: Scratch,
}

/// What the rounds of one signature share.
pub(super) struct Setting<'a> {
    pub(super) p: &'a Params,
    pub(super) field: PrimeField,
    pub(super) codes: &'a [Code],
    pub(super) salt: &'a [u8],
}

impl Setting<'_> {
    pub(super) fn room(&self) -> Room {
        let p = self.p;
        let (count, rows) = p.response_shape();
        let lanes = Pool::lanes(self.field);
        Room {
            pool: Pool::new(self.field, p.n(), lanes),
            sampler: Sampler::new(self.field, rows * p.m, lanes * count),
            inputs: Scratch::zeros(lanes * seeds::input_len(p)),
            derived: Scratch::zeros(lanes * self.derived_len()),
            matrix_seeds: Scratch::zeros(lanes * count * SEED_LEN),
        }
    }

    /// Finds the maps of a vector's worth of rounds. A response that has none makes the signature
    /// invalid.
    pub(super) fn complete(&self, rounds: &mut [Round], room: &mut Room) -> Result<()> {
        let mut open = &mut *rounds;
        for _ in 0..MAX_ATTEMPTS {
            self.draw(open, room);
            let (regular, found) = self.attempt(open, &room.pool);
            self.conclude(open, regular, found, &room.derived)?;
            // Those that failed move to the first lanes, and back at the end.
            open.sort_unstable_by_key(|round| round.complete);
            let failed = open.partition_point(|round| !round.complete);
            open = &mut open[..failed];
            if open.is_empty() {
                rounds.sort_unstable_by_key(|round| round.index);
                return Ok(());
            }
        }
        Err(Error::StuckGenerator)
    }

    /// Draws the matrices of the rounds that have a seed.
    fn draw(&self, bundle: &mut [Round], room: &mut Room) {
        let p = self.p;
        let (count, rows) = p.response_shape();
        let len = self.derived_len();
        let draws = || bundle.iter().filter_map(|round| Some((round.index, round.draw.as_ref()?)));
        let inputs = draws().map(|(index, draw)| (index, &draw.seed[..p.seed_len]));
        let outputs = room.derived.chunks_mut(len);
        seeds::derive(p, self.field.backend(), self.salt, inputs, outputs, &mut room.inputs);

        let own_len = count * SEED_LEN;
        let seeds = &mut room.matrix_seeds[..draws().count() * own_len];
        for (own, derived) in seeds.chunks_mut(own_len).zip(room.derived.chunks(len)) {
            own.copy_from_slice(&derived[..own_len]);
        }
        let places = bundle.iter_mut().filter_map(|round| {
            let skips = round.draw.as_ref()?.skips;
            Some(round.entries.chunks_mut(rows * p.m).zip(skips).take(count))
        });
        room.sampler.fill(seeds, places.flatten());
    }

    /// Writes the maps that follow from the drawn matrices. Returns, with a bit for each lane, whether
    /// each of those is regular, and whether all that follows from them exists.
    fn attempt(&self, bundle: &mut [Round], pool: &Pool) -> ([u64; 2], u64) {
        let Self { p, codes, .. } = *self;
        let m = p.m;
        let n = p.n();
        let places = Places::of(p);
        let count = bundle.len();

        let (b_transposed, regular, solved) = if p.is_compact() {
            let [p0, p1] = [0, m].map(|row| {
                Stack::from_fn(pool, (m, n), count, |lane, to| {
                    codes[bundle[lane].code].write_codeword(to, &bundle[lane].entries[row..]);
                })
            });
            let Isometries { a, b, found } = solve(m, p0, p1);
            store(bundle, &places.a, &a);
            store(bundle, &places.b, &b);
            (b.transpose(), [u64::MAX; 2], found)
        } else {
            let [a, b] = [&places.a, &places.b].map(|place| {
                Stack::from_fn(pool, (m, m), count, |lane, to| {
                    to[..m * m].copy_from_slice(&bundle[lane].entries[place.clone()]);
                })
            });
            (b.transpose(), [a, b].map(Stack::regular_lanes), u64::MAX)
        };

        // Lead has the start of row 0 of each A·Xᵢ·B.
        let first_rows = Stack::from_fn(pool, (m, n), count, |lane, to| {
            codes[bundle[lane].code].write_first_rows(to, &bundle[lane].entries[places.a.start..]);
        });
        let lead = first_rows.mul_transposed(b_transposed.select(0..m, n));
        let (bases, systematic) = lead.identity(m, p.fixed_rows()).divide(lead);
        store(bundle, &places.basis, &bases);

        // What fails is thrown away, and says nothing of what replaces it.
        declassify((regular, solved & systematic))
    }

    /// Marks the rounds that an attempt has completed, and tells the others what to draw next.
    fn conclude(
        &self,
        bundle: &mut [Round],
        regular: [u64; 2],
        found: u64,
        derived: &[u8],
    ) -> Result<()> {
        let len = self.derived_len();
        let mut next_seeds = derived.chunks(len).map(|seeds| &seeds[len - self.p.seed_len..]);
        for (lane, round) in bundle.iter_mut().enumerate() {
            let singular = regular.map(|lanes| lanes >> lane & 1 == 0);
            let draw = round.draw.as_mut().and_then(|draw| Some((draw, next_seeds.next()?)));
            round.complete = !singular.contains(&true) && found >> lane & 1 == 1;
            if round.complete {
                continue;
            }
            let (draw, next_seed) = draw.ok_or(Error::InvalidSignature)?;
            if singular.contains(&true) {
                draw.skips = [0, 1].map(|i| draw.skips[i] + usize::from(singular[i]));
            } else {
                *draw = Draw::new(next_seed);
            }
        }
        Ok(())
    }

    /// The bytes that a round derives from its seed.
    fn derived_len(&self) -> usize {
        self.p.response_shape().0 * SEED_LEN + self.p.seed_len
    }
}

/// Puts the matrix in each lane at `place` in the entries of its round.
fn store(bundle: &mut [Round], place: &Range<usize>, matrices: &Stack) {
    matrices.for_each(bundle.len(), |lane, entries| {
        bundle[lane].entries[place.clone()].copy_from_slice(entries);
    });
}
