//! The chain of Feistel and Patarin: round i finds sᵢ ‖ xᵢ with P(sᵢ ‖ xᵢ) = dᵢ + s_{i−1}, and the
//! signature is s_ρ ‖ x_ρ ‖ … ‖ x₁.

use quadrica_algebra::gf2::BitVector;

use crate::{Error, Result};

/// The sizes of a chain.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// The bits of an s.
    pub(crate) equations: usize,
    /// The bits of an x.
    pub(crate) extra: usize,
    pub(crate) rounds: usize,
}

impl Shape {
    /// The bits of the encoding, without padding.
    pub(crate) fn bits(self) -> usize {
        self.equations + self.rounds * self.extra
    }
}

/// The chain after some rounds: sᵢ, then xᵢ ‖ … ‖ x₁.
pub(crate) struct Chain {
    shape: Shape,
    pub(crate) s: BitVector,
    extras: BitVector,
}

impl Chain {
    /// s₀ = 0.
    pub(crate) fn start(shape: Shape) -> Self {
        Self { shape, s: BitVector::zeros(shape.equations), extras: BitVector::zeros(0) }
    }

    /// Adds a round whose preimage is s ‖ x.
    pub(crate) fn push(&mut self, preimage: &BitVector) {
        self.s = preimage.slice(0, self.shape.equations);
        self.extras = preimage.slice(self.shape.equations, self.shape.extra).concat(&self.extras);
    }

    /// The current s, with the x of the round that is `back` before the last.
    pub(crate) fn preimage(&self, back: usize) -> BitVector {
        self.s.concat(&self.extras.slice(back * self.shape.extra, self.shape.extra))
    }

    pub(crate) fn write(&self, bytes: &mut [u8]) {
        self.s.concat(&self.extras).write_bytes(bytes);
    }

    /// Refuses padding bits that are set, which would make signatures malleable.
    pub(crate) fn read(shape: Shape, bytes: &[u8]) -> Result<Self> {
        let (bits, m) = (BitVector::from_bytes(bytes, 8 * bytes.len()), shape.equations);
        if !bits.slice(shape.bits(), 8).is_zero() {
            return Err(Error::InvalidSignature);
        }
        Ok(Self { shape, s: bits.slice(0, m), extras: bits.slice(m, shape.bits() - m) })
    }

    /// Accepts if s_{i−1} = P(sᵢ ‖ xᵢ) + dᵢ leads back to s₀ = 0.
    pub(crate) fn verify(
        mut self,
        targets: &[BitVector],
        public_map: impl Fn(&BitVector) -> Result<BitVector>,
    ) -> Result<()> {
        for (back, d) in targets.iter().rev().enumerate() {
            self.s = public_map(&self.preimage(back))?;
            self.s ^= d;
        }
        if self.s.is_zero() { Ok(()) } else { Err(Error::InvalidSignature) }
    }
}
