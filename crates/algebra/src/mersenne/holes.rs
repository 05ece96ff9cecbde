//! Sampling that shifts nothing. Bytes are masked with q, and each that then equals q is a *hole*,
//! which takes the next byte from the stream's end that does not.
//!
//! This is for the public streams of a signer. The places of their holes decide addresses, but no
//! branch: a CPU would learn the branches of one key, and then sign faster with it than with others.

use quadrica_simd::{ByteJob, ByteUnit, Words};

use super::Mersenne;
use crate::base::bytes::{WIDEST, ones_before};

/// The vectors that share one test of whether the fills have run out.
pub(super) const RUN: usize = 4;

/// The elements that are left for the holes of one stream. Once they run out, a hole gets zero.
#[derive(Clone, Copy, Default)]
pub struct Fills {
    next: usize,
    count: usize,
}

impl Fills {
    /// The bytes that the fills from `len` bytes are kept in.
    pub const fn room(len: usize) -> usize {
        len.next_multiple_of(WIDEST) + RUN * WIDEST
    }

    /// Keeps in `room` the elements among the next `len` bytes of the stream's end, which are the
    /// first of `end`. Whole vectors are read.
    pub fn collect(&mut self, field: Mersenne, room: &mut [u8], end: &[u8], len: usize) {
        let room = &mut room[self.count..];
        self.count += field.backend.with_byte_unit(Collect { q: field.q, room, end, len });
    }

    /// Makes elements of the next `len` bytes of the stream, which are the first of `bytes`. The rest
    /// of their last vector is overwritten.
    pub fn sample(&mut self, field: Mersenne, room: &[u8], bytes: &mut [u8], len: usize) {
        field.backend.with_byte_unit(Sample { q: field.q, fills: self, room, bytes, len });
    }
}

struct Collect<'a> {
    q: u8,
    room: &'a mut [u8],
    end: &'a [u8],
    len: usize,
}

impl ByteJob for Collect<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) -> usize {
        let Self { q, room, end, len } = self;
        let mut count = 0;
        if const { B::COMPRESSES } {
            let q = unit.splat(u64::from_ne_bytes([q; 8]));
            for at in (0..len.div_ceil(B::BYTES)).map(|vector| vector * B::BYTES) {
                let elements = unit.load_bytes(&end[at..]) & q;
                let kept = first_bits((len - at).min(B::BYTES)) & !unit.equal_bytes(elements, q);
                unit.compress_bytes(elements, kept).store_bytes(&mut room[count..]);
                count += kept.count_ones() as usize;
            }
        } else {
            for &byte in &end[..len] {
                room[count] = byte & q;
                count += usize::from(byte & q != q);
            }
        }
        room[count..][..RUN * WIDEST].fill(0);
        count
    }
}

/// A word with its lowest `count` bits set, from 1 to 64.
#[inline(always)]
pub(super) fn first_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

struct Sample<'a> {
    q: u8,
    fills: &'a mut Fills,
    room: &'a [u8],
    bytes: &'a mut [u8],
    len: usize,
}

impl ByteJob for Sample<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { q, fills, room, bytes, len } = self;
        let q = unit.splat(u64::from_ne_bytes([q; 8]));
        let Fills { mut next, count } = *fills;
        let room = &room[..count + RUN * WIDEST];
        let vectors = &mut bytes[..len.next_multiple_of(B::BYTES)];
        // What follows the stream in its last vector must not count as holes.
        let spare = len - len / B::BYTES * B::BYTES;
        let (whole, last) = vectors.split_at_mut(len - spare);
        let mut runs = whole.chunks_exact_mut(RUN * B::BYTES);
        for run in &mut runs {
            let fills = &room[next.min(count)..][..RUN * B::BYTES];
            let mut used = 0;
            unroll!(VECTOR < RUN => {
                let vector = &mut run[VECTOR * B::BYTES..];
                let elements = unit.load_bytes(vector) & q;
                let (filled, holes) = unit.replace_bytes(elements, q, &fills[used..]);
                filled.store_bytes(vector);
                used += holes;
            });
            next += used;
        }
        for vector in runs.into_remainder().chunks_exact_mut(B::BYTES) {
            let elements = unit.load_bytes(vector) & q;
            let (filled, holes) = unit.replace_bytes(elements, q, &room[next.min(count)..]);
            filled.store_bytes(vector);
            next += holes;
        }
        if spare > 0 {
            let elements = unit.load_bytes(last) & q & ones_before(unit, spare);
            let (filled, holes) = unit.replace_bytes(elements, q, &room[next.min(count)..]);
            filled.store_bytes(last);
            next += holes;
        }
        fills.next = next;
    }
}
