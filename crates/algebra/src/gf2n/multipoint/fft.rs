//! The additive FFT of Lin, Chung and Han, pruned to the points that are wanted.
//!
//! Let sⱼ be the polynomial of degree 2ʲ that vanishes on 0 … 2ʲ − 1 and has sⱼ(2ʲ) = 1. It is linear
//! over GF(2), so it is constant on each aligned block of 2ʲ integers. On the block that starts at
//! b, f₀ + sⱼ·f₁ is therefore f₀ + sⱼ(b)·f₁, which has half as many coefficients.

use alloc::vec::Vec;

use super::Polynomials;
use super::scalar::{GROUP_LEN, SmallField, combine};
use crate::base::buffer::Buffer;
use crate::base::error::{Error, Result};

/// One sⱼ.
struct Subspace {
    /// The coefficients of Y^(2ⁱ), for i ≤ j.
    terms: Vec<u32>,
    /// The values at 2ⁱ, for i < k.
    images: Vec<u32>,
}

impl Subspace {
    /// s₀ = Y.
    fn first(field: SmallField) -> Self {
        Self { terms: vec![1], images: (0..field.degree).map(|i| 1 << i).collect() }
    }

    /// sⱼ₊₁, a multiple of sⱼ² + sⱼ.
    fn next(&self, field: SmallField) -> Option<Self> {
        let square = |a: u32| field.mul(a, a);
        let at_next_bit = *self.images.get(self.terms.len())?;
        let scale = field.invert(square(at_next_bit) ^ at_next_bit);
        let squares = [0].into_iter().chain(self.terms.iter().map(|&a| square(a)));
        let terms = squares.zip(self.terms.iter().chain(&[0])).map(|(a, b)| a ^ b);
        Some(Self {
            terms: terms.map(|a| field.mul(a, scale)).collect(),
            images: self.images.iter().map(|&a| field.mul(square(a) ^ a, scale)).collect(),
        })
    }
}

/// [`Polynomials`] in the basis of the products of the sⱼ. Threads can share them.
pub struct AdditiveFft {
    polynomials: Polynomials,
    subspaces: Vec<Subspace>,
}

impl AdditiveFft {
    /// Changes the basis: divides by the largest sⱼ, then quotient and remainder by the next, …
    pub fn new(mut polynomials: Polynomials) -> Self {
        let field = polynomials.field;
        let pitch = polynomials.pitch();
        let subspaces = core::iter::successors(Some(Subspace::first(field)), |s| s.next(field));
        let subspaces: Vec<_> = subspaces.take(polynomials.levels()).collect();
        let mut scratch = Buffer::zeros(polynomials.words.len() / 2);
        for (j, s) in subspaces.iter().enumerate().skip(1).rev() {
            let inverse = field.invert(s.terms[j]);
            let quarter = pitch << (j - 1);
            for block in polynomials.words.chunks_mut(4 * quarter) {
                // The other terms have at most half the degree, so a quarter is divided at once.
                for start in [3 * quarter, 2 * quarter] {
                    let Some((below, rest)) = block.split_at_mut_checked(start) else { continue };
                    let len = rest.len().min(quarter);
                    let quotient = &mut rest[..len];
                    let top = &mut scratch[..len];
                    top.copy_from_slice(quotient);
                    field.add_scaled(quotient, inverse ^ 1, top);
                    for i in 0..j {
                        let to = &mut below[start - 2 * quarter + (pitch << i)..];
                        field.add_scaled(to, s.terms[i], quotient);
                    }
                }
            }
        }
        Self { polynomials, subspaces }
    }

    /// Points share work if they lie in one aligned block of this many integers.
    pub fn block_len(&self) -> u32 {
        1 << self.subspaces.len()
    }

    /// The bytes that an [`Evaluator`] takes.
    pub fn evaluator_size(&self) -> usize {
        8 * (self.polynomials.pitch() << self.subspaces.len())
    }

    /// The working memory for one thread.
    pub fn evaluator(&self) -> Evaluator<'_> {
        let values = vec![0; self.polynomials.count.next_multiple_of(GROUP_LEN)];
        Evaluator { fft: self, scratch: Buffer::zeros(self.evaluator_size() / 8), values }
    }

    /// Visits `points`, which share their bits from `level` on, where the polynomials equal `f`.
    fn descend(
        &self,
        level: usize,
        f: &mut [u64],
        points: &[u32],
        visit: &mut dyn FnMut(&[u64], usize),
    ) {
        let Some(j) = level.checked_sub(1) else { return visit(f, points.len()) };
        let field = self.polynomials.field;
        let (f0, f1) = f.split_at_mut(f.len() / 2);
        let (lower, upper) = points.split_at(points.partition_point(|point| point >> j & 1 == 0));
        let s_j = combine(&self.subspaces[j].images, points[0]);
        if lower.is_empty() || upper.is_empty() {
            field.add_scaled(f0, s_j, f1);
            return self.descend(j, f0, points, visit);
        }
        // From the lower half to the upper, sⱼ grows by one.
        field.butterfly(f0, s_j, f1);
        self.descend(j, f0, lower, visit);
        self.descend(j, f1, upper, visit);
    }
}

/// An [`AdditiveFft`] with its working memory.
pub struct Evaluator<'a> {
    fft: &'a AdditiveFft,
    scratch: Buffer,
    values: Vec<u32>,
}

impl Evaluator<'_> {
    /// Calls `visit` for each of `points` in turn, with the value of each polynomial there. The
    /// points must ascend, and may repeat.
    pub fn evaluate(&mut self, points: &[u32], mut visit: impl FnMut(&[u32])) -> Result<()> {
        let Self { fft, scratch, values } = self;
        let polynomials = &fft.polynomials;
        let levels = fft.subspaces.len();
        polynomials.check_points(points)?;
        if !points.is_sorted() {
            return Err(Error::UnsortedPoints);
        }
        for block in points.chunk_by(|a, b| a >> levels == b >> levels) {
            let (coefficients, padding) = scratch.split_at_mut(polynomials.words.len());
            coefficients.copy_from_slice(&polynomials.words);
            padding.fill(0);
            fft.descend(levels, scratch, block, &mut |constants, repeats| {
                polynomials.field.unpack(values, constants);
                (0..repeats).for_each(|_| visit(&values[..polynomials.count]));
            });
        }
        Ok(())
    }
}

impl Drop for Evaluator<'_> {
    fn drop(&mut self) {
        crate::base::buffer::wipe(&mut self.values, 0);
    }
}
