//! Keys that have paid once for expansion and layout.

use std::fmt;
use std::sync::Arc;

use rand_core::TryCryptoRng;
use zeroize::Zeroize;

use crate::algorithm::{Signer, Verifier};
use crate::random::{Borrowed, Random, Seeded};
use crate::{Message, PublicKey, Result, Scheme};

/// The result of [`SecretKey::prepare`](crate::SecretKey::prepare). Threads can share it; clones
/// share the expansion, which is wiped when the last one is dropped.
#[derive(Clone)]
pub struct PreparedSecretKey {
    scheme: Scheme,
    signer: Arc<dyn Signer>,
}

impl PreparedSecretKey {
    pub(crate) fn new(scheme: &Scheme, secret_key: &[u8]) -> Result<Self> {
        scheme.check_secret_key(secret_key)?;
        let signer = scheme.algorithm.signer(secret_key, &scheme.context)?;
        Ok(Self { scheme: scheme.clone(), signer: signer.into() })
    }

    /// The set that the key belongs to.
    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    /// Signs with the operating system's randomness.
    pub fn sign<'m>(&self, message: impl Into<Message<'m>>) -> Result<Vec<u8>> {
        self.sign_with(message.into(), &mut Seeded::from_os(self.scheme.name())?)
    }

    /// Signs with randomness from `rng`.
    pub fn sign_with_rng<'m, R: TryCryptoRng + ?Sized>(
        &self,
        message: impl Into<Message<'m>>,
        rng: &mut R,
    ) -> Result<Vec<u8>> {
        self.sign_with(message.into(), &mut Borrowed(rng))
    }

    fn sign_with(&self, message: Message<'_>, random: &mut dyn Random) -> Result<Vec<u8>> {
        let mut signature = vec![0; self.scheme.signature_len()];
        self.signer
            .sign(&mut signature, message, random, &self.scheme.context)
            .inspect_err(|_| signature.zeroize())?;
        Ok(signature)
    }
}

impl fmt::Debug for PreparedSecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedSecretKey").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}

/// The result of [`PublicKey::prepare`]. Threads can share it, and clones share the layout.
#[derive(Clone)]
pub struct PreparedPublicKey {
    key: PublicKey,
    verifier: Option<Arc<dyn Verifier>>,
}

impl PreparedPublicKey {
    pub(crate) fn new(key: &PublicKey) -> Result<Self> {
        let scheme = key.scheme();
        let verifier = scheme.algorithm.verifier(key.as_bytes(), &scheme.context)?;
        Ok(Self { key: key.clone(), verifier: verifier.map(Arc::from) })
    }

    /// The key that was prepared.
    pub fn public_key(&self) -> &PublicKey {
        &self.key
    }

    /// Checks a signature, as [`Scheme::verify`] does.
    pub fn verify<'m>(&self, message: impl Into<Message<'m>>, signature: &[u8]) -> Result<()> {
        let Some(verifier) = &self.verifier else {
            return self.key.verify(message, signature);
        };
        let scheme = self.key.scheme();
        scheme.check_signature_len(signature)?;
        verifier.verify(message.into(), signature, &scheme.context)
    }
}

impl fmt::Debug for PreparedPublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedPublicKey")
            .field("scheme", self.key.scheme())
            .finish_non_exhaustive()
    }
}
