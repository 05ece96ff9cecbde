//! The small part of each round, with one round to a lane: its isometry, and the change of basis
//! that makes the image systematic.
//!
//! A round that fails is tried again, and does not disturb the others in its vectors.

use quadrica_algebra::prime::batch::{Code, Stack};
use quadrica_algebra::prime::{Matrix, PrimeField};
use quadrica_algebra::small::batch::Scratch;
use quadrica_simd::declassify;

use super::params::{MAX_ATTEMPTS, Params, SEED_LEN};
use super::solve::{Isometries, solve};
use super::{sampling, seeds};
use crate::{Error, Result};

/// Where a round's matrices are drawn from.
struct Draw {
    seed: Scratch,
    /// For each matrix, how many singular ones its stream starts with.
    skips: [usize; 2],
}

pub(super) struct Round {
    index: usize,
    /// The public code that it moves.
    pub(super) code: usize,
    draw: Option<Draw>,
    /// The coefficients of two codewords, or in round 1 the isometry itself.
    pub(super) matrices: Vec<Matrix>,
    /// A and B, where they are solved for.
    solved: Option<[Matrix; 2]>,
    /// The rows of Lead⁻¹ that a commitment needs, once an attempt has succeeded.
    basis: Option<Matrix>,
}

impl Round {
    pub(super) fn from_seed(index: usize, seed: &[u8]) -> Self {
        let draw = Some(Draw { seed: seed.into(), skips: [0; 2] });
        Self { index, code: 0, draw, matrices: Vec::new(), solved: None, basis: None }
    }

    pub(super) fn from_response(index: usize, code: usize, matrices: Vec<Matrix>) -> Self {
        Self { index, code, draw: None, matrices, solved: None, basis: None }
    }

    fn isometry(&self) -> &[Matrix] {
        self.solved.as_ref().map_or(&self.matrices, |solved| solved)
    }

    /// The change of basis, A and B of a complete round.
    pub(super) fn maps(&self) -> [&Matrix; 3] {
        let basis = self.basis.as_ref().expect("the round is complete");
        [basis, &self.isometry()[0], &self.isometry()[1]]
    }
}

/// What the rounds of one signature share.
pub(super) struct Setting<'a> {
    pub(super) p: &'a Params,
    pub(super) field: PrimeField,
    pub(super) codes: &'a [Code],
    pub(super) salt: &'a [u8],
}

impl Setting<'_> {
    /// Finds the maps of a vector's worth of rounds. A response that has none makes the signature
    /// invalid.
    pub(super) fn complete(&self, rounds: &mut [Round]) -> Result<()> {
        for _ in 0..MAX_ATTEMPTS {
            let mut open: Vec<_> =
                rounds.iter_mut().filter(|round| round.basis.is_none()).collect();
            if open.is_empty() {
                return Ok(());
            }
            self.attempt(&mut open)?;
        }
        Err(Error::StuckGenerator)
    }

    fn attempt(&self, batch: &mut [&mut Round]) -> Result<()> {
        let (&Self { p, codes, .. }, m) = (self, self.p.m);
        let next_seeds = self.draw(batch)?;

        // `regular` is for each drawn matrix, and `found` for all that follows from them.
        let (b_transposed, regular, found) = if p.is_compact() {
            let combine = |round: &&mut Round| codes[round.code].combine(&round.matrices[0]);
            let pairs = Stack::new(2 * m, &batch.iter().map(combine).collect::<Vec<_>>());
            let Isometries { a, b, found } = solve(m, &pairs);
            let isometries = a.matrices(batch.len()).into_iter().zip(b.matrices(batch.len()));
            batch.iter_mut().zip(isometries).for_each(|(round, ab)| round.solved = Some(ab.into()));
            (b.transpose(), [u64::MAX; 2], found)
        } else {
            let [a, b] =
                [0, 1].map(|i| Stack::new(m, batch.iter().map(|round| &round.matrices[i])));
            (b.transpose(), [a, b].map(Stack::regular_lanes), u64::MAX)
        };

        // Lead has the start of row 0 of each A·Xᵢ·B. A compact image starts with two fixed rows.
        let first_rows =
            batch.iter().map(|round| codes[round.code].first_rows(&round.isometry()[0]));
        let first_rows = Stack::new(m, &first_rows.collect::<Vec<_>>());
        let lead = first_rows.mul_transposed(&b_transposed.select(0..m, p.n()));
        let fixed = if p.is_compact() { 2 } else { 0 };
        let (bases, systematic) = lead.identity(m, fixed).divide(&lead);

        // What fails is thrown away, and says nothing of what replaces it.
        let (regular, found) = declassify((regular, found & systematic));
        let mut next_seeds = next_seeds.chunks(p.seed_len);
        let bases = bases.matrices(batch.len());
        for (lane, (round, basis)) in batch.iter_mut().zip(bases).enumerate() {
            let singular = regular.map(|lanes| lanes >> lane & 1 == 0);
            let draw = round.draw.as_mut().and_then(|draw| Some((draw, next_seeds.next()?)));
            if !singular.contains(&true) && found >> lane & 1 == 1 {
                round.basis = Some(basis);
                continue;
            }
            let (draw, next_seed) = draw.ok_or(Error::InvalidSignature)?;
            if singular.contains(&true) {
                draw.skips = [0, 1].map(|i| draw.skips[i] + usize::from(singular[i]));
            } else {
                *draw = Draw { seed: next_seed.into(), skips: [0; 2] };
            }
        }
        Ok(())
    }

    /// Draws the matrices of the rounds that have a seed. Returns the seeds of their next attempts.
    fn draw(&self, batch: &mut [&mut Round]) -> Result<Scratch> {
        let (p, (count, rows)) = (self.p, self.p.response_shape());
        let draws: Vec<_> =
            batch.iter().filter_map(|round| Some((round.index, round.draw.as_ref()?))).collect();
        let mut matrix_seeds = Scratch::zeros(draws.len() * count * SEED_LEN);
        let mut next_seeds = Scratch::zeros(draws.len() * p.seed_len);

        let len = count * SEED_LEN + p.seed_len;
        let mut derived = Scratch::zeros(draws.len() * len);
        let inputs = draws.iter().map(|(index, draw)| (*index, &draw.seed[..]));
        seeds::derive(p, self.field.backend(), self.salt, inputs, derived.chunks_mut(len));
        for (i, derived) in derived.chunks(len).enumerate() {
            let (own, next) = derived.split_at(count * SEED_LEN);
            matrix_seeds[i * own.len()..][..own.len()].copy_from_slice(own);
            next_seeds[i * next.len()..][..next.len()].copy_from_slice(next);
        }

        let skips = draws.iter().flat_map(|(_, draw)| draw.skips.into_iter().take(count));
        let mut matrices =
            sampling::matrices(self.field, (rows, p.m), &matrix_seeds, skips)?.into_iter();
        for round in batch.iter_mut().filter(|round| round.draw.is_some()) {
            round.matrices = matrices.by_ref().take(count).collect();
        }
        Ok(next_seeds)
    }
}
