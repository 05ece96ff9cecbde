//! Keys as the specification's bytes, together with their scheme.

use alloc::borrow::ToOwned;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use quadrica_algebra::small::tensor::Scratch;
use rand_core::TryCryptoRng;

use crate::api::{PreparedPublicKey, PreparedSecretKey, Scheme};
use crate::base::guard::{secretly, try_secretly};
use crate::base::random::{Borrowed, Hedged};
use crate::base::{Error, Message, Result};
use crate::family::KeyView;

/// A secret key. Clones share the bytes, which are wiped when the last one is dropped.
#[derive(Clone)]
pub struct SecretKey {
    scheme: Scheme,
    bytes: Arc<Scratch>,
}

impl SecretKey {
    pub(crate) fn new(scheme: &Scheme, bytes: Scratch) -> Self {
        Self { scheme: scheme.clone(), bytes: Arc::new(bytes) }
    }

    /// Checks and copies a key in the specification's encoding.
    ///
    /// A damaged key makes signatures that can reveal it. So whatever a key holds twice is compared,
    /// such as a seed and its expansion. That can cost as much as making a new pair.
    pub fn from_bytes(scheme: &Scheme, bytes: &[u8]) -> Result<Self> {
        scheme.validate_secret_key(bytes)?;
        Ok(Self::new(scheme, secretly(|| bytes.into())))
    }

    /// The same key, with the options of the scheme that `change` makes of its own.
    #[doc(hidden)]
    pub fn with_options(self, change: impl FnOnce(Scheme) -> Scheme) -> Self {
        let scheme = change(self.scheme.clone());
        assert_eq!(scheme, self.scheme, "a key cannot change its set");
        Self { scheme, ..self }
    }

    /// The key in the specification's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The set that the key belongs to.
    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    /// Repeats the check of [`from_bytes`](Self::from_bytes), for a key that has been long in memory.
    pub fn validate(&self) -> Result<()> {
        self.scheme.validate_secret_key(&self.bytes)
    }

    /// Computes the public key, which costs about as much as making a new pair. The `-cz` forms of
    /// Rainbow [cannot](Error::NoPublicKey).
    pub fn public_key(&self) -> Result<PublicKey> {
        if !self.scheme.secret_key_gives_public_key() {
            return Err(Error::NoPublicKey { scheme: self.scheme.name().to_owned() });
        }
        self.checking_key()
    }

    /// A key that checks this one's signatures, even where the public key cannot be computed.
    pub(super) fn checking_key(&self) -> Result<PublicKey> {
        let Scheme { set, context, .. } = &self.scheme;
        let uncompressed =
            set.params.uncompressed().map(|set| Scheme::in_context(set, context.clone()));
        let scheme = uncompressed.as_ref().unwrap_or(&self.scheme);
        let mut bytes = Scratch::zeros(scheme.public_key_len());
        try_secretly(|| set.params.derive_public_key(&mut bytes, &self.bytes, context))?;
        Ok(PublicKey::new(scheme, bytes))
    }

    /// Expands the key once, for many signatures.
    pub fn prepare(&self) -> Result<PreparedSecretKey> {
        PreparedSecretKey::new(self.clone())
    }

    /// Signs with the operating system's randomness.
    #[cfg(feature = "getrandom")]
    pub fn sign<'m>(&self, message: impl Into<Message<'m>>) -> Result<Vec<u8>> {
        self.scheme
            .sign_unchecked(&self.bytes, message.into(), || Hedged::from_os(self.scheme.name()))
    }

    /// Signs with randomness from `rng`.
    pub fn sign_with_rng<'m, R: TryCryptoRng + ?Sized>(
        &self,
        message: impl Into<Message<'m>>,
        rng: &mut R,
    ) -> Result<Vec<u8>> {
        self.scheme.sign_unchecked(&self.bytes, message.into(), || Ok(Borrowed(rng)))
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}

/// A public key. Clones share the bytes.
#[derive(Clone)]
pub struct PublicKey {
    pub(super) scheme: Scheme,
    pub(super) bytes: Arc<Scratch>,
}

impl PublicKey {
    pub(crate) fn new(scheme: &Scheme, bytes: Scratch) -> Self {
        Self { scheme: scheme.clone(), bytes: Arc::new(bytes) }
    }

    /// Checks and copies a key in the specification's encoding.
    pub fn from_bytes(scheme: &Scheme, bytes: &[u8]) -> Result<Self> {
        scheme.set.check_public_key(bytes)?;
        Ok(Self::new(scheme, bytes.into()))
    }

    /// The key in the specification's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The set that the key belongs to.
    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    /// Lays the key out once, for many verifications.
    pub fn prepare(&self) -> Result<PreparedPublicKey> {
        PreparedPublicKey::new(self.clone())
    }

    /// Checks a signature, as [`Scheme::verify`] does.
    pub fn verify<'m>(&self, message: impl Into<Message<'m>>, signature: &[u8]) -> Result<()> {
        self.scheme.verify_checked(KeyView::unprepared(&self.bytes), message.into(), signature)
    }
}

impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.scheme == other.scheme && self.as_bytes() == other.as_bytes()
    }
}

impl Eq for PublicKey {}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PublicKey").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}
