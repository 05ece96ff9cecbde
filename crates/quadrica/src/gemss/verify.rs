//! Verification: s_{i−1} = P(sᵢ ‖ xᵢ) + dᵢ must lead back to s₀ = 0.

use super::params::Params;
use super::public_key::evaluate_vartime;
use super::signature::{Chain, targets};
use crate::{Backend, Error, Message, Result};

pub(super) fn verify(
    p: &Params,
    public_key: &[u8],
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<()> {
    let (salt, chain) = signature.split_at(p.salt_len());
    let mut chain = Chain::read(p, chain)?;
    for (back, d) in targets(p, &p.hash().of_message(message)?, salt).iter().rev().enumerate() {
        chain.s = evaluate_vartime(p, public_key, &chain.preimage(back), backend)?;
        chain.s ^= d;
    }
    if chain.s.is_zero() { Ok(()) } else { Err(Error::InvalidSignature) }
}
