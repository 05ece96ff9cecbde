//! The chain of preimages: its targets, and its encoding s_ρ ‖ x_ρ ‖ … ‖ x₁ after the salt.

use quadrica_algebra::gf2::BitVector;

use super::params::Params;
use crate::{Error, Result};

/// d₁ … d_ρ: the low m bits of h₁, H(h₁), H(H(h₁)), … With a salt h₁ = H(H(message) ‖ salt), and
/// without, H(message).
pub(super) fn targets(p: &Params, message_digest: &[u8], salt: &[u8]) -> Vec<BitVector> {
    let mut latest = p.salted.then(|| p.hash().of(&[message_digest, salt]));
    let target = |round: usize| {
        if round > 0 {
            latest = Some(p.hash().of(&[latest.as_deref().unwrap_or(message_digest)]));
        }
        BitVector::from_bytes(latest.as_deref().unwrap_or(message_digest), p.m())
    };
    (0..p.rounds).map(target).collect()
}

/// The chain after some rounds: sᵢ, then xᵢ ‖ … ‖ x₁.
pub(super) struct Chain<'a> {
    p: &'a Params,
    pub(super) s: BitVector,
    extras: BitVector,
}

impl<'a> Chain<'a> {
    /// s₀ = 0.
    pub(super) fn start(p: &'a Params) -> Self {
        Self { p, s: BitVector::zeros(p.m()), extras: BitVector::zeros(0) }
    }

    /// Adds a round whose preimage is s ‖ x.
    pub(super) fn push(&mut self, preimage: &BitVector) {
        self.s = preimage.slice(0, self.p.m());
        self.extras = preimage.slice(self.p.m(), self.p.delta + self.p.v).concat(&self.extras);
    }

    /// The current s, with the x of the round that is `back` before the last.
    pub(super) fn preimage(&self, back: usize) -> BitVector {
        let width = self.p.delta + self.p.v;
        self.s.concat(&self.extras.slice(back * width, width))
    }

    pub(super) fn write(&self, bytes: &mut [u8]) {
        self.s.concat(&self.extras).write_bytes(bytes);
    }

    /// Refuses padding bits that are set, which would make signatures malleable.
    pub(super) fn read(p: &'a Params, bytes: &[u8]) -> Result<Self> {
        let bits = BitVector::from_bytes(bytes, 8 * bytes.len());
        if !bits.slice(p.chain_bits(), 8).is_zero() {
            return Err(Error::InvalidSignature);
        }
        Ok(Self { p, s: bits.slice(0, p.m()), extras: bits.slice(p.m(), p.chain_bits() - p.m()) })
    }
}
