//! Two uses of Keccak that hash libraries do not offer: many inputs side by side, and a long output
//! from SHA-3.

use keccak::{Backend, BackendClosure, Keccak, ParState1600, State1600};
use zeroize::Zeroize;

/// The sponge of one function of FIPS 202.
#[derive(Clone, Copy)]
pub(crate) struct Sponge {
    /// In bytes.
    pub(crate) rate: usize,
    /// The bits that name the function, and the first of the padding.
    suffix: u64,
}

impl Sponge {
    pub(crate) const SHAKE256: Self = Self { rate: 136, suffix: 0x1f };

    pub(crate) fn sha3(digest_len: usize) -> Self {
        Self { rate: size_of::<State1600>() - 2 * digest_len, suffix: 0x06 }
    }

    /// Adds block `index` of `input` to `state`. Only the last block is short, and it may be empty.
    fn absorb(self, state: &mut State1600, input: &[u8], index: usize) {
        let rest = &input[index * self.rate..];
        let (words, tail) = rest[..rest.len().min(self.rate)].as_chunks();
        state.iter_mut().zip(words).for_each(|(lane, word)| *lane ^= u64::from_le_bytes(*word));
        if rest.len() < self.rate {
            state[words.len()] ^=
                tail.iter().rfold(self.suffix, |word, &byte| word << 8 | u64::from(byte));
            state[self.rate / 8 - 1] ^= 1 << 63;
        }
    }

    /// The first `len` bytes of output, a whole number of words.
    pub(crate) fn expand(self, seed: &[u8], len: usize) -> Vec<u8> {
        let mut stream = vec![0; len];
        self.hash_each(seed, seed.len(), [&mut stream[..]].into_iter());
        stream
    }

    /// Hashes each `len` bytes of `inputs` into the next of `outputs`, a whole number of words.
    pub(crate) fn hash_each<'a>(
        self,
        inputs: &[u8],
        len: usize,
        outputs: impl Iterator<Item = &'a mut [u8]>,
    ) {
        Keccak::new().with_backend(HashEach { sponge: self, inputs, len, outputs });
    }
}

struct HashEach<'a, O> {
    sponge: Sponge,
    inputs: &'a [u8],
    len: usize,
    outputs: O,
}

impl<'a, O: Iterator<Item = &'a mut [u8]>> BackendClosure for HashEach<'_, O> {
    fn call_once<B: Backend>(self) {
        let Self { sponge, inputs, len, mut outputs } = self;
        let (mut states, mut unfilled) = (ParState1600::<B>::default(), Vec::new());
        for inputs in inputs.chunks(states.len() * len) {
            let permute = |states: &mut ParState1600<B>| match inputs.len() / len {
                1 => B::get_f1600()(&mut states[0]),
                _ => B::get_par_f1600()(states),
            };
            states.fill(State1600::default());
            for index in 0..=len / sponge.rate {
                for (state, input) in states.iter_mut().zip(inputs.chunks(len)) {
                    sponge.absorb(state, input, index);
                }
                permute(&mut states);
            }
            unfilled.clear();
            unfilled.extend(outputs.by_ref().take(inputs.len() / len));
            loop {
                for (state, output) in states.iter().zip(&mut unfilled) {
                    let block = output.split_off_mut(..output.len().min(sponge.rate));
                    let words = block.unwrap_or_default().as_chunks_mut().0;
                    words.iter_mut().zip(state).for_each(|(to, lane)| *to = lane.to_le_bytes());
                }
                if unfilled.iter().all(|output| output.is_empty()) {
                    break;
                }
                permute(&mut states);
            }
        }
        states.iter_mut().for_each(Zeroize::zeroize);
    }
}
