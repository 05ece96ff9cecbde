//! PMI+ with the traits of RustCrypto's `kem` crate.

use hybrid_array::sizes::{U29, U32, U49856};
use kem::{
    Ciphertext, Decapsulator, Encapsulate, Generate, InvalidKey, Kem, Key, KeyExport, KeyInit,
    KeySizeUser, SharedKey, TryDecapsulate, TryKeyInit,
};
use quadrica_simd::Backend;
use rand_core::{CryptoRng, TryCryptoRng};
use zeroize::Zeroizing;

use crate::api::{KemPublicKey, KemScheme, KemSecretKey};
use crate::base::{Error, Result};
use crate::schemes::pmi::{PUBLIC_KEY_LEN, SEED_LEN};

/// The parameter set `pmi-plus-84`. The traits cannot report a bad `QUADRICA_BACKEND`, so the best
/// back end takes its place.
///
/// ```
/// use quadrica::kem::{Encapsulate, Kem, TryDecapsulate};
/// use quadrica::pmi::PmiPlus84;
///
/// let (decapsulation_key, encapsulation_key) = PmiPlus84::generate_keypair();
/// let (ciphertext, sent) = encapsulation_key.encapsulate();
/// assert_eq!(decapsulation_key.try_decapsulate(&ciphertext)?, sent);
/// # Ok::<(), quadrica::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PmiPlus84;

impl Kem for PmiPlus84 {
    type DecapsulationKey = DecapsulationKey;
    type EncapsulationKey = EncapsulationKey;
    type SharedKeySize = U32;
    type CiphertextSize = U29;
}

fn scheme() -> KemScheme {
    KemScheme::new(Backend::from_env().unwrap_or_else(|_| Backend::best()))
}

/// A secret key of [`PmiPlus84`], with its [`EncapsulationKey`]. Its bytes are a seed.
///
/// It implements [`TryDecapsulate`], because a ciphertext with a padding bit set is an error.
#[derive(Clone, Debug)]
pub struct DecapsulationKey {
    key: KemSecretKey,
    encapsulation_key: EncapsulationKey,
}

impl TryFrom<KemSecretKey> for DecapsulationKey {
    type Error = Error;

    fn try_from(key: KemSecretKey) -> Result<Self> {
        Ok(Self { encapsulation_key: EncapsulationKey(key.public_key()?), key })
    }
}

impl From<DecapsulationKey> for KemSecretKey {
    fn from(typed: DecapsulationKey) -> Self {
        typed.key
    }
}

impl KeySizeUser for DecapsulationKey {
    type KeySize = U32;
}

impl KeyInit for DecapsulationKey {
    fn new(seed: &Key<Self>) -> Self {
        KemSecretKey::from_bytes(&scheme(), seed)
            .and_then(Self::try_from)
            .expect("every seed is a key")
    }
}

impl KeyExport for DecapsulationKey {
    fn to_bytes(&self) -> Key<Self> {
        Key::<Self>::from_fn(|i| self.key.as_bytes()[i])
    }
}

impl Generate for DecapsulationKey {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let mut seed = Zeroizing::new([0; SEED_LEN]);
        rng.try_fill_bytes(&mut *seed)?;
        Ok(<Self as KeyInit>::new((&*seed).into()))
    }
}

impl Decapsulator for DecapsulationKey {
    type Kem = PmiPlus84;

    fn encapsulation_key(&self) -> &EncapsulationKey {
        &self.encapsulation_key
    }
}

impl TryDecapsulate for DecapsulationKey {
    type Error = Error;

    fn try_decapsulate(&self, ciphertext: &Ciphertext<PmiPlus84>) -> Result<SharedKey<PmiPlus84>> {
        Ok((**self.key.decapsulate(ciphertext)?.0).into())
    }
}

/// A public key of [`PmiPlus84`].
///
/// The traits' arrays exist only in certain sizes, and 46,423 is not one. So [`KeyExport`] pads the
/// key with zeros to 49,856 bytes, and [`TryKeyInit::new_from_slice`] takes it with or without
/// them. **The padded form is no format**: nothing else reads it, and it will go once the arrays have
/// the key's size. Store [`as_bytes`](Self::as_bytes).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncapsulationKey(KemPublicKey);

impl EncapsulationKey {
    /// The key in the specification's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl TryFrom<KemPublicKey> for EncapsulationKey {
    type Error = Error;

    fn try_from(key: KemPublicKey) -> Result<Self> {
        Ok(Self(key))
    }
}

impl From<EncapsulationKey> for KemPublicKey {
    fn from(typed: EncapsulationKey) -> Self {
        typed.0
    }
}

impl KeySizeUser for EncapsulationKey {
    type KeySize = U49856;
}

impl TryKeyInit for EncapsulationKey {
    fn new(padded: &Key<Self>) -> Result<Self, InvalidKey> {
        Self::new_from_slice(padded)
    }

    fn new_from_slice(bytes: &[u8]) -> Result<Self, InvalidKey> {
        let (key, padding) = bytes.split_at_checked(PUBLIC_KEY_LEN).ok_or(InvalidKey)?;
        let is_padded = bytes.len() == Self::key_size() && padding.iter().all(|&byte| byte == 0);
        if !padding.is_empty() && !is_padded {
            return Err(InvalidKey);
        }
        KemPublicKey::from_bytes(&scheme(), key).map(Self).map_err(|_| InvalidKey)
    }
}

impl KeyExport for EncapsulationKey {
    fn to_bytes(&self) -> Key<Self> {
        let mut padded: Key<Self> = hybrid_array::Array([0; 49_856]);
        padded[..PUBLIC_KEY_LEN].copy_from_slice(self.as_bytes());
        padded
    }
}

impl Encapsulate for EncapsulationKey {
    type Kem = PmiPlus84;

    fn encapsulate_with_rng<R: CryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> (Ciphertext<PmiPlus84>, SharedKey<PmiPlus84>) {
        let (ciphertext, secret) =
            self.0.encapsulate_with_rng(rng).expect("this generator cannot fail");
        (Ciphertext::<PmiPlus84>::from_fn(|i| ciphertext[i]), (**secret.0).into())
    }
}
