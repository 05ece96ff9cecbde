//! Secret keys.

use rand_core::TryCryptoRng;
use signature::{KeypairRef, RandomizedMultipartSigner, RandomizedSigner};

use super::{Signature, VerifyingKey, check_set};
use crate::api::{PreparedSecretKey, PublicKey, Scheme, SecretKey};
use crate::base::{Error, Message, Result};
use crate::family::{AnySet, ParameterSet};

/// The path of an insecure set's type has already named the risk.
fn scheme<P: ParameterSet>() -> Result<Scheme> {
    Scheme::new(AnySet::Named(P::SET)).map(Scheme::allow_insecure)
}

/// A prepared secret key of the set `P`, with its [`VerifyingKey`].
///
/// Loading one computes the public key. To sign without that cost, use a [`PreparedSecretKey`].
///
/// A `-cz` secret key of Rainbow lacks the public seed. So the verifying key of one that was loaded is
/// the same map in full: it has the bytes of the classic form, and converts to a key of that set.
#[derive(Clone, Debug)]
pub struct SigningKey<P> {
    prepared: PreparedSecretKey,
    verifying_key: VerifyingKey<P>,
}

impl<P: ParameterSet> SigningKey<P> {
    /// Makes a key from the operating system's randomness.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self> {
        Self::from_pair(scheme::<P>()?.generate()?)
    }

    /// Makes a key from `rng`, as [`Scheme::generate_with_rng`] does.
    pub fn generate_with_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self> {
        Self::from_pair(scheme::<P>()?.generate_with_rng(rng)?)
    }

    /// Makes the key that `seed` stands for, as [`Scheme::generate_from_seed`] does.
    pub fn generate_from_seed(seed: &[u8; 32]) -> Result<Self> {
        Self::from_pair(scheme::<P>()?.generate_from_seed(seed)?)
    }

    /// Loads a key in the specification's encoding.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        SecretKey::from_bytes(&scheme::<P>()?, bytes)?.try_into()
    }

    /// The key in the specification's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        self.prepared.key.as_bytes()
    }

    fn from_pair((key, public_key): (SecretKey, PublicKey)) -> Result<Self> {
        Ok(Self { prepared: key.prepare()?, verifying_key: public_key.try_into()? })
    }
}

impl<P: ParameterSet> TryFrom<SecretKey> for SigningKey<P> {
    type Error = Error;

    fn try_from(key: SecretKey) -> Result<Self> {
        check_set(key.scheme(), P::SET)?;
        let public_key = key.checking_key()?;
        Self::from_pair((key, public_key))
    }
}

impl<P> From<SigningKey<P>> for SecretKey {
    fn from(typed: SigningKey<P>) -> Self {
        typed.prepared.key
    }
}

impl<P> AsRef<VerifyingKey<P>> for SigningKey<P> {
    fn as_ref(&self) -> &VerifyingKey<P> {
        &self.verifying_key
    }
}

impl<P: ParameterSet> KeypairRef for SigningKey<P> {
    type VerifyingKey = VerifyingKey<P>;
}

#[cfg(feature = "getrandom")]
impl<P: ParameterSet> signature::Signer<Signature<P>> for SigningKey<P> {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature<P>> {
        signature::MultipartSigner::try_multipart_sign(self, &[message])
    }
}

#[cfg(feature = "getrandom")]
impl<P: ParameterSet> signature::MultipartSigner<Signature<P>> for SigningKey<P> {
    fn try_multipart_sign(&self, parts: &[&[u8]]) -> signature::Result<Signature<P>> {
        Ok(Signature::new(self.prepared.sign(Message::from_parts(parts))?))
    }
}

impl<P: ParameterSet> RandomizedSigner<Signature<P>> for SigningKey<P> {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> signature::Result<Signature<P>> {
        self.try_multipart_sign_with_rng(rng, &[message])
    }
}

impl<P: ParameterSet> RandomizedMultipartSigner<Signature<P>> for SigningKey<P> {
    fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        parts: &[&[u8]],
    ) -> signature::Result<Signature<P>> {
        Ok(Signature::new(self.prepared.sign_with_rng(Message::from_parts(parts), rng)?))
    }
}
