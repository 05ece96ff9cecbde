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
        let (len, mut sums) = (out.len(), View::of_mut(out));
        let (scalars, table) = (View::of(scalars), View::of(table));
        for k in self.vectors(len) {
            let combination = self.reduce(sum_of_products!(self, |sum| {
                for (i, j) in terms.clone().enumerate() {
                    sum.add(self.load(&table, i * pitch + k), self.broadcast(&scalars, j));
                }
            }));
            sums.store(k, self.load(&sums, k) ^ combination);
        }
    }

    #[inline(always)]
    pub(super) fn add_convolution(self, out: &mut Row, from: usize, a: &Row, b: &Row) {
        let (len, a_len, b_len) = (out.len(), a.len(), b.len());
        let (mut sums, a, b) = (View::of_mut(out), View::of(a), View::of(b));
        for k in self.vectors(len) {
            let degree = from + k;
            let terms = (degree + 1).saturating_sub(b_len)..a_len.min(degree + M::LANES);
            let coefficients = self.reduce(sum_of_products!(self, |sum| {
                for j in terms.clone() {
                    sum.add(self.load(&b, degree.wrapping_sub(j)), self.broadcast(&a, j));
                }
            }));
            sums.store(k, self.load(&sums, k) ^ coefficients);
        }
        out.clear_padding();
    }
}
