//! SHAKE256 whose last permutations run beside those of other inputs. Up to four states take about as
//! long as one, and hashing is a tenth of a signature that takes microseconds.

use keccak::{BackendClosure, Keccak, ParState1600, State1600};

use super::sponge::Sponge;

const RATE: usize = Sponge::SHAKE256.rate;

/// It lives on the stack, which is cleared after all work on secrets.
#[derive(Clone, Default)]
pub(crate) struct Shake {
    state: State1600,
    /// The bytes of the block so far.
    used: usize,
}

impl Shake {
    /// The state that has absorbed each of `parts`.
    pub(crate) fn of(parts: &[&[u8]]) -> Self {
        let mut shake = Self::default();
        parts.iter().for_each(|part| shake.update(part));
        shake
    }

    pub(crate) fn update(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            // A word of the input lies across two of the state.
            let shift = 8 * (self.used % 8);
            let part = bytes.split_off(..bytes.len().min(RATE - self.used)).unwrap_or_default();
            let (words, tail) = part.as_chunks();
            let last = tail.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
            let words = words.iter().map(|word| u64::from_le_bytes(*word)).chain([last, 0]);
            let mut carried = 0;
            for (lane, word) in self.state[self.used / 8..].iter_mut().zip(words) {
                *lane ^= word << shift | carried;
                carried = word >> 1 >> (63 - shift);
            }
            self.used += part.len();
            if self.used == RATE {
                Keccak::new().with_f1600(|permute| permute(&mut self.state));
                self.used = 0;
            }
        }
    }

    pub(crate) fn squeeze(&self, output: &mut [u8]) {
        Self::squeeze_together([(self, output)]);
    }

    /// Fills each output from its own state.
    pub(crate) fn squeeze_together<const N: usize>(each: [(&Self, &mut [u8]); N]) {
        Keccak::new().with_backend(Squeeze(each));
    }
}

struct Squeeze<'a, const N: usize>([(&'a Shake, &'a mut [u8]); N]);

impl<const N: usize> BackendClosure for Squeeze<'_, N> {
    fn call_once<B: keccak::Backend>(mut self) {
        let mut states = ParState1600::<B>::default();
        let mut rest = &mut self.0[..];
        while let Some(group @ [_, ..]) = rest.split_off_mut(..rest.len().min(states.len())) {
            for (state, (shake, _)) in states.iter_mut().zip(&*group) {
                *state = shake.state;
                state[shake.used / 8] ^= Sponge::SHAKE256.suffix << (8 * (shake.used % 8));
                state[RATE / 8 - 1] ^= 1 << 63;
            }
            while let Some(last) = group.iter().rposition(|(_, output)| !output.is_empty()) {
                match last {
                    0 => B::get_f1600()(&mut states[0]),
                    _ => B::get_par_f1600()(&mut states),
                }
                for (state, (_, output)) in states.iter().zip(&mut *group) {
                    let block = output.split_off_mut(..output.len().min(RATE)).unwrap_or_default();
                    let (words, tail) = block.as_chunks_mut();
                    words.iter_mut().zip(state).for_each(|(to, lane)| *to = lane.to_le_bytes());
                    tail.iter_mut()
                        .zip(state[words.len()].to_le_bytes())
                        .for_each(|(to, byte)| *to = byte);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use shake::{ExtendableOutput, Shake256};

    use super::*;

    /// The expected values are from the crate `shake`.
    #[test]
    fn any_cut_of_any_inputs_hashes_as_the_whole() {
        let input: Vec<u8> = (0..300).map(|i| (i * i % 251) as u8).collect();
        for len in [0, 7, 8, 135, 136, 137, 272, 300] {
            for cut in 0..=len {
                let inputs = [&input[..len], &input[cut..], &input[..cut]];
                let states = [
                    Shake::of(&[&input[..cut], &input[cut..len]]),
                    Shake::of(&[inputs[1]]),
                    Shake::of(&[inputs[2]]),
                ];
                let mut outputs = [vec![0; cut], vec![0; 137], vec![0; 5]];
                let mut expected = outputs.clone();
                inputs
                    .iter()
                    .zip(&mut expected)
                    .for_each(|(input, to)| Shake256::digest_xof(input, to));
                let [a, b, c] = &mut outputs;
                Shake::squeeze_together([(&states[0], a), (&states[1], b), (&states[2], c)]);
                assert_eq!(outputs, expected);
            }
        }
    }
}
