//! Linear algebra on rows. The contracts are on [`Kernels`](super::Kernels).

use quadrica_simd::Multiplier;

use super::lanes::{Lanes, View};
use crate::gf2::limbs::Limbs;
use crate::gf2::row::Row;

impl<M: Multiplier, const L: usize> Lanes<'_, M, L> {
    /// The index of each vector's first lane in a row of `len` elements.
    #[inline(always)]
    pub(super) fn vectors(self, len: usize) -> impl DoubleEndedIterator<Item = usize> {
        (0..len.div_ceil(M::LANES)).map(|vector| vector * M::LANES)
    }

    #[inline(always)]
    pub(super) fn square_each(self, row: &mut Row, times: usize) {
        let len = row.len();
        let mut row = View::of_mut(row);
        // In this order, no square waits for the one before it.
        for _ in 0..times {
            for k in self.vectors(len) {
                row.store(k, self.square(self.load(&row, k)));
            }
        }
    }

    #[inline(always)]
    pub(super) fn add_products(self, out: &mut Row, a: &Row, b: &Row) {
        let len = out.len();
        let mut out = View::of_mut(out);
        let a = View::of(a);
        let b = View::of(b);
        for k in self.vectors(len) {
            let products = self.product(self.load(&a, k), self.load(&b, k));
            out.store(k, self.load(&out, k) ^ products);
        }
    }

    #[inline(always)]
    pub(super) fn add_scaled(self, out: &mut Row, at: usize, scalar: &Limbs, row: &Row) {
        let len = row.len();
        let mut out = View::of_mut(out);
        let row = View::of(row);
        let scalar = self.splat(scalar);
        for k in self.vectors(len) {
            let products = self.product(self.load(&row, k), scalar);
            out.store(at + k, self.load(&out, at + k) ^ products);
        }
    }

    #[inline(always)]
    pub(super) fn add_paired_sums(
        self,
        out: &mut Row,
        scalars: &Row,
        first: usize,
        table: &Row,
        pitch: usize,
    ) {
        let len = out.len();
        let pairs = table.len() / pitch / 2;
        let mut sums = View::of_mut(out);
        let scalars = View::of(scalars);
        let table = View::of(table);
        let mut constant = self.zero();
        for k in self.vectors(len + 1).rev() {
            let products = sum_of_products!(self, |sum| {
                add_each!(sum, for j in 0..pairs => (
                    self.load(&table, 2 * j * pitch + k) ^ self.broadcast(&scalars, first + 2 * j + 1),
                    self.load(&table, (2 * j + 1) * pitch + k) ^ self.broadcast(&scalars, first + 2 * j),
                ));
            });
            let sum = self.load(&sums, k) ^ self.reduce(products);
            if k + M::LANES > len {
                // The zeros after the rows leave the products of the scalars there.
                sums.store(k, sum);
                constant = self.broadcast(&sums, len);
            }
            sums.store(k, sum ^ constant);
        }
    }

    #[inline(always)]
    pub(super) fn times_x(self, table: &mut Row, to: usize, from: usize, f: &Row) {
        let len = f.len();
        let mut table = View::of_mut(table);
        let f = View::of(f);
        let top = self.broadcast(&table, from + len - 2);
        // From the top down, so that the product may replace a.
        for k in self.vectors(len).rev() {
            let moved = self.load(&table, (from + k).wrapping_sub(1));
            table.store(to + k, moved ^ self.product(self.load(&f, k), top));
        }
    }

    #[inline(always)]
    pub(super) fn add_convolution(self, out: &mut Row, from: usize, a: &Row, b: &Row) {
        let len = out.len();
        let a_len = a.len();
        let b_len = b.len();
        let mut sums = View::of_mut(out);
        let a = View::of(a);
        let b = View::of(b);
        for k in self.vectors(len) {
            let degree = from + k;
            let terms = (degree + 1).saturating_sub(b_len)..a_len.min(degree + M::LANES);
            let products = sum_of_products!(self, |sum| {
                add_each!(sum, for j in terms.clone() => {
                    (self.load(&b, degree.wrapping_sub(j)), self.broadcast(&a, j))
                });
            });
            sums.store(k, self.load(&sums, k) ^ self.reduce(products));
        }
        out.clear_padding();
    }
}
