//! The dot product of public weights with the elements of a public stream, which is read once and in
//! order, and is never sampled.
//!
//! A [hole](super::holes) is q, which counts as zero. So the product is that of the masked bytes, plus
//! that of the fills with the weights of the holes, which wait for the stream's end.

use quadrica_simd::{ByteJob, ByteUnit, Words};

use super::holes::{RUN, first_bits};
use super::{Fills, Mersenne};
use crate::base::bytes::{WIDEST, ones_before};

/// The product so far.
#[derive(Clone, Copy, Default)]
pub struct StreamDot {
    value: u8,
    holes: usize,
    filled: usize,
}

/// What the products of streams of one shape share.
#[derive(Clone, Copy)]
pub struct Weights<'a> {
    /// The field.
    pub field: Mersenne,
    /// One for each element, and then zeros up to a whole number of widest vectors.
    pub weights: &'a [u8],
    /// The number of elements.
    pub len: usize,
    /// The bytes of a stream.
    pub tau: usize,
}

impl StreamDot {
    /// The bytes in which the weights of a stream's holes wait.
    pub const fn room(len: usize, tau: usize) -> usize {
        Fills::room(tau - len)
    }

    /// Takes in `count` bytes of the stream from place `at` on, which are the first of `bytes`. Whole
    /// vectors are read. Every piece but the last is a whole number of the widest.
    pub fn add_vartime(
        &mut self,
        weights: Weights<'_>,
        bytes: &[u8],
        [at, count]: [usize; 2],
        room: &mut [u8],
    ) {
        assert!(at.is_multiple_of(WIDEST) && count <= Mersenne::MAX_TERMS / 2);
        weights.field.backend.with_byte_unit(Job { dot: self, weights, bytes, at, count, room });
    }

    /// The product, once the whole stream is in.
    pub fn value(self) -> u8 {
        self.value
    }
}

struct Job<'a> {
    dot: &'a mut StreamDot,
    weights: Weights<'a>,
    bytes: &'a [u8],
    at: usize,
    count: usize,
    room: &'a mut [u8],
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { dot, weights: Weights { field, weights, len, tau }, bytes, at, count, room } =
            self;
        let StreamDot { value, mut holes, mut filled } = *dot;
        let q = unit.splat(u64::from_ne_bytes([field.q; 8]));
        // No more holes than this can get a fill.
        let most = tau - len;
        let waiting = &mut room[..most + RUN * WIDEST];
        let mut sum = u32::from(value);
        let mut sums = [unit.zero(); RUN];

        // Holes after the last element come last and weigh nothing, so they do no harm.
        let start_len = len.saturating_sub(at).min(count);
        let start = &bytes[..start_len.next_multiple_of(B::BYTES)];
        let start_weights = &weights[at.min(len)..][..start.len()];
        let mut runs = start.chunks_exact(RUN * B::BYTES);
        let mut weights_of_runs = start_weights.chunks_exact(RUN * B::BYTES);
        for (bytes, weights) in (&mut runs).zip(&mut weights_of_runs) {
            let to = &mut waiting[holes.min(most)..];
            holes += add_run::<B, RUN>(unit, &mut sums, [bytes, weights], q, to);
        }
        let rest = runs.remainder().chunks_exact(B::BYTES);
        for (bytes, weights) in rest.zip(weights_of_runs.remainder().chunks_exact(B::BYTES)) {
            let to = &mut waiting[holes.min(most)..];
            holes += add_run::<B, 1>(unit, &mut sums, [bytes, weights], q, to);
        }

        let end = start_len..count.min(tau - at);
        let holes_to_fill = holes.min(most);
        if const { B::COMPRESSES } {
            let mut from = end.start;
            while from < end.end && filled < holes_to_fill {
                let elements = unit.load_bytes(&bytes[from..]) & q;
                let own = first_bits((end.end - from).min(B::BYTES));
                let kept = own & !unit.equal_bytes(elements, q);
                let weights = unit.load_bytes(&waiting[filled..]);
                let weights = weights & ones_before(unit, holes_to_fill - filled);
                sums[0] = unit.add_dots(sums[0], unit.compress_bytes(elements, kept), weights);
                filled += kept.count_ones() as usize;
                from += B::BYTES;
            }
        } else {
            let fills = bytes[end].iter().map(|byte| byte & field.q).filter(|&e| e != field.q);
            for (&weight, fill) in waiting[filled..holes_to_fill].iter().zip(fills) {
                sum += u32::from(weight) * u32::from(fill);
                filled += 1;
            }
        }
        let value = field.reduce(sum + total(unit, sums));
        *dot = StreamDot { value, holes, filled };
    }
}

/// Adds the products of so many vectors, and writes the weights of their holes. Returns how many.
#[inline(always)]
fn add_run<B: ByteUnit, const VECTORS: usize>(
    unit: B,
    sums: &mut [B::Words; RUN],
    [bytes, weights]: [&[u8]; 2],
    q: B::Words,
    waiting: &mut [u8],
) -> usize {
    let waiting = &mut waiting[..VECTORS * B::BYTES];
    let mut holes = 0;
    let mut places = 0;
    unroll!(VECTOR < VECTORS => {
        let at = VECTOR * B::BYTES;
        let end = at + B::BYTES;
        let elements = unit.load_bytes(&bytes[at..]) & q;
        let of_vector = unit.load_bytes(&weights[at..]);
        let sum = &mut sums[VECTOR % RUN];
        *sum = unit.add_dots(*sum, elements, of_vector);
        places |= unit.equal_bytes(elements, q) << (at % WIDEST);
        // Narrow vectors wait until their places fill a word.
        if end.is_multiple_of(WIDEST) || VECTOR + 1 == VECTORS {
            let weights = &weights[at - at % WIDEST..end];
            let to = &mut waiting[holes..][..weights.len()];
            if const { B::COMPRESSES } {
                unit.compress_bytes(of_vector, places).store_bytes(to);
            } else {
                keep_vartime(to, weights, places);
            }
            holes += core::mem::take(&mut places).count_ones() as usize;
        }
    });
    holes
}

/// Writes the bytes of `from` in `places` to the start of `to`, and may write two more.
#[inline(always)]
fn keep_vartime(to: &mut [u8], from: &[u8], mut places: u64) {
    // With q = 127 there are seldom more than two, and a branch on how many would be a guess.
    for pair in to.as_chunks_mut::<2>().0 {
        for byte in pair {
            *byte = from[places.trailing_zeros() as usize % from.len()];
            places &= places.wrapping_sub(1);
        }
        if places == 0 {
            break;
        }
    }
}

/// The sum of all quads, which must be below 2³².
#[inline(always)]
pub(super) fn total<B: ByteUnit, const N: usize>(_: B, sums: [B::Words; N]) -> u32 {
    let mut words = [0; quadrica_simd::MAX_LANES];
    let mut total = 0_u64;
    for sum in sums {
        sum.store(&mut words);
        total = words[..B::LANES].iter().fold(total, |total, &word| total.wrapping_add(word));
    }
    (total as u32).wrapping_add((total >> 32) as u32)
}
