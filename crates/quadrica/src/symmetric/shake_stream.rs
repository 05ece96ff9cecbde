//! SHAKE128 in counter mode: chunk i is the first block of SHAKE128(seed ‖ i), for a public seed of 16
//! bytes and with i as eight little-endian bytes.

use quadrica_simd::{Backend, ByteJob, ByteUnit};

use super::keccak8::{States, WAYS};
use super::sponge::Sponge;

const CHUNK_LEN: usize = Sponge::SHAKE128.rate;

/// The bytes of the chunks that are made together.
pub(crate) const GROUP_LEN: usize = WAYS * CHUNK_LEN;

/// Writes whole `groups` of the stream, from byte `start`, which begins one.
pub(crate) fn fill(seed: &[u8], groups: &mut [u8], start: usize, backend: Backend) {
    let groups = groups.as_chunks_mut::<CHUNK_LEN>().0.as_chunks_mut().0;
    let seed = [0, 1].map(|i| u64::from_le_bytes(seed.as_chunks().0[i]));
    backend.with_byte_unit(Job { seed, groups, first: (start / CHUNK_LEN) as u64, backend });
}

struct Job<'a> {
    seed: [u64; 2],
    groups: &'a mut [[[u8; CHUNK_LEN]; WAYS]],
    first: u64,
    backend: Backend,
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { seed, groups, first, backend } = self;
        for (group, first) in groups.iter_mut().zip((first..).step_by(WAYS)) {
            let counters: [u64; WAYS] = core::array::from_fn(|way| first + way as u64);
            if const { B::LANES == WAYS } {
                let input = [unit.splat(seed[0]), unit.splat(seed[1]), unit.load(&counters)];
                let mut states =
                    States::after_words(unit, input, CHUNK_LEN, Sponge::SHAKE128.suffix);
                states.permute();
                states.squeeze(group, CHUNK_LEN / 8);
            } else {
                let inputs = counters.map(|i| [seed[0], seed[1], i].map(u64::to_le_bytes));
                let inputs = inputs.as_flattened().as_flattened();
                Sponge::SHAKE128.hash_each(
                    backend,
                    inputs,
                    inputs.len() / WAYS,
                    group.iter_mut().map(|chunk| &mut chunk[..]),
                );
            }
        }
    }
}
