//! Sampling that shifts nothing. Bytes are masked with q, and each that then equals q is a *hole*,
//! which takes the next byte from the stream's end that does not.
//!
//! Where the holes are says nothing of the elements, so it is treated as public.

use quadrica_simd::{ByteJob, ByteUnit, Words, declassify};

use super::Mersenne;
use crate::base::bytes::WIDEST;

/// The elements that are left for the holes of one stream. Once they run out, a hole gets zero.
#[derive(Clone, Copy, Default)]
pub struct Fills {
    next: usize,
    count: usize,
}

impl Fills {
    /// The bytes that the fills from `len` bytes are kept in.
    pub const fn room(len: usize) -> usize {
        len.next_multiple_of(WIDEST) + 2 * WIDEST
    }

    /// Keeps the elements among the first `len` bytes of `end` in `room`. Whole vectors are read.
    pub fn new(field: Mersenne, room: &mut [u8], end: &[u8], len: usize) -> Self {
        Self {
            next: 0,
            count: field.backend.with_byte_unit(Collect { q: field.q, room, end, len }),
        }
    }

    /// Makes elements of the next `len` bytes of the stream, which are the first of `bytes`. The rest
    /// of their last vector is overwritten.
    pub fn sample(&mut self, field: Mersenne, room: &[u8], bytes: &mut [u8], len: usize) {
        field.backend.with_byte_unit(Sample::<false> { q: field.q, fills: self, room, bytes, len });
    }

    /// As [`sample`](Self::sample), for a stream that is secret. It tells Valgrind of each hole, which
    /// takes longer than filling it.
    pub fn sample_secret(&mut self, field: Mersenne, room: &[u8], bytes: &mut [u8], len: usize) {
        field.backend.with_byte_unit(Sample::<true> { q: field.q, fills: self, room, bytes, len });
    }
}

/// The masked vector, a bit for each of its first `len` bytes, and those of them that are holes.
#[inline(always)]
fn read<B: ByteUnit, const SECRET: bool>(
    unit: B,
    bytes: &[u8],
    len: usize,
    q: B::Words,
) -> (B::Words, u64, u64) {
    let elements = unit.load_bytes(bytes) & q;
    let own = u64::MAX >> (64 - len.min(B::BYTES));
    let holes = unit.equal_bytes(elements, q) & own;
    (elements, own, if SECRET { declassify(holes) } else { holes })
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
        let mask = unit.splat(u64::from_ne_bytes([q; 8]));
        let mut count = 0;
        for at in (0..len.div_ceil(B::BYTES)).map(|vector| vector * B::BYTES) {
            let (elements, own, holes) = read::<B, true>(unit, &end[at..], len - at, mask);
            let to = &mut room[count..][..B::BYTES];
            if const { B::EXPANDS } {
                unit.compress_bytes(elements, !holes).store_bytes(to);
            } else if holes == 0 {
                elements.store_bytes(to);
            } else {
                let (from, mut kept) = (&end[at..][..B::BYTES], own & !holes);
                for element in &mut to[..kept.count_ones() as usize] {
                    *element = from[kept.trailing_zeros() as usize % B::BYTES] & q;
                    kept &= kept - 1;
                }
            }
            count += (own & !holes).count_ones() as usize;
        }
        room[count..][..WIDEST].fill(0);
        count
    }
}

struct Sample<'a, const SECRET: bool> {
    q: u8,
    fills: &'a mut Fills,
    room: &'a [u8],
    bytes: &'a mut [u8],
    len: usize,
}

impl<const SECRET: bool> ByteJob for Sample<'_, SECRET> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { q, fills, room, bytes, len } = self;
        let mask = unit.splat(u64::from_ne_bytes([q; 8]));
        let Fills { mut next, count } = *fills;
        let room = &room[..count + WIDEST];
        let (whole, rest) = bytes.split_at_mut(len / B::BYTES * B::BYTES);
        for vector in whole.chunks_exact_mut(B::BYTES) {
            next += fill::<B, SECRET>(unit, vector, B::BYTES, mask, &room[next.min(count)..]);
        }
        if len > whole.len() {
            next += fill::<B, SECRET>(
                unit,
                &mut rest[..B::BYTES],
                len - whole.len(),
                mask,
                &room[next.min(count)..],
            );
        }
        fills.next = next;
    }
}

/// Returns the number of holes.
#[inline(always)]
fn fill<B: ByteUnit, const SECRET: bool>(
    unit: B,
    vector: &mut [u8],
    len: usize,
    q: B::Words,
    fills: &[u8],
) -> usize {
    let (elements, _, holes) = read::<B, SECRET>(unit, vector, len, q);
    if const { B::EXPANDS } {
        unit.expand_bytes(elements, holes, unit.load_bytes(fills)).store_bytes(vector);
    } else {
        elements.store_bytes(vector);
        // Most vectors have one hole or none, and a branch on which would be a guess.
        let first = holes.trailing_zeros() as usize % B::BYTES;
        vector[first] = core::hint::select_unpredictable(holes == 0, vector[first], fills[0]);
        let mut later = holes & holes.wrapping_sub(1);
        let mut fills = fills[1..].iter();
        while later != 0 {
            vector[later.trailing_zeros() as usize % B::BYTES] = *fills.next().unwrap_or(&0);
            later &= later - 1;
        }
    }
    holes.count_ones() as usize
}
