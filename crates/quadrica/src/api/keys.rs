//! Keys as the specification's bytes, together with their scheme.

use std::fmt;
use std::sync::Arc;

use quadrica_algebra::small::batch::Scratch;
use rand_core::TryCryptoRng;
use sha2::{Digest, Sha256};
use zeroize::Zeroize;

use crate::api::{PreparedPublicKey, PreparedSecretKey, Scheme};
use crate::base::guard::{secretly, try_secretly};
use crate::base::random::Borrowed;
use crate::base::{Error, Message, Result};

pub(crate) fn check_key_len(
    scheme: &impl fmt::Display,
    kind: &str,
    key: &[u8],
    expected: usize,
) -> Result<()> {
    if key.len() != expected {
        let reason = format!("a {scheme:#} {kind} key has {expected} bytes, not {}", key.len());
        return Err(Error::MalformedKey { reason });
    }
    Ok(())
}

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
        let scheme = &self.scheme;
        let mut bytes = vec![0; scheme.public_key_len()];
        try_secretly(|| {
            scheme.algorithm.derive_public_key(&mut bytes, &self.bytes, &scheme.context)
        })
        .inspect_err(|_| bytes.zeroize())?;
        Ok(PublicKey::new(scheme, bytes))
    }

    /// A key that checks this one's signatures, even where the public key cannot be computed.
    pub(crate) fn checking_key(&self) -> Result<PublicKey> {
        let Scheme { algorithm, context, .. } = &self.scheme;
        let Some(name) = algorithm.uncompressed_set() else { return self.public_key() };
        let scheme = Scheme::by_name(name)?.with_backend(context.backend);
        let mut bytes = vec![0; scheme.public_key_len()];
        try_secretly(|| algorithm.derive_uncompressed_key(&mut bytes, &self.bytes, context))?;
        Ok(PublicKey::new(&scheme, bytes))
    }

    /// Expands the key once, for many signatures.
    pub fn prepare(&self) -> Result<PreparedSecretKey> {
        PreparedSecretKey::new(&self.scheme, &self.bytes)
    }

    /// Signs with the operating system's randomness.
    pub fn sign<'m>(&self, message: impl Into<Message<'m>>) -> Result<Vec<u8>> {
        self.scheme.sign_unchecked(&self.bytes, message.into(), None)
    }

    /// Signs with randomness from `rng`.
    pub fn sign_with_rng<'m, R: TryCryptoRng + ?Sized>(
        &self,
        message: impl Into<Message<'m>>,
        rng: &mut R,
    ) -> Result<Vec<u8>> {
        self.scheme.sign_unchecked(&self.bytes, message.into(), Some(&mut Borrowed(rng)))
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}

/// A public key. Clones share the bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct PublicKey {
    scheme: Scheme,
    bytes: Arc<Vec<u8>>,
}

impl PublicKey {
    pub(crate) fn new(scheme: &Scheme, bytes: Vec<u8>) -> Self {
        Self { scheme: scheme.clone(), bytes: Arc::new(bytes) }
    }

    /// Checks and copies a key in the specification's encoding.
    pub fn from_bytes(scheme: &Scheme, bytes: &[u8]) -> Result<Self> {
        scheme.check_public_key(bytes)?;
        Ok(Self::new(scheme, bytes.to_vec()))
    }

    /// The key in the specification's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The set that the key belongs to.
    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    /// The SHA-256 of [`as_bytes`](Self::as_bytes).
    pub fn fingerprint(&self) -> [u8; 32] {
        Sha256::digest(self.as_bytes()).into()
    }

    /// Lays the key out once, for many verifications.
    pub fn prepare(&self) -> Result<PreparedPublicKey> {
        PreparedPublicKey::new(self)
    }

    /// Checks a signature, as [`Scheme::verify`] does.
    pub fn verify<'m>(&self, message: impl Into<Message<'m>>, signature: &[u8]) -> Result<()> {
        self.scheme.verify(&self.bytes, message, signature)
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PublicKey").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}
