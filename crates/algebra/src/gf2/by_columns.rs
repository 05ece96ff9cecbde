//! Quadratic systems stored with their linear part first, evaluated where they lie in a key.

use alloc::borrow::Cow;

use quadrica_simd::{Backend, ByteJob, ByteUnit, Unit, Words};

use super::{BitMatrix, BitVector, PublicPoint, monomial_count};
use crate::base::error::{Result, check_limit, check_size};

/// The bytes in a short vector.
const CHUNK: usize = 32;

/// The columns of the triangle that share one pass over the set variables.
const COLUMNS_AT_ONCE: usize = 4;

/// A borrowed system Σ lᵢ·xᵢ + Σ q\[i, j\]·xᵢ·xⱼ + c over j < i, stored in that order, with the strict
/// triangle by columns: q₁₀, q₂₀, q₂₁, q₃₀, … Each coefficient has the same number of bytes, and its
/// bit k is in equation k.
///
/// ```
/// use quadrica_algebra::Backend;
/// use quadrica_algebra::gf2::{BitVector, SystemByColumns};
///
/// // x₀x₁ + 1 and x₀ + x₁, with six more equations that are zero.
/// let system = SystemByColumns::new(&[0b10, 0b10, 0b01, 0b01], 2, 1, Backend::best())?;
/// let values = system.evaluate_vartime(&BitVector::from_bytes(&[0b01], 2))?;
/// assert_eq!((values.bit(0), values.bit(1)), (true, true));
/// # Ok::<(), quadrica_algebra::Error>(())
/// ```
pub struct SystemByColumns<'a> {
    /// With room to read whole vectors of every coefficient but c.
    bytes: Cow<'a, [u8]>,
    variables: usize,
    width: usize,
    backend: Backend,
}

impl<'a> SystemByColumns<'a> {
    /// The system in `bytes`, with `width` bytes to a coefficient and so 8·`width` equations.
    pub fn new(bytes: &'a [u8], variables: usize, width: usize, backend: Backend) -> Result<Self> {
        check_limit("variables", BitMatrix::MAX_SIZE - 1, variables)?;
        check_limit("equations", BitMatrix::MAX_SIZE, width.saturating_mul(8))?;
        check_size("bytes", monomial_count(variables).saturating_mul(width), bytes.len())?;
        // From half a vector on, c is that room.
        let bytes =
            if 2 * width < CHUNK { [bytes, &[0; CHUNK]].concat().into() } else { bytes.into() };
        Ok(Self { bytes, variables, width, backend })
    }

    /// The value of every equation at the public point `x`. It reads only the coefficients of the
    /// monomials that are one there.
    pub fn evaluate_vartime(&self, x: &BitVector) -> Result<BitVector> {
        check_size("coordinates", self.variables, x.len())?;
        let ones = &PublicPoint::new_vartime(x).ones;
        let mut sum = vec![0; self.width.next_multiple_of(CHUNK) / 8];
        self.backend.with_byte_unit(Evaluate { system: self, ones, sum: &mut sum });

        let constant = &self.bytes[(monomial_count(self.variables) - 1) * self.width..];
        let mut values = BitVector::from_bytes(constant, 8 * self.width);
        values ^= &BitVector::from_words(&sum, 8 * self.width);
        Ok(values)
    }
}

/// Sums the coefficients of the monomials in the variables `ones`, which ascend.
struct Evaluate<'a> {
    system: &'a SystemByColumns<'a>,
    ones: &'a [u32],
    sum: &'a mut [u64],
}

impl Evaluate<'_> {
    /// Handles `N` vectors' worth of equations, from byte `start` of a coefficient on.
    #[inline(always)]
    fn add_part<U: Unit, const N: usize>(&mut self, unit: U, start: usize) {
        let SystemByColumns { variables, width, backend, .. } = *self.system;
        let linear = &self.system.bytes[start..];
        let ones = self.ones;
        let column =
            |i: u32| &linear[(variables + monomial_count(i as usize) - 1 - i as usize) * width..];
        let mut sums = [[unit.zero(); N]; COLUMNS_AT_ONCE];

        // The columns that do not fill a group are the first, where the triangle is short.
        let (first, groups) = ones.as_rchunks::<COLUMNS_AT_ONCE>();
        sums = add_terms(unit, sums, [linear], ones, width);
        for (k, &i) in first.iter().enumerate() {
            sums = add_terms(unit, sums, [column(i)], &first[..k], width);
        }
        for (group, done) in groups.iter().zip((first.len()..).step_by(COLUMNS_AT_ONCE)) {
            let mut columns = [linear; COLUMNS_AT_ONCE];
            for k in 0..COLUMNS_AT_ONCE {
                columns[k] = column(group[k]);
            }
            sums = if backend.is_portable() {
                // Only in a function of its own does the compiler keep this loop in whole vectors.
                unit.call(
                    #[inline(always)]
                    move || add_terms(unit, sums, columns, &ones[..done], width),
                )
            } else {
                add_terms(unit, sums, columns, &ones[..done], width)
            };
            for k in 1..COLUMNS_AT_ONCE {
                sums = add_terms(unit, sums, [columns[k]], &group[..k], width);
            }
        }
        for part in 0..N {
            let mut total = unit.zero();
            for sum in &sums {
                total = total ^ sum[part];
            }
            total.store(&mut self.sum[(start + part * CHUNK) / 8..]);
        }
    }
}

impl ByteJob for Evaluate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(mut self, unit: B) {
        for start in (0..self.system.width).step_by(2 * CHUNK) {
            if self.system.width - start > CHUNK {
                self.add_part::<_, 2>(unit.short(), start);
            } else {
                self.add_part::<_, 1>(unit.short(), start);
            }
        }
    }
}

/// Adds to each sum the coefficients of its column that are at `indices`.
#[inline(always)]
fn add_terms<U: Unit, const N: usize, const C: usize>(
    unit: U,
    mut sums: [[U::Words; N]; COLUMNS_AT_ONCE],
    mut columns: [&[u8]; C],
    indices: &[u32],
    width: usize,
) -> [[U::Words; N]; COLUMNS_AT_ONCE] {
    // With one length, one bounds check serves every column.
    let len = columns[C - 1].len();
    for column in &mut columns {
        *column = &column[..len];
    }
    for &index in indices {
        for c in 0..C {
            let coefficient = &columns[c][index as usize * width..][..N * CHUNK];
            for part in 0..N {
                sums[c][part] = sums[c][part] ^ unit.load_bytes(&coefficient[part * CHUNK..]);
            }
        }
    }
    sums
}
