//! A set, and the sizes that follow from it.

use core::ops::Range;

use quadrica_algebra::prime::PrimeField;
use quadrica_simd::Backend;

use crate::base::Result;

/// The length of a digest, a salt and every seed but a round's.
pub(super) const SEED_LEN: usize = 32;

/// An attempt fails with a chance of a few in q, so no working hash needs this many.
pub(super) const MAX_ATTEMPTS: usize = 64;

/// Each thread holds up to 3 MB, and more would only wait for the serial parts.
pub(super) const MAX_THREADS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    /// NIST's round 1, version 1.1: a response is an isometry, and the seeds form a tree.
    Round1,
    /// A response is two codewords, from which the verifier solves for the isometry.
    Compact,
    /// The same, with each commitment hashed by itself first.
    Parhash,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Params {
    pub(super) q: u16,
    /// The rows of a matrix, and also k, the dimension of a code.
    pub(super) m: usize,
    /// The number of public codes, the base included.
    pub(super) s: usize,
    /// The number of rounds.
    pub(super) t: usize,
    /// The number of challenges that are not zero.
    pub(super) w: usize,
    /// ℓ, the length of a round's seed.
    pub(super) seed_len: usize,
    pub(super) format: Format,
}

impl Params {
    pub(super) fn field(&self, backend: Backend) -> Result<PrimeField> {
        Ok(PrimeField::new(self.q, backend)?)
    }

    pub(super) fn is_compact(&self) -> bool {
        self.format != Format::Round1
    }

    /// The rows that every image starts with.
    pub(super) fn fixed_rows(&self) -> usize {
        if self.is_compact() { 2 } else { 0 }
    }

    /// The columns of a matrix.
    pub(super) fn n(&self) -> usize {
        self.m + usize::from(self.is_compact())
    }

    /// The columns of a generator.
    pub(super) fn code_len(&self) -> usize {
        self.m * self.n()
    }

    /// H = ⌈log₂ t⌉.
    pub(super) fn height(&self) -> usize {
        self.t.next_power_of_two().ilog2() as usize
    }

    pub(super) fn packed_len(&self, entries: usize) -> usize {
        (entries * (self.q.ilog2() as usize + 1)).div_ceil(8)
    }

    /// The entries of a public generator that its key holds.
    pub(super) fn stored_entries(&self) -> impl Iterator<Item = Range<usize>> {
        let len = self.code_len();
        let of_row_1 = if self.is_compact() { 0 } else { self.n() };
        let rows = (2..self.m).map(move |i| i * len + self.m..(i + 1) * len);
        core::iter::once(2 * len - of_row_1..2 * len).chain(rows)
    }

    pub(super) fn stored_count(&self) -> usize {
        self.stored_entries().map(|range| range.len()).sum()
    }

    pub(super) fn public_key_len(&self) -> usize {
        SEED_LEN + (self.s - 1) * self.packed_len(self.stored_count())
    }

    /// The sizes of the squares in a secret key: every A⁻¹, every B⁻¹, and a compact set's L.
    pub(super) fn secret_sizes(&self) -> impl Iterator<Item = usize> {
        let kinds = [self.m, self.n()].into_iter().chain(self.is_compact().then_some(self.m));
        kinds.flat_map(|size| core::iter::repeat_n(size, self.s - 1))
    }

    pub(super) fn secret_key_len(&self) -> usize {
        2 * SEED_LEN + self.secret_sizes().map(|size| self.packed_len(size * size)).sum::<usize>()
    }

    /// How many matrices a response has, and their rows. Each has m columns.
    pub(super) fn response_shape(&self) -> (usize, usize) {
        if self.is_compact() { (1, 2) } else { (2, self.m) }
    }

    /// The length of one matrix of a response.
    pub(super) fn response_matrix_len(&self) -> usize {
        self.packed_len(self.response_shape().1 * self.m)
    }

    /// The lengths of the responses, the revealed seeds, the digest and the salt.
    pub(super) fn signature_parts(&self) -> [usize; 4] {
        let e = self.w.next_power_of_two().ilog2() as usize;
        let slots = if self.is_compact() {
            self.t - self.w
        } else {
            (1 << e) + self.w * self.height() - self.w * (e + 1)
        };
        let responses = self.w * self.response_shape().0 * self.response_matrix_len();
        [responses, slots * self.seed_len, SEED_LEN, SEED_LEN]
    }
}
