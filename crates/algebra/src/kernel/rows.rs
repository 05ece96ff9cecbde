//! Linear algebra on rows. The contracts are on [`Kernels`](super::Kernels).

use std::ops::Range;

use quadrica_simd::Multiplier;

use super::lanes::{Lanes, View};
use crate::field::limbs::Limbs;
use crate::row::Row;

impl<M: Multiplier, const L: usize> Lanes<'_, M, L> {
    /// The index of each vector's first lane in a row of `len` elements.
    #[inline(always)]
    pub(super) fn vectors(self, len: usize) -> impl DoubleEndedIterator<Item = usize> {
        (0..len.div_ceil(M::LANES)).map(|vector| vector * M::LANES)
    }

    #[inline(always)]
    pub(super) fn square_each(self, row: &mut Row, times: usize) {
        let (len, mut row) = (row.len(), View::of_mut(row));
        for k in self.vectors(len) {
            let mut powers = self.load(&row, k);
            for _ in 0..times {
                powers = self.square(powers);
            }
            row.store(k, powers);
        }
    }

    #[inline(always)]
    pub(super) fn add_products(self, out: &mut Row, a: &Row, b: &Row) {
        let (len, mut out, a, b) = (out.len(), View::of_mut(out), View::of(a), View::of(b));
        for k in self.vectors(len) {
            let products = self.product(self.load(&a, k), self.load(&b, k));
            out.store(k, self.load(&out, k) ^ products);
        }
    }

    #[inline(always)]
    pub(super) fn add_scaled(self, out: &mut Row, at: usize, scalar: &Limbs, row: &Row) {
        let (len, mut out, row) = (row.len(), View::of_mut(out), View::of(row));
        let scalar = self.splat(scalar);
        for k in self.vectors(len) {
            let products = self.product(self.load(&row, k), scalar);
            out.store(at + k, self.load(&out, at + k) ^ products);
        }
    }

    #[inline(always)]
    pub(super) fn add_combination(
        self,
        out: &mut Row,
        scalars: &Row,
        terms: Range<usize>,
        table: &Row,
        pitch: usize,
    ) {
        for k in self.vectors(out.len()) {
            let origin = k.wrapping_sub(terms.start * pitch);
            self.add_dot(
                out,
                k,
                scalars,
                terms.clone(),
                Strided { row: table, origin, step: pitch },
            );
        }
    }

    #[inline(always)]
    pub(super) fn add_convolution(self, out: &mut Row, from: usize, a: &Row, b: &Row) {
        for k in self.vectors(out.len()) {
            let degree = from + k;
            let terms = (degree + 1).saturating_sub(b.len())..a.len().min(degree + M::LANES);
            self.add_dot(out, k, a, terms, Strided { row: b, origin: degree, step: usize::MAX });
        }
        out.clear_padding();
    }

    /// Adds Σ scalars\[j\] · (vector j) to the vector of `out` at `k`.
    #[inline(always)]
    fn add_dot(
        self,
        out: &mut Row,
        k: usize,
        scalars: &Row,
        terms: Range<usize>,
        vectors: Strided,
    ) {
        self.unit.call(
            #[inline(always)]
            move || {
                let Strided { row, origin, step } = vectors;
                let (mut out, scalars, row) = (View::of_mut(out), View::of(scalars), View::of(row));
                let dot = self.reduce(sum_of_products!(self, |sum| {
                    add_each!(sum, for j in terms.clone() => {
                        (self.load(&row, origin.wrapping_add(j.wrapping_mul(step))), self.broadcast(&scalars, j))
                    });
                }));
                out.store(k, self.load(&out, k) ^ dot);
            },
        );
    }
}

/// Vectors of which number j starts at `origin + j·step` in `row`, in wrapping arithmetic.
struct Strided<'a> {
    row: &'a Row,
    origin: usize,
    step: usize,
}
