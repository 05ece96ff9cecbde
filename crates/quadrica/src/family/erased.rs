//! A family's traits without their associated types, so that a set can be chosen at run time.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;
use core::ops::Deref;

use super::{Algorithm, Context, KeyView, Set, Signed, Signer, Verifier};
use crate::base::random::Random;
use crate::base::{Message, Result};

/// What any family prepares from a key.
pub(crate) type AnyPrepared = dyn Any + Send + Sync;

/// [`Signer`] and [`Verifier`] in one. Called on a known type, a method links no other.
pub(crate) trait AnyAlgorithm: Algorithm {
    fn prepare_secret(&self, key: &[u8], context: &Context) -> Result<Option<Arc<AnyPrepared>>>;

    fn prepare_public(&self, key: &[u8], context: &Context) -> Result<Option<Arc<AnyPrepared>>>;

    fn sign(
        &self,
        signature: &mut [u8],
        key: KeyView<'_, AnyPrepared>,
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()>;

    fn verify(
        &self,
        key: KeyView<'_, AnyPrepared>,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()>;

    fn verify_together(
        &self,
        key: KeyView<'_, AnyPrepared>,
        signed: &[Signed<'_>],
        context: &Context,
    ) -> Option<Result<Vec<bool>>>;

    fn uncompressed(&self) -> Option<AnySet>;
}

impl<P: Algorithm + Signer + Verifier> AnyAlgorithm for P {
    fn prepare_secret(&self, key: &[u8], context: &Context) -> Result<Option<Arc<AnyPrepared>>> {
        Ok(Signer::prepare(self, key, context)?.map(|prepared| Arc::new(prepared) as _))
    }

    fn prepare_public(&self, key: &[u8], context: &Context) -> Result<Option<Arc<AnyPrepared>>> {
        Ok(Verifier::prepare(self, key, context)?.map(|prepared| Arc::new(prepared) as _))
    }

    fn sign(
        &self,
        signature: &mut [u8],
        key: KeyView<'_, AnyPrepared>,
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        Signer::sign(self, signature, downcast(key), message, random, context)
    }

    fn verify(
        &self,
        key: KeyView<'_, AnyPrepared>,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        Verifier::verify(self, downcast(key), message, signature, context)
    }

    fn verify_together(
        &self,
        key: KeyView<'_, AnyPrepared>,
        signed: &[Signed<'_>],
        context: &Context,
    ) -> Option<Result<Vec<bool>>> {
        Verifier::verify_together(self, downcast(key), signed, context)
    }

    fn uncompressed(&self) -> Option<AnySet> {
        Verifier::uncompressed(self).map(|set| AnySet::Named(set))
    }
}

fn downcast<T: Any>(key: KeyView<'_, AnyPrepared>) -> KeyView<'_, T> {
    let own = key.prepared.map(|any| any.downcast_ref().expect("the same family prepared it"));
    KeyView { bytes: key.bytes, prepared: own }
}

/// A set of any family.
#[derive(Clone)]
pub(crate) enum AnySet {
    Named(&'static Set<dyn AnyAlgorithm>),
    Custom(Arc<Set<dyn AnyAlgorithm>>),
}

impl Deref for AnySet {
    type Target = Set<dyn AnyAlgorithm>;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Named(set) => set,
            Self::Custom(set) => set,
        }
    }
}
