//! Two uses of SHA-3 that hash libraries do not offer: many inputs side by side, and a long output.
//! Every input here is public, and a whole number of words.

use keccak::{Backend, BackendClosure, Keccak, ParState1600, State1600};

/// The sponge of one SHA-3 function.
#[derive(Clone, Copy)]
pub(super) struct Sponge {
    pub(super) digest_len: usize,
}

impl Sponge {
    fn rate(self) -> usize {
        size_of::<State1600>() - 2 * self.digest_len
    }

    /// Adds block `index` of `input` to `state`. Only the last block is short, and it may be empty.
    fn absorb(self, state: &mut State1600, input: &[u8], index: usize) {
        let rest = &input[index * self.rate()..];
        let (block, _) = rest[..rest.len().min(self.rate())].as_chunks();
        state.iter_mut().zip(block).for_each(|(lane, word)| *lane ^= u64::from_le_bytes(*word));
        if rest.len() < self.rate() {
            state[block.len()] ^= 0x06;
            state[self.rate() / 8 - 1] ^= 1 << 63;
        }
    }

    /// X(`seed`), for a seed that is shorter than a block.
    pub(super) fn expand(self, seed: &[u8], len: usize) -> Vec<u8> {
        let (mut state, mut stream) = (State1600::default(), vec![0; len]);
        self.absorb(&mut state, seed, 0);
        Keccak::new().with_f1600(|permute| {
            for block in stream.chunks_mut(self.rate()) {
                permute(&mut state);
                squeeze(&state, block);
            }
        });
        stream
    }

    /// Hashes each `len` bytes of `inputs` into the next of `digests`.
    pub(super) fn hash_each<'a>(
        self,
        inputs: &[u8],
        len: usize,
        digests: impl Iterator<Item = &'a mut [u8]>,
    ) {
        Keccak::new().with_backend(HashEach { sponge: self, inputs, len, digests });
    }
}

fn squeeze(state: &State1600, output: &mut [u8]) {
    output.as_chunks_mut().0.iter_mut().zip(state).for_each(|(to, lane)| *to = lane.to_le_bytes());
}

struct HashEach<'a, D> {
    sponge: Sponge,
    inputs: &'a [u8],
    len: usize,
    digests: D,
}

impl<'a, D: Iterator<Item = &'a mut [u8]>> BackendClosure for HashEach<'_, D> {
    fn call_once<B: Backend>(self) {
        let Self { sponge, inputs, len, mut digests } = self;
        let (permute, mut states) = (B::get_par_f1600(), ParState1600::<B>::default());
        for inputs in inputs.chunks(states.len() * len) {
            states.fill(State1600::default());
            for index in 0..=len / sponge.rate() {
                for (state, input) in states.iter_mut().zip(inputs.chunks(len)) {
                    sponge.absorb(state, input, index);
                }
                permute(&mut states);
            }
            for (state, digest) in states[..inputs.len() / len].iter().zip(&mut digests) {
                squeeze(state, digest);
            }
        }
    }
}
