//! Two uses of Keccak that hash libraries do not offer: many inputs side by side, and a long output
//! from SHA-3.

use alloc::vec::Vec;
use core::array::from_fn;

use keccak::{BackendClosure, Keccak, ParState1600, State1600};
use quadrica_simd::{Backend, ByteJob, ByteUnit};
use zeroize::Zeroize;

use super::keccak8::{States, WAYS};

/// The largest rate, which is that of SHAKE128.
const MAX_RATE: usize = 168;

type Outputs<'a, 'o> = &'a mut dyn Iterator<Item = &'o mut [u8]>;

/// The sponge of one function of FIPS 202.
#[derive(Clone, Copy)]
pub(crate) struct Sponge {
    /// In bytes.
    pub(crate) rate: usize,
    /// The bits that name the function, and the first of the padding.
    pub(super) suffix: u64,
}

impl Sponge {
    pub(crate) const SHAKE128: Self = Self { rate: MAX_RATE, suffix: 0x1f };
    pub(crate) const SHAKE256: Self = Self { rate: 136, suffix: 0x1f };

    pub(crate) fn sha3(digest_len: usize) -> Self {
        Self { rate: size_of::<State1600>() - 2 * digest_len, suffix: 0x06 }
    }

    /// Adds block `index` of `input` to `state`. Only the last block is short, and it may be empty.
    pub(super) fn absorb(self, state: &mut State1600, input: &[u8], index: usize) {
        let rest = &input[index * self.rate..];
        let (words, tail) = rest[..rest.len().min(self.rate)].as_chunks();
        state.iter_mut().zip(words).for_each(|(lane, word)| *lane ^= u64::from_le_bytes(*word));
        if rest.len() < self.rate {
            state[words.len()] ^=
                tail.iter().rfold(self.suffix, |word, &byte| word << 8 | u64::from(byte));
            state[self.rate / 8 - 1] ^= 1 << 63;
        }
    }

    /// The first `len` bytes of output.
    pub(crate) fn expand(self, seed: &[u8], len: usize) -> Vec<u8> {
        let mut stream = vec![0; len];
        let outputs = &mut stream.chunks_mut(len);
        Keccak::new().with_backend(HashEach {
            sponge: self,
            inputs: seed,
            len: seed.len(),
            outputs,
        });
        stream
    }

    /// Hashes each `len` bytes of `inputs` into the next of `outputs`.
    pub(crate) fn hash_each<'o>(
        self,
        backend: Backend,
        inputs: &[u8],
        len: usize,
        mut outputs: impl Iterator<Item = &'o mut [u8]>,
    ) {
        let job = HashEach { sponge: self, inputs, len, outputs: &mut outputs };
        // The crate `keccak` has no more than four lanes, and is as fast as we could be in those.
        if backend.vector_len() == 8 * WAYS && inputs.len() > len {
            backend.with_byte_unit(job);
        } else {
            Keccak::new().with_backend(job);
        }
    }
}

struct HashEach<'a, 'o> {
    sponge: Sponge,
    inputs: &'a [u8],
    len: usize,
    outputs: Outputs<'a, 'o>,
}

impl ByteJob for HashEach<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        if const { B::LANES != WAYS } {
            return Keccak::new().with_backend(self);
        }
        let Self { sponge: Sponge { rate, suffix }, inputs, len, outputs } = self;
        let whole_len = len - len % rate;
        let mut last_blocks = [[0; MAX_RATE]; WAYS];
        let mut short_blocks = [[0; MAX_RATE]; WAYS];
        for block in &mut last_blocks {
            block[len - whole_len] = suffix as u8;
            block[rate - 1] ^= 0x80;
        }
        for group in inputs.chunks(WAYS * len) {
            // Lanes that have no input of their own repeat the last.
            let inputs: [&[u8]; WAYS] =
                from_fn(|way| &group[(way * len).min(group.len() - len)..][..len]);
            let mut states = States::zeros(unit);
            let mut at = 0;
            while at < whole_len {
                states.absorb(inputs.map(|input| &input[at..]), rate / 8);
                states.permute();
                at += rate;
            }
            for (block, input) in last_blocks.iter_mut().zip(inputs) {
                block[..len - whole_len].copy_from_slice(&input[whole_len..]);
            }
            states.absorb(last_blocks.each_ref().map(|block| &block[..]), rate / 8);

            let mut unfilled: [&mut [u8]; WAYS] = from_fn(|way| {
                if way * len < group.len() { outputs.next().unwrap_or_default() } else { &mut [] }
            });
            while let longest @ 1.. = unfilled.iter().map(|output| output.len()).fold(0, usize::max)
            {
                states.permute();
                let squeezed = longest.next_multiple_of(8).clamp(8 * WAYS, rate);
                let mut blocks = short_blocks.each_mut().map(|block| &mut block[..]);
                for (block, output) in blocks.iter_mut().zip(&mut unfilled) {
                    if output.len() >= squeezed {
                        *block = output;
                    }
                }
                states.squeeze(&mut blocks, squeezed / 8);
                for (output, block) in unfilled.iter_mut().zip(&short_blocks) {
                    let done = output.split_off_mut(..output.len().min(rate)).unwrap_or_default();
                    if (1..squeezed).contains(&done.len()) {
                        done.copy_from_slice(&block[..done.len()]);
                    }
                }
            }
            states.wipe();
        }
        (last_blocks, short_blocks) = ([[0; MAX_RATE]; WAYS], [[0; MAX_RATE]; WAYS]);
        zeroize::optimization_barrier(&(&last_blocks, &short_blocks));
    }
}

impl BackendClosure for HashEach<'_, '_> {
    fn call_once<B: keccak::Backend>(self) {
        let Self { sponge, inputs, len, outputs } = self;
        let mut states = ParState1600::<B>::default();
        assert!(states.len() <= WAYS);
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
            let mut unfilled: [&mut [u8]; WAYS] = from_fn(|way| {
                if way * len < inputs.len() { outputs.next().unwrap_or_default() } else { &mut [] }
            });
            loop {
                for (state, output) in states.iter().zip(&mut unfilled) {
                    let block = output.split_off_mut(..output.len().min(sponge.rate));
                    let (words, tail) = block.unwrap_or_default().as_chunks_mut();
                    words.iter_mut().zip(state).for_each(|(to, lane)| *to = lane.to_le_bytes());
                    tail.iter_mut()
                        .zip(state[words.len()].to_le_bytes())
                        .for_each(|(to, byte)| *to = byte);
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

#[cfg(test)]
mod tests {
    use sha3::{Digest, Sha3_512};
    use shake::{ExtendableOutput, Shake128, Shake256};

    use super::*;

    /// The expected values are from the crates `shake` and `sha3`.
    #[test]
    fn inputs_side_by_side_hash_as_they_do_alone() {
        type Alone = fn(&[u8], &mut [u8]);
        let sponges: [(Sponge, Alone, &[usize]); 3] = [
            (Sponge::SHAKE128, |data, to| Shake128::digest_xof(data, to), &[168, 8, 400, 67, 401]),
            (
                Sponge::SHAKE256,
                |data, to| Shake256::digest_xof(data, to),
                &[34, 135, 32, 136, 0, 144, 72],
            ),
            (Sponge::sha3(64), |data, to| to.copy_from_slice(&Sha3_512::digest(data)), &[64]),
        ];
        for backend in [Backend::available(), Backend::stand_ins()].concat() {
            for (sponge, alone, output_lens) in sponges {
                for len in [1, 24, sponge.rate - 1, sponge.rate, 2 * sponge.rate + 9] {
                    for count in [1, 2, 8, 11] {
                        let inputs: Vec<u8> =
                            (0..count * len).map(|i| (i * i % 251) as u8).collect();
                        let lens = output_lens.iter().cycle().take(count);
                        let mut outputs: Vec<_> = lens.map(|&len| vec![0; len]).collect();
                        let mut expected = outputs.clone();
                        inputs
                            .chunks(len)
                            .zip(&mut expected)
                            .for_each(|(data, to)| alone(data, to));
                        let each = outputs.iter_mut().map(Vec::as_mut_slice);
                        sponge.hash_each(backend, &inputs, len, each);
                        assert_eq!(outputs, expected, "{backend}, {count} of {len} bytes");
                    }
                }
            }
        }
    }
}
