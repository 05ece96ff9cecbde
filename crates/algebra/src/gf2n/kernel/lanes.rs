//! Field elements in registers, one to a lane, and the moves between registers and rows.

use core::ops::BitXor;

use quadrica_simd::{Grid, Multiplier, Words};

use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::{MARGIN, Row};
use crate::gf2n::field::Element;
use crate::gf2n::field::modulus::Modulus;

/// A field of `L` limbs on the multiplier `M`. The kernels are its methods.
#[derive(Clone, Copy)]
pub(super) struct Lanes<'a, M, const L: usize> {
    pub(super) unit: M,
    pub(super) modulus: &'a Modulus,
    /// Copies of the modulus's, which the compiler can then keep out of loops.
    pub(super) spare_bits: u32,
    pub(super) low_trinomial: Option<u32>,
}

/// `M::LANES` elements: vector i holds limb i of each.
#[derive(Clone, Copy)]
pub(super) struct Elements<M: Multiplier, const L: usize>(pub(super) [M::Words; L]);

/// `M::LANES` unreduced products: the low `L` limbs, then the high ones.
pub(super) type Wide<M, const L: usize> = [[<M as quadrica_simd::Unit>::Words; L]; 2];

impl<M: Multiplier, const L: usize> BitXor for Elements<M, L> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(mut self, other: Self) -> Self {
        step!({
            unroll!(I < L => self.0[I] = self.0[I] ^ other.0[I]);
            self
        })
    }
}

/// The limbs of a row, read or written a vector of each at a time.
pub(super) struct View<S, const L: usize>(Grid<S, L>);

impl<'a, const L: usize> View<&'a [u64], L> {
    #[inline(always)]
    pub(super) fn of(row: &'a Row) -> Self {
        let (words, stride) = row.raw();
        Self(Grid::new(words, stride))
    }
}

impl<'a, const L: usize> View<&'a mut [u64], L> {
    #[inline(always)]
    pub(super) fn of_mut(row: &'a mut Row) -> Self {
        let (words, stride) = row.raw_mut();
        Self(Grid::new_mut(words, stride))
    }

    /// Writes the elements from index `at` on. It may have wrapped, as in [`Lanes::load`].
    #[inline(always)]
    pub(super) fn store<M: Multiplier>(&mut self, at: usize, elements: Elements<M, L>) {
        step!({
            let mut column = self.0.column_mut(at.wrapping_add(MARGIN));
            unroll!(I < L => elements.0[I].store(column.row_mut(I)));
        })
    }
}

impl<'a, M: Multiplier, const L: usize> Lanes<'a, M, L> {
    #[inline(always)]
    pub(super) fn new(unit: M, modulus: &'a Modulus) -> Self {
        Self { unit, modulus, spare_bits: modulus.spare_bits, low_trinomial: modulus.low_trinomial }
    }

    /// The same field on one lane.
    #[inline(always)]
    pub(super) fn single(self) -> Lanes<'a, M::Single, L> {
        Lanes::new(self.unit.single(), self.modulus)
    }

    #[inline(always)]
    pub(super) fn zero(self) -> Elements<M, L> {
        Elements([self.unit.zero(); L])
    }

    /// The elements from index `at` on. It may have wrapped to as little as −`MARGIN`.
    #[inline(always)]
    pub(super) fn load<S>(self, view: &View<S, L>, at: usize) -> Elements<M, L> {
        step!({
            let column = view.0.column(at.wrapping_add(MARGIN));
            let mut elements = self.zero();
            unroll!(I < L => elements.0[I] = self.unit.load(column.row(I)));
            elements
        })
    }

    /// The element at index `at`, as in [`load`](Self::load), in every lane.
    #[inline(always)]
    pub(super) fn broadcast<S>(self, view: &View<S, L>, at: usize) -> Elements<M, L> {
        step!({
            let column = view.0.column(at.wrapping_add(MARGIN));
            let mut elements = self.zero();
            unroll!(I < L => elements.0[I] = self.unit.splat(column.row(I)[0]));
            elements
        })
    }

    #[inline(always)]
    pub(super) fn splat(self, element: &Limbs) -> Elements<M, L> {
        let mut elements = self.zero();
        unroll!(I < L => elements.0[I] = self.unit.splat(element[I]));
        elements
    }

    /// The element in the only lane of a one-lane unit.
    #[inline(always)]
    pub(super) fn only(self, elements: Elements<M, L>) -> Limbs {
        let mut element = limbs::ZERO;
        unroll!(I < L => elements.0[I].store(&mut element[I..]));
        element
    }

    /// Runs `work` in line for small or lone elements. For a vector of larger ones a call costs
    /// little beside the work, and one shared copy keeps the code small.
    #[inline(always)]
    pub(super) fn inline_if_small<R>(self, work: impl FnOnce() -> R) -> R {
        if const { L <= 3 || M::LANES == 1 } { M::step(work) } else { self.unit.call(work) }
    }

    #[inline(always)]
    pub(super) fn wide_product(self, a: Elements<M, L>, b: Elements<M, L>) -> Wide<M, L> {
        self.inline_if_small(
            #[inline(always)]
            move || sum_of_products!(self, |sum| sum.add(a, b)),
        )
    }

    #[inline(always)]
    pub(super) fn product(self, a: Elements<M, L>, b: Elements<M, L>) -> Elements<M, L> {
        self.reduce(self.wide_product(a, b))
    }

    #[inline(always)]
    pub(super) fn square(self, a: Elements<M, L>) -> Elements<M, L> {
        step!({
            let mut wide = [self.zero().0; 2];
            unroll!(I < L => {
                let [low, high] = self.unit.halves(self.unit.multiply(a.0[I], a.0[I]));
                wide[2 * I / L][2 * I % L] = low;
                wide[(2 * I + 1) / L][(2 * I + 1) % L] = high;
            });
            self.reduce(wide)
        })
    }

    #[inline(always)]
    pub(super) fn mul(self, a: &Limbs, b: &Limbs) -> Limbs {
        self.only(self.product(self.splat(a), self.splat(b)))
    }

    #[inline(always)]
    pub(super) fn mul_assign(self, a: &mut Limbs, b: &Limbs) {
        let product = self.product(self.splat(a), self.splat(b));
        unroll!(I < L => product.0[I].store(&mut a[I..]));
    }

    #[inline(always)]
    pub(super) fn dot(self, a: &[Element], b: &[Element]) -> Limbs {
        self.only(self.reduce(sum_of_products!(self, |sum| {
            for (a, b) in a.iter().zip(b) {
                sum.add(self.splat(&a.limbs), self.splat(&b.limbs));
            }
        })))
    }

    #[inline(always)]
    pub(super) fn square_times(self, a: &Limbs, times: usize) -> Limbs {
        let mut power = self.splat(a);
        for _ in 0..times {
            power = self.square(power);
        }
        self.only(power)
    }
}
