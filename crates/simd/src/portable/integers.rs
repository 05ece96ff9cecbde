//! The integer unit in plain Rust, written lane by lane so that a compiler can vectorise it.

use core::array::from_fn;

use crate::integers::{IntegerUnit, Integers};

/// A unit of `N` 16-bit lanes that every CPU has.
#[derive(Clone, Copy)]
pub(crate) struct PortableIntegers<const N: usize>;

#[derive(Clone, Copy)]
pub(crate) struct Array<const N: usize>([i16; N]);

impl<const N: usize> PortableIntegers<N> {
    pub(crate) fn detect() -> Option<Self> {
        Some(Self)
    }
}

impl<const N: usize> Array<N> {
    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(i16, i16) -> i16) -> Self {
        for i in 0..N {
            self.0[i] = operation(self.0[i], other.0[i]);
        }
        self
    }
}

impl<const N: usize> Integers for Array<N> {
    #[inline(always)]
    fn store(self, to: &mut [i16]) {
        to[..N].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.combine(other, i16::wrapping_add)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.combine(other, i16::wrapping_sub)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    #[inline(always)]
    fn min_unsigned(self, other: Self) -> Self {
        self.combine(other, |a, b| {
            let difference = i32::from(a as u16) - i32::from(b as u16);
            b.wrapping_add((difference & difference >> 31) as i16)
        })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.combine(other, |a, b| (!(a ^ b) & (a ^ b).wrapping_sub(1)) >> 15)
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        self.combine(other, i16::wrapping_mul)
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        self.combine(other, |a, b| ((i32::from(a) * i32::from(b)) >> 16) as i16)
    }

    #[inline(always)]
    fn unzip(self) -> Self {
        Self(from_fn(|i| self.0[2 * i % N + 2 * i / N]))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let lane = |i: usize| [self.0[i / 2], other.0[i / 2]][i % 2];
        [Self(from_fn(lane)), Self(from_fn(|i| lane(N + i)))]
    }

    #[inline(always)]
    fn store_twelve_bits(self, to: &mut [u8]) {
        let to = &mut to[..2 * N];
        for (i, &[low, high]) in self.0.as_chunks().0.iter().enumerate() {
            to[3 * i..][..4]
                .copy_from_slice(&(i32::from(low) | i32::from(high) << 12).to_le_bytes());
        }
    }
}

impl<const N: usize> IntegerUnit for PortableIntegers<N> {
    const LANES: usize = N;
    type Narrow = PortableIntegers<2>;
    type Integers = Array<N>;
    /// Each lane by itself, until [`halves`](IntegerUnit::halves) adds the neighbours.
    type Sums = [i32; N];

    #[inline(always)]
    fn narrow(self) -> PortableIntegers<2> {
        PortableIntegers
    }

    #[inline(never)]
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn splat_pair(self, pair: &[i16; 2]) -> Array<N> {
        Array(from_fn(|i| pair[i % 2]))
    }

    #[inline(always)]
    fn load(self, from: &[i16]) -> Array<N> {
        let mut lanes = [0; N];
        lanes.copy_from_slice(&from[..N]);
        Array(lanes)
    }

    #[inline(always)]
    fn no_sums(self) -> [i32; N] {
        [0; N]
    }

    #[inline(always)]
    fn multiply_add(self, mut sums: [i32; N], a: Array<N>, b: Array<N>) -> [i32; N] {
        for i in 0..N {
            sums[i] = sums[i].wrapping_add(i32::from(a.0[i]) * i32::from(b.0[i]));
        }
        sums
    }

    #[inline(always)]
    fn halves(self, even: [i32; N], odd: [i32; N]) -> [Array<N>; 2] {
        let sum = |i: usize| [&even, &odd][i % 2][i & !1].wrapping_add([&even, &odd][i % 2][i | 1]);
        [Array(from_fn(|i| sum(i) as i16)), Array(from_fn(|i| (sum(i) >> 16) as i16))]
    }
}
