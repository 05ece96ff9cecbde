//! Public keys. They call their family directly, so a program that only verifies links no signer.

use alloc::sync::Arc;
use core::fmt;
use core::marker::PhantomData;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::Backend;
use signature::{MultipartVerifier, Verifier};

use super::{Signature, check_set};
use crate::api::{PublicKey, Scheme, hazmat};
use crate::base::{Error, Message, Result};
use crate::family::{
    self, Algorithm, AnyAlgorithm, AnyPrepared, AnySet, Context, KeyView, ParameterSet, Set,
};

/// The set of a key of `len` bytes: that of `P`, or else its uncompressed one.
fn set_of<P: ParameterSet>(len: usize) -> &'static Set<P::Params> {
    let uncompressed = family::Verifier::uncompressed(&P::SET.params);
    uncompressed.filter(|set| set.params.sizes().public_key == len).unwrap_or(P::SET)
}

fn verify<P: ParameterSet>(
    key: KeyView<'_, AnyPrepared>,
    parts: &[&[u8]],
    signature: &Signature<P>,
    context: &Context,
) -> signature::Result<()> {
    let params = &set_of::<P>(key.bytes.len()).params;
    Ok(AnyAlgorithm::verify(params, key, Message::from_parts(parts), &signature.bytes, context)?)
}

/// A prepared public key of the set `P`. A [`VerifyingKeyRef`] needs far less memory.
#[derive(Clone)]
pub struct VerifyingKey<P> {
    bytes: Arc<Scratch>,
    prepared: Option<Arc<AnyPrepared>>,
    context: Context,
    set: PhantomData<P>,
}

impl<P: ParameterSet> VerifyingKey<P> {
    /// Loads a key in the specification's encoding.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let checked = VerifyingKeyRef::<P>::from_bytes(bytes)?;
        Self::prepare(Arc::new(bytes.into()), Context::new(checked.backend))
    }

    /// The key in the specification's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn prepare(bytes: Arc<Scratch>, context: Context) -> Result<Self> {
        let prepared = set_of::<P>(bytes.len()).params.prepare_public(&bytes, &context)?;
        Ok(Self { bytes, prepared, context, set: PhantomData })
    }
}

impl<P: ParameterSet> TryFrom<PublicKey> for VerifyingKey<P> {
    type Error = Error;

    fn try_from(key: PublicKey) -> Result<Self> {
        check_set(&key.scheme, set_of::<P>(key.bytes.len()))?;
        Self::prepare(key.bytes, key.scheme.context)
    }
}

impl<P: ParameterSet> From<VerifyingKey<P>> for PublicKey {
    fn from(typed: VerifyingKey<P>) -> Self {
        let set = AnySet::Named(set_of::<P>(typed.bytes.len()));
        Self { scheme: Scheme::in_context(set, typed.context).allow_insecure(), bytes: typed.bytes }
    }
}

impl<P: ParameterSet> PartialEq for VerifyingKey<P> {
    fn eq(&self, other: &Self) -> bool {
        if self.as_bytes().len() == other.as_bytes().len() {
            return self.as_bytes() == other.as_bytes();
        }
        // Only one of the two is compressed.
        let map = |key: &Self| hazmat::system(PublicKey::from(key.clone())).ok();
        map(self).is_some_and(|own| Some(own) == map(other))
    }
}

impl<P: ParameterSet> Eq for VerifyingKey<P> {}

impl<P: ParameterSet> Verifier<Signature<P>> for VerifyingKey<P> {
    fn verify(&self, message: &[u8], signature: &Signature<P>) -> signature::Result<()> {
        self.multipart_verify(&[message], signature)
    }
}

impl<P: ParameterSet> MultipartVerifier<Signature<P>> for VerifyingKey<P> {
    fn multipart_verify(&self, parts: &[&[u8]], signature: &Signature<P>) -> signature::Result<()> {
        let key = KeyView { bytes: &self.bytes, prepared: self.prepared.as_deref() };
        verify(key, parts, signature, &self.context)
    }
}

impl<P> fmt::Debug for VerifyingKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VerifyingKey").field("set", &self.set).finish_non_exhaustive()
    }
}

/// A public key of the set `P` that stays where it is, as in flash. It is neither copied nor
/// expanded, so a verification takes the least memory, and costs what [`Scheme::verify`] does.
#[derive(Clone, Copy)]
pub struct VerifyingKeyRef<'a, P> {
    bytes: &'a [u8],
    backend: Backend,
    set: PhantomData<P>,
}

impl<'a, P: ParameterSet> VerifyingKeyRef<'a, P> {
    /// Checks a key in the specification's encoding.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self> {
        set_of::<P>(bytes.len()).check_public_key(bytes)?;
        Ok(Self { bytes, backend: Backend::from_env()?, set: PhantomData })
    }

    /// The key in the specification's encoding.
    pub fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }
}

impl<P: ParameterSet> Verifier<Signature<P>> for VerifyingKeyRef<'_, P> {
    fn verify(&self, message: &[u8], signature: &Signature<P>) -> signature::Result<()> {
        self.multipart_verify(&[message], signature)
    }
}

impl<P: ParameterSet> MultipartVerifier<Signature<P>> for VerifyingKeyRef<'_, P> {
    fn multipart_verify(&self, parts: &[&[u8]], signature: &Signature<P>) -> signature::Result<()> {
        verify(KeyView::unprepared(self.bytes), parts, signature, &Context::new(self.backend))
    }
}

impl<P> fmt::Debug for VerifyingKeyRef<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VerifyingKeyRef").field("set", &self.set).finish_non_exhaustive()
    }
}
