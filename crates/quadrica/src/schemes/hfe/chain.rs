//! The chain of Feistel and Patarin: round i finds sᵢ ‖ xᵢ with P(sᵢ ‖ xᵢ) = dᵢ + s_{i−1}, and the
//! signature is s_ρ ‖ x_ρ ‖ … ‖ x₁.

use alloc::vec::Vec;

use quadrica_algebra::gf2::{BitVector, PackedSystem};
use quadrica_simd::Backend;

use crate::base::{Error, Message, Result};
use crate::family::Signed;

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
        let bits = BitVector::from_bytes(bytes, 8 * bytes.len());
        let m = shape.equations;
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
            self.step_back(d, &public_map(&self.preimage(back))?);
        }
        if self.s.is_zero() { Ok(()) } else { Err(Error::InvalidSignature) }
    }

    fn step_back(&mut self, target: &BitVector, value: &BitVector) {
        self.s = target.clone();
        self.s ^= value;
    }
}

/// The parameters of a scheme whose signatures are chains.
pub(crate) trait Chained {
    fn shape(&self) -> Shape;

    /// The chain in a signature, and its targets d₁ … d_ρ.
    fn open(&self, message: Message<'_>, signature: &[u8]) -> Result<(Chain, Vec<BitVector>)>;

    /// The public map of a prepared key.
    fn system_by_rows<'a>(
        &self,
        coefficients: &'a [u8],
        backend: Backend,
    ) -> Result<PackedSystem<'a>> {
        let Shape { equations, extra, .. } = self.shape();
        Ok(PackedSystem::new(coefficients, equations + extra, equations.div_ceil(8), backend)?)
    }

    fn verify_by_rows(
        &self,
        coefficients: &[u8],
        message: Message<'_>,
        signature: &[u8],
        backend: Backend,
    ) -> Result<()> {
        let system = self.system_by_rows(coefficients, backend)?;
        let (chain, targets) = self.open(message, signature)?;
        chain.verify(&targets, |x| Ok(system.evaluate_vartime(x)?))
    }

    /// All the chains take each step together.
    fn verify_chains(
        &self,
        coefficients: &[u8],
        signed: &[Signed<'_>],
        backend: Backend,
    ) -> Result<Vec<bool>> {
        let system = self.system_by_rows(coefficients, backend)?;
        // A message in memory cannot fail, so only a signature's padding can.
        let open = |&(message, signature): &Signed| self.open(message.into(), signature).ok();
        let mut opened: Vec<_> = signed.iter().map(open).collect();
        for (back, round) in (0..self.shape().rounds).rev().enumerate() {
            let points: Vec<_> =
                opened.iter().flatten().map(|(chain, _)| chain.preimage(back)).collect();
            let values = system.evaluate_many(&points)?;
            for ((chain, targets), value) in opened.iter_mut().flatten().zip(&values) {
                chain.step_back(&targets[round], value);
            }
        }
        Ok(opened.into_iter().map(|one| one.is_some_and(|(chain, _)| chain.s.is_zero())).collect())
    }
}
