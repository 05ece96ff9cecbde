//! The large part of each round: its image of a code, which is hashed as soon as it is packed.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use quadrica_algebra::prime::Matrix;
use quadrica_algebra::prime::batch::Pool;
use shake::{ExtendableOutput, Update};

use super::keys::fixed_rows;
use super::params::{Format, MAX_THREADS, SEED_LEN};
use super::rounds::{Room, Round, Setting};
use super::transcript::Transcript;
use crate::base::threads::{Threads, lock};
use crate::base::{Error, Message, Result};
use crate::symmetric::sponge::Sponge;

/// The most states that Keccak permutes at once.
const STATES: usize = 8;

/// The size of a part of the serial hash, so that handing over costs little.
const PART_LEN: usize = 128 << 10;

/// How many batches are started before the images of the first, so that threads seldom wait for one.
const AHEAD: usize = 2;

enum Task<'a> {
    /// Complete the rounds of a batch.
    Complete(usize),
    /// Hash the images of some rounds of a batch, as part `number`, or with parhash into `digests`.
    Commit { batch: usize, rounds: Range<usize>, number: usize, digests: &'a mut [u8] },
}

/// A vector's worth of rounds. Whichever task needs them first completes them.
struct Batch<'a, 'r> {
    open: Mutex<&'a mut [Round<'r>]>,
    outcome: OnceLock<Result<&'a [Round<'r>]>>,
}

impl<'a, 'r> Batch<'a, 'r> {
    fn new(rounds: &'a mut [Round<'r>]) -> Self {
        Self { open: Mutex::new(rounds), outcome: OnceLock::new() }
    }

    fn complete(&self, setting: &Setting, room: &mut Room) -> Result<&'a [Round<'r>]> {
        let outcome = self.outcome.get_or_init(|| {
            let rounds = std::mem::take(&mut *lock(&self.open));
            setting.complete(rounds, room).map(|()| &*rounds)
        });
        outcome.as_ref().copied().or(Err(Error::InvalidSignature))
    }
}

/// Every task, in an order that threads can follow. `digests` has one for each round.
fn tasks(digests: &mut [u8], lanes: usize, group: usize) -> Vec<Task<'_>> {
    let batches = digests.len().div_ceil(lanes * SEED_LEN);
    let (mut tasks, mut number): (Vec<_>, _) =
        ((0..batches.min(AHEAD)).map(Task::Complete).collect(), 0);
    for (batch, digests) in digests.chunks_mut(lanes * SEED_LEN).enumerate() {
        tasks.extend((batch + AHEAD < batches).then_some(Task::Complete(batch + AHEAD)));
        for (digests, first) in digests.chunks_mut(group * SEED_LEN).zip((0..).step_by(group)) {
            tasks.push(Task::Commit {
                batch,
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
        let (p, parhash) = (self.p, self.p.format == Format::Parhash);
        let len = p.packed_len(p.m * (p.code_len() - p.m));
        let lanes = Pool::lanes(self.field);
        let group = if parhash { STATES } else { PART_LEN.div_ceil(len).min(lanes) };
        let (start, transcript) = (&self.common_start()?, Transcript::default());
        let mut digests = vec![0; p.t * SEED_LEN];

        let batches: Vec<_> = rounds.chunks_mut(lanes).map(Batch::new).collect();
        let done = threads.for_each(tasks(&mut digests, lanes, group), MAX_THREADS, || {
            let (mut workspace, mut packed) = (self.codes[0].workspace(), Vec::new());
            let mut room = self.room();
            let (transcript, batches) = (&transcript, &batches);
            move |task| {
                let mut complete = |batch: usize| batches[batch].complete(self, &mut room);
                let (batch, rounds, number, digests) = match task {
                    Task::Complete(batch) => return complete(batch).map(drop),
                    Task::Commit { batch, rounds, number, digests } => {
                        (batch, rounds, number, digests)
                    }
                };
                packed.resize(rounds.len() * len, 0);
                for (bytes, round) in packed.chunks_mut(len).zip(&complete(batch)?[rounds]) {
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
                    transcript.add(number, std::mem::take(&mut packed));
                    packed = transcript.buffer();
                }
                Ok(())
            }
        });
        // A task can only borrow the error of its batch, so it is taken from there.
        for outcome in batches.into_iter().filter_map(|batch| batch.outcome.into_inner()) {
            outcome?;
        }
        done?;

        let (mut shake, mut digest) = (transcript.finish(), [0; SEED_LEN]);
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
