//! Gauss–Jordan elimination of a regular matrix in constant time, with a column in one or two vectors.
//!
//! The pivot's row is a secret index, by which a permutation spreads that row's entry over a vector.
//! A product is a sum of logarithms, whose tables are in registers too.

use quadrica_simd::{ProductJob, ProductUnit, Words, store_strided};

use super::Mersenne;
use super::vectors::load;
use crate::base::bytes::{WIDEST, load_clipped, ones_before};

/// The most rows, which one permutation reaches.
const MAX_SIZE: usize = 2 * WIDEST;

impl Mersenne {
    /// The bytes that [`solve_regular`](Self::solve_regular) works in.
    pub fn regular_room(size: usize) -> usize {
        let pitch = size.min(MAX_SIZE).next_multiple_of(WIDEST);
        2 * (pitch + 1) * pitch
    }

    /// Writes the `x` that a square with these `rows` takes to `right_side`, and returns whether it did.
    /// It does not if the square is singular, which is secret; nor if it has more than 128 rows, or the
    /// back end has no product unit.
    pub fn solve_regular(
        self,
        x: &mut [u8],
        rows: &[u8],
        right_side: &[u8],
        room: &mut [u8],
    ) -> bool {
        if x.len() > MAX_SIZE {
            return false;
        }
        let job = Job { field: self, x, rows, right_side, room };
        self.backend.with_product_unit(job).unwrap_or(false)
    }
}

struct Job<'a> {
    field: Mersenne,
    x: &'a mut [u8],
    rows: &'a [u8],
    right_side: &'a [u8],
    room: &'a mut [u8],
}

impl ProductJob for Job<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<P: ProductUnit>(self, unit: P) -> bool {
        if self.x.len() <= WIDEST { self.solve::<P, 1>(unit) } else { self.solve::<P, 2>(unit) }
    }
}

impl Job<'_> {
    /// A column has `N` vectors.
    #[inline(always)]
    fn solve<P: ProductUnit, const N: usize>(self, unit: P) -> bool {
        let Self { field, x, rows, right_side, room } = self;
        let size = x.len();
        let pitch = N * WIDEST;
        let matrix = &mut transpose(unit, rows, [size, pitch], room)[..(size + 1) * pitch];
        copy_padded(unit, &mut matrix[size * pitch..], right_side, size);

        let vectors = field.vectors(unit);
        let logarithms = load::<P, 2>(unit, field.logarithms());
        let negated_powers = load::<P, 2>(unit, field.negated_powers());
        let order = unit.splat_byte(field.q - 1);
        let mut unused = u128::MAX >> (MAX_SIZE - size);
        // For each column the row of its pivot, and for each row the logarithm of its pivot's inverse.
        let mut pivots = [0; MAX_SIZE];
        let mut scales = [unit.zero(); N];
        for index in 0..size {
            let (column, later) = matrix[index * pitch..].split_at_mut(pitch);
            let mut factors = load::<P, N>(unit, column);
            let mut nonzero = 0;
            for i in 0..N {
                nonzero |= u128::from(unit.nonzero_bytes(factors[i])) << (i * WIDEST);
                factors[i] = unit.permute_two(logarithms, factors[i]);
            }
            let candidates = nonzero & unused;
            let first = candidates & candidates.wrapping_neg();
            unused ^= first;
            pivots[index] = first.wrapping_sub(1).count_ones() as u8;
            let pivot = unit.splat_byte(pivots[index]);
            let scale = unit.subtract_lanes(order, pick(unit, factors, pivot));
            for i in 0..N {
                factors[i] = unit.reduce_bytes(unit.add_lanes(factors[i], scale), order);
                scales[i] = scales[i] ^ unit.keep_bytes(scale, (first >> (i * WIDEST)) as u64);
            }

            let others = nonzero ^ first;
            for bytes in later.chunks_exact_mut(pitch) {
                let mut column = load::<P, N>(unit, bytes);
                let entry = pick(unit, column, pivot);
                let logarithm = unit.permute_two(logarithms, entry);
                for i in 0..N {
                    let exponents = unit.reduce_bytes(unit.add_lanes(factors[i], logarithm), order);
                    let changed = unit.nonzero_bytes(entry) & (others >> (i * WIDEST)) as u64;
                    let terms =
                        unit.keep_bytes(unit.permute_two(negated_powers, exponents), changed);
                    column[i] = vectors.add(column[i], terms);
                }
                store_strided::<P>(&column, bytes, WIDEST);
            }
        }

        // Each row now has its pivot and its right side, and nothing else.
        let right_side = &mut matrix[size * pitch..];
        let mut values = load::<P, N>(unit, right_side);
        for i in 0..N {
            let logarithm = unit.permute_two(logarithms, values[i]);
            let exponents = unit.reduce_bytes(unit.add_lanes(logarithm, scales[i]), order);
            let quotients =
                vectors.subtract(unit.zero(), unit.permute_two(negated_powers, exponents));
            values[i] = unit.keep_bytes(quotients, unit.nonzero_bytes(values[i]));
        }
        for at in (0..N).map(|i| i * WIDEST) {
            pick(unit, values, unit.load_bytes(&pivots[at..])).store_bytes(&mut right_side[at..]);
        }
        x.copy_from_slice(&right_side[..size]);
        unused == 0
    }
}

/// Fills `to` with the first `len` bytes of `from`, and then zeros.
#[inline(always)]
fn copy_padded<P: ProductUnit>(unit: P, to: &mut [u8], from: &[u8], len: usize) {
    for (index, to) in to.chunks_exact_mut(WIDEST).enumerate() {
        let at = index * WIDEST;
        (load_clipped(unit, from, at) & ones_before(unit, len - at)).store_bytes(to);
    }
}

/// The columns of a square, padded with zeros to `pitch`, and room for one more.
#[inline(always)]
fn transpose<'r, P: ProductUnit>(
    unit: P,
    rows: &[u8],
    [size, pitch]: [usize; 2],
    room: &'r mut [u8],
) -> &'r mut [u8] {
    let (mut from, mut to) = room.split_at_mut((pitch + 1) * pitch);
    for (i, row) in from.chunks_exact_mut(pitch).take(size).enumerate() {
        copy_padded(unit, row, &rows[i * size..], size);
    }
    from[size * pitch..].fill(0);
    // Each perfect shuffle rotates the bits of a byte's place.
    let half = pitch * pitch / 2;
    for _ in 0..pitch.ilog2() {
        for at in (0..half).step_by(WIDEST) {
            let [first, second] = load(unit, &from[2 * at..]);
            store_strided::<P>(&unit.unzip_bytes(first, second), &mut to[at..], half);
        }
        core::mem::swap(&mut from, &mut to);
    }
    from
}

/// The entries of `column` in these `rows`.
#[inline(always)]
fn pick<P: ProductUnit, const N: usize>(
    unit: P,
    column: [P::Words; N],
    rows: P::Words,
) -> P::Words {
    if N == 1 {
        unit.permute_bytes(column[0], rows)
    } else {
        unit.permute_two([column[0], column[N - 1]], rows)
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use quadrica_simd::Backend;

    use super::*;

    /// A signer falls back on a general elimination, so its results would not show a needless refusal.
    #[test]
    fn pivots_are_found_in_any_row_and_only_a_singular_square_is_refused() {
        let backends = [Backend::available(), Backend::stand_ins()].concat();
        let permuting =
            |backend: &Backend| ["avx512-gfni", "stand-in-512"].contains(&backend.name());
        for backend in backends.into_iter().filter(permuting) {
            for (q, size) in [(7, 1), (127, 54), (31, 64), (7, 65), (127, 128)] {
                let field = Mersenne::new(q, backend);
                let order = usize::from(q);
                // A triangle upside down, with no zero on its diagonal.
                let entry = |i: usize, j: usize| match (i + j + 1).cmp(&size) {
                    core::cmp::Ordering::Less => 0,
                    core::cmp::Ordering::Equal => 1 + i % (order - 1),
                    core::cmp::Ordering::Greater => (i * i + 5 * j) % order,
                };
                let expected: Vec<u8> = (0..size).map(|j| (j * j % order) as u8).collect();
                let value =
                    |i| (0..size).map(|j| entry(i, j) * usize::from(expected[j])).sum::<usize>();
                let right_side: Vec<u8> = (0..size).map(|i| (value(i) % order) as u8).collect();
                let mut rows: Vec<u8> =
                    (0..size * size).map(|at| entry(at / size, at % size) as u8).collect();
                let mut x = alloc::vec![0; size];
                let mut room = alloc::vec![0xaa; Mersenne::regular_room(size)];
                assert!(field.solve_regular(&mut x, &rows, &right_side, &mut room));
                assert_eq!(x, expected);
                rows[size - 1] = 0;
                assert!(!field.solve_regular(&mut x, &rows, &right_side, &mut room));
            }
        }
    }
}
