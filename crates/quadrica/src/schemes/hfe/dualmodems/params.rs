//! The parameters of a set, and the sizes that follow from them.

use quadrica_algebra::Field;
use quadrica_algebra::gf2::monomial_count;
use quadrica_algebra::hfe::CentralMap;
use quadrica_simd::Backend;

use super::encoding::Slots;
use crate::base::Result;
use crate::schemes::hfe::Words;
use crate::symmetric::hash::Hash;
use crate::symmetric::sponge::Sponge;

#[derive(Clone, Copy)]
pub(crate) struct Params {
    /// λ, which fixes the hash functions.
    pub(super) level: usize,
    /// The degree of K.
    pub(super) n: usize,
    /// The exponents of K's modulus.
    pub(super) modulus: &'static [usize],
    /// D, the degree of the central map.
    pub(super) degree: usize,
    /// The number of equations of P, a multiple of 64.
    pub(super) m: usize,
    /// The number of vinegar bits.
    pub(super) v: usize,
    /// σ, the number of preimages in a signature.
    pub(super) sigma: usize,
    /// α, the number of equations of R.
    pub(super) alpha: usize,
    /// The MAC polynomials are over GF(2)\[x\]/(xᵏ + x^tap + 1).
    pub(super) k: usize,
    pub(super) tap: usize,
    /// The logarithm of τ, the number of leaves.
    pub(super) log_tau: usize,
    /// ϑ, the number of openings in a signature.
    pub(super) theta: usize,
    /// δ, the logarithm of the number of roots.
    pub(super) delta: usize,
}

impl Params {
    /// N.
    pub(super) fn variables(&self) -> usize {
        self.n + self.v
    }

    /// M, the bits of an equation.
    pub(super) fn monomials(&self) -> usize {
        monomial_count(self.variables())
    }

    /// The bytes of an equation.
    pub(super) fn equation_len(&self) -> usize {
        Words::len_of(self.monomials())
    }

    /// c, the number of coefficients of a MAC polynomial.
    pub(super) fn mac_len(&self) -> usize {
        self.monomials().div_ceil(self.k)
    }

    /// τ.
    pub(super) fn leaves(&self) -> usize {
        1 << self.log_tau
    }

    /// d, the height of the roots.
    pub(super) fn depth(&self) -> usize {
        self.log_tau - self.delta
    }

    /// h, the bytes of a node.
    pub(super) fn node_len(&self) -> usize {
        self.level / 4
    }

    /// The bytes of an E: the values of all the MAC polynomials at one point.
    pub(super) fn opening_len(&self) -> usize {
        self.slots().len_of(self.m)
    }

    /// The bytes of the roots and the seed.
    pub(super) fn public_key_parts(&self) -> [usize; 2] {
        [self.node_len() << self.delta, self.level / 8]
    }

    /// The bytes of F, S⁻¹ and T⁻¹.
    pub(super) fn trapdoor_parts(&self) -> [usize; 3] {
        let f = CentralMap::coefficient_count(self.degree, self.v) * Words::len_of(self.n);
        let square = |size: usize| size * Words::len_of(size);
        [f, square(self.variables()), square(self.n)]
    }

    /// The bytes of the trapdoor, P, the tree below its roots, and the seed.
    pub(super) fn secret_key_parts(&self) -> [usize; 4] {
        let [roots, seed] = self.public_key_parts();
        let tree = 2 * (self.leaves() * self.node_len() - roots);
        [self.trapdoor_parts().iter().sum(), self.m * self.equation_len(), tree, seed]
    }

    /// The bytes of the preimages, R, the openings and their paths.
    pub(super) fn signature_parts(&self) -> [usize; 4] {
        [
            self.sigma * Words::len_of(self.variables()),
            self.alpha * self.equation_len(),
            self.theta * self.opening_len(),
            self.theta * self.depth() * self.node_len(),
        ]
    }

    /// H.
    pub(super) fn hash(&self) -> Hash {
        match self.level {
            128 => Hash::Sha3_256,
            192 => Hash::Sha3_384,
            _ => Hash::Sha3_512,
        }
    }

    /// H on many inputs, and X.
    pub(super) fn sponge(&self) -> Sponge {
        Sponge::sha3(self.node_len())
    }

    pub(super) fn slots(&self) -> Slots {
        Slots { bits: self.k }
    }

    /// K.
    pub(super) fn field(&self, backend: Backend) -> Result<Field> {
        Ok(Field::with_backend(self.modulus, backend)?)
    }

    /// GF(2ᵏ).
    pub(super) fn mac_field(&self, backend: Backend) -> Result<Field> {
        Ok(Field::with_backend(&[self.k, self.tap, 0], backend)?)
    }
}
