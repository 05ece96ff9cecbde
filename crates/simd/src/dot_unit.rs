//! The vector interface for prime fields whose elements are bytes below 128.

use core::array::from_fn;

use crate::{MAX_LANES, Unit, Words};

/// A unit that also sees a vector as quads: 32-bit lanes of four bytes. The provided methods are
/// plain Rust.
pub trait DotUnit: Unit {
    /// The number of quads in a vector.
    const QUADS: usize = Self::BYTES / 4;

    /// Whether [`compress_bytes`](Self::compress_bytes) is a single instruction.
    const COMPRESSES: bool = false;

    /// Adds to each quad of `sums` the four products of its bytes in `a` and `b`. Any time is the
    /// same, but the result is only right for bytes below 128, or if all those of `b` are below 64.
    #[inline(always)]
    fn add_dots(self, sums: Self::Words, a: Self::Words, b: Self::Words) -> Self::Words {
        let mut sums = to_bytes(sums);
        let a = to_bytes(a);
        let b = to_bytes(b);
        for (quad, sum) in sums.as_chunks_mut().0[..Self::QUADS].iter_mut().enumerate() {
            let product = |i: usize| u32::from(a[4 * quad + i]) * u32::from(b[4 * quad + i]);
            let dot = product(0) + product(1) + product(2) + product(3);
            *sum = u32::from_le_bytes(*sum).wrapping_add(dot).to_le_bytes();
        }
        self.load_bytes(&sums)
    }

    /// The wrapping sums of the 64-bit lanes. They are those of quads or bytes too, if none carries.
    #[inline(always)]
    fn add_lanes(self, a: Self::Words, b: Self::Words) -> Self::Words {
        zip_lanes(self, a, b, u64::wrapping_add)
    }

    /// The wrapping differences of the 64-bit lanes.
    #[inline(always)]
    fn subtract_lanes(self, a: Self::Words, b: Self::Words) -> Self::Words {
        zip_lanes(self, a, b, u64::wrapping_sub)
    }

    /// Each byte modulo that of `moduli`, which must be below 128 and more than half of it.
    #[inline(always)]
    fn reduce_bytes(self, words: Self::Words, moduli: Self::Words) -> Self::Words {
        let tops = self.splat(0x8080_8080_8080_8080);
        let is_large = self.add_lanes(words, self.subtract_lanes(tops, moduli)) & tops;
        self.subtract_lanes(words, moduli & self.subtract_lanes(is_large, is_large.shift_down(7)))
    }

    /// x − ⌊x·reciprocal/2¹⁶⌋·modulus for each unsigned pair of bytes x, which is Barrett's reduction.
    #[inline(always)]
    fn shrink_pairs(
        self,
        words: Self::Words,
        [modulus, reciprocal]: [Self::Words; 2],
    ) -> Self::Words {
        let mut words = to_bytes(words);
        let modulus = to_bytes(modulus);
        let reciprocal = to_bytes(reciprocal);
        for (i, pair) in words.as_chunks_mut().0[..2 * Self::QUADS].iter_mut().enumerate() {
            let x = u16::from_le_bytes(*pair);
            let modulus = u16::from_le_bytes(modulus.as_chunks().0[i]);
            let reciprocal = u16::from_le_bytes(reciprocal.as_chunks().0[i]);
            let quotient = (u32::from(x).wrapping_mul(reciprocal.into()) >> 16) as u16;
            *pair = x.wrapping_sub(quotient.wrapping_mul(modulus)).to_le_bytes();
        }
        self.load_bytes(&words)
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

    /// `words` with the first bytes of `from` in place of those that equal `old`, and their number. All
    /// are below 128, and `from` holds a vector. Their places decide addresses, but no branch.
    #[inline(always)]
    fn replace_bytes(
        self,
        words: Self::Words,
        old: Self::Words,
        from: &[u8],
    ) -> (Self::Words, usize) {
        const ONES: u64 = 0x0101_0101_0101_0101;
        let mut lanes = [0; MAX_LANES];
        let mut differences = [0; MAX_LANES];
        words.store(&mut lanes);
        (words ^ old).store(&mut differences);
        let mut count = 0;
        for (lane, difference) in lanes[..Self::LANES].iter_mut().zip(differences) {
            let kept = difference.wrapping_add(0x7f * ONES) >> 7 & ONES;
            let kept_up_to = kept.wrapping_mul(ONES);
            // A new byte moves up by the number of kept bytes below its place.
            let mut new = u64::from_le_bytes(*from[count..].first_chunk().expect("it is a vector"));
            for bit in [2, 1, 0] {
                let moves = (kept_up_to << 8 >> bit & ONES).wrapping_mul(0xff);
                new ^= (new ^ new << (8 << bit)) & moves;
            }
            *lane = new ^ ((new ^ *lane) & kept.wrapping_mul(0xff));
            count += 8 - (kept_up_to >> 56) as usize;
        }
        (self.load(&lanes), count)
    }

    /// The bytes in the public `places`, and then zeros.
    #[inline(always)]
    fn compress_bytes(self, words: Self::Words, places: u64) -> Self::Words {
        let mut bytes = [0; 8 * MAX_LANES];
        let from = to_bytes(words);
        (0..Self::BYTES)
            .filter(|at| places >> at & 1 == 1)
            .zip(&mut bytes)
            .for_each(|(at, byte)| *byte = from[at]);
        self.load_bytes(&bytes)
    }
}

#[inline(always)]
fn zip_lanes<U: Unit>(
    unit: U,
    a: U::Words,
    b: U::Words,
    combine: impl Fn(u64, u64) -> u64,
) -> U::Words {
    let mut lanes = [0; MAX_LANES];
    let mut others = [0; MAX_LANES];
    a.store(&mut lanes);
    b.store(&mut others);
    for i in 0..U::LANES {
        lanes[i] = combine(lanes[i], others[i]);
    }
    unit.load(&lanes)
}

#[inline(always)]
fn to_bytes(words: impl Words) -> [u8; 8 * MAX_LANES] {
    let mut bytes = [0; 8 * MAX_LANES];
    words.store_bytes(&mut bytes);
    bytes
}
