//! Signing: complete the message's hash with a keyed one, and invert t, F and s in turn.

use quadrica_algebra::small::sflash::Element;
use quadrica_simd::Backend;
use sha1::{Digest, Sha1};
use zeroize::Zeroizing;

use super::keys::{self, Side};
use super::{M, Sflash};
use crate::base::random::Random;
use crate::base::{Message, Result};
use crate::family::{Context, KeyView, Signer};

/// V: the first 182 bits of M1 ‖ SHA-1(M1), where M1 is the SHA-1 of the message.
pub(super) fn digest(message: Message<'_>) -> Result<[u8; 23]> {
    let mut sha1 = Sha1::new();
    message.absorb(|part| sha1.update(part))?;
    let first = sha1.finalize();
    let mut v = [0; 23];
    v[..20].copy_from_slice(&first);
    v[20..].copy_from_slice(&Sha1::digest(first)[..3]);
    v[22] &= 0xfc;
    Ok(v)
}

/// Cuts the start of `bytes` into elements of K, most significant bit first.
pub(super) fn septets(elements: &mut [u8], bytes: &[u8]) {
    for (i, element) in elements.iter_mut().enumerate() {
        let window = u16::from_be_bytes([bytes[7 * i / 8], bytes[7 * i / 8 + 1]]);
        *element = (window >> (9 - 7 * i % 8)) as u8 & 0x7f;
    }
}

impl Signer for Sflash {
    type Prepared = ();

    fn sign(
        &self,
        signature: &mut [u8],
        key: KeyView<'_, ()>,
        message: Message<'_>,
        _: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let v = digest(message)?;
        let delta = keys::delta(key.bytes);
        let keyed = Sha1::new_with_prefix(&v[..22]).chain_update([v[22] | delta[0]]);
        let w = Zeroizing::new(<[u8; 20]>::from(keyed.chain_update(&delta[1..]).finalize()));
        septets(&mut signature[..M], &v);
        septets(&mut signature[M..], &*w);
        invert(key.bytes, signature, context.backend);
        Ok(())
    }
}

/// Replaces the 37 elements `y` by their preimage under t ∘ F ∘ s.
pub(super) fn invert(secret_key: &[u8], y: &mut [u8], backend: Backend) {
    keys::undo(secret_key, Side::T, y, backend);
    Element::new(y.iter().copied()).root(backend).write(y);
    keys::undo(secret_key, Side::S, y, backend);
}
