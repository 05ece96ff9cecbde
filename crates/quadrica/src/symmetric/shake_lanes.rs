//! Several streams of SHAKE128 from short public inputs, made side by side and a few blocks at a time.

use keccak::{BackendClosure, Keccak, ParState1600, State1600};
use quadrica_simd::{ByteJob, ByteUnit};

use super::keccak8::States;
pub(crate) use super::keccak8::WAYS;
use super::sponge::Sponge;
use quadrica_simd::Backend;

pub(crate) const BLOCK_LEN: usize = Sponge::SHAKE128.rate;

/// Up to [`WAYS`] streams.
#[derive(Clone)]
pub(crate) struct ShakeLanes {
    /// Word i of every state is in row i.
    words: [[u64; WAYS]; 25],
    count: usize,
    backend: Backend,
}

impl ShakeLanes {
    /// Each input is shorter than a block.
    pub(crate) fn new<const LEN: usize>(
        inputs: impl Iterator<Item = [u8; LEN]>,
        backend: Backend,
    ) -> Self {
        let mut lanes = Self { words: [[0; WAYS]; 25], count: 0, backend };
        for input in inputs {
            let mut state = State1600::default();
            Sponge::SHAKE128.absorb(&mut state, &input, 0);
            lanes.words.iter_mut().zip(state).for_each(|(row, word)| row[lanes.count] = word);
            lanes.count += 1;
        }
        lanes
    }

    /// Passes over so many blocks of each stream.
    pub(crate) fn skip(&mut self, blocks: usize) {
        self.run(blocks, None);
    }

    /// Writes the next `blocks` of each stream, `pitch` bytes apart.
    pub(crate) fn squeeze(&mut self, outputs: &mut [u8], pitch: usize, blocks: usize) {
        self.run(blocks, Some((outputs, pitch)));
    }

    fn run(&mut self, blocks: usize, outputs: Option<(&mut [u8], usize)>) {
        let backend = self.backend;
        let job = Job { lanes: self, blocks, outputs };
        if backend.vector_len() == 8 * WAYS {
            backend.with_byte_unit(job);
        } else {
            Keccak::new().with_backend(job);
        }
    }
}

struct Job<'a> {
    lanes: &'a mut ShakeLanes,
    blocks: usize,
    outputs: Option<(&'a mut [u8], usize)>,
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        if const { B::LANES != WAYS } {
            unreachable!();
        }
        let Self { lanes, blocks, mut outputs } = self;
        let mut states = States::load(unit, &lanes.words);
        let mut unwanted = [[0; BLOCK_LEN]; WAYS];
        for block in 0..blocks {
            states.permute();
            if let Some((outputs, pitch)) = &mut outputs {
                let mut to = unwanted.each_mut().map(|block| &mut block[..]);
                let mut rest = &mut **outputs;
                for to in &mut to[..lanes.count] {
                    let output = rest.split_off_mut(..rest.len().min(*pitch)).unwrap_or_default();
                    *to = &mut output[block * BLOCK_LEN..][..BLOCK_LEN];
                }
                states.squeeze(&mut to, BLOCK_LEN / 8);
            }
        }
        states.store(&mut lanes.words);
    }
}

impl BackendClosure for Job<'_> {
    fn call_once<B: keccak::Backend>(self) {
        let Self { lanes, blocks, mut outputs } = self;
        let mut states = ParState1600::<B>::default();
        for first in (0..lanes.count).step_by(states.len()) {
            let group = first..lanes.count.min(first + states.len());
            for (state, lane) in states.iter_mut().zip(group.clone()) {
                *state = lanes.words.each_ref().map(|row| row[lane]);
            }
            for block in 0..blocks {
                B::get_par_f1600()(&mut states);
                let Some((outputs, pitch)) = &mut outputs else { continue };
                for (state, lane) in states.iter().zip(group.clone()) {
                    let to = &mut outputs[lane * *pitch + block * BLOCK_LEN..][..BLOCK_LEN];
                    let words = to.as_chunks_mut().0.iter_mut();
                    words.zip(state).for_each(|(to, word)| *to = word.to_le_bytes());
                }
            }
            for (state, lane) in states.iter().zip(group) {
                lanes.words.iter_mut().zip(state).for_each(|(row, &word)| row[lane] = word);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use shake::{ExtendableOutput, Shake128};

    use super::*;

    /// The expected values are from the crate `shake`.
    #[test]
    fn streams_go_on_where_they_stopped() {
        for backend in [Backend::available(), Backend::stand_ins()].concat() {
            for count in [1, 5, WAYS as u8] {
                let inputs = (0..count).map(|lane| [lane; 18]);
                let mut lanes = ShakeLanes::new(inputs.clone(), backend);
                let pitch = 3 * BLOCK_LEN;
                let mut outputs = vec![0; usize::from(count) * pitch];
                lanes.skip(2);
                lanes.squeeze(&mut outputs, pitch, 1);
                lanes.squeeze(&mut outputs[BLOCK_LEN..], pitch, 2);
                for (input, output) in inputs.zip(outputs.chunks(pitch)) {
                    let mut expected = [0; 5 * BLOCK_LEN];
                    Shake128::digest_xof(input, &mut expected);
                    assert_eq!(output, &expected[2 * BLOCK_LEN..], "{backend}");
                }
            }
        }
    }
}
