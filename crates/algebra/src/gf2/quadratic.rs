//! Quadratic systems over GF(2), evaluated where they lie in a key.

use alloc::vec::Vec;

use quadrica_simd::{Backend, ByteJob, ByteUnit, Unit, Words};
use zeroize::Zeroizing;

use super::{BitMatrix, BitVector, many, words};
use crate::base::error::{Result, check_limit, check_size};

/// The bytes in a short vector.
const CHUNK: usize = 32;

/// The rows of the triangle that share one pass over the set variables.
const ROWS_AT_ONCE: usize = 8;

/// The number of monomials of degree at most two, the constant included.
#[inline]
pub const fn monomial_count(variables: usize) -> usize {
    variables * (variables + 1) / 2 + 1
}

/// A public point, with a list of the coordinates that are one.
pub struct PublicPoint<'a> {
    pub(super) x: &'a BitVector,
    /// Ascending.
    pub(super) ones: Vec<u32>,
}

impl<'a> PublicPoint<'a> {
    /// Lists the ones of `x`, in a time that reveals them.
    pub fn new_vartime(x: &'a BitVector) -> Self {
        // For each byte, the places of its ones, and how many they are.
        static PLACES: [([u8; 8], u8); 256] = {
            let mut table = [([0; 8], 0); 256];
            let mut i = 0;
            while i < 8 * 256 {
                let (places, count) = &mut table[i / 8];
                places[*count as usize] = i as u8 % 8;
                *count += ((i / 8) >> (i % 8) & 1) as u8;
                i += 1;
            }
            table
        };
        let mut ones = vec![0; 64 * x.words().len() + 8];
        let mut len = 0;
        for (i, byte) in x.words().iter().flat_map(|word| word.to_le_bytes()).enumerate() {
            let (places, count) = &PLACES[usize::from(byte)];
            for (one, &place) in ones[len..][..8].iter_mut().zip(places) {
                *one = 8 * i as u32 + u32::from(place);
            }
            len += usize::from(*count);
        }
        ones.truncate(len);
        Self { x, ones }
    }

    /// The coordinates.
    pub fn x(&self) -> &BitVector {
        self.x
    }
}

/// A borrowed system c + Σ p\[a, b\]·x_a·x_b over a ≤ b, stored as the triangle by rows: c, p₀₀, p₀₁,
/// …, p₁₁, p₁₂, … Each coefficient has the same number of bytes, and its bit k is in equation k.
///
/// ```
/// use quadrica_algebra::Backend;
/// use quadrica_algebra::gf2::{BitVector, PackedSystem};
///
/// // 1 + x₀x₁ and x₀ + x₁, with six more equations that are zero.
/// let system = PackedSystem::new(&[0b01, 0b10, 0b01, 0b10], 2, 1, Backend::best())?;
/// let values = system.evaluate_vartime(&BitVector::from_bytes(&[0b01], 2))?;
/// assert_eq!((values.bit(0), values.bit(1)), (true, true));
/// # Ok::<(), quadrica_algebra::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct PackedSystem<'a> {
    bytes: &'a [u8],
    variables: usize,
    width: usize,
    backend: Backend,
}

impl<'a> PackedSystem<'a> {
    /// The system in `bytes`, with `width` bytes to a coefficient and so 8·`width` equations.
    pub fn new(bytes: &'a [u8], variables: usize, width: usize, backend: Backend) -> Result<Self> {
        check_limit("variables", BitMatrix::MAX_SIZE - 1, variables)?;
        check_limit("equations", BitMatrix::MAX_SIZE, width.saturating_mul(8))?;
        check_size("bytes", monomial_count(variables).saturating_mul(width), bytes.len())?;
        Ok(Self { bytes, variables, width, backend })
    }

    /// The value of every equation at the public point `x`. It reads only the coefficients of the
    /// monomials that are one there: a quarter, on average.
    pub fn evaluate_vartime(&self, x: &BitVector) -> Result<BitVector> {
        self.evaluate_listed(&PublicPoint::new_vartime(x))
    }

    /// As [`evaluate_vartime`](Self::evaluate_vartime), at a point that serves other equations too.
    pub fn evaluate_listed(&self, point: &PublicPoint) -> Result<BitVector> {
        check_size("coordinates", self.variables, point.x.len())?;
        Ok(self.sum(point))
    }

    /// The values at each of `points`, which may be secret. The system is read once for each 256 of
    /// them, and from about 16 on that is the fastest way to evaluate it.
    pub fn evaluate_many(&self, points: &[BitVector]) -> Result<Vec<BitVector>> {
        points.iter().try_for_each(|x| check_size("coordinates", self.variables, x.len()))?;
        let Self { variables, width, .. } = *self;
        let constant = BitVector::from_bytes(self.bytes, 8 * width);
        let bytes = &self.bytes[width..];
        if bytes.is_empty() {
            return Ok(vec![constant; points.len()]);
        }
        let evaluate =
            |points| self.backend.with_byte_unit(many::Job { bytes, variables, width, points });
        let mut values: Vec<_> = points.chunks(256).flat_map(evaluate).collect();
        values.iter_mut().for_each(|value| *value ^= &constant);
        Ok(values)
    }

    fn sum(&self, point: &PublicPoint) -> BitVector {
        let mut values = BitVector::from_bytes(self.bytes, 8 * self.width);
        if self.variables == 0 {
            return values;
        }
        // Only a coefficient shorter than half a vector lacks the room that `Terms` needs before it.
        let padded =
            (2 * self.width < CHUNK).then(|| Zeroizing::new([&[0; CHUNK], self.bytes].concat()));
        let bytes = padded.as_ref().map_or(self.bytes, |padded| padded);
        let first = bytes.len() - self.bytes.len() + self.width;
        let variables = self.variables;
        let width = self.width;
        let job = Evaluate { values: &mut values, bytes, first, variables, width, point };
        self.backend.with_byte_unit(job);
        values
    }
}

/// One or two vectors' worth of each coefficient but the constant.
///
/// A coefficient's last vector is moved back to end with it, overlapping what comes before. So no
/// read passes the end of the system, or touches a cache line that it does not need.
#[derive(Clone, Copy)]
struct Terms<'a, U, const N: usize> {
    unit: U,
    /// The system from the first vector of p₀₀ on.
    bytes: &'a [u8],
    /// The distance from a coefficient's first vector to its last.
    spread: usize,
    variables: usize,
    width: usize,
}

impl<'a, U: Unit, const N: usize> Terms<'a, U, N> {
    #[inline(always)]
    fn zero(self) -> [U::Words; N] {
        [self.unit.zero(); N]
    }

    /// A slice in which p\[a, b\] is at b·width, for b ≥ a. All rows have one length, so one bounds
    /// check serves a whole column.
    #[inline(always)]
    fn row(self, a: usize) -> &'a [u8] {
        let origin = (a * self.variables - a * (a + 1) / 2) * self.width;
        &self.bytes[origin..][..(self.variables - 1) * self.width + self.spread + CHUNK]
    }

    #[inline(always)]
    fn add(self, sum: &mut [U::Words; N], row: &[u8], offset: usize) {
        for i in 0..N {
            sum[i] = sum[i] ^ self.unit.load_bytes(&row[offset + i * self.spread..]);
        }
    }
}

impl PublicPoint<'_> {
    /// The sum of the coefficients of the monomials that are one here.
    #[inline(always)]
    fn sum<U: Unit, const N: usize>(&self, terms: Terms<U, N>) -> [U::Words; N] {
        let ones = &self.ones[..];
        let offset = |b: u32| b as usize * terms.width;
        let mut sums = [terms.zero(); ROWS_AT_ONCE / 2];
        // A key is not in the first-level cache. Many rows at once keep many loads on their way.
        let (groups, last) = ones.as_chunks::<ROWS_AT_ONCE>();
        for (i, group) in groups.iter().enumerate() {
            let mut rows = [terms.bytes; ROWS_AT_ONCE];
            for k in 0..ROWS_AT_ONCE {
                rows[k] = terms.row(group[k] as usize);
            }
            for column in 0..ROWS_AT_ONCE {
                for k in 0..column + 1 {
                    terms.add(&mut sums[k / 2], rows[k], offset(group[column]));
                }
            }
            for &b in &ones[(i + 1) * ROWS_AT_ONCE..] {
                for k in 0..ROWS_AT_ONCE {
                    terms.add(&mut sums[k / 2], rows[k], offset(b));
                }
            }
        }
        let [mut total, others @ ..] = sums;
        for (i, &a) in last.iter().enumerate() {
            for &b in &last[i..] {
                terms.add(&mut total, terms.row(a as usize), offset(b));
            }
        }
        for sum in others {
            for i in 0..N {
                total[i] = total[i] ^ sum[i];
            }
        }
        total
    }
}

/// Adds to `values` the terms of a system whose p₀₀ is at `bytes[first..]`.
struct Evaluate<'a> {
    values: &'a mut BitVector,
    bytes: &'a [u8],
    first: usize,
    variables: usize,
    width: usize,
    point: &'a PublicPoint<'a>,
}

impl Evaluate<'_> {
    /// Handles `N` vectors' worth of equations, from byte `start` of a coefficient on.
    #[inline(always)]
    fn add_part<U: Unit, const N: usize>(&mut self, unit: U, start: usize) {
        let overlap = |i: usize| (start + (i + 1) * CHUNK).saturating_sub(self.width);
        let bytes = &self.bytes[self.first + start - overlap(0)..];
        let spread = (N - 1) * (CHUNK - overlap(N - 1));
        let terms =
            Terms::<U, N> { unit, bytes, spread, variables: self.variables, width: self.width };
        for (i, sum) in self.point.sum(terms).into_iter().enumerate() {
            let mut words = [0; CHUNK / 8];
            sum.store(&mut words);
            let values = self.values.words_mut()[(start + i * CHUNK) / 8..].iter_mut();
            for (k, value) in values.take(words.len()).enumerate() {
                *value ^= words::window(&words, 8 * overlap(i) + 64 * k);
            }
        }
    }
}

impl ByteJob for Evaluate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(mut self, unit: B) {
        for start in (0..self.width).step_by(2 * CHUNK) {
            if self.width - start > CHUNK {
                self.add_part::<_, 2>(unit.short(), start);
            } else {
                self.add_part::<_, 1>(unit.short(), start);
            }
        }
    }
}
