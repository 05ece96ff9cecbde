//! Arithmetic on bare limbs, for the algorithms of this crate. Nothing here checks its input.

use alloc::boxed::Box;
use core::ops::Deref;

use quadrica_simd::{Backend, declassify, mask};

use super::modulus::Modulus;
use crate::base::error::{Error, Result};
use crate::gf2::BitMatrix;
use crate::gf2::limbs::{self, Limbs, add};
use crate::gf2::row::Row;
use crate::gf2n::kernel::{self, Kernels};

/// A field: the kernels for its size and back end, and what is built from them.
pub(crate) struct Arithmetic {
    kernels: Box<dyn Kernels>,
    traces: Limbs,
    /// Cancels the power of t that the division steps bring in.
    inverse_scale: Limbs,
    sqrt_of_t: Limbs,
}

impl Deref for Arithmetic {
    type Target = dyn Kernels;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &*self.kernels
    }
}

impl Arithmetic {
    pub(crate) fn new(modulus: Modulus, backend: Backend) -> Result<Self> {
        let kernels = kernel::select(modulus, backend);
        let [traces, inverse_scale, sqrt_of_t] = [limbs::ZERO; 3];
        let mut field = Self { kernels, traces, inverse_scale, sqrt_of_t };
        if field.degree() > 1 {
            field.inverse_scale = field.inverse_scale();
            field.sqrt_of_t = field.sqrt_of_t().ok_or(Error::Reducible)?;
        }
        field.traces = field.modulus().traces();
        Ok(field)
    }

    /// 1/t to the number of division steps. As t divides the modulus less one, 1/t is that quotient.
    fn inverse_scale(&self) -> Limbs {
        let lowered = self.modulus().exponents().iter().filter_map(|e| e.checked_sub(1));
        let (jumps, steps) = kernel::invert::schedule(self.degree());
        self.pow(&limbs::sum_of_monomials(lowered), &((jumps * steps) as u16).to_le_bytes())
    }

    /// t^(2^(n − 1)), if the modulus is irreducible.
    ///
    /// This is Rabin's test. If t^(2^n) = t, the ring is a product of subfields of GF(2^n), and is one
    /// field if t^(2^d) + t is a unit for every proper divisor d of n.
    fn sqrt_of_t(&self) -> Option<Limbs> {
        let n = self.degree();
        let t = limbs::monomial(1);
        let mut power = t;
        let mut squarings = 0;
        let mut product = limbs::ONE;
        for divisor in (1..=n / 2).filter(|&d| n.is_multiple_of(d)) {
            power = self.square_times(&power, divisor - squarings);
            product = self.mul(&product, &add(&power, &t));
            squarings = divisor;
        }
        let root = self.square_times(&power, n - 1 - squarings);
        let is_unit = self.mul(&product, &self.invert(&product)) == limbs::ONE;
        (self.square(&root) == t && is_unit).then_some(root)
    }

    pub(crate) fn degree(&self) -> usize {
        self.modulus().degree()
    }

    /// A row of `len` zeros.
    pub(crate) fn row(&self, len: usize) -> Row {
        Row::zeros(self.modulus().limbs(), len)
    }

    pub(crate) fn square(&self, a: &Limbs) -> Limbs {
        self.square_times(a, 1)
    }

    /// a to the power of the integer with these bytes, lowest first.
    pub(crate) fn pow(&self, a: &Limbs, exponent: &[u8]) -> Limbs {
        let mut square = *a;
        let mut power = limbs::ONE;
        for bit in exponent.iter().flat_map(|&byte| (0..8).map(move |i| byte >> i)) {
            let take = mask(bit.into());
            let mut factor = square.map(|limb| limb & take);
            factor[0] |= !take & 1;
            (power, square) = (self.mul(&power, &factor), self.square(&square));
        }
        power
    }

    /// The inverse, or zero for zero.
    pub(crate) fn invert(&self, a: &Limbs) -> Limbs {
        if self.degree() == 1 { *a } else { self.divide_by_steps(&self.inverse_scale, a) }
    }

    /// The products of two rows of one length, element by element.
    pub(crate) fn products(&self, a: &Row, b: &Row) -> Row {
        let mut products = self.row(a.len());
        self.add_products(&mut products, a, b);
        products
    }

    /// The inverse of each element. Reveals whether one is zero, and then there is no result.
    ///
    /// Each pair is inverted through its product, as 1/a = b/(ab), so the row halves at each level.
    pub(crate) fn invert_each(&self, row: &Row) -> Option<Row> {
        let mut inverses = self.row(row.len());
        if row.len() == 1 {
            inverses.set(0, &self.invert(&row.get(0)));
            // As documented.
            return declassify(row.zero_mask() == 0).then_some(inverses);
        }
        if row.len() > 1 {
            // With an odd length, the middle element is in both halves.
            let half = row.len().div_ceil(2);
            let low = row.slice(0..half);
            let high = row.slice(row.len() - half..row.len());
            let joint = self.invert_each(&self.products(&low, &high))?;
            inverses.add_slice(0, &self.products(&joint, &high), 0..row.len() - half);
            inverses.add_slice(row.len() - half, &self.products(&joint, &low), 0..half);
        }
        Some(inverses)
    }

    /// If a = even(t²) + t·odd(t²), its root is even(t) + √t·odd(t).
    pub(crate) fn sqrt(&self, a: &Limbs) -> Limbs {
        let [even, odd] = limbs::even_and_odd_bits(a);
        add(&even, &self.mul(&odd, &self.sqrt_of_t))
    }

    /// The matrix of the automorphism that sends t to `image`, padded with zeros to `size`.
    pub(crate) fn automorphism(&self, image: &Limbs, size: usize, backend: Backend) -> BitMatrix {
        let mut matrix = BitMatrix::blank(size, size, backend);
        let mut power = limbs::ONE;
        for k in 0..self.degree() {
            matrix.row_words_mut(k).iter_mut().zip(power).for_each(|(to, limb)| *to = limb);
            self.mul_assign(&mut power, image);
        }
        matrix
    }

    pub(crate) fn trace(&self, a: &Limbs) -> bool {
        let selected = a.iter().zip(&self.traces).fold(0, |sum, (a, traces)| sum ^ (a & traces));
        selected.count_ones() & 1 == 1
    }

    /// Σ a^(4^i) for 0 ≤ i ≤ (n − 1)/2, where n is odd.
    pub(crate) fn half_trace(&self, a: &Limbs) -> Limbs {
        let terms = self.degree().div_ceil(2);
        // `sum` has the first k terms, where k is the part of `terms` above `bit`.
        let mut sum = *a;
        for bit in (0..terms.ilog2()).rev() {
            sum = add(&sum, &self.square_times(&sum, 2 * (terms >> (bit + 1))));
            if terms >> bit & 1 == 1 {
                sum = add(a, &self.square_times(&sum, 2));
            }
        }
        sum
    }

    /// A solution u of u² + u = a, where the trace of a is zero.
    pub(crate) fn solve_artin_schreier(&self, a: &Limbs) -> Limbs {
        let n = self.degree();
        if n % 2 == 1 {
            return self.half_trace(a);
        }
        // For δ of trace one, u = Σ a^(2^i) δ^(2^j) over i < j < n. With the sums cut at k terms,
        // u(2k) = u(k) + u(k)^(2^k) + A(k)·Δ(k)^(2^k), where A and Δ sum the conjugates.
        let delta =
            limbs::monomial((0..n).find(|&k| limbs::bit(&self.traces, k) == 1).unwrap_or(0));
        let mut u = limbs::ZERO;
        let mut a_sum = *a;
        let mut delta_sum = delta;
        for bit in (0..n.ilog2()).rev() {
            let k = n >> (bit + 1);
            let delta_upper = self.square_times(&delta_sum, k);
            u = add(&add(&u, &self.square_times(&u, k)), &self.mul(&a_sum, &delta_upper));
            a_sum = add(&a_sum, &self.square_times(&a_sum, k));
            delta_sum = add(&delta_sum, &delta_upper);
            if n >> bit & 1 == 1 {
                let delta_upper = self.square(&delta_sum);
                u = add(&self.square(&u), &self.mul(a, &delta_upper));
                a_sum = add(a, &self.square(&a_sum));
                delta_sum = add(&delta, &delta_upper);
            }
        }
        u
    }
}

/// `a`, or one if `a` is zero.
pub(crate) fn nonzero(a: &Limbs) -> Limbs {
    let mut result = *a;
    result[0] |= mask(limbs::is_zero(a).into()) & 1;
    result
}
