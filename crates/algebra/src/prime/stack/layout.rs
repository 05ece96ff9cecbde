//! Moves of entries: between matrices and lanes, and within a stack.

use quadrica_simd::{IntegerJob, IntegerUnit, Integers, MAX_INTEGER_LANES};

use super::Stack;
use crate::prime::PrimeField;
use crate::prime::reducer::Reducer;

/// Takes `len` entries of matrices that are `pitch` apart into the lanes of as many vectors, or back.
/// Either way they come out from 0 to q − 1.
pub(super) struct Transpose<'a> {
    pub(super) field: PrimeField,
    pub(super) to: &'a mut [i16],
    pub(super) from: &'a [i16],
    pub(super) len: usize,
    pub(super) pitch: usize,
    pub(super) into_lanes: bool,
}

impl IntegerJob for Transpose<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) {
        let Self { field, to, from, len, pitch, into_lanes } = self;
        let reducer = Reducer::new(unit, field);
        let mut squares = [[unit.splat(0); MAX_INTEGER_LANES]; 2];
        let [mut square, mut zipped] = squares.each_mut();
        for at in (0..len).step_by(I::LANES) {
            // Where a square starts, and the distance between its vectors.
            let in_matrices = (at, pitch);
            let in_lanes = (at * I::LANES, I::LANES);
            let (source, target) =
                if into_lanes { (in_matrices, in_lanes) } else { (in_lanes, in_matrices) };
            for i in 0..I::LANES {
                square[i] = reducer.lift(unit.load(&from[source.0 + i * source.1..]));
            }
            // Each round rotates the bits of an entry's index by one place.
            for _ in 0..I::LANES.ilog2() {
                for i in 0..I::LANES / 2 {
                    [zipped[2 * i], zipped[2 * i + 1]] = square[i].zip(square[I::LANES / 2 + i]);
                }
                (square, zipped) = (zipped, square);
            }
            for i in 0..I::LANES {
                square[i].store(&mut to[target.0 + i * target.1..]);
            }
        }
    }
}

/// Writes the entries of a stack column by column.
pub(super) struct Columns<'a> {
    pub(super) to: &'a mut [i16],
    pub(super) from: &'a Stack<'a>,
}

impl IntegerJob for Columns<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) {
        let Self { to, from } = self;
        for i in 0..from.rows {
            for (j, entry) in from.row(i).chunks_exact(I::LANES).enumerate() {
                unit.load(entry).store(&mut to[(j * from.rows + i) * I::LANES..]);
            }
        }
    }
}

/// Writes the entries of a stack with each two of a row interleaved.
pub(super) struct Pair<'a> {
    pub(super) to: &'a mut [i16],
    pub(super) from: &'a Stack<'a>,
}

impl IntegerJob for Pair<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) {
        let Self { to, from } = self;
        let mut places = to.chunks_exact_mut(2 * I::LANES);
        for i in 0..from.rows {
            for (entries, place) in from.row(i).chunks(2 * I::LANES).zip(&mut places) {
                let [low, high] = pair(unit, entries);
                low.store(place);
                high.store(&mut place[I::LANES..]);
            }
        }
    }
}

/// Interleaves the first two vectors of `entries`, or the only one with zeros.
#[inline(always)]
pub(super) fn pair<I: IntegerUnit>(unit: I, entries: &[i16]) -> [I::Integers; 2] {
    let second =
        if entries.len() > I::LANES { unit.load(&entries[I::LANES..]) } else { unit.splat(0) };
    unit.load(entries).zip(second)
}
