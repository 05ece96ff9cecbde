//! The field of SFLASH: L = K\[Y\] / (Y³⁷ + Y¹² + Y¹⁰ + Y² + 1), where K = GF(2)\[X\] / (X⁷ + X + 1).
//!
//! Both moduli are binary, so L is also GF(2³⁷)\[X\] / (X⁷ + X + 1). An element is then seven words,
//! a product is 49 carry-less multiplications, and a map that fixes K acts on each word alone.

use core::ops::BitXor;

use quadrica_simd::{Backend, Multiplier, MultiplierJob, Unit, Words, mask};
use zeroize::Zeroize;

use super::SmallField;

/// The degree of L over K.
pub const N: usize = 37;

/// The degree of K.
const BITS: usize = 7;

/// Bit i of word k is the coefficient of Xᵏ·Yⁱ.
#[derive(Clone, Default)]
pub struct Element([u64; BITS]);

/// The images of the powers of Y under a power of the map θ: A ↦ A^(128¹¹).
pub struct Frobenius([u64; N]);

/// The map θ.
pub const THETA: Frobenius = Frobenius::theta_to(1);

impl Frobenius {
    const fn theta_to(exponent: usize) -> Self {
        let mut y = 2;
        let mut squarings = exponent * 11 * BITS % N;
        while squarings > 0 {
            (y, squarings) = (constant_product(y, y), squarings - 1);
        }
        let mut images = [1; N];
        let mut i = 1;
        while i < N {
            images[i] = constant_product(images[i - 1], y);
            i += 1;
        }
        Self(images)
    }

    /// The image of `a`.
    pub fn apply(&self, a: &Element) -> Element {
        // The compiler cannot tell that this is 1, so it sees no choice between two values below.
        // Unlike a call of `mask` for each bit, that leaves it free to use vectors.
        let low_bit = mask(1).wrapping_neg();
        let mut rest = [0; BITS + 1];
        let mut image = [0; BITS + 1];
        rest[..BITS].copy_from_slice(&a.0);
        for power in self.0 {
            for (sum, word) in image.iter_mut().zip(&mut rest) {
                *sum ^= power & (*word & low_bit).wrapping_neg();
                *word >>= 1;
            }
        }
        Element(core::array::from_fn(|k| image[k]))
    }
}

/// A product in GF(2³⁷). For compile time: it branches.
const fn constant_product(a: u64, mut b: u64) -> u64 {
    let mut product = 0;
    while b != 0 {
        product ^= (a as u128) << b.trailing_zeros();
        b &= b - 1;
    }
    reduce(product as u64, (product >> 64) as u64)
}

/// Reduces the product of two words modulo Y³⁷ + Y¹² + Y¹⁰ + Y² + 1.
#[inline(always)]
const fn reduce(low: u64, high: u64) -> u64 {
    const fn fold(word: u64, above: u64) -> u64 {
        (word & ((1 << N) - 1)) ^ above ^ above << 2 ^ above << 10 ^ above << 12
    }
    let once = fold(low, low >> N | high << (64 - N));
    fold(once, once >> N)
}

/// Swaps bit j of byte i with bit i of byte j.
fn transpose(mut word: u64) -> u64 {
    for (distance, moved) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
    {
        let difference = (word ^ word >> distance) & moved;
        word ^= difference ^ difference << distance;
    }
    word
}

impl Element {
    /// The element with these 37 coordinates over K.
    pub fn new(coordinates: impl IntoIterator<Item = u8>) -> Self {
        let mut blocks = [0; N.div_ceil(8)];
        for (i, coordinate) in coordinates.into_iter().enumerate() {
            blocks[i / 8] |= u64::from(coordinate) << (i % 8 * 8);
        }
        let mut element = Self::default();
        for (i, block) in blocks.into_iter().enumerate() {
            for (word, byte) in element.0.iter_mut().zip(transpose(block).to_le_bytes()) {
                *word |= u64::from(byte) << (8 * i);
            }
        }
        blocks.zeroize();
        element
    }

    /// Writes the 37 coordinates over K.
    pub fn write(&self, coordinates: &mut [u8]) {
        for (i, to) in coordinates.chunks_mut(8).enumerate() {
            let block = self.0.iter().rfold(0, |block, word| block << 8 | word >> (8 * i) & 0xff);
            to.copy_from_slice(&transpose(block).to_le_bytes()[..to.len()]);
        }
    }

    /// The product.
    pub fn mul(&self, other: &Self, backend: Backend) -> Self {
        backend.with_multiplier(Product(self, other))
    }

    /// The A with A·θ(A) = B, where B is this element.
    ///
    /// Let C be the product of θⁱ(B) over even i up to 36, and D that over odd i. Then C·D is the
    /// norm ν of B, and C·θ(C) = ν·B as θ³⁷ is the identity. Since ν is in K, A = C/√ν, and √ν = ν⁶⁴.
    pub fn root(&self, backend: Backend) -> Self {
        const STEPS: [Frobenius; 4] = [
            Frobenius::theta_to(2),
            Frobenius::theta_to(4),
            Frobenius::theta_to(8),
            Frobenius::theta_to(18),
        ];
        let [by_1, by_2, by_4, by_9] = &STEPS;
        let mul = |a: &Self, b: &Self| a.mul(b, backend);
        let double = |terms: Self, shift: &Frobenius| mul(&terms, &shift.apply(&terms));
        let one_more = |terms: &Self| mul(self, &by_1.apply(terms));
        let eight = double(double(one_more(self), by_2), by_4);
        let eighteen = double(one_more(&eight), by_9);
        let evens = one_more(&eighteen);
        let mut norm = [0];
        mul(&evens, &THETA.apply(&eighteen)).write(&mut norm);
        let k = SmallField::gf128(backend);
        let norm_root = (1..BITS).fold(norm[0], |power, _| k.product(power, power));
        mul(&evens, &Self::new([k.inverse_or_zero(norm_root)]))
    }
}

impl BitXor for Element {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(core::array::from_fn(|k| self.0[k] ^ other.0[k]))
    }
}

impl Drop for Element {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

struct Product<'a>(&'a Element, &'a Element);

impl MultiplierJob for Product<'_> {
    type Output = Element;

    fn run<M: Multiplier>(self, unit: M) -> Element {
        let unit = unit.single();
        unit.enter(
            #[inline(always)]
            || product(unit, &self.0.0, &self.1.0),
        )
    }
}

#[inline(always)]
fn product<M: Multiplier>(unit: M, a: &[u64; BITS], b: &[u64; BITS]) -> Element {
    let add = |x: [M::Words; 2], y: [M::Words; 2]| [x[0] ^ y[0], x[1] ^ y[1]];
    let mut sums = [[unit.zero(); 2]; 2 * BITS];
    for i in 0..BITS {
        for j in 0..BITS {
            sums[i + j] = add(sums[i + j], unit.multiply(unit.splat(a[i]), unit.splat(b[j])));
        }
    }
    let mut result = Element::default();
    for k in 0..BITS {
        // X⁷⁺ᵏ = Xᵏ⁺¹ + Xᵏ, and the highest power is X¹².
        let own = add(sums[k], sums[BITS + k]);
        let sum = if k == 0 { own } else { add(own, sums[BITS + k - 1]) };
        let [low, high] = unit.halves(sum);
        let mut words = [0; 2];
        low.store(&mut words);
        high.store(&mut words[1..]);
        result.0[k] = reduce(words[0], words[1]);
    }
    result
}
