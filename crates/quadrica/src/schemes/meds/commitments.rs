//! The large part of each round: its image of a code, which is hashed as soon as it is packed.

use alloc::vec::Vec;
use core::ops::Range;

use quadrica_algebra::prime::Matrix;
use quadrica_algebra::prime::codes::Pool;
use shake::{ExtendableOutput, Shake256, Update};

use super::keys::fixed_rows;
use super::params::{Format, MAX_THREADS, SEED_LEN};
use super::rounds::{Round, Setting};
use crate::base::threads::{FirstCome, InOrder, Threads};
use crate::base::{Message, Result};
use crate::symmetric::sponge::Sponge;

/// The most states that Keccak permutes at once.
const STATES: usize = 8;

/// The size of a part of the serial hash, so that handing over costs little.
const PART_LEN: usize = 128 << 10;

/// How many bundles are started before the images of the first, so that threads seldom wait for one.
const AHEAD: usize = 2;

enum Task<'a> {
    /// Complete a bundle: as many rounds as a vector has lanes.
    Complete(usize),
    /// Hash the images of some rounds of a bundle, as part `number`, or with parhash into `digests`.
    Commit { bundle: usize, rounds: Range<usize>, number: usize, digests: &'a mut [u8] },
}

/// Every task, in an order that threads can follow. `digests` has one for each round.
fn tasks(digests: &mut [u8], lanes: usize, group: usize) -> Vec<Task<'_>> {
    let bundles = digests.len().div_ceil(lanes * SEED_LEN);
    let (mut tasks, mut number): (Vec<_>, _) =
        ((0..bundles.min(AHEAD)).map(Task::Complete).collect(), 0);
    for (bundle, digests) in digests.chunks_mut(lanes * SEED_LEN).enumerate() {
        tasks.extend((bundle + AHEAD < bundles).then_some(Task::Complete(bundle + AHEAD)));
        for (digests, first) in digests.chunks_mut(group * SEED_LEN).zip((0..).step_by(group)) {
            tasks.push(Task::Commit {
                bundle,
                rounds: first..first + digests.len() / SEED_LEN,
                number,
                digests,
            });
            number += 1;
        }
    }
    tasks
}

impl Setting<'_> {
    /// Completes the rounds, and returns d, the hash of their commitments and of the message.
    pub(super) fn digest(
        &self,
        rounds: &mut [Round],
        message: Message<'_>,
        threads: &Threads,
    ) -> Result<[u8; SEED_LEN]> {
        let p = self.p;
        let parhash = self.p.format == Format::Parhash;
        let len = p.packed_len(p.m * (p.code_len() - p.m));
        let lanes = Pool::lanes(self.field);
        let group = if parhash { STATES } else { PART_LEN.div_ceil(len).min(lanes) };
        let start = &self.common_start()?;
        let transcript = InOrder::new(Shake256::default());
        let mut digests = vec![0; p.t * SEED_LEN];

        let bundles: Vec<_> = rounds.chunks_mut(lanes).map(FirstCome::new).collect();
        threads.for_each(tasks(&mut digests, lanes, group), MAX_THREADS, || {
            let mut workspace = self.codes[0].workspace();
            let mut packed = Vec::new();
            let mut room = self.room();
            let transcript = &transcript;
            let bundles = &bundles;
            move |task| {
                let mut complete =
                    |bundle: usize| bundles[bundle].get(|rounds| self.complete(rounds, &mut room));
                let (bundle, rounds, number, digests) = match task {
                    Task::Complete(bundle) => return complete(bundle).map(drop),
                    Task::Commit { bundle, rounds, number, digests } => {
                        (bundle, rounds, number, digests)
                    }
                };
                let Some(completed) = complete(bundle)? else { return Ok(()) };
                packed.resize(rounds.len() * len, 0);
                for (bytes, round) in packed.chunks_mut(len).zip(&completed[rounds]) {
                    let (first_rows, rest) = bytes.split_at_mut(start.len());
                    first_rows.copy_from_slice(start);
                    let rows = p.m - p.fixed_rows();
                    self.codes[round.code].pack_image(
                        rest,
                        round.maps(p),
                        rows,
                        p.m,
                        &mut workspace,
                    );
                }
                if parhash {
                    let digests = digests.chunks_mut(SEED_LEN);
                    Sponge::SHAKE256.hash_each(self.field.backend(), &packed, len, digests);
                } else {
                    transcript.add(number, &mut packed);
                }
                Ok(())
            }
        })?;

        let mut shake = transcript.finish();
        let mut digest = [0; SEED_LEN];
        if parhash {
            shake.update(&digests);
        }
        message.absorb(|part| shake.update(part))?;
        shake.finalize_xof_into(&mut digest);
        Ok(digest)
    }

    /// The two rows that every commitment of a compact set starts with. They end on a byte.
    fn common_start(&self) -> Result<Vec<u8>> {
        let p = self.p;
        let rows = p.fixed_rows();
        let fixed = Matrix::new(self.field, 2, p.code_len(), &fixed_rows(p))?;
        let mut bytes = vec![0; p.packed_len(rows * (p.code_len() - p.m))];
        fixed.block(0..rows, p.m..p.code_len())?.pack_into(&mut bytes)?;
        Ok(bytes)
    }
}
