//! Fills that reach the holes of a secret stream by permutations of bytes.
//!
//! The fills wait in a queue. The holes of a vector take its head, and then the whole queue moves up
//! by their number. That is a permutation for each of its vectors, so it pays only for a short queue.

use quadrica_simd::{ProductJob, ProductUnit, Words};

use super::vectors::load;
use crate::base::bytes::WIDEST;

/// The most fills in a queue. It then costs about as much as a pass for each bit of the distance.
pub(super) const MOST_FILLS: usize = 16 * WIDEST;

/// The place that is `distance` below each, or the last place of its lane if `is_last`.
const fn places(distance: usize, is_last: bool) -> [u8; WIDEST] {
    let mut places = [0; WIDEST];
    let mut at = distance;
    while at < WIDEST {
        places[at] = (at - distance) as u8 | if is_last { 7 } else { 0 };
        at += 1;
    }
    places
}

/// For one, two and four lanes, the last byte of the lane so far below each place.
const LANES_BELOW: [[u8; WIDEST]; 3] = [places(8, true), places(16, true), places(32, true)];

pub(super) struct Queue<'a> {
    pub(super) q: u8,
    /// Whole vectors of the stream.
    pub(super) start: &'a mut [u8],
    /// Whole vectors of fills and then zeros, and one more of zeros.
    pub(super) fills: &'a mut [u8],
}

impl ProductJob for Queue<'_> {
    type Output = ();

    #[inline(always)]
    fn run<P: ProductUnit>(self, unit: P) {
        let Self { q, start, fills } = self;
        let q = unit.splat_byte(q);
        let in_order = unit.load_bytes(&const { places(0, false) });
        for vector in start.chunks_exact_mut(WIDEST) {
            let elements = unit.load_bytes(vector) & q;
            let holes = !unit.nonzero_bytes(elements ^ q);
            let marks = unit.keep_bytes(unit.splat_byte(1), holes);
            let up_to = running_sums(unit, marks);
            let taken =
                unit.permute_bytes(unit.load_bytes(fills), unit.subtract_lanes(up_to, marks));
            (elements ^ unit.keep_bytes(taken ^ q, holes)).store_bytes(vector);

            let count = unit.permute_bytes(up_to, unit.splat_byte(WIDEST as u8 - 1));
            let later = unit.add_lanes(in_order, count);
            for at in (0..fills.len() - WIDEST).step_by(WIDEST) {
                unit.permute_two(load(unit, &fills[at..]), later).store_bytes(&mut fills[at..]);
            }
        }
    }
}

/// The sum of the `marks` up to each place.
#[inline(always)]
fn running_sums<P: ProductUnit>(unit: P, marks: P::Words) -> P::Words {
    let mut sums = marks;
    for bits in [8, 16, 32] {
        sums = unit.add_lanes(sums, sums.shift_up(bits));
    }
    for (step, places) in LANES_BELOW.iter().enumerate() {
        let below = unit.permute_bytes(sums, unit.load_bytes(places));
        sums = unit.add_lanes(sums, unit.keep_bytes(below, u64::MAX << (8 << step)));
    }
    sums
}
