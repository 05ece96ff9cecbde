//! The sizes that follow from (q, n, m).

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::Backend;

use crate::family::KeyView;
use crate::schemes::oil::shape::Shape;

pub(super) const SEED_LEN: usize = 32;
pub(super) const PUBLIC_SEED_LEN: usize = 16;
pub(super) const SALT_LEN: usize = 16;

/// Together these keep a key under 34 MB.
pub(super) const MAX_VARIABLES: usize = 512;
pub(super) const MAX_EQUATIONS: usize = 256;

/// Which keys are stored compactly. One seed gives the same signatures in every form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// P1 ‖ P2 ‖ P3, and seed ‖ O ‖ P1 ‖ S.
    Classic,
    /// The public key is the seed of P1 and P2, then P3.
    Pkc,
    /// The secret key is its seed alone as well.
    PkcSkc,
}

/// m equations in n variables over GF(q). If q is 16 then n and m are even, so nothing is padded.
#[derive(Clone, Copy)]
pub(crate) struct Params {
    pub(super) q: usize,
    pub(super) n: usize,
    pub(super) m: usize,
    pub(super) form: Form,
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
        if self.q == 16 { SmallField::gf16(backend) } else { SmallField::gf256(backend) }
    }

    /// The number of vinegar variables.
    pub(super) fn v(&self) -> usize {
        self.n - self.m
    }

    /// The bytes in a vector of `elements`.
    pub(super) fn bytes(&self, elements: usize) -> usize {
        if self.q == 16 { elements / 2 } else { elements }
    }

    /// The bytes in an entry of a tensor.
    pub(super) fn width(&self) -> usize {
        self.bytes(self.m)
    }

    pub(super) fn shape(&self) -> Shape {
        Shape { v: self.v(), o: self.m, width: self.width() }
    }

    /// The lengths of the seed, O, P1 and S.
    pub(super) fn secret_parts(&self) -> [usize; 4] {
        let [p1, s, _] = self.shape().lens();
        [SEED_LEN, self.m * self.bytes(self.v()), p1, s]
    }

    /// The bytes that a seed stands for: the public seed, then O by columns.
    pub(super) fn expanded_seed_len(&self) -> usize {
        PUBLIC_SEED_LEN + self.secret_parts()[1]
    }

    pub(super) fn public_key_len(&self) -> usize {
        match self.form {
            Form::Classic => self.shape().p3().end(),
            Form::Pkc | Form::PkcSkc => PUBLIC_SEED_LEN + self.shape().p3().outline.len(),
        }
    }

    pub(super) fn secret_key_len(&self) -> usize {
        match self.form {
            Form::Classic | Form::Pkc => self.secret_parts().iter().sum(),
            Form::PkcSkc => SEED_LEN,
        }
    }

    pub(super) fn signature_len(&self) -> usize {
        self.bytes(self.n) + SALT_LEN
    }

    /// Whether uᵀ·S is singular for every u in more than about one key of 2⁶⁴. The likeliest cause is
    /// a kernel that all v matrices of S share, which has a chance of q^−(m(v − 1) + 1).
    pub(super) fn has_unusable_keys(&self) -> bool {
        (self.m * (self.v() - 1) + 1) * (self.q.ilog2() as usize) < 64
    }
}
