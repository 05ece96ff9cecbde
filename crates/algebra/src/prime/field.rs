//! The field, and its arithmetic on single elements.

use core::fmt;

use quadrica_simd::{Backend, declassify, mask};

use crate::base::error::{Error, Result};
use crate::base::power::power;

/// GF(q), for an odd prime q below 4096. Its elements are the integers from 0 to q − 1.
#[derive(Clone, Copy)]
pub struct PrimeField {
    pub(super) q: i16,
    /// 1/q modulo 2¹⁶.
    pub(super) q_inverse: i16,
    /// 2¹⁶ and 2³² modulo q, between −q/2 and q/2.
    pub(super) radix: [i16; 2],
    /// ⌊2³²/q⌋.
    reciprocal: u32,
    backend: Backend,
}

impl PrimeField {
    /// The field of this order, computing on `backend`.
    pub fn new(order: u16, backend: Backend) -> Result<Self> {
        let composite = || (2..=order.isqrt()).any(|divisor| order.is_multiple_of(divisor));
        if !(3..4096).contains(&order) || composite() {
            return Err(Error::PrimeOrder(order));
        }
        let q = order as i16;
        let wide = i64::from(order);
        // An odd q is its own inverse modulo 8, and each step of Newton's doubles the good bits.
        let newton = |x: i16, _| x.wrapping_mul(2_i16.wrapping_sub(q.wrapping_mul(x)));
        let radix = [16, 32].map(|bits| (((1 << bits) + wide / 2) % wide - wide / 2) as i16);
        let reciprocal = ((1 << 32) / wide) as u32;
        Ok(Self { q, q_inverse: (0..3).fold(q, newton), radix, reciprocal, backend })
    }

    /// q.
    pub fn order(self) -> u16 {
        self.q as u16
    }

    /// The back end that it computes on.
    pub fn backend(self) -> Backend {
        self.backend
    }

    /// The bits in a packed element.
    pub fn bits(self) -> usize {
        self.q.ilog2() as usize + 1
    }

    /// a + b modulo q.
    pub fn add(self, a: u16, b: u16) -> u16 {
        self.reduce(u32::from(a) + u32::from(b))
    }

    /// −a modulo q.
    pub fn neg(self, a: u16) -> u16 {
        self.mul(a, self.order() - 1)
    }

    /// a·b modulo q.
    pub fn mul(self, a: u16, b: u16) -> u16 {
        self.reduce(u32::from(a) * u32::from(b))
    }

    /// a to the power of the public integer with these bytes, lowest first, where 0⁰ = 1.
    pub fn pow(self, a: u16, exponent: &[u8]) -> u16 {
        power(1, exponent, |b| self.mul(b, b), |&b| self.mul(a, b))
    }

    /// x modulo q.
    #[inline]
    pub(super) fn reduce(self, x: u32) -> u16 {
        let rest = self.nearly_reduce(x.into());
        let q = u64::from(self.order());
        (rest - (q & !mask(rest.wrapping_sub(q) >> 63))) as u16
    }

    /// Reveals whether all of `entries` are below q.
    pub(super) fn check(self, entries: impl Iterator<Item = u16>) -> Result<()> {
        let excess = entries.fold(0, |any, entry| any | (i32::from(self.q - 1) - i32::from(entry)));
        // Well-formed secrets never fail this.
        if declassify(excess < 0) { Err(Error::NotReduced(self.order())) } else { Ok(()) }
    }

    pub(super) fn check_same(self, other: Self) -> Result<()> {
        if self == other { Ok(()) } else { Err(Error::MixedFields) }
    }

    /// The residue of a 32-bit number, below 2q.
    #[inline(always)]
    fn nearly_reduce(self, x: u64) -> u64 {
        x - ((x * u64::from(self.reciprocal)) >> 32) * u64::from(self.order())
    }

    /// 1/a modulo q, or zero for zero.
    pub fn invert_or_zero(self, a: u16) -> u16 {
        let power =
            self.invert_with(self.nearly_reduce(a.into()), |x, y| self.nearly_reduce(x * y));
        self.mul(power as u16, 1)
    }

    /// a^(q − 2), for any kind of element.
    #[inline(always)]
    pub(super) fn invert_with<T: Copy>(self, a: T, mul: impl Fn(T, T) -> T) -> T {
        let exponent = self.q - 2;
        let mut power = a;
        for bit in (0..exponent.ilog2()).rev() {
            power = mul(power, power);
            if exponent >> bit & 1 == 1 {
                power = mul(power, a);
            }
        }
        power
    }

    /// How many products a 32-bit sum may hold before it is reduced. Each is below q², and
    /// Montgomery's reduction adds up to 2¹⁵·q. The count is even, and 120 for q = 4093.
    pub(super) fn most_terms(self) -> usize {
        let q = self.q as usize;
        (((1 << 31) - ((q + 2) << 15)) / (q * q)) & !1
    }
}

impl PartialEq for PrimeField {
    fn eq(&self, other: &Self) -> bool {
        self.q == other.q
    }
}

impl Eq for PrimeField {}

impl fmt::Debug for PrimeField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GF({})", self.q)
    }
}
