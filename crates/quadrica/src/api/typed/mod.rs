//! Keys and signatures whose parameter set is a type, with the RustCrypto traits.

mod signing;
mod verifying;

use alloc::vec::Vec;
use core::marker::PhantomData;

use signature::SignatureEncoding;

pub use self::signing::SigningKey;
pub use self::verifying::{VerifyingKey, VerifyingKeyRef};
use super::Scheme;
use crate::base::error::malformed_key;
use crate::base::{Error, Result};
use crate::family::{Algorithm, ParameterSet, Set};

fn check_set<A>(found: &Scheme, needed: &Set<A>) -> Result<()> {
    if found.name() != needed.name {
        return Err(malformed_key(format_args!("it is a key of {found:#}, not of {needed:#}")));
    }
    Ok(())
}

/// Bytes that have the length of a signature of the set `P`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature<P> {
    bytes: Vec<u8>,
    set: PhantomData<P>,
}

impl<P> Signature<P> {
    fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, set: PhantomData }
    }
}

impl<P: ParameterSet> TryFrom<&[u8]> for Signature<P> {
    type Error = signature::Error;

    fn try_from(bytes: &[u8]) -> signature::Result<Self> {
        if bytes.len() != P::SET.params.sizes().signature {
            return Err(Error::InvalidSignature.into());
        }
        Ok(Self::new(bytes.to_vec()))
    }
}

impl<P> From<Signature<P>> for Vec<u8> {
    fn from(signature: Signature<P>) -> Self {
        signature.bytes
    }
}

impl<P> AsRef<[u8]> for Signature<P> {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl<P: ParameterSet> SignatureEncoding for Signature<P> {
    type Repr = Vec<u8>;
}
