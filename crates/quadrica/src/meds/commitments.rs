//! The large part of each round: its image of a code, which is hashed as soon as it is packed.

use quadrica_algebra::prime::Matrix;
use shake::{ExtendableOutput, Shake256, Update};

use super::keys::fixed_rows;
use super::params::{Format, MAX_THREADS, SEED_LEN};
use super::rounds::{Round, Setting};
use crate::sponge::Sponge;
use crate::threads::{Threads, Turns};
use crate::{Message, Result};

/// The most states that Keccak permutes at once.
const STATES: usize = 4;

/// How much a thread hashes in one turn, so that handing over costs little.
const BYTES_IN_A_TURN: usize = 128 << 10;

impl Setting<'_> {
    /// d, the hash of the commitments of complete rounds and of the message.
    pub(super) fn digest(
        &self,
        rounds: &[Round],
        message: Message<'_>,
        threads: &Threads,
    ) -> Result<[u8; SEED_LEN]> {
        let (p, parhash) = (self.p, self.p.format == Format::Parhash);
        let len = p.packed_len(p.m * (p.code_len() - p.m));
        let group = if parhash { STATES } else { BYTES_IN_A_TURN.div_ceil(len) };
        let (start, transcript) = (&self.common_start()?, Turns::new(Shake256::default()));
        let mut digests = vec![0; p.t * SEED_LEN];

        let tasks = rounds.chunks(group).zip(digests.chunks_mut(group * SEED_LEN)).enumerate();
        threads.for_each(tasks.collect(), MAX_THREADS, || {
            let (mut workspace, mut buffer) = (self.codes[0].workspace(), vec![0; group * len]);
            buffer.chunks_mut(len).for_each(|bytes| bytes[..start.len()].copy_from_slice(start));
            let transcript = &transcript;
            move |(number, (rounds, digests)): (usize, (&[Round], &mut [u8]))| {
                let turn = (!parhash).then(|| transcript.turn(number));
                let packed = &mut buffer[..rounds.len() * len];
                for (bytes, round) in packed.chunks_mut(len).zip(rounds) {
                    let rest = &mut bytes[start.len()..];
                    self.codes[round.code].pack_image(rest, round.maps(), p.m, &mut workspace);
                }
                match turn {
                    Some(turn) => turn.take(|shake| shake.update(packed)),
                    None => Sponge::SHAKE256.hash_each(packed, len, digests.chunks_mut(SEED_LEN)),
                }
                Ok(())
            }
        })?;

        let (mut shake, mut digest) = (transcript.into_inner(), [0; SEED_LEN]);
        if parhash {
            shake.update(&digests);
        }
        message.absorb(|part| shake.update(part))?;
        shake.finalize_xof_into(&mut digest);
        Ok(digest)
    }

    /// The two rows that every commitment of a compact set starts with. They end on a byte.
    fn common_start(&self) -> Result<Vec<u8>> {
        let (p, rows) = (self.p, if self.p.is_compact() { 2 } else { 0 });
        let fixed = Matrix::new(self.field, 2, p.code_len(), &fixed_rows(p))?;
        let mut bytes = vec![0; p.packed_len(rows * (p.code_len() - p.m))];
        fixed.block(0..rows, p.m..p.code_len())?.pack_into(&mut bytes)?;
        Ok(bytes)
    }
}
