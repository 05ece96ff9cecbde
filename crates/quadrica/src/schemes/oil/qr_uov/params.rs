//! The sizes that follow from (q, l, v, m).

use quadrica_algebra::mersenne::{Extension, Mersenne};
use quadrica_simd::Backend;

pub(super) const SEED_LEN: usize = 32;
pub(super) const PUBLIC_SEED_LEN: usize = 16;

/// What expands the public seed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prg {
    Aes,
    Shake,
}

/// The matrices that the public seed gives. The number is that of the stream among an equation's two.
#[derive(Clone, Copy)]
pub(super) enum Matrix {
    P1 = 0,
    P2 = 1,
}

impl Matrix {
    pub(super) const BOTH: [Self; 2] = [Self::P1, Self::P2];
}

/// So many elements, from τ bytes.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) len: usize,
    pub(super) tau: usize,
}

/// m equations in v + m variables over GF(q), of which each l form an element of GF(q^l).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Params {
    pub(super) q: u8,
    pub(super) l: usize,
    /// V = v/l.
    pub(super) vinegar: usize,
    /// M = m/l.
    pub(super) oil: usize,
    /// τ1, τ2, τv and τm.
    pub(super) taus: [usize; 4],
    pub(super) salt_len: usize,
    pub(super) prg: Prg,
}

/// The entries of a symmetric matrix that are stored, in the rows before row `i`.
pub(super) fn entries_before(side: usize, i: usize) -> usize {
    i * (2 * side + 1 - i) / 2
}

pub(super) fn triangle(side: usize) -> usize {
    entries_before(side, side)
}

impl Params {
    pub(super) fn v(&self) -> usize {
        self.vinegar * self.l
    }

    pub(super) fn m(&self) -> usize {
        self.oil * self.l
    }

    pub(super) fn n(&self) -> usize {
        self.v() + self.m()
    }

    pub(super) fn extension(&self, backend: Backend) -> Extension {
        Extension::new(Mersenne::new(self.q, backend), self.l)
    }

    /// Whether the set is held to the limits of level I on memory, at some cost in time.
    pub(super) fn is_level_1(&self) -> bool {
        self.salt_len == 16
    }

    /// By how much the rank of L may fall short of m.
    pub(super) fn delta(&self) -> usize {
        match self.q {
            127 => 2,
            31 => 3,
            _ => 4,
        }
    }

    pub(super) fn p1(&self) -> Sample {
        Sample { len: triangle(self.vinegar) * self.l, tau: self.taus[0] }
    }

    /// S has this size too.
    pub(super) fn p2(&self) -> Sample {
        Sample { len: self.vinegar * self.m(), tau: self.taus[1] }
    }

    pub(super) fn sample(&self, matrix: Matrix) -> Sample {
        match matrix {
            Matrix::P1 => self.p1(),
            Matrix::P2 => self.p2(),
        }
    }

    pub(super) fn y(&self) -> Sample {
        Sample { len: self.v(), tau: self.taus[2] }
    }

    /// The free values have this size too.
    pub(super) fn t(&self) -> Sample {
        Sample { len: self.m(), tau: self.taus[3] }
    }

    /// The elements in the P3 of one equation.
    pub(super) fn p3_len(&self) -> usize {
        triangle(self.oil) * self.l
    }

    fn packed_len(&self, elements: usize) -> usize {
        (elements * self.q.count_ones() as usize).div_ceil(8)
    }

    pub(super) fn public_key_len(&self) -> usize {
        PUBLIC_SEED_LEN + self.packed_len(self.m() * self.p3_len())
    }

    /// The lengths of the salt and of w.
    pub(super) fn signature_parts(&self) -> [usize; 2] {
        [self.salt_len, self.packed_len(self.n())]
    }
}
