//! A message and its signature in one string, in the order that the scheme's submission chose.

use alloc::vec::Vec;

use rand_core::TryCryptoRng;

use crate::api::Scheme;
use crate::base::random::{Borrowed, Hedged};
use crate::base::{Error, Result};

/// NIST's `crypto_sign`: the signed message, which is longer by the length of a signature. The key
/// is checked as by [`Scheme::sign`].
pub fn sign<R: TryCryptoRng + ?Sized>(
    scheme: &Scheme,
    secret_key: &[u8],
    message: &[u8],
    rng: &mut R,
) -> Result<Vec<u8>> {
    scheme.validate_secret_key(secret_key)?;
    sign_unchecked(scheme, secret_key, message, rng)
}

/// As [`sign`], but it trusts the key as the submissions do. **A damaged key gives a signature that
/// can reveal it.**
pub fn sign_unchecked<R: TryCryptoRng + ?Sized>(
    scheme: &Scheme,
    secret_key: &[u8],
    message: &[u8],
    rng: &mut R,
) -> Result<Vec<u8>> {
    let signature = scheme.sign_unchecked(secret_key, message.into(), || Ok(Borrowed(rng)))?;
    Ok(attach(scheme, &signature, message))
}

/// For the C interface: [`sign`] or [`sign_unchecked`], with the operating system's randomness.
#[cfg(feature = "getrandom")]
#[doc(hidden)]
pub fn sign_from_os(
    scheme: &Scheme,
    secret_key: &[u8],
    message: &[u8],
    checks: bool,
) -> Result<Vec<u8>> {
    if checks {
        scheme.validate_secret_key(secret_key)?;
    }
    let signature =
        scheme.sign_unchecked(secret_key, message.into(), || Hedged::from_os(scheme.name()))?;
    Ok(attach(scheme, &signature, message))
}

fn attach(scheme: &Scheme, signature: &[u8], message: &[u8]) -> Vec<u8> {
    if scheme.set.params.signature_first() { [signature, message] } else { [message, signature] }
        .concat()
}

/// NIST's `crypto_sign_open`: the message inside `signed_message`, if its signature holds.
pub fn open<'s>(scheme: &Scheme, public_key: &[u8], signed_message: &'s [u8]) -> Result<&'s [u8]> {
    let message_len =
        signed_message.len().checked_sub(scheme.signature_len()).ok_or(Error::InvalidSignature)?;
    let (message, signature) = if scheme.set.params.signature_first() {
        let (signature, message) = signed_message.split_at(scheme.signature_len());
        (message, signature)
    } else {
        signed_message.split_at(message_len)
    };
    scheme.verify(public_key, message, signature)?;
    Ok(message)
}
