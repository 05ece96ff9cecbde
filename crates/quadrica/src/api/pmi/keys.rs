//! The keys of a key encapsulation, and the secret that they agree on.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use ctutils::CtEq;
use quadrica_algebra::small::QuadraticSystem;
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use super::scheme::KemScheme;
use crate::base::Result;
use crate::base::error::check_key_len;
use crate::base::guard::try_secretly;
use crate::base::random::{Borrowed, Random, Seeded};
use crate::schemes::pmi::encapsulation;
use crate::schemes::pmi::trapdoor::Trapdoor;

/// What both sides of an encapsulation end up with: bytes that are wiped on drop, compared in
/// constant time and absent from `Debug`.
#[derive(Clone)]
pub struct SharedSecret(
    /// On the heap, so that a move leaves no copy.
    pub(crate) Box<Zeroizing<[u8; 32]>>,
);

impl Deref for SharedSecret {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &**self.0
    }
}

impl AsRef<[u8]> for SharedSecret {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl PartialEq for SharedSecret {
    fn eq(&self, other: &Self) -> bool {
        self[..].ct_eq(&other[..]).to_bool()
    }
}

impl Eq for SharedSecret {}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedSecret").finish_non_exhaustive()
    }
}

/// A secret key of a KEM, expanded for use. Threads can share it; clones share the key, which is
/// wiped when the last one is dropped.
#[derive(Clone)]
pub struct KemSecretKey {
    scheme: KemScheme,
    bytes: Arc<Zeroizing<Vec<u8>>>,
    pub(crate) trapdoor: Arc<Trapdoor>,
}

impl KemSecretKey {
    /// Checks and expands a key in the specification's encoding.
    pub fn from_bytes(scheme: &KemScheme, bytes: &[u8]) -> Result<Self> {
        check_key_len(scheme, "secret", bytes, scheme.secret_key_len())?;
        try_secretly(|| {
            let trapdoor = Arc::new(Trapdoor::new(bytes, scheme.backend)?);
            Ok(Self { scheme: scheme.clone(), bytes: Arc::new(bytes.to_vec().into()), trapdoor })
        })
    }

    /// The key in the specification's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The set that the key belongs to.
    pub fn scheme(&self) -> &KemScheme {
        &self.scheme
    }

    /// Computes the public key, which costs about as much as making a new pair.
    pub fn public_key(&self) -> Result<KemPublicKey> {
        let system = try_secretly(|| self.trapdoor.public_system().map(Arc::new))?;
        Ok(KemPublicKey { scheme: self.scheme.clone(), bytes: system.to_packed().into(), system })
    }

    /// The secret that `ciphertext` carries. Only what anyone can see to be wrong is an error: a
    /// ciphertext that was altered, or made for another key, gives an unrelated secret.
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret> {
        let Self { scheme, bytes, trapdoor } = self;
        try_secretly(|| {
            let secret = encapsulation::decapsulate(trapdoor, bytes, ciphertext, scheme.backend)?;
            Ok(SharedSecret(secret.into()))
        })
    }
}

impl fmt::Debug for KemSecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KemSecretKey").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}

/// A public key of a KEM. Threads can share it, and clones share the key.
#[derive(Clone)]
pub struct KemPublicKey {
    scheme: KemScheme,
    bytes: Arc<[u8]>,
    pub(crate) system: Arc<QuadraticSystem>,
}

impl KemPublicKey {
    /// Checks and copies a key in the specification's encoding.
    pub fn from_bytes(scheme: &KemScheme, bytes: &[u8]) -> Result<Self> {
        check_key_len(scheme, "public", bytes, scheme.public_key_len())?;
        let system = Arc::new(encapsulation::read_public_key(bytes, scheme.backend)?);
        Ok(Self { scheme: scheme.clone(), bytes: bytes.into(), system })
    }

    /// The key in the specification's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The set that the key belongs to.
    pub fn scheme(&self) -> &KemScheme {
        &self.scheme
    }

    /// A new secret from the operating system's randomness, after the ciphertext that carries it.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(&self) -> Result<(Vec<u8>, SharedSecret)> {
        try_secretly(|| self.encapsulate_with(&mut Seeded::from_os(self.scheme.name())?))
    }

    /// As [`encapsulate`](Self::encapsulate), with randomness from `rng`.
    pub fn encapsulate_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Vec<u8>, SharedSecret)> {
        try_secretly(|| self.encapsulate_with(&mut Borrowed(rng)))
    }

    fn encapsulate_with(&self, random: &mut dyn Random) -> Result<(Vec<u8>, SharedSecret)> {
        let (ciphertext, secret) = encapsulation::encapsulate(&self.system, random)?;
        Ok((ciphertext.to_vec(), SharedSecret(secret.into())))
    }
}

impl PartialEq for KemPublicKey {
    fn eq(&self, other: &Self) -> bool {
        (self.scheme.name(), &self.bytes) == (other.scheme.name(), &other.bytes)
    }
}

impl Eq for KemPublicKey {}

impl fmt::Debug for KemPublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KemPublicKey").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}
