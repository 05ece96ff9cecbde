//! Keys as the specification's bytes, together with their scheme.

use std::fmt;
use std::sync::Arc;

use ctutils::CtEq;
use quadrica_simd::declassify;
use rand_core::TryCryptoRng;
use sha2::{Digest, Sha256};
use zeroize::{Zeroize, Zeroizing};

use crate::{Error, Message, PreparedPublicKey, PreparedSecretKey, Result, Scheme};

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
    bytes: Arc<Zeroizing<Vec<u8>>>,
}

impl SecretKey {
    pub(crate) fn new(scheme: &Scheme, bytes: Zeroizing<Vec<u8>>) -> Self {
        Self { scheme: scheme.clone(), bytes: Arc::new(bytes) }
    }

    /// Checks and copies a key in the specification's encoding.
    pub fn from_bytes(scheme: &Scheme, bytes: &[u8]) -> Result<Self> {
        scheme.check_secret_key(bytes)?;
        Ok(Self::new(scheme, Zeroizing::new(bytes.to_vec())))
    }

    /// The key in the specification's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The set that the key belongs to.
    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    /// Checks that a key which holds both a seed and its expansion, as those of UOV and Rainbow can,
    /// is the one that its seed gives. That costs about as much as making a new pair, so loading a
    /// key does not do it. Use it on bare bytes, which have no checksum.
    pub fn validate(&self) -> Result<()> {
        let regrown = self.scheme.algorithm.regrow_secret_key(&self.bytes, &self.scheme.context);
        // The caller learns this from the result.
        if regrown.is_none_or(|key| declassify(key[..].ct_eq(&self.bytes[..]).to_bool())) {
            return Ok(());
        }
        let reason = format!("it is not the {:#} key that its own seed gives", self.scheme);
        Err(Error::MalformedKey { reason })
    }

    /// Computes the public key, which costs about as much as making a new pair. The `-cz` forms of
    /// Rainbow [cannot](Error::NoPublicKey).
    pub fn public_key(&self) -> Result<PublicKey> {
        let scheme = &self.scheme;
        let mut bytes = vec![0; scheme.public_key_len()];
        scheme
            .algorithm
            .derive_public_key(&mut bytes, &self.bytes, &scheme.context)
            .inspect_err(|_| bytes.zeroize())?;
        Ok(PublicKey::new(scheme, bytes))
    }

    /// Expands the key once, for many signatures.
    pub fn prepare(&self) -> Result<PreparedSecretKey> {
        PreparedSecretKey::new(&self.scheme, &self.bytes)
    }

    /// Signs with the operating system's randomness.
    pub fn sign<'m>(&self, message: impl Into<Message<'m>>) -> Result<Vec<u8>> {
        self.scheme.sign(&self.bytes, message)
    }

    /// Signs with randomness from `rng`.
    pub fn sign_with_rng<'m, R: TryCryptoRng + ?Sized>(
        &self,
        message: impl Into<Message<'m>>,
        rng: &mut R,
    ) -> Result<Vec<u8>> {
        self.scheme.sign_with_rng(&self.bytes, message, rng)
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
