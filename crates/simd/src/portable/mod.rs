//! Units in plain Rust, of any width: the portable back end, and the stand-ins for the wide ones.

mod integers;
#[cfg(feature = "stand-ins")]
mod products;

use core::array::from_fn;
use core::ops::{BitAnd, BitXor};

use crate::DotUnit;
use crate::secret::{mask, opaque};
use crate::unit::{ByteUnit, Multiplier, SelectUnit, Unit, Words};
pub(crate) use integers::PortableIntegers;

const LOW_BIT_OF_EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// A unit of `N` lanes that every CPU has.
#[derive(Clone, Copy)]
pub(crate) struct Portable<const N: usize>;

#[derive(Clone, Copy)]
pub(crate) struct Array<const N: usize>([u64; N]);

impl<const N: usize> Array<N> {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for i in 0..N {
            self.0[i] = combine(self.0[i], other.0[i]);
        }
        self
    }

    #[inline(always)]
    fn each(self, change: impl Fn(u64) -> u64) -> Self {
        self.zip(self, |word, _| change(word))
    }
}

impl<const N: usize> BitXor for Array<N> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }
}

impl<const N: usize> BitAnd for Array<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const N: usize> Words for Array<N> {
    #[inline(always)]
    fn store(self, to: &mut [u64]) {
        to[..N].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [u8]) {
        to[..8 * N].copy_from_slice(self.0.map(u64::to_le_bytes).as_flattened());
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self.each(|word| word << bits)
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self.each(|word| word >> bits)
    }

    #[inline(always)]
    fn spread_top_bit(self) -> Self {
        self.each(|word| mask(word >> 63))
    }
}

impl<const N: usize> Unit for Portable<N> {
    const LANES: usize = N;
    type Words = Array<N>;

    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(never)]
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Array<N> {
        Array([word; N])
    }

    #[inline(always)]
    fn load(self, from: &[u64]) -> Array<N> {
        let mut lanes = [0; N];
        lanes.copy_from_slice(&from[..N]);
        Array(lanes)
    }

    #[inline(always)]
    fn load_bytes(self, from: &[u8]) -> Array<N> {
        let (words, _) = from[..8 * N].as_chunks();
        Array(from_fn(|i| u64::from_le_bytes(words[i])))
    }
}

/// The carry-less product, from integer products of operands that keep only every fourth bit: a
/// column then sums at most 15 ones, so its carries stay in the three empty bits above it.
#[inline(always)]
fn carryless_product(a: u64, b: u64) -> u128 {
    const COMB: u128 = u128::MAX / 15;
    let teeth = |word: u64| [0, 1, 2, 3].map(|i| u128::from(word & (COMB as u64) << i));
    // A sixteenth one would overflow, so the top four bits of `a` are multiplied apart.
    let a_teeth = teeth(a & u64::MAX >> 4);
    let a_top = u128::from(a & 15 << 60);
    let b_teeth = teeth(b);
    let mut product = 0;
    for column in 0..4 {
        let sum = (0..4).fold(0, |sum, i| sum ^ (a_teeth[i] * b_teeth[(column + 4 - i) % 4]));
        product ^= (sum & COMB << column) ^ (a_top * b_teeth[column]);
    }
    product
}

#[inline(never)]
fn carryless_products<const N: usize>(a: [u64; N], b: [u64; N]) -> [[u64; N]; 2] {
    let products: [u128; N] = from_fn(|i| carryless_product(a[i], b[i]));
    [products.map(|product| product as u64), products.map(|product| (product >> 64) as u64)]
}

impl<const N: usize> Multiplier for Portable<N> {
    type Single = Portable<1>;

    #[inline(never)]
    fn step<R>(step: impl FnOnce() -> R) -> R {
        step()
    }

    #[inline(always)]
    fn single(self) -> Portable<1> {
        Portable
    }

    #[inline(always)]
    fn multiply(self, a: Array<N>, b: Array<N>) -> [Array<N>; 2] {
        let [low, high] = carryless_products(a.0, b.0);
        [Array(low), Array(high)]
    }

    #[inline(always)]
    fn halves(self, products: [Array<N>; 2]) -> [Array<N>; 2] {
        products
    }

    #[inline(always)]
    fn funnel(self, high: Array<N>, low: Array<N>, bits: u32) -> Array<N> {
        high.zip(low, |high, low| high << bits | low >> 1 >> (63 - bits))
    }

    #[inline(always)]
    fn unzip(self, first: Array<N>, second: Array<N>) -> [Array<N>; 2] {
        let lane = |i: usize| if i < N { first.0[i] } else { second.0[i - N] };
        [Array(from_fn(|i| lane(2 * i))), Array(from_fn(|i| lane(2 * i + 1)))]
    }
}

impl<const N: usize> DotUnit for Portable<N> {
    /// So that the widest stand-in takes the paths of VBMI2.
    const COMPRESSES: bool = N == 8;
}

impl<const N: usize> ByteUnit for Portable<N> {
    /// So that the widest stand-in takes the paths of GFNI.
    const ROOMY: bool = N == 8;

    type Short = Portable<4>;
    type Select = Self;
    /// The image of each bit, in every byte of a word.
    type Map = [u64; 8];
    /// Each bit of a byte, spread over that byte.
    type Operand = [Array<N>; 8];

    #[inline(always)]
    fn short(self) -> Portable<4> {
        Portable
    }

    #[inline(always)]
    fn select(self) -> Self {
        self
    }

    #[inline(always)]
    fn map(self, images: [u8; 8]) -> [u64; 8] {
        images.map(|image| u64::from_ne_bytes([image; 8]))
    }

    #[inline(always)]
    fn operand(self, bytes: Array<N>) -> [Array<N>; 8] {
        from_fn(|bit| bytes.each(|word| (word >> bit & LOW_BIT_OF_EACH_BYTE) * 0xff))
    }

    #[inline(always)]
    fn apply(self, map: &[u64; 8], operand: &[Array<N>; 8]) -> Array<N> {
        (0..8).fold(self.zero(), |sum, bit| sum ^ (operand[bit] & self.splat(map[bit])))
    }

    /// Out of line, since a transposition would otherwise be tens of kilobytes.
    #[inline(never)]
    fn unzip_bytes(self, first: Array<N>, second: Array<N>) -> [Array<N>; 2] {
        let even_bytes = |word: u64| {
            let bytes = word & 0x00ff_00ff_00ff_00ff;
            let pairs = (bytes | bytes >> 8) & 0x0000_ffff_0000_ffff;
            (pairs | pairs >> 16) & 0xffff_ffff
        };
        let [low, high] = self.unzip(first, second);
        [0, 8].map(|odd| {
            low.zip(high, |low, high| even_bytes(low >> odd) | even_bytes(high >> odd) << 32)
        })
    }
}

impl<const N: usize> SelectUnit for Portable<N> {
    type Choices = [u64; 8];

    #[inline(always)]
    fn choices(self, images: &[u64; 8]) -> [u64; 8] {
        *images
    }

    #[inline(always)]
    fn spread_lane(self, Array(mut words): Array<N>, lane: u64) -> Array<N> {
        for bit in (0..N.ilog2()).rev() {
            let half = 1 << bit;
            let upper = mask(lane >> bit);
            for i in 0..half {
                words[i] ^= (words[i] ^ words[i + half]) & upper;
            }
        }
        self.splat(words[0])
    }

    /// In general registers, since Valgrind cannot follow a secret through the count of PSRLQ.
    #[inline(always)]
    fn shift_by_secret(self, words: Array<N>, bits: u64) -> Array<N> {
        words.each(|word| opaque(word >> (bits % 64)))
    }

    #[inline(always)]
    fn select_map(self, terms: &[u64; 8], Array(bits): Array<N>) -> [u64; 8] {
        self.map((0..8).fold(0, |sum, i| sum ^ terms[i] & mask(bits[0] >> i)).to_le_bytes())
    }
}
