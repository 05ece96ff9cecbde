//! The targets of the chain, and verification against them.

use alloc::vec::Vec;

use quadrica_algebra::gf2::BitVector;

use super::params::Params;
use super::public_key::{by_rows, evaluate_vartime};
use crate::base::{Message, Result};
use crate::family::{Context, KeyView, Signed, Verifier};
use crate::schemes::hfe::chain::{Chain, Chained, Shape};

/// d₁ … d_ρ: the low m bits of h₁, H(h₁), H(H(h₁)), … With a salt h₁ = H(H(message) ‖ salt), and
/// without, H(message).
pub(super) fn targets<'a>(
    p: &'a Params,
    message_digest: &'a [u8],
    salt: &[u8],
) -> impl Iterator<Item = BitVector> + use<'a> {
    let mut latest = p.salted.then(|| p.hash().of(&[message_digest, salt]));
    let target = move |round: usize| {
        if round > 0 {
            latest = Some(p.hash().of(&[latest.as_deref().unwrap_or(message_digest)]));
        }
        BitVector::from_bytes(latest.as_deref().unwrap_or(message_digest), p.m())
    };
    (0..p.rounds).map(target)
}

impl Verifier for Params {
    /// The coefficients by rows.
    type Prepared = Vec<u8>;

    fn prepare(&self, public_key: &[u8], _: &Context) -> Result<Option<Vec<u8>>> {
        Ok(Some(by_rows(self, public_key)))
    }

    fn verify(
        &self,
        key: KeyView<'_, Vec<u8>>,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        if let Some(rows) = key.prepared {
            return self.verify_by_rows(rows, message, signature, context.backend);
        }
        let (chain, targets) = self.open(message, signature)?;
        chain.verify(&targets, |x| evaluate_vartime(self, key.bytes, x, context.backend))
    }

    fn verify_together(
        &self,
        key: KeyView<'_, Vec<u8>>,
        signed: &[Signed<'_>],
        context: &Context,
    ) -> Option<Result<Vec<bool>>> {
        key.prepared.map(|rows| self.verify_chains(rows, signed, context.backend))
    }
}

impl Chained for Params {
    fn shape(&self) -> Shape {
        self.chain()
    }

    fn open(&self, message: Message<'_>, signature: &[u8]) -> Result<(Chain, Vec<BitVector>)> {
        let (salt, chain) = signature.split_at(self.salt_len());
        Ok((
            Chain::read(self.chain(), chain)?,
            targets(self, &self.hash().of_message(message)?, salt).collect(),
        ))
    }
}
