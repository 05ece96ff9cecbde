//! PRG(2k) and PRG(2k + 1) for several equations k side by side (section 3, step 2).

use core::ops::Range;

use super::params::{Matrix, PUBLIC_SEED_LEN, Prg};
use crate::symmetric::keystream::{Keystream, LINE};
use crate::symmetric::shake_lanes::{BLOCK_LEN, ShakeLanes, WAYS};
use quadrica_simd::Backend;

/// The most equations at once.
pub(super) const MOST_LANES: usize = 16;

impl Prg {
    /// The bytes that are made at a time.
    pub(super) fn block_len(self) -> usize {
        match self {
            Self::Aes => LINE,
            Self::Shake => BLOCK_LEN,
        }
    }
}

/// The bytes of one matrix of some equations, before they are sampled.
pub(super) struct Generator<'a> {
    seed: &'a [u8],
    backend: Backend,
    aes: Option<Keystream>,
    shake: [Option<ShakeLanes>; MOST_LANES / WAYS],
    matrix: Matrix,
    equations: Range<usize>,
    /// The place in each stream.
    at: usize,
}

impl<'a> Generator<'a> {
    #[inline(always)]
    pub(super) fn new(prg: Prg, seed: &'a [u8], backend: Backend) -> Self {
        let aes = if prg == Prg::Aes { Some(Keystream::new(seed, backend)) } else { None };
        let shake = [const { None }; _];
        Self { seed, backend, aes, shake, matrix: Matrix::P1, equations: 0..0, at: 0 }
    }

    /// Turns to `matrix` of these equations, from byte `at` on, which starts a block.
    pub(super) fn open(&mut self, matrix: Matrix, equations: Range<usize>, at: usize) {
        self.matrix = matrix;
        self.equations = equations.clone();
        self.at = at;
        if self.aes.is_some() {
            return;
        }
        let input = |k: usize| {
            let mut input = [0; PUBLIC_SEED_LEN + 2];
            input[..PUBLIC_SEED_LEN].copy_from_slice(self.seed);
            input[PUBLIC_SEED_LEN..].copy_from_slice(&number(matrix, k).to_be_bytes());
            input
        };
        for (index, lanes) in self.shake.iter_mut().enumerate() {
            let group = equations.clone().skip(index * WAYS).take(WAYS);
            *lanes = (group.len() > 0).then(|| ShakeLanes::new(group.map(input), self.backend));
            lanes.iter_mut().for_each(|lanes| lanes.skip(at / BLOCK_LEN));
        }
    }

    /// Makes the next `len` bytes of each stream, and the rest of their last block. The streams lie
    /// `pitch` apart in `windows`, and `visit` gets each with its lane while it is still in the cache.
    pub(super) fn next(
        &mut self,
        windows: &mut [u8],
        [pitch, len]: [usize; 2],
        mut visit: impl FnMut(usize, &mut [u8]),
    ) {
        if let Some(aes) = &mut self.aes {
            for (lane, k) in self.equations.clone().enumerate() {
                let window = &mut windows[lane * pitch..][..pitch];
                aes.count_from(u128::from(number(self.matrix, k)) << 64);
                aes.read(self.at..self.at + len, window);
                visit(lane, window);
            }
        }
        for (index, lanes) in self.shake.iter_mut().flatten().enumerate() {
            let first = index * WAYS;
            lanes.squeeze(&mut windows[first * pitch..], pitch, len.div_ceil(BLOCK_LEN));
            for lane in first..self.equations.len().min(first + WAYS) {
                visit(lane, &mut windows[lane * pitch..][..pitch]);
            }
        }
        self.at += len;
    }
}

/// The i of PRG(i) for equation `k`.
fn number(matrix: Matrix, k: usize) -> u16 {
    (2 * k + matrix as usize) as u16
}
