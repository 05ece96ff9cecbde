//! Many polynomials over one small binary field, evaluated together at public points.
//!
//! Elements are integers, whose bit i is the coefficient of tⁱ. All the polynomials take the same
//! steps with the same constants, so a vector holds one byte of one coefficient of each of them.
//! Time and addresses depend on the points, and not on the coefficients.
//!
//! ```
//! use quadrica_algebra::Field;
//! use quadrica_algebra::multipoint::{AdditiveFft, Polynomials};
//!
//! // Y² + Y and Y² + Y + 1, over GF(16).
//! let field = Field::new(&[4, 1, 0])?;
//! let polynomials = Polynomials::from_fn(&field, 2, 3, |j, i| if i == 0 { j as u32 } else { 1 })?;
//! assert_eq!(polynomials.evaluate(&[2])?, [[6, 7]]);
//!
//! let mut found = Vec::new();
//! AdditiveFft::new(polynomials).evaluator().evaluate(&[1, 2, 6], |values| found.push(values.to_vec()))?;
//! assert_eq!(found, [[0, 1], [6, 7], [1, 0]]);
//! # Ok::<(), quadrica_algebra::Error>(())
//! ```

mod fft;
mod scalar;

use alloc::vec::Vec;

use crate::base::buffer::Buffer;
use crate::base::error::{Error, Result, check_limit};
use crate::gf2::BitMatrix;
use crate::gf2n::field::Field;
pub use fft::{AdditiveFft, Evaluator};
use scalar::{GROUP_LEN, GROUP_WORDS, PLANES, SmallField};

/// The value at each point of one polynomial, whose constant coefficient is first.
pub fn evaluate(field: &Field, coefficients: &[u32], points: &[u32]) -> Result<Vec<u32>> {
    // f = Σ Yʲ·fⱼ(Y^G) over j < G, and the fⱼ fill one group of `Polynomials`.
    let coefficient = |j: usize, i: usize| coefficients.get(GROUP_LEN * i + j).map_or(0, |&a| a);
    let len = coefficients.len().div_ceil(GROUP_LEN);
    let parts = Polynomials::from_fn(field, GROUP_LEN, len, coefficient)?;
    parts.check_points(points)?;
    let field = parts.field;
    let power = |&point: &u32| (0..GROUP_LEN.ilog2()).fold(point, |a, _| field.mul(a, a));
    let values = parts.evaluate(&points.iter().map(power).collect::<Vec<_>>())?;
    Ok(points.iter().zip(values).map(|(&point, values)| field.horner(&values, point)).collect())
}

/// Polynomials of one length over a field of at most [`MAX_DEGREE`](Self::MAX_DEGREE) bits.
pub struct Polynomials {
    field: SmallField,
    count: usize,
    len: usize,
    /// Coefficient 0 of every polynomial, in whole groups, then coefficient 1, and so on.
    words: Buffer,
}

impl Polynomials {
    /// The largest degree of the field.
    pub const MAX_DEGREE: usize = 8 * PLANES;

    /// `count` polynomials of `len` coefficients, no more than the field has elements. The low bits
    /// of `coefficient(j, i)` are the coefficient of Yⁱ in polynomial j.
    pub fn from_fn(
        field: &Field,
        count: usize,
        len: usize,
        coefficient: impl Fn(usize, usize) -> u32,
    ) -> Result<Self> {
        let field = SmallField::new(field)?;
        check_limit("polynomials", BitMatrix::MAX_SIZE, count)?;
        check_limit("coefficients", 1 << field.degree, len)?;
        let groups = count.div_ceil(GROUP_LEN).max(1);
        let mut words = Buffer::zeros(len.max(1) * groups * GROUP_WORDS);
        for (index, group) in words.chunks_exact_mut(GROUP_WORDS).take(len * groups).enumerate() {
            let i = index / groups;
            let first = index % groups * GROUP_LEN;
            let mut elements = [0; GROUP_LEN];
            for (j, element) in (first..count).zip(&mut elements) {
                *element = coefficient(j, i) & ((1 << field.degree) - 1);
            }
            scalar::pack(group, &elements);
        }
        Ok(Self { field, count, len: len.max(1), words })
    }

    /// For each point, the value of each polynomial. A point costs one product for each coefficient:
    /// for many points, use an [`AdditiveFft`].
    pub fn evaluate(&self, points: &[u32]) -> Result<Vec<Vec<u32>>> {
        self.check_points(points)?;
        let field = self.field;
        let levels = self.levels();
        let mut scratch = Buffer::zeros(self.words.len());
        let at = |&point: &u32| {
            let mut powers = vec![point; levels];
            for j in 1..levels {
                powers[j] = field.mul(powers[j - 1], powers[j - 1]);
            }
            // f₀ + Y^(2ʲ)·f₁ has the value of f₀ + ζ^(2ʲ)·f₁, which is half as long.
            scratch.copy_from_slice(&self.words);
            let mut f = &mut scratch[..];
            for j in (0..levels).rev() {
                let (low, high) = f.split_at_mut(self.pitch() << j);
                field.add_scaled(low, powers[j], high);
                f = low;
            }
            let mut values = vec![0; self.count.next_multiple_of(GROUP_LEN)];
            field.unpack(&mut values, f);
            values.truncate(self.count);
            values
        };
        Ok(points.iter().map(at).collect())
    }

    /// The words in one coefficient of all the polynomials.
    fn pitch(&self) -> usize {
        self.words.len() / self.len
    }

    /// L = ⌈log₂ len⌉.
    fn levels(&self) -> usize {
        self.len.next_power_of_two().ilog2() as usize
    }

    fn check_points(&self, points: &[u32]) -> Result<()> {
        if points.iter().any(|point| point >> self.field.degree != 0) {
            return Err(Error::OutsideField(self.field.degree));
        }
        Ok(())
    }
}
