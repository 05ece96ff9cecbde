//! The elimination on a unit that multiplies bytes in the field of AES and permutes them.
//!
//! An equation is a byte of a vector, so a pivot's place is only ever the index of a permutation,
//! and no scalar needs a map. Over 16 elements a byte holds two columns, as a + b·x. Pivots are
//! taken two at a time, which halves the passes over the later columns.

use quadrica_simd::{MAX_LANES, ProductJob, ProductUnit, Words};

use super::{LinearSystem, is_zero};
use crate::base::bytes::{WIDEST, load_clipped};
use crate::small::SmallField;
use crate::small::embedding::Embedding;

/// The most equations: four vectors, whose places fit a byte.
pub(super) const MAX_EQUATIONS: usize = 4 * WIDEST;

/// The bytes of working memory.
pub(super) fn room(field: SmallField, equations: usize, unknowns: usize) -> usize {
    // The columns and the right side, with one more to make a pair and two to overrun into.
    (field.packed_len(unknowns) + 4) * equations.next_multiple_of(WIDEST) + 2 * (unknowns + 1)
}

pub(super) struct Job<'a> {
    pub(super) system: LinearSystem<'a>,
    pub(super) embedding: &'static Embedding,
    pub(super) x: &'a mut [u8],
    pub(super) room: &'a mut [u8],
}

impl ProductJob for Job<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<P: ProductUnit>(self, unit: P) -> usize {
        match self.system.equations.div_ceil(WIDEST) {
            1 => self.solve::<P, 1>(unit),
            2 => self.solve::<P, 2>(unit),
            3 => self.solve::<P, 3>(unit),
            _ => self.solve::<P, 4>(unit),
        }
    }
}

/// One column, or over 16 elements two.
type Stored<const VECTORS: usize> = [[u8; WIDEST]; VECTORS];

impl Job<'_> {
    #[inline(always)]
    fn solve<P: ProductUnit, const VECTORS: usize>(self, unit: P) -> usize {
        let Self { system, embedding, x, room } = self;
        let in_pairs = system.field.degree() == 4;
        let pairs = x.len().div_ceil(2);
        let count = if in_pairs { pairs } else { 2 * pairs };
        let (room, places) = room.split_at_mut(room.len() - 4 * pairs);
        let places = places.as_chunks_mut::<2>().0.as_chunks_mut::<2>().0;
        embed::<P, VECTORS>(unit, room, system, [x.len(), count], unit.map(embedding.into));
        let mut rest: &mut [Stored<VECTORS>] =
            &mut room.as_chunks_mut().0.as_chunks_mut().0[..=count];

        let components = [unit.map(embedding.components[0]), unit.map(embedding.components[1])];
        let mut unused = [0; VECTORS];
        for i in 0..VECTORS {
            unused[i] = u64::MAX >> (WIDEST * (i + 1)).saturating_sub(system.equations);
        }
        for recorded in places.iter_mut() {
            let mut columns = [load(unit, rest.split_off_first_mut().expect("a pair is left")); 2];
            if in_pairs {
                for (column, map) in columns.iter_mut().zip(&components) {
                    for i in 0..VECTORS {
                        column[i] = unit.apply(map, &unit.operand(column[i]));
                    }
                }
            } else {
                columns[1] = load(unit, rest.split_off_first_mut().expect("a pair is left"));
            }
            let mut first = Pivot::take(unit, columns[0], &mut unused);
            let second = Pivot::take(unit, first.apply(unit, columns[1]), &mut unused);
            // Both steps then go by what a column holds before either.
            first.step = second.apply(unit, first.step);
            for stored in rest.iter_mut() {
                let column = load(unit, stored);
                let a = first.place.read(unit, column);
                let b = second.place.read(unit, column);
                for i in 0..VECTORS {
                    let sum = unit.multiply_bytes(a, first.step[i])
                        ^ unit.multiply_bytes(b, second.step[i]);
                    (column[i] ^ sum).store_bytes(&mut stored[i]);
                }
            }
            *recorded = [[first.index, first.found], [second.index, second.found]];
        }

        let back = unit.map(embedding.back);
        let mut solution = load(unit, &rest[0]);
        for i in 0..VECTORS {
            solution[i] = unit.apply(&back, &unit.operand(solution[i]));
        }
        let mut rank = 0;
        for (element, &[index, found]) in x.iter_mut().zip(places.as_flattened()) {
            let mut lanes = [0; MAX_LANES];
            Place::new(unit, index).read(unit, solution).store(&mut lanes);
            *element = lanes[0] as u8 & found;
            rank += usize::from(found & 1);
        }
        rank
    }
}

/// Stores `count` columns or pairs in the field of AES, and after them the right side.
#[inline(always)]
fn embed<P: ProductUnit, const VECTORS: usize>(
    unit: P,
    room: &mut [u8],
    system: LinearSystem<'_>,
    [unknowns, count]: [usize; 2],
    into: P::Map,
) {
    let width = system.field.packed_len(system.equations);
    let column = |j: usize| if j < unknowns { &system.columns[j * system.pitch..] } else { &ZEROS };
    for index in 0..=count {
        let to = &mut room[index * VECTORS * WIDEST..];
        if system.field.degree() == 8 {
            let from = if index == count { system.right_side } else { column(index) };
            for at in (0..VECTORS).map(|i| i * WIDEST) {
                let elements = unit.operand(load_clipped(unit, from, at));
                unit.apply(&into, &elements).store_bytes(&mut to[at..]);
            }
            continue;
        }
        // The order of equations is of no account, so the even come first and the odd after them.
        let first = if index == count { system.right_side } else { column(2 * index) };
        let second = column(2 * index + 1);
        for half in 0..2 {
            for at in (0..VECTORS.div_ceil(2)).map(|i| i * WIDEST) {
                let pair = [load_clipped(unit, first, at), load_clipped(unit, second, at)];
                let elements = unit.shuffled_operands(pair)[half];
                unit.apply(&into, &elements).store_bytes(&mut to[half * width + at..]);
            }
        }
    }
}

static ZEROS: [u8; MAX_EQUATIONS] = [0; MAX_EQUATIONS];

#[inline(always)]
fn load<P: ProductUnit, const VECTORS: usize>(
    unit: P,
    stored: &Stored<VECTORS>,
) -> [P::Words; VECTORS] {
    let mut column = [unit.zero(); VECTORS];
    for i in 0..VECTORS {
        column[i] = unit.load_bytes(&stored[i]);
    }
    column
}

/// A secret equation.
struct Place<P: ProductUnit> {
    indices: P::Words,
    /// All ones if it is in the third or the fourth vector.
    is_high: P::Words,
}

impl<P: ProductUnit> Place<P> {
    #[inline(always)]
    fn new(unit: P, index: u8) -> Self {
        let indices = unit.splat_byte(index);
        Self { indices, is_high: indices.spread_top_bit() }
    }

    /// The element of `column` at this place, in every byte.
    #[inline(always)]
    fn read<const VECTORS: usize>(&self, unit: P, column: [P::Words; VECTORS]) -> P::Words {
        let mut table = [column[0], column[1.min(VECTORS - 1)]];
        for i in 2..VECTORS {
            table[i - 2] = table[i - 2] ^ ((table[i - 2] ^ column[i]) & self.is_high);
        }
        match VECTORS {
            1 => unit.permute_bytes(table[0], self.indices),
            _ => unit.permute_two(table, self.indices),
        }
    }
}

struct Pivot<P: ProductUnit, const VECTORS: usize> {
    place: Place<P>,
    index: u8,
    /// All ones, unless the column is a combination of those before it.
    found: u8,
    /// (column + e)/pivot, where e is one at the place; or zero. A column that has s there gains s
    /// times the step, and so this column would become e.
    step: [P::Words; VECTORS],
}

impl<P: ProductUnit, const VECTORS: usize> Pivot<P, VECTORS> {
    /// Takes the first of the `unused` equations in which `column` is not zero.
    #[inline(always)]
    fn take(unit: P, column: [P::Words; VECTORS], unused: &mut [u64; VECTORS]) -> Self {
        let mut chosen = [0; VECTORS];
        let mut missing = u64::MAX;
        let mut index = 0;
        for i in 0..VECTORS {
            let candidates = unit.nonzero_bytes(column[i]) & unused[i] & missing;
            chosen[i] = candidates & candidates.wrapping_neg();
            unused[i] ^= chosen[i];
            index += u64::from(candidates.trailing_zeros()) & missing;
            missing &= is_zero(candidates);
        }
        let place = Place::new(unit, index as u8);
        let inverse = unit.invert_bytes(place.read(unit, column)) & unit.splat(!missing);
        let mut step = column;
        for i in 0..VECTORS {
            let one = unit.keep_bytes(unit.splat_byte(1), chosen[i]);
            step[i] = unit.multiply_bytes(column[i] ^ one, inverse);
        }
        Self { place, index: index as u8, found: !missing as u8, step }
    }

    #[inline(always)]
    fn apply(&self, unit: P, mut column: [P::Words; VECTORS]) -> [P::Words; VECTORS] {
        let scalar = self.place.read(unit, column);
        for i in 0..VECTORS {
            column[i] = column[i] ^ unit.multiply_bytes(scalar, self.step[i]);
        }
        column
    }
}
