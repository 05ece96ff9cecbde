//! Key encapsulation chosen at run time, and its keys.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use ctutils::CtEq;
use quadrica_algebra::small::QuadraticSystem;
use rand_core::TryCryptoRng;
use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

use crate::catalogue::{self, Kind};
use crate::keys::check_key_len;
use crate::pmi::trapdoor::Trapdoor;
use crate::pmi::{self, encapsulation};
use crate::random::{Borrowed, Random, Seeded};
use crate::{Backend, Result, Security};

/// What both sides of an encapsulation end up with: bytes that are wiped on drop, compared in
/// constant time and absent from `Debug`.
#[derive(Clone)]
pub struct SharedSecret(pub(crate) Zeroizing<[u8; 32]>);

impl Deref for SharedSecret {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &*self.0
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

/// One parameter set of a key encapsulation mechanism, with the back end that runs it.
#[derive(Clone)]
pub struct KemScheme {
    backend: Backend,
    insecure_allowed: bool,
}

impl KemScheme {
    /// Every set. Fails only if `QUADRICA_BACKEND` names a back end that cannot run here.
    pub fn all() -> Result<Vec<Self>> {
        Ok(vec![Self::new(Backend::from_env()?)])
    }

    /// The set of this name, in any letter case, on the back end that `QUADRICA_BACKEND` names or
    /// else the best one.
    pub fn by_name(name: &str) -> Result<Self> {
        let found = Self::all()?.into_iter().find(|set| set.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| catalogue::not_found(name, Kind::Kem))
    }

    pub(crate) fn new(backend: Backend) -> Self {
        Self { backend, insecure_allowed: false }
    }

    /// Permits making keys for an [insecure](crate::Status::is_insecure) set.
    #[must_use]
    pub fn allow_insecure(self) -> Self {
        Self { insecure_allowed: true, ..self }
    }

    /// Runs this set, and the keys made from it, on `backend`. No result depends on the choice.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The canonical name, such as `pmi-plus-84`.
    pub fn name(&self) -> &str {
        pmi::NAME
    }

    /// The name of the scheme that this is a set of.
    pub fn family(&self) -> &'static str {
        "PMI+"
    }

    /// The size of a public key in bytes.
    pub fn public_key_len(&self) -> usize {
        pmi::PUBLIC_KEY_LEN
    }

    /// The size of a secret key in bytes.
    pub fn secret_key_len(&self) -> usize {
        pmi::SEED_LEN
    }

    /// The size of a ciphertext in bytes.
    pub fn ciphertext_len(&self) -> usize {
        pmi::CIPHERTEXT_LEN
    }

    /// The set's claim and the best attack on it.
    pub fn security(&self) -> &Security {
        &pmi::SECURITY
    }

    /// The back end in use.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Makes a key pair from the operating system's randomness.
    pub fn generate(&self) -> Result<(KemSecretKey, KemPublicKey)> {
        self.generate_pair(&mut Seeded::from_os(self.name())?)
    }

    /// Makes a key pair from `rng`.
    pub fn generate_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(KemSecretKey, KemPublicKey)> {
        self.generate_pair(&mut Borrowed(rng))
    }

    /// Makes the key pair that `seed` stands for, as
    /// [`Scheme::generate_from_seed`](crate::Scheme::generate_from_seed) does.
    pub fn generate_from_seed(&self, seed: &[u8; 32]) -> Result<(KemSecretKey, KemPublicKey)> {
        self.generate_pair(&mut Seeded::new(self.name(), seed))
    }

    fn generate_pair(&self, random: &mut dyn Random) -> Result<(KemSecretKey, KemPublicKey)> {
        self.security().check_allowed(self.name(), self.insecure_allowed)?;
        let mut bytes = Zeroizing::new([0; pmi::SEED_LEN]);
        random.fill(&mut *bytes)?;
        let secret_key = KemSecretKey::from_bytes(self, &*bytes)?;
        let public_key = secret_key.public_key()?;
        Ok((secret_key, public_key))
    }
}

impl fmt::Display for KemScheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for KemScheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} on {}", self.backend)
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
        let trapdoor = Arc::new(Trapdoor::new(bytes, scheme.backend)?);
        Ok(Self { scheme: scheme.clone(), bytes: Arc::new(bytes.to_vec().into()), trapdoor })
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
        let system = Arc::new(self.trapdoor.public_system()?);
        Ok(KemPublicKey { scheme: self.scheme.clone(), bytes: system.to_packed().into(), system })
    }

    /// The secret that `ciphertext` carries. Only what anyone can see to be wrong is an error: a
    /// ciphertext that was altered, or made for another key, gives an unrelated secret.
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret> {
        encapsulation::decapsulate(&self.trapdoor, &self.bytes, ciphertext, self.scheme.backend)
            .map(SharedSecret)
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

    /// The SHA-256 of [`as_bytes`](Self::as_bytes).
    pub fn fingerprint(&self) -> [u8; 32] {
        Sha256::digest(self.as_bytes()).into()
    }

    /// A new secret from the operating system's randomness, after the ciphertext that carries it.
    pub fn encapsulate(&self) -> Result<(Vec<u8>, SharedSecret)> {
        self.encapsulate_with(&mut Seeded::from_os(self.scheme.name())?)
    }

    /// As [`encapsulate`](Self::encapsulate), with randomness from `rng`.
    pub fn encapsulate_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Vec<u8>, SharedSecret)> {
        self.encapsulate_with(&mut Borrowed(rng))
    }

    fn encapsulate_with(&self, random: &mut dyn Random) -> Result<(Vec<u8>, SharedSecret)> {
        let (ciphertext, secret) = encapsulation::encapsulate(&self.system, random)?;
        Ok((ciphertext.to_vec(), SharedSecret(secret)))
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
