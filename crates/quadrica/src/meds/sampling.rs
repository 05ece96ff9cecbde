//! Matrices and challenges from SHAKE256.

use quadrica_algebra::prime::{Matrix, PrimeField};
use quadrica_algebra::small::batch::Scratch;
use quadrica_simd::declassify;
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};
use zeroize::Zeroizing;

use super::params::{Params, SEED_LEN};
use crate::Result;
use crate::symmetric::sponge::Sponge;

const RATE: usize = Sponge::SHAKE256.rate;

pub(super) fn xof(input: &[u8]) -> Shake256Reader {
    Shake256::default().chain(input).finalize_xof()
}

/// Fills `entries` from the words of `stream` that are below q, and returns how many it filled.
fn accept(field: PrimeField, entries: &mut [u16], stream: &[u8]) -> usize {
    const RUN: usize = 16;
    let (low_bits, q, mut count) = ((1 << field.bits()) - 1, field.order(), 0);
    let entry = |word: &[u8; 2]| u16::from_le_bytes(*word) & low_bits;
    for run in stream.as_chunks().0.chunks(RUN) {
        // A word that is rejected says nothing of those that are kept.
        if let (Ok(run), Some(places)) =
            (<&[_; RUN]>::try_from(run), entries[count..].first_chunk_mut::<RUN>())
        {
            *places = run.each_ref().map(entry);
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
    let mut buffer = Scratch::zeros(8 * RATE);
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

/// A matrix from the stream of each seed, after passing over as many as `skips` says.
pub(super) fn matrices(
    field: PrimeField,
    (rows, columns): (usize, usize),
    seeds: &[u8],
    skips: impl Iterator<Item = usize>,
) -> Result<Vec<Matrix>> {
    // The streams are made side by side, with room for a few rejections.
    let len = (2 * rows * columns + 16).next_multiple_of(RATE);
    let mut streams = Scratch::zeros(seeds.len() / SEED_LEN * len);
    Sponge::SHAKE256.hash_each(field.backend(), seeds, SEED_LEN, streams.chunks_mut(len));

    let mut entries = Zeroizing::new(vec![0; rows * columns]);
    let next = |((seed, start), skip): ((&[u8], &[u8]), usize)| {
        if skip > 0 || accept(field, &mut entries, start) < entries.len() {
            let mut stream = xof(seed);
            (0..=skip).for_each(|_| sample(field, &mut entries, &mut stream));
        }
        Ok(Matrix::new(field, rows, columns, &entries)?)
    };
    seeds.chunks(SEED_LEN).zip(streams.chunks(len)).zip(skips).map(next).collect()
}

/// For each round the public code that it is opened against: the base, but for w of them.
pub(super) fn challenge(p: &Params, digest: &[u8]) -> Vec<usize> {
    let (mut stream, mut h, mut missing) = (xof(digest), vec![0; p.t], p.w);
    let mut below_power_of_two = |bound: usize| {
        let (bits, mut bytes) = (bound.next_power_of_two().ilog2() as usize, [0; 2]);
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
