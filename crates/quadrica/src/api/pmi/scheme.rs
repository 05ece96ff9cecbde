//! Key encapsulation chosen at run time.

use alloc::vec::Vec;
use core::fmt;

use quadrica_simd::Backend;
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use super::keys::{KemPublicKey, KemSecretKey};
use crate::base::guard::try_secretly;
use crate::base::random::{Borrowed, Random, Seeded};
use crate::base::{Result, Security};
use crate::catalogue::{self, Kind};
use crate::schemes::pmi;

/// One parameter set of a key encapsulation mechanism, with the back end that runs it.
#[derive(Clone)]
pub struct KemScheme {
    pub(super) backend: Backend,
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
        let name = &catalogue::resolve(name)?;
        let found = Self::all()?.into_iter().find(|set| set.name() == name);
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
    #[cfg(feature = "getrandom")]
    pub fn generate(&self) -> Result<(KemSecretKey, KemPublicKey)> {
        try_secretly(|| self.generate_pair(&mut Seeded::from_os(self.name())?))
    }

    /// Makes a key pair from `rng`.
    pub fn generate_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(KemSecretKey, KemPublicKey)> {
        try_secretly(|| self.generate_pair(&mut Borrowed(rng)))
    }

    /// Makes the key pair that `seed` stands for, as
    /// [`Scheme::generate_from_seed`](crate::Scheme::generate_from_seed) does.
    pub fn generate_from_seed(&self, seed: &[u8; 32]) -> Result<(KemSecretKey, KemPublicKey)> {
        try_secretly(|| self.generate_pair(&mut Seeded::new(self.name(), seed)))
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
