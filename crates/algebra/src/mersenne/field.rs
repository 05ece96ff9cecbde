//! Reduction and inversion modulo q = 2^b − 1.

use quadrica_simd::{Backend, mask};

/// GF(7), GF(31) or GF(127), with the back end that computes in it.
#[derive(Clone, Copy)]
pub struct Mersenne {
    pub(super) q: u8,
    pub(super) backend: Backend,
    tables: &'static Tables,
}

struct Tables {
    /// A multiple of b, at which a sum is folded to below 2¹⁵.
    fold: u32,
    /// 2^(15 + b)/q, rounded up, which gives the exact quotient of what is below 2¹⁵.
    reciprocal: u32,
    /// 2¹⁶/q, rounded up.
    short_reciprocal: i16,
    /// Byte i is 256ⁱ modulo q.
    byte_worths: u32,
    /// The inverse of each element, and zero for zero.
    inverses: [u8; 128],
    /// To the base 3, which generates each of these fields, and zero for zero.
    logarithms: [u8; 128],
    /// −3ⁱ for each i below q − 1.
    negated_powers: [u8; 128],
}

impl Tables {
    const fn new(q: u32, fold: u32) -> Self {
        let mut inverses = [0; 128];
        let mut pair = 0;
        while pair < q * q {
            if pair / q * (pair % q) % q == 1 {
                inverses[(pair / q) as usize] = (pair % q) as u8;
            }
            pair += 1;
        }
        let mut logarithms = [0; 128];
        let mut negated_powers = [0; 128];
        let mut exponent = 0;
        let mut power = 1;
        while exponent < q - 1 {
            logarithms[power as usize] = exponent as u8;
            negated_powers[exponent as usize] = (q - power) as u8;
            power = 3 * power % q;
            exponent += 1;
        }
        let short_reciprocal = (1_u32 << 16).div_ceil(q) as i16;
        let byte_worths = 1 | ((1 << 8) % q) << 8 | ((1 << 16) % q) << 16 | ((1 << 24) % q) << 24;
        Self {
            fold,
            reciprocal: ((q + 1) << 15).div_ceil(q),
            short_reciprocal,
            byte_worths,
            inverses,
            logarithms,
            negated_powers,
        }
    }
}

impl Mersenne {
    /// The most products whose sum [`reduce`](Self::reduce) takes.
    pub const MAX_TERMS: usize = 1 << 14;

    /// Panics unless `q` is 7, 31 or 127.
    pub fn new(q: u8, backend: Backend) -> Self {
        let tables = match q {
            7 => const { &Tables::new(7, 9) },
            31 => const { &Tables::new(31, 10) },
            127 => const { &Tables::new(127, 14) },
            _ => panic!("{q} is not a Mersenne prime of this library"),
        };
        Self { q, backend, tables }
    }

    /// The prime.
    #[inline(always)]
    pub fn q(self) -> u8 {
        self.q
    }

    /// The back end in use.
    pub fn backend(self) -> Backend {
        self.backend
    }

    /// The bits of an element.
    #[inline(always)]
    pub fn bits(self) -> usize {
        self.q.count_ones() as usize
    }

    /// A sum of products, modulo q.
    #[inline(always)]
    pub fn reduce(self, sum: u32) -> u8 {
        self.reducer().reduce(sum) as u8
    }

    #[inline(always)]
    pub(super) fn reducer(self) -> Reducer {
        let Tables { fold, reciprocal, .. } = *self.tables;
        Reducer { q: self.q.into(), fold, reciprocal, shift: 15 + self.q.count_ones() }
    }

    #[inline(always)]
    pub(super) fn short_reciprocal(self) -> i16 {
        self.tables.short_reciprocal
    }

    #[inline(always)]
    pub(super) fn byte_worths(self) -> u32 {
        self.tables.byte_worths
    }

    #[inline(always)]
    pub(super) fn logarithms(self) -> &'static [u8; 128] {
        &self.tables.logarithms
    }

    #[inline(always)]
    pub(super) fn negated_powers(self) -> &'static [u8; 128] {
        &self.tables.negated_powers
    }

    /// a + b, where b may also be q.
    #[inline(always)]
    pub fn add(self, a: u8, b: u8) -> u8 {
        let excess = a.wrapping_add(b).wrapping_sub(self.q);
        excess.wrapping_add((excess as i8 >> 7) as u8 & self.q)
    }

    /// −a.
    #[inline(always)]
    pub fn negate(self, a: u8) -> u8 {
        self.add(0, self.q ^ a)
    }

    /// a/2, which is a rotation of its bits.
    #[inline(always)]
    pub fn halve(self, a: u8) -> u8 {
        (a >> 1) | ((a & 1) << (self.bits() - 1))
    }

    /// Reads the whole table, and keeps one half of what is left for each bit of `a`.
    #[inline(always)]
    pub(super) fn inverse_or_zero(self, a: u8) -> u8 {
        let mut words = [0; 16];
        for (word, bytes) in words.iter_mut().zip(self.tables.inverses.as_chunks().0) {
            *word = u64::from_le_bytes(*bytes);
        }
        for bit in (0..4).rev() {
            let half = 1 << bit;
            let upper = mask(u64::from(a) >> (3 + bit));
            for i in 0..half {
                words[i] ^= (words[i] ^ words[i + half]) & upper;
            }
        }
        (words[0] >> (8 * (a & 7))) as u8
    }
}

/// The constants of a reduction by value, so that a loop over lanes becomes vector code.
#[derive(Clone, Copy)]
pub(super) struct Reducer {
    q: u32,
    fold: u32,
    reciprocal: u32,
    shift: u32,
}

impl Reducer {
    #[inline(always)]
    pub(super) fn reduce(self, sum: u32) -> u32 {
        self.reduce_short((sum & ((1 << self.fold) - 1)).wrapping_add(sum >> self.fold))
    }

    /// For a value below 2¹⁵.
    #[inline(always)]
    pub(super) fn reduce_short(self, value: u32) -> u32 {
        value.wrapping_sub((value.wrapping_mul(self.reciprocal) >> self.shift).wrapping_mul(self.q))
    }
}
