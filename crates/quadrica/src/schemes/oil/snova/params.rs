//! The sizes that follow from (v, o, d, r, m).

use quadrica_algebra::small::tensor::padded;

pub(super) const PUBLIC_SEED_LEN: usize = 16;
pub(super) const SECRET_SEED_LEN: usize = 32;
pub(super) const KEY_HASH_LEN: usize = 48;
pub(super) const SECRET_KEY_PARTS: [usize; 3] = [PUBLIC_SEED_LEN, SECRET_SEED_LEN, KEY_HASH_LEN];
pub(super) const SALT_LEN: usize = 16;

/// The limits of d, of r and of o·d.
pub(super) const MAX_D: usize = 5;
pub(super) const MAX_R: usize = 8;
pub(super) const MAX_OIL: usize = 32;

/// What expands the public seed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expander {
    Shake,
    Aes,
}

/// A key has m matrices of v + o by v + o blocks, each d × d, and a signature has blocks of d × r.
/// Every key, signature and stream has an even number of elements, and so has v·d.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Params {
    pub(super) v: usize,
    pub(super) o: usize,
    pub(super) d: usize,
    pub(super) r: usize,
    pub(super) m: usize,
    pub(super) expander: Expander,
}

impl Params {
    /// The terms for each oil block.
    pub(super) fn t(&self) -> usize {
        self.r * (self.d + 2)
    }

    /// The number of equations.
    pub(super) fn e(&self) -> usize {
        self.o * self.d * self.r
    }

    /// The rows of P11.
    pub(super) fn vinegar(&self) -> usize {
        self.v * self.d
    }

    /// The rows of P22.
    pub(super) fn oil(&self) -> usize {
        self.o * self.d
    }

    /// The rows of P, and of a signature's U.
    pub(super) fn side(&self) -> usize {
        self.vinegar() + self.oil()
    }

    pub(super) fn public_key_len(&self) -> usize {
        PUBLIC_SEED_LEN + self.m * self.oil() * self.oil() / 2
    }

    /// The lengths of U and of the salt.
    pub(super) fn signature_parts(&self) -> [usize; 2] {
        [self.side() * self.r / 2, SALT_LEN]
    }

    /// The bytes of a vector that P can multiply, with one element to a byte.
    pub(super) fn vector_pitch(&self) -> usize {
        padded(self.side())
    }
}

/// Vectors are multiplied, and rows are transposed, two at a time.
pub(super) fn paired(count: usize) -> usize {
    count.next_multiple_of(2)
}

/// The bytes for a row of `elements` in a matrix that is to be transposed.
pub(super) fn transposable(elements: usize) -> usize {
    padded(elements.div_ceil(2)).next_power_of_two()
}
