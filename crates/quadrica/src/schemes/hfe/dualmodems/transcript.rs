//! The challenges. Each is G(message, data), which is TupleHash of SP 800-185 on that pair.

use alloc::boxed::Box;
use alloc::vec::Vec;

use cshake::digest::{ExtendableOutput, Update};
use cshake::{CShake128, CShake256};
use quadrica_algebra::gf2::BitVector;

use super::params::Params;
use crate::base::{Message, Result};

/// G, once it has absorbed the message.
pub(super) struct Transcript<'a> {
    p: &'a Params,
    state: State,
}

#[derive(Clone)]
enum State {
    Level128(CShake128),
    Higher(CShake256),
}

impl State {
    fn update(&mut self, bytes: &[u8]) {
        match self {
            Self::Level128(state) => state.update(bytes),
            Self::Higher(state) => state.update(bytes),
        }
    }

    /// Announces an element of the tuple: `left_encode` of its length in bits.
    fn begin(&mut self, len: u64) {
        let digits = bit_length_digits(len);
        self.update(&[digits.len() as u8]);
        self.update(&digits);
    }

    /// Appends `right_encode` of the output's length in bits, and squeezes.
    fn finish(mut self, len: usize) -> Box<[u8]> {
        let digits = bit_length_digits(len as u64);
        self.update(&digits);
        self.update(&[digits.len() as u8]);
        match self {
            Self::Level128(state) => state.finalize_boxed(len),
            Self::Higher(state) => state.finalize_boxed(len),
        }
    }
}

/// 8·`len` in base 256, from the highest digit, of which there is at least one.
fn bit_length_digits(len: u64) -> Vec<u8> {
    let bits = 8 * u128::from(len);
    bits.to_be_bytes()[(bits | 1).leading_zeros() as usize / 8..].to_vec()
}

impl<'a> Transcript<'a> {
    pub(super) fn new(p: &'a Params, message: Message<'_>) -> Result<Self> {
        let mut state = match p.level {
            128 => State::Level128(CShake128::new_with_function_name(b"TupleHash", b"")),
            _ => State::Higher(CShake256::new_with_function_name(b"TupleHash", b"")),
        };
        let (len, message) = message.measure()?;
        state.begin(len);
        message.absorb(|part| state.update(part))?;
        Ok(Self { p, state })
    }

    /// G(message, the concatenation of `parts`, `len`).
    fn challenge(&self, parts: &[&[u8]], len: usize) -> Box<[u8]> {
        let mut state = self.state.clone();
        state.begin(parts.iter().map(|part| part.len() as u64).sum());
        parts.iter().for_each(|part| state.update(part));
        state.finish(len)
    }

    /// yᵢ.
    pub(super) fn target(&self, i: usize) -> BitVector {
        let digest = self.challenge(&[&(i as u32).to_le_bytes()], self.p.node_len());
        BitVector::from_bytes(&digest, self.p.m)
    }

    /// The rows of t, each as the bytes of its m bits.
    pub(super) fn mixer(&self, preimages: &[u8]) -> Vec<Vec<u8>> {
        let row_len = self.p.m / 8;
        let rows = self.challenge(&[preimages], self.p.alpha * row_len);
        rows.chunks(row_len).map(<[u8]>::to_vec).collect()
    }

    /// The leaves o that are to be opened.
    pub(super) fn openings(&self, preimages: &[u8], r: &[u8]) -> Vec<usize> {
        let words = self.challenge(&[preimages, r], 4 * self.p.theta);
        let leaf = |word: &[u8; 4]| u32::from_le_bytes(*word) as usize % self.p.leaves();
        words.as_chunks().0.iter().map(leaf).collect()
    }
}

/// The `items` whose bits in a row of t are set.
pub(super) fn selected<T>(row: &[u8], items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    items.enumerate().filter(|(j, _)| row[j / 8] >> (j % 8) & 1 == 1).map(|(_, item)| item)
}
