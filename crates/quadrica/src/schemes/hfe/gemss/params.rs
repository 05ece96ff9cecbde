//! The parameters of a set, and the sizes and functions that follow from them.

use quadrica_algebra::Field;
use quadrica_algebra::gf2::monomial_count;
use quadrica_simd::Backend;

use crate::base::Result;
use crate::schemes::hfe::chain::Shape;
use crate::symmetric::hash::Hash;

const SALT_LEN: usize = 16;

/// The middle exponents of the moduli that are not the default ones of their degree.
const SPECIAL_MODULI: &[(usize, &[usize])] = &[
    (103, &[31]),
    (175, &[16]),
    (184, &[27, 24, 1]),
    (265, &[42]),
    (266, &[47]),
    (312, &[128, 15, 5]),
    (313, &[79]),
    (354, &[99]),
    (358, &[57]),
    (402, &[171]),
    (448, &[64, 39, 33]),
    (544, &[128, 3, 1]),
];
const THIRD_ROUND_MODULI: &[(usize, &[usize])] = &[(270, &[53]), (271, &[58])];

/// The small differences between the published forms of the scheme.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    /// The code of April 2020.
    SecondRound,
    /// Two more special moduli; and for odd n, two roots are separated without a draw.
    ThirdRound,
    /// MQsoft's form of Gui: SHA-2, only a unique root will do, and a retry keeps its filler bits.
    Gui,
}

#[derive(Clone, Copy)]
pub(crate) struct Params {
    /// λ: 128, 192 or 256.
    pub(super) level: usize,
    /// D, the degree of the central map.
    pub(super) degree: usize,
    /// The degree of the field.
    pub(super) n: usize,
    /// Δ, the number of equations dropped.
    pub(super) delta: usize,
    /// The number of vinegar bits.
    pub(super) v: usize,
    /// ρ, the number of preimages in a signature.
    pub(super) rounds: usize,
    /// s, the number of odd exponents that the sparse variant removes.
    pub(super) removed: usize,
    pub(super) salted: bool,
    pub(super) rules: Rules,
}

impl Params {
    /// The number of public equations.
    pub(super) fn m(&self) -> usize {
        self.n - self.delta
    }

    pub(super) fn variables(&self) -> usize {
        self.n + self.v
    }

    /// N, the number of coefficients in an equation.
    pub(super) fn monomials(&self) -> usize {
        monomial_count(self.variables())
    }

    pub(super) fn public_key_len(&self) -> usize {
        (self.monomials() * self.m()).div_ceil(8)
    }

    pub(super) fn salt_len(&self) -> usize {
        if self.salted { SALT_LEN } else { 0 }
    }

    pub(super) fn chain(&self) -> Shape {
        Shape { equations: self.m(), extra: self.delta + self.v, rounds: self.rounds }
    }

    pub(super) fn signature_len(&self) -> usize {
        self.salt_len() + self.chain().bits().div_ceil(8)
    }

    /// How many of 1, 3, 5, 9, 17, … are at most an even degree.
    pub(super) fn odd_exponents(&self) -> usize {
        (self.degree - 1).ilog2() as usize + 1
    }

    /// Whether the sparse variant lacks X^e: those are its largest odd exponents.
    pub(super) fn removes(&self, e: usize) -> bool {
        e % 2 == 1 && e.ilog2() as usize + self.removed >= self.odd_exponents()
    }

    /// H.
    pub(super) fn hash(&self) -> Hash {
        let (sha2, sha3) = match self.level {
            128 => (Hash::Sha256, Hash::Sha3_256),
            192 => (Hash::Sha384, Hash::Sha3_384),
            _ => (Hash::Sha512, Hash::Sha3_512),
        };
        if self.rules == Rules::Gui { sha2 } else { sha3 }
    }

    /// K.
    pub(super) fn field(&self, backend: Backend) -> Result<Field> {
        let third_round = if self.rules == Rules::ThirdRound { THIRD_ROUND_MODULI } else { &[] };
        let modulus = match SPECIAL_MODULI.iter().chain(third_round).find(|(n, _)| *n == self.n) {
            Some((n, middle)) => [&[*n], *middle, &[0]].concat(),
            None => Field::default_modulus(self.n)?,
        };
        Ok(Field::with_backend(&modulus, backend)?)
    }
}
