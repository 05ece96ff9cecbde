//! Gaussian elimination in constant time, whatever the rank.
//!
//! Each column in turn takes the first row in which it is not zero. That row is gathered under masks,
//! scaled, and taken from every row, itself too. So it leaves the matrix, and no row ever moves.

use quadrica_simd::{IntegerJob, IntegerUnit, Integers, MAX_INTEGER_LANES, integers_in, mask};

use super::Mersenne;

/// A square matrix, with more columns beside it.
pub struct Echelon<'a> {
    field: Mersenne,
    size: usize,
    pitch: usize,
    /// The rows, and then for each column its pivot's row, or zeros if the column is free.
    entries: &'a mut [i16],
}

impl<'a> Echelon<'a> {
    /// The most rows.
    pub const MAX_SIZE: usize = 256;

    /// The bytes for `size` rows and `size + beside` columns.
    pub fn room(size: usize, beside: usize) -> usize {
        2 * size * (size + beside).next_multiple_of(MAX_INTEGER_LANES) * size_of::<i16>()
    }

    /// Zeros, in a `room` that starts on a cache line.
    pub fn new(field: Mersenne, size: usize, beside: usize, room: &'a mut [u8]) -> Self {
        let pitch = (size + beside).next_multiple_of(MAX_INTEGER_LANES);
        let entries = &mut integers_in(room)[..2 * size * pitch];
        entries.fill(0);
        Self { field, size, pitch, entries }
    }

    /// Row `i`, whose entries must stay below q.
    pub fn row_mut(&mut self, i: usize) -> &mut [i16] {
        &mut self.entries[i * self.pitch..][..self.pitch]
    }

    /// Returns the rank of the square, which is secret. What is left of each row is zero in the
    /// square, and beside it a combination of rows that vanishes there.
    pub fn eliminate(&mut self) -> usize {
        self.field.backend.with_integer_unit(self)
    }

    /// What is left of row `i` beside the square.
    pub fn remainder(&self, i: usize) -> &[i16] {
        &self.entries[i * self.pitch..][self.size..self.pitch]
    }

    /// Writes the solution for the first column beside the square, after an elimination, if there is
    /// one. From the last free column to the first, it takes the bytes of `free`, and then zeros.
    pub fn solve(&self, x: &mut [u8], mut free: u64) {
        let Self { field, size, pitch, .. } = *self;
        for column in (0..size).rev() {
            let row = &self.entries[(size + column) * pitch..][..=size];
            let later = row[column + 1..size].iter().zip(&x[column + 1..]);
            let known: i32 = later.map(|(&a, &x)| i32::from(a) * i32::from(x)).sum();
            let value = field.add(row[size] as u8, field.q ^ field.reduce(known as u32));
            let is_free = !mask(row[column] as u64);
            x[column] = value | (free & is_free) as u8;
            free >>= 8 & is_free;
        }
    }
}

impl IntegerJob for &mut Echelon<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) -> usize {
        let Echelon { field, size, pitch, .. } = *self;
        let (rows, pivots) = self.entries.split_at_mut(size * pitch);
        let q = unit.splat(field.q.into());
        let reciprocal = unit.splat(field.short_reciprocal());
        // Each is twice over, since a pair is spread straight from memory.
        let chosen = &mut [[0; 2]; Echelon::MAX_SIZE][..size];
        let factors = &mut [[0; 2]; Echelon::MAX_SIZE][..size];
        let mut rank = 0;
        for column in 0..size {
            let pivot = &mut pivots[column * pitch..][..pitch];
            let mut missing = u64::MAX;
            let mut leading = 0;
            for (i, (chosen, factor)) in chosen.iter_mut().zip(&mut *factors).enumerate() {
                let entry = rows[i * pitch + column];
                let is_first = missing & mask((entry as u64).wrapping_neg() >> 63);
                *chosen = [is_first as i16; 2];
                *factor = [entry; 2];
                leading |= entry as u64 & is_first;
                missing ^= is_first;
            }
            rank += (!missing & 1) as usize;
            let inverse = unit.splat(field.inverse_or_zero(leading as u8).into());

            // The vector that holds the next column comes first, since the next pivot waits for it.
            for at in (column / I::LANES..pitch / I::LANES).map(|vector| vector * I::LANES) {
                // Two sums, so that neither waits long for itself.
                let mut gathered = [unit.splat(0); 2];
                for (row, chosen) in rows.chunks_exact(pitch).zip(&*chosen) {
                    let term = unit.load(&row[at..]).and(unit.splat_pair(chosen));
                    gathered = [gathered[1], gathered[0].plus(term)];
                }
                let gathered = gathered[0].plus(gathered[1]);
                let scaled = reduce(gathered.mul_low(inverse), q, reciprocal);
                scaled.store(&mut pivot[at..]);
                let negated = q.minus(scaled);
                for (row, factor) in rows.chunks_exact_mut(pitch).zip(&*factors) {
                    let sum = unit.load(&row[at..]).plus(unit.splat_pair(factor).mul_low(negated));
                    reduce(sum, q, reciprocal).store(&mut row[at..]);
                }
            }
        }
        rank
    }
}

/// For lanes of at most q², where the quotient by `reciprocal` is at most one too large.
#[inline(always)]
fn reduce<V: Integers>(value: V, q: V, reciprocal: V) -> V {
    let remainder = value.minus(value.mul_high(reciprocal).mul_low(q));
    remainder.min_unsigned(remainder.plus(q))
}
