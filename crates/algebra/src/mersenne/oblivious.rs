//! The sampling of [`holes`](super::holes) for a secret stream, whose holes decide no branch and no
//! address.
//!
//! The fills first close up, each moving down by the number of holes before it. Then they spread out
//! to the holes, each of which takes the fill that lies as far below it as there are elements before
//! it. Both distances grow by at most one from place to place. So a move can be made one bit of the
//! distance at a time, under masks that stay where they are, and no two fills collide. Where bytes
//! can be permuted, a few fills spread out faster from a [queue](super::queue).

use quadrica_simd::{ByteJob, ByteUnit, Words};

use super::Mersenne;
use super::queue::{MOST_FILLS, Queue};
use crate::base::bytes::WIDEST;

/// A one in each byte.
pub(super) const ONES: u64 = 0x0101_0101_0101_0101;

/// The bits of a distance that a byte holds. The eighth is for a carry.
const DIGIT_BITS: u32 = 7;

impl Mersenne {
    /// The bytes that [`sample_secret`](Self::sample_secret) works in.
    pub fn secret_sampling_room(len: usize, tau: usize) -> usize {
        WIDEST + 2 * span(len, tau)
    }

    /// Makes `len` elements at the start of a `stream` of `tau` bytes, which a vector must follow. The
    /// rest of their last vector may be overwritten.
    pub fn sample_secret(self, stream: &mut [u8], [len, tau]: [usize; 2], room: &mut [u8]) {
        self.backend.with_byte_unit(Job { field: self, stream, len, tau, room });
    }
}

/// The bytes that hold either part of a stream, and a vector more.
fn span(len: usize, tau: usize) -> usize {
    len.max(tau - len).next_multiple_of(WIDEST) + WIDEST
}

struct Job<'a> {
    field: Mersenne,
    stream: &'a mut [u8],
    len: usize,
    tau: usize,
    room: &'a mut [u8],
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { field, stream, len, tau, room } = self;
        let q = u64::from(field.q);
        // Only q carries out of its bits.
        let holes = |word: u64| ((word & (ONES * q)).wrapping_add(ONES) >> field.bits()) & ONES;
        let (digits, room) = room.split_at_mut(span(len, tau));
        let moving = &mut room[..WIDEST + digits.len()];
        moving.fill(0);

        let end_len = tau - len;
        let end = &stream[len..][..end_len.next_multiple_of(8)];
        let fills = &mut moving[WIDEST..];
        for (to, word) in fills.as_chunks_mut().0.iter_mut().zip(words(end)) {
            *to = (word & (holes(word) ^ ONES).wrapping_mul(q)).to_le_bytes();
        }
        fills[end_len..end.len()].fill(0);
        for bit in 0..distance_bits(end_len) {
            if bit % DIGIT_BITS == 0 {
                write_digits(digits, words(end).map(holes), bit);
            }
            move_down(unit, fills, digits, end_len, bit);
        }

        let queue = Queue {
            q: field.q,
            start: &mut stream[..len.next_multiple_of(WIDEST)],
            fills: &mut fills[..end_len.next_multiple_of(WIDEST) + WIDEST],
        };
        if end_len <= MOST_FILLS && field.backend.with_product_unit(queue).is_ok() {
            return;
        }

        let start = &mut stream[..len.next_multiple_of(8)];
        let bits = distance_bits(len);
        for bit in (0..bits).rev() {
            if bit + 1 == bits || (bit + 1) % DIGIT_BITS == 0 {
                let elements = words(start).map(|word| holes(word) ^ ONES);
                write_digits(digits, elements, bit - bit % DIGIT_BITS);
            }
            move_up(unit, moving, digits, len, bit);
        }
        for (to, fills) in start.as_chunks_mut().0.iter_mut().zip(words(&moving[WIDEST..])) {
            let word = u64::from_le_bytes(*to) & (ONES * q);
            *to = (word ^ ((word ^ fills) & holes(word).wrapping_mul(q))).to_le_bytes();
        }
    }
}

#[inline(always)]
fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word))
}

/// The bits of any distance within `len` places.
#[inline(always)]
fn distance_bits(len: usize) -> u32 {
    len.next_power_of_two().ilog2()
}

/// Writes for each place the number of marks before it, from bit `first` on. A mark is a byte of one.
#[inline(always)]
fn write_digits(digits: &mut [u8], marks: impl Iterator<Item = u64>, first: u32) {
    let digit = |count: u64, first: u32| (count >> first) & ((1 << DIGIT_BITS) - 1);
    let mut before = 0_u64;
    for (to, marks) in digits.as_chunks_mut().0.iter_mut().zip(marks) {
        let up_to = marks.wrapping_mul(ONES);
        let mut word = digit(before, 0).wrapping_mul(ONES).wrapping_add(up_to << 8);
        if first > 0 {
            let carries = (word >> DIGIT_BITS) & ONES;
            let without = digit(before, first);
            let with = digit(before.wrapping_add(1 << DIGIT_BITS), first);
            word = without.wrapping_mul(ONES) ^ carries.wrapping_mul(with ^ without);
        }
        *to = word.to_le_bytes();
        before = before.wrapping_add(up_to >> 56);
    }
}

/// The map that sends a digit to all ones if its distance has `bit`, and otherwise to zero.
#[inline(always)]
fn selector<B: ByteUnit>(unit: B, bit: u32) -> B::Map {
    unit.map((0xff_u64 << (8 * (bit % DIGIT_BITS))).to_le_bytes())
}

/// Moves down by 2^`bit` the bytes whose distances have that bit. Those that they land on are zero.
#[inline(always)]
fn move_down<B: ByteUnit>(unit: B, bytes: &mut [u8], digits: &[u8], len: usize, bit: u32) {
    let selector = selector(unit, bit);
    for at in (0..len.div_ceil(B::BYTES)).map(|vector| vector * B::BYTES) {
        let mut vector = unit.load_bytes(&bytes[at..]);
        // What leaves this place, and then what arrives.
        for from in [at, len.min(at + (1 << bit))] {
            let moves = unit.apply(&selector, &unit.operand(unit.load_bytes(&digits[from..])));
            vector = vector.xor_and(moves, unit.load_bytes(&bytes[from..]));
        }
        vector.store_bytes(&mut bytes[at..]);
    }
}

/// Each place whose distance has `bit` takes the byte 2^`bit` below it. Place zero is a widest vector
/// into `bytes`.
#[inline(always)]
fn move_up<B: ByteUnit>(unit: B, bytes: &mut [u8], digits: &[u8], len: usize, bit: u32) {
    let selector = selector(unit, bit);
    let step = 1 << bit;
    for at in (step / B::BYTES..len.div_ceil(B::BYTES)).rev().map(|vector| vector * B::BYTES) {
        let takes = unit.apply(&selector, &unit.operand(unit.load_bytes(&digits[at..])));
        let own = unit.load_bytes(&bytes[WIDEST + at..]);
        let lower = unit.load_bytes(&bytes[WIDEST + at - step..]);
        own.xor_and(takes, own ^ lower).store_bytes(&mut bytes[WIDEST + at..]);
    }
}
