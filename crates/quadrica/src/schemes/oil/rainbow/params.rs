//! A set, its blocks, and its hash and generator.

use core::ops::Range;

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{Outline, Scratch};
use quadrica_simd::Backend;
use zeroize::Zeroizing;

use super::groups::Groups;
use super::triangular::{self, Triangular};
use crate::family::KeyView;
use crate::symmetric::drbg::Drbg;
use crate::symmetric::hash::Hash;

pub(super) const SEED_LEN: usize = 32;
pub(super) const SALT_LEN: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// F comes from the secret seed, and the public key is one triangle.
    Classic,
    /// The central blocks of P come from a public seed, and F follows from them.
    Circumzenithal,
    /// The same keys, with the two seeds for a secret key.
    Compressed,
}

#[derive(Clone, Copy)]
pub(crate) struct Params {
    pub(super) q: usize,
    /// The number of variables in each group. All are even if q is 16, so nothing is padded.
    pub(super) groups: Groups,
    pub(super) hash: Hash,
    pub(super) form: Form,
}

/// In the equations of one layer, the monomials xᵢ·xⱼ with i in group a and j in group b ≥ a.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) layer: usize,
    pub(super) a: usize,
    pub(super) b: usize,
}

impl Block {
    /// Whether F has this block.
    pub(super) fn is_central(&self) -> bool {
        self.a < self.layer && self.b <= self.layer
    }
}

impl Params {
    pub(super) fn classic(self) -> Self {
        Self { form: Form::Classic, ..self }
    }

    /// The bytes of a key in its most expanded form, with the parameters of that form.
    pub(super) fn fullest<'a>(self, key: KeyView<'a, Scratch>) -> (Self, &'a [u8]) {
        key.prepared.map_or((self, key.bytes), |expanded| (self.classic(), expanded))
    }

    pub(super) fn field(&self, backend: Backend) -> SmallField {
        if self.q == 16 { SmallField::tower16(backend) } else { SmallField::tower256(backend) }
    }

    /// The shapes of S and T.
    pub(super) fn maps(&self, field: SmallField) -> [Triangular<'_>; 2] {
        [&self.groups[1..], &self.groups].map(|sizes| Triangular { field, sizes })
    }

    /// The bytes in a vector of `elements`.
    pub(super) fn bytes(&self, elements: usize) -> usize {
        if self.q == 16 { elements / 2 } else { elements }
    }

    pub(super) fn n(&self) -> usize {
        self.groups.iter().sum()
    }

    pub(super) fn m(&self) -> usize {
        self.n() - self.groups[0]
    }

    pub(super) fn layers(&self) -> Range<usize> {
        1..self.groups.len()
    }

    /// The variables of a group.
    pub(super) fn variables(&self, group: usize) -> Range<usize> {
        let start = self.groups[..group].iter().sum();
        start..start + self.groups[group]
    }

    /// The bytes in an entry of a layer.
    pub(super) fn width(&self, layer: usize) -> usize {
        self.bytes(self.groups[layer])
    }

    /// The bytes of a layer within a vector of all equations.
    pub(super) fn equations(&self, layer: usize) -> Range<usize> {
        let start = self.bytes(self.groups[1..layer].iter().sum());
        start..start + self.width(layer)
    }

    /// The blocks of a layer, in the order of keys.
    pub(super) fn blocks_of(&self, layer: usize) -> impl Iterator<Item = Block> + use<> {
        self.blocks_in(layer..layer + 1)
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = Block> + use<> {
        self.blocks_in(self.layers())
    }

    /// Nested `flat_map`s would compile to branches on unset memory, which Valgrind reports.
    fn blocks_in(&self, layers: Range<usize>) -> impl Iterator<Item = Block> + use<> {
        let last = self.groups.len() - 1;
        let next = move |&Block { layer, a, b }: &Block| {
            Some(match (a < last, b < last) {
                (_, true) => Block { layer, a, b: b + 1 },
                (true, false) => Block { layer, a: a + 1, b: a + 1 },
                (false, false) => Block { layer: layer + 1, a: 0, b: 0 },
            })
        };
        let first = Block { layer: layers.start, a: 0, b: 0 };
        core::iter::successors(Some(first), next).take_while(move |block| block.layer < layers.end)
    }

    pub(super) fn outline(&self, Block { layer, a, b }: Block) -> Outline {
        if a == b {
            Outline::upper(self.groups[a], self.width(layer))
        } else {
            Outline::full(self.groups[a], self.groups[b], self.width(layer))
        }
    }

    /// The layout of the classic public key.
    pub(super) fn triangle(&self) -> Outline {
        Outline::upper(self.n(), self.bytes(self.m()))
    }

    pub(super) fn central_len(&self) -> usize {
        self.blocks().filter(Block::is_central).map(|block| self.outline(block).len()).sum()
    }

    /// The lengths of the seed, S⁻¹, T⁻¹ and F.
    pub(super) fn secret_parts(&self) -> [usize; 4] {
        let len = |sizes| self.bytes(triangular::element_count(sizes));
        [SEED_LEN, len(&self.groups[1..]), len(&self.groups), self.central_len()]
    }

    pub(super) fn public_key_len(&self) -> usize {
        match self.form {
            Form::Classic => self.triangle().len(),
            _ => SEED_LEN + self.triangle().len() - self.central_len(),
        }
    }

    pub(super) fn secret_key_len(&self) -> usize {
        match self.form {
            Form::Compressed => 2 * SEED_LEN,
            _ => self.secret_parts().iter().sum(),
        }
    }

    pub(super) fn signature_len(&self) -> usize {
        self.bytes(self.n()) + SALT_LEN
    }

    /// The generator whose entropy is the start of seed ‖ H(seed).
    pub(super) fn generator(&self, seed: &[u8]) -> Drbg {
        let mut entropy = Zeroizing::new([0; 48]);
        self.stretch(&mut *entropy, seed);
        Drbg::new(&entropy)
    }

    /// Writes the m elements that P must take at a signature.
    pub(super) fn write_target(&self, z: &mut [u8], digest: &[u8], salt: &[u8]) {
        self.stretch(z, &self.hash.of(&[digest, salt]));
    }

    /// Fills `output` from the start of h ‖ H(h).
    fn stretch(&self, output: &mut [u8], h: &[u8]) {
        let (first, second) = output.split_at_mut(h.len().min(output.len()));
        first.copy_from_slice(&h[..first.len()]);
        if !second.is_empty() {
            second.copy_from_slice(&self.hash.of(&[h])[..second.len()]);
        }
    }
}
