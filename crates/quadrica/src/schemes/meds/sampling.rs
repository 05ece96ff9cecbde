//! Matrices and challenges from SHAKE256.

use alloc::vec::Vec;

use quadrica_algebra::prime::{Matrix, PrimeField};
use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::declassify;
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};
use zeroize::Zeroizing;

use super::params::{Params, SEED_LEN};
use crate::base::Result;
use crate::symmetric::sponge::Sponge;

const RATE: usize = Sponge::SHAKE256.rate;

pub(super) fn xof(input: &[u8]) -> Shake256Reader {
    Shake256::default().chain(input).finalize_xof()
}

/// Fills `entries` from the words of `stream` that are below q, and returns how many it filled.
fn accept(field: PrimeField, entries: &mut [u16], stream: &[u8]) -> usize {
    const RUN: usize = 16;
    let low_bits = (1 << field.bits()) - 1;
    let q = field.order();
    let mut count = 0;
    let entry = |word: &[u8; 2]| u16::from_le_bytes(*word) & low_bits;
    for run in stream.as_chunks().0.chunks(RUN) {
        // A word that is rejected says nothing of those that are kept.
        if let (Ok(run), Some(places)) =
            (<&[_; RUN]>::try_from(run), entries[count..].first_chunk_mut::<RUN>())
        {
            places.iter_mut().zip(run).for_each(|(place, word)| *place = entry(word));
            if declassify(places.iter().fold(true, |all, &entry| all & (entry < q))) {
                count += RUN;
                continue;
            }
        }
        for word in run {
            let Some(place) = entries.get_mut(count) else { return count };
            *place = entry(word);
            count += usize::from(declassify(*place < q));
        }
    }
    count
}

/// Fills `entries` from `stream`, and reads no more of it than that takes.
pub(super) fn sample(field: PrimeField, mut entries: &mut [u16], stream: &mut Shake256Reader) {
    let mut buffer = [0; 8 * RATE];
    while !entries.is_empty() {
        let words = &mut buffer[..(2 * entries.len()).min(8 * RATE)];
        stream.read(words);
        let count = accept(field, entries, words);
        entries = &mut entries[count..];
    }
}

/// The next matrix of `stream`.
pub(super) fn matrix(
    field: PrimeField,
    (rows, columns): (usize, usize),
    stream: &mut Shake256Reader,
) -> Result<Matrix> {
    let mut entries = Zeroizing::new(vec![0; rows * columns]);
    sample(field, &mut entries, stream);
    Ok(Matrix::new(field, rows, columns, &entries)?)
}

/// Draws matrices of `len` entries from the streams of many seeds, which it makes side by side.
pub(super) struct Sampler {
    field: PrimeField,
    /// The start of each stream, with room for a few rejections.
    starts: Scratch,
    start_len: usize,
    entries: Zeroizing<Vec<u16>>,
}

impl Sampler {
    /// For up to `count` seeds at a time.
    pub(super) fn new(field: PrimeField, len: usize, count: usize) -> Self {
        let start_len = (2 * len + 16).next_multiple_of(RATE);
        let entries = Zeroizing::new(vec![0; len]);
        Self { field, starts: Scratch::zeros(count * start_len), start_len, entries }
    }

    /// Fills each of `places` from the stream of a seed, after passing over as many matrices as it says.
    pub(super) fn fill<'a>(
        &mut self,
        seeds: &[u8],
        places: impl Iterator<Item = (&'a mut [i16], usize)>,
    ) {
        let Self { field, ref mut starts, start_len, ref mut entries } = *self;
        Sponge::SHAKE256.hash_each(field.backend(), seeds, SEED_LEN, starts.chunks_mut(start_len));
        for ((seed, start), (place, skip)) in
            seeds.chunks(SEED_LEN).zip(starts.chunks(start_len)).zip(places)
        {
            if skip > 0 || accept(field, entries, start) < entries.len() {
                let mut stream = xof(seed);
                (0..=skip).for_each(|_| sample(field, entries, &mut stream));
            }
            place.iter_mut().zip(entries.iter()).for_each(|(to, &entry)| *to = entry as i16);
        }
    }
}

/// For each round the public code that it is opened against: the base, but for w of them.
pub(super) fn challenge(p: &Params, digest: &[u8]) -> Vec<usize> {
    let mut stream = xof(digest);
    let mut h = vec![0; p.t];
    let mut missing = p.w;
    let mut below_power_of_two = |bound: usize| {
        let bits = bound.next_power_of_two().ilog2() as usize;
        let mut bytes = [0; 2];
        stream.read(&mut bytes[..bits.div_ceil(8)]);
        usize::from(u16::from_le_bytes(bytes)) & ((1 << bits) - 1)
    };
    while missing > 0 {
        if let Some(code @ 0) = h.get_mut(below_power_of_two(p.t)) {
            while !(1..p.s).contains(code) {
                *code = below_power_of_two(p.s);
            }
            missing -= 1;
        }
    }
    h
}
