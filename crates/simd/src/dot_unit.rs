//! The vector interface for prime fields whose elements are bytes below 128.

use core::array::from_fn;

use crate::{MAX_LANES, Unit, Words};

/// A unit that also sees a vector as quads: 32-bit lanes of four bytes. The provided methods are
/// plain Rust.
pub trait DotUnit: Unit {
    /// The number of quads in a vector.
    const QUADS: usize = Self::BYTES / 4;

    /// Whether [`expand_bytes`](Self::expand_bytes) and its inverse are single instructions.
    const EXPANDS: bool = false;

    /// Adds to each quad of `sums` the four products of its bytes in `a` and `b`. Any time is the
    /// same, but the result is only right for bytes below 128.
    #[inline(always)]
    fn add_dots(self, sums: Self::Words, a: Self::Words, b: Self::Words) -> Self::Words {
        let (mut sums, a, b) = (to_bytes(sums), to_bytes(a), to_bytes(b));
        for (quad, sum) in sums.as_chunks_mut().0[..Self::QUADS].iter_mut().enumerate() {
            let product = |i: usize| u32::from(a[4 * quad + i]) * u32::from(b[4 * quad + i]);
            let dot = product(0) + product(1) + product(2) + product(3);
            *sum = u32::from_le_bytes(*sum).wrapping_add(dot).to_le_bytes();
        }
        self.load_bytes(&sums)
    }

    /// `quad` in every place.
    #[inline(always)]
    fn splat_quad(self, quad: u32) -> Self::Words {
        self.splat(u64::from(quad) << 32 | u64::from(quad))
    }

    /// The even and the odd quads of `first` followed by `second`.
    #[inline(always)]
    fn unzip_quads(self, first: Self::Words, second: Self::Words) -> [Self::Words; 2] {
        let mut both = [0; 2 * MAX_LANES];
        first.store(&mut both);
        second.store(&mut both[Self::LANES..]);
        let even: [u64; MAX_LANES] = from_fn(|i| both[2 * i] << 32 >> 32 | both[2 * i + 1] << 32);
        let odd: [u64; MAX_LANES] = from_fn(|i| both[2 * i] >> 32 | both[2 * i + 1] >> 32 << 32);
        [self.load(&even), self.load(&odd)]
    }

    /// A bit for each byte in which `a` and `b`, both below 128, are equal.
    #[inline(always)]
    fn equal_bytes(self, a: Self::Words, b: Self::Words) -> u64 {
        const TOPS: u64 = 0x8080_8080_8080_8080;
        let mut lanes = [0; MAX_LANES];
        (a ^ b).store(&mut lanes);
        // The product gathers the top bits of a word's bytes in its top byte.
        let gathered =
            |word: u64| (TOPS.wrapping_sub(word) & TOPS).wrapping_mul(0x2_0408_1020_4081) >> 56;
        lanes[..Self::LANES].iter().rfold(0, |bits, &word| bits << 8 | gathered(word))
    }

    /// `words`, with the first bytes of `from` in the public `places`.
    #[inline(always)]
    fn expand_bytes(self, words: Self::Words, places: u64, from: Self::Words) -> Self::Words {
        let (mut bytes, from) = (to_bytes(words), to_bytes(from));
        (0..Self::BYTES)
            .filter(|at| places >> at & 1 == 1)
            .zip(from)
            .for_each(|(at, byte)| bytes[at] = byte);
        self.load_bytes(&bytes)
    }

    /// The bytes in the public `places`, and then zeros.
    #[inline(always)]
    fn compress_bytes(self, words: Self::Words, places: u64) -> Self::Words {
        let (mut bytes, from) = ([0; 8 * MAX_LANES], to_bytes(words));
        (0..Self::BYTES)
            .filter(|at| places >> at & 1 == 1)
            .zip(&mut bytes)
            .for_each(|(at, byte)| *byte = from[at]);
        self.load_bytes(&bytes)
    }
}

#[inline(always)]
fn to_bytes(words: impl Words) -> [u8; 8 * MAX_LANES] {
    let mut bytes = [0; 8 * MAX_LANES];
    words.store_bytes(&mut bytes);
    bytes
}
