//! A message and its signature in one string, in the order that the scheme's submission chose.

use rand_core::TryCryptoRng;

use crate::{Error, Result, Scheme};

/// NIST's `crypto_sign`: the signed message, which is longer by the length of a signature.
pub fn sign<R: TryCryptoRng + ?Sized>(
    scheme: &Scheme,
    secret_key: &[u8],
    message: &[u8],
    rng: &mut R,
) -> Result<Vec<u8>> {
    let signature = scheme.sign_with_rng(secret_key, message, rng)?;
    Ok(if scheme.description.signature_first {
        [&signature, message].concat()
    } else {
        [message, &signature].concat()
    })
}

/// NIST's `crypto_sign_open`: the message inside `signed_message`, if its signature holds.
pub fn open<'s>(scheme: &Scheme, public_key: &[u8], signed_message: &'s [u8]) -> Result<&'s [u8]> {
    let message_len =
        signed_message.len().checked_sub(scheme.signature_len()).ok_or(Error::InvalidSignature)?;
    let (message, signature) = if scheme.description.signature_first {
        let (signature, message) = signed_message.split_at(scheme.signature_len());
        (message, signature)
    } else {
        signed_message.split_at(message_len)
    };
    scheme.verify(public_key, message, signature)?;
    Ok(message)
}
