//! The elimination one row at a time, with a map for each row's scalar.

use quadrica_simd::{ByteJob, ByteUnit, MAX_LANES, SelectUnit, Words, mask};

use super::{NO_PIVOT, Tableau, is_zero, record};
use crate::base::buffer::Aligned;

/// `CHUNKS` is the number of vectors in a row, or zero to work it out.
#[inline(always)]
pub(super) fn eliminate<U: SelectUnit, const CHUNKS: usize>(
    unit: U,
    tableau: &mut Tableau,
) -> usize {
    unit.call(
        #[inline(always)]
        || {
            let chunks = if CHUNKS == 0 { tableau.width.div_ceil(U::BYTES) } else { CHUNKS };
            let field = tableau.field;
            let slot = tableau.slot as u64;
            let len = chunks * U::BYTES;
            let scalars = unit.choices(&field.tables.images_by_bit);
            let mut free = PerChunk::<_, CHUNKS>::new(chunks, unit.splat(u64::MAX));
            let mut steps = PerChunk::<_, CHUNKS>::new(chunks, unit.operand(unit.zero()));
            let mut has_place = PerChunk::<_, CHUNKS>::new(chunks, 0);
            let free = free.all(chunks);
            let steps = steps.all(chunks);
            let has_place = has_place.all(chunks);
            let pitch = tableau.pitch;
            let mut rest =
                &mut tableau.rows[..(tableau.places.len() + tableau.right_sides) * pitch];
            let mut rank = 0;
            for recorded in tableau.places.iter_mut() {
                let row = &rest.split_off_mut(..pitch).expect("each place has a row")[..len];
                let (place, pivot) = find_pivot(unit, row, free, slot);
                let found = !is_zero(pivot) & 1;
                *recorded = record(place, found);
                rank += found as usize;

                // The step is (row + e)/pivot, where e is one at the place. A vector that has s
                // there gains s times the step, and so the row itself would become e.
                let inverse =
                    unit.select_map(&scalars, look_up(unit, &field.tables.inverses, 8 * pivot));
                let one = unit.splat(found << (place % 64));
                let lane = lane_of(unit, place);
                let element = unit.splat((found << slot).wrapping_sub(found) << (place % 64));
                for i in 0..chunks {
                    has_place[i] = holds::<U>(i, place);
                    let here = lane & unit.splat(has_place[i]);
                    free[i] = free[i] ^ (element & here);
                    let sum = unit.operand(chunk(unit, row, i) ^ (one & here));
                    steps[i] = unit.operand(unit.apply(&inverse, &sum));
                }

                let mut later = &mut *rest;
                while let Some(row) = later.split_off_mut(..pitch) {
                    let row = &mut row[..len];
                    let scalar = read(unit, row, place, |i| has_place[i]);
                    let scalar = unit.select_map(&scalars, scalar);
                    for i in 0..chunks {
                        let sum = chunk(unit, row, i) ^ unit.apply(&scalar, &steps[i]);
                        sum.store_bytes(&mut row[i * U::BYTES..]);
                    }
                }
            }
            rank
        },
    )
}

/// A value for each vector of a row, on the heap only if their number is not a constant.
struct PerChunk<T: Copy, const CHUNKS: usize>([T; CHUNKS], Option<Aligned<T>>);

impl<T: Copy, const CHUNKS: usize> PerChunk<T, CHUNKS> {
    #[inline(always)]
    fn new(chunks: usize, value: T) -> Self {
        Self([value; CHUNKS], (CHUNKS == 0).then(|| Aligned::blanks(chunks, value)))
    }

    #[inline(always)]
    fn all(&mut self, chunks: usize) -> &mut [T] {
        match &mut self.1 {
            Some(heap) if CHUNKS == 0 => &mut heap[..chunks],
            _ => &mut self.0,
        }
    }
}

/// Sets each of `x` to the byte of `row` that starts at its place.
pub(super) struct Pick<'a> {
    pub(super) x: &'a mut [u8],
    pub(super) row: &'a [u8],
    pub(super) places: &'a [[u8; 8]],
}

impl ByteJob for Pick<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        self.x.fill(0);
        for (element, &place) in self.x.iter_mut().zip(self.places) {
            let place = u64::from_le_bytes(place);
            let word = first_lane(look_up(unit.select(), self.row, place & !NO_PIVOT));
            *element = (word & !mask(place >> NO_PIVOT.ilog2())) as u8;
        }
    }
}

/// The first bit and the value of the first element that is `free` and not zero. The value is zero if
/// there is none.
#[inline(always)]
fn find_pivot<U: SelectUnit>(unit: U, row: &[u8], free: &[U::Words], slot: u64) -> (u64, u64) {
    let mut start = 0;
    let mut first = unit.zero();
    let mut lanes = 0;
    for i in (0..free.len()).rev() {
        let candidates = chunk(unit, row, i) & free[i];
        let nonzero = unit.nonzero_lanes(candidates);
        let empty = is_zero(nonzero);
        start = start & empty | (i * U::LANES) as u64 & !empty;
        (first, lanes) = (first & unit.splat(empty) ^ candidates, lanes & empty | nonzero);
    }
    let lane = u64::from((lanes | 1 << (U::LANES - 1)).trailing_zeros());
    let word = first_lane(unit.spread_lane(first, lane));
    let bit = u64::from((word | 1 << 63).trailing_zeros()) & !(slot - 1);
    (64 * (start + lane) + bit, word >> bit & ((1 << slot) - 1))
}

/// The word of `bytes` that holds the secret bit `place`, from that bit on, in every lane.
#[inline(always)]
fn look_up<U: SelectUnit>(unit: U, bytes: &[u8], place: u64) -> U::Words {
    read(unit, bytes, place, |i| holds::<U>(i, place))
}

/// As [`look_up`], given for each vector whether it [`holds`] the place.
#[inline(always)]
fn read<U: SelectUnit>(
    unit: U,
    bytes: &[u8],
    place: u64,
    holds: impl Fn(usize) -> u64,
) -> U::Words {
    let mut chosen = chunk(unit, bytes, 0);
    for i in 1..bytes.len() / U::BYTES {
        chosen = chosen ^ ((chosen ^ chunk(unit, bytes, i)) & unit.splat(holds(i)));
    }
    unit.shift_by_secret(unit.spread_lane(chosen, place / 64), place)
}

/// All ones if vector `index` of a row holds bit `place`.
#[inline(always)]
fn holds<U: SelectUnit>(index: usize, place: u64) -> u64 {
    is_zero(index as u64 ^ place >> (8 * U::BYTES).ilog2())
}

/// All ones in the lane of its vector that holds bit `place`.
#[inline(always)]
fn lane_of<U: SelectUnit>(unit: U, place: u64) -> U::Words {
    let own_bits: [u64; MAX_LANES] = core::array::from_fn(|lane| 1 << lane);
    let lane = (place / 64) & (U::LANES as u64 - 1);
    unit.shift_by_secret(unit.load(&own_bits), lane).shift_up(63).spread_top_bit()
}

#[inline(always)]
fn chunk<U: SelectUnit>(unit: U, row: &[u8], index: usize) -> U::Words {
    unit.load_bytes(&row[index * U::BYTES..])
}

#[inline(always)]
fn first_lane(words: impl Words) -> u64 {
    let mut lanes = [0; MAX_LANES];
    words.store(&mut lanes);
    lanes[0]
}
