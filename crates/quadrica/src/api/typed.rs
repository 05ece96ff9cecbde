//! Keys and signatures whose parameter set is a type, with the RustCrypto traits.

use std::fmt::Debug;
use std::marker::PhantomData;

use rand_core::TryCryptoRng;
use signature::{
    KeypairRef, MultipartSigner, MultipartVerifier, RandomizedMultipartSigner, RandomizedSigner,
    SignatureEncoding, Signer, Verifier,
};

use crate::api::{PreparedPublicKey, PreparedSecretKey, PublicKey, Scheme, SecretKey, hazmat};
use crate::base::{Error, Message, Result};
use crate::family::ParameterSet;

/// The path of an insecure set's type has already named the risk.
fn scheme<P: ParameterSet>() -> Result<Scheme> {
    Scheme::by_name(P::NAME).map(Scheme::allow_insecure)
}

fn check_set<P: ParameterSet>(scheme: &Scheme) -> Result<()> {
    if scheme.name() != P::NAME {
        let reason = format!("it is a key of {scheme:#}, not of {:#}", self::scheme::<P>()?);
        return Err(Error::MalformedKey { reason });
    }
    Ok(())
}

/// A prepared secret key of the set `P`, with its [`VerifyingKey`].
///
/// Loading one computes the public key. To sign without that cost, use a [`PreparedSecretKey`].
///
/// A `-cz` secret key of Rainbow lacks the public seed. So the verifying key of one that was loaded is
/// the same map in full: it has the bytes of the classic form, and converts to a key of that set.
#[derive(Clone, Debug)]
pub struct SigningKey<P> {
    key: SecretKey,
    prepared: PreparedSecretKey,
    verifying_key: VerifyingKey<P>,
}

impl<P: ParameterSet> SigningKey<P> {
    /// Makes a key from the operating system's randomness.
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
        self.key.as_bytes()
    }

    fn from_pair((key, public_key): (SecretKey, PublicKey)) -> Result<Self> {
        Ok(Self { prepared: key.prepare()?, verifying_key: public_key.try_into()?, key })
    }
}

impl<P: ParameterSet> TryFrom<SecretKey> for SigningKey<P> {
    type Error = Error;

    fn try_from(key: SecretKey) -> Result<Self> {
        check_set::<P>(key.scheme())?;
        let public_key = key.checking_key()?;
        Self::from_pair((key, public_key))
    }
}

impl<P> From<SigningKey<P>> for SecretKey {
    fn from(typed: SigningKey<P>) -> Self {
        typed.key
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

impl<P: ParameterSet> Signer<Signature<P>> for SigningKey<P> {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature<P>> {
        self.try_multipart_sign(&[message])
    }
}

impl<P: ParameterSet> MultipartSigner<Signature<P>> for SigningKey<P> {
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

/// A prepared public key of the set `P`.
#[derive(Clone, Debug)]
pub struct VerifyingKey<P> {
    prepared: PreparedPublicKey,
    set: PhantomData<P>,
}

impl<P: ParameterSet> VerifyingKey<P> {
    /// Loads a key in the specification's encoding.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let own = scheme::<P>()?;
        let uncompressed = own.algorithm.uncompressed_set().map(Scheme::by_name).transpose()?;
        let scheme = uncompressed.filter(|set| set.public_key_len() == bytes.len()).unwrap_or(own);
        PublicKey::from_bytes(&scheme, bytes)?.try_into()
    }

    /// The key in the specification's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        self.prepared.public_key().as_bytes()
    }
}

impl<P: ParameterSet> TryFrom<PublicKey> for VerifyingKey<P> {
    type Error = Error;

    fn try_from(key: PublicKey) -> Result<Self> {
        if scheme::<P>()?.algorithm.uncompressed_set() != Some(key.scheme().name()) {
            check_set::<P>(key.scheme())?;
        }
        Ok(Self { prepared: key.prepare()?, set: PhantomData })
    }
}

impl<P> From<VerifyingKey<P>> for PublicKey {
    fn from(typed: VerifyingKey<P>) -> Self {
        typed.prepared.public_key().clone()
    }
}

impl<P: ParameterSet> PartialEq for VerifyingKey<P> {
    fn eq(&self, other: &Self) -> bool {
        if self.as_bytes().len() == other.as_bytes().len() {
            return self.as_bytes() == other.as_bytes();
        }
        // Only one of the two is compressed.
        let map = |key: &Self| hazmat::system(key.prepared.public_key().clone()).ok();
        map(self).is_some_and(|own| Some(own) == map(other))
    }
}

impl<P: ParameterSet> Eq for VerifyingKey<P> {}

impl<P: ParameterSet> Verifier<Signature<P>> for VerifyingKey<P> {
    fn verify(&self, message: &[u8], signature: &Signature<P>) -> signature::Result<()> {
        self.multipart_verify(&[message], signature)
    }
}

impl<P: ParameterSet> MultipartVerifier<Signature<P>> for VerifyingKey<P> {
    fn multipart_verify(&self, parts: &[&[u8]], signature: &Signature<P>) -> signature::Result<()> {
        Ok(self.prepared.verify(Message::from_parts(parts), &signature.bytes)?)
    }
}

/// Bytes that have the length of a signature of the set `P`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature<P> {
    bytes: Vec<u8>,
    set: PhantomData<P>,
}

impl<P> Signature<P> {
    fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, set: PhantomData }
    }
}

impl<P: ParameterSet> TryFrom<&[u8]> for Signature<P> {
    type Error = signature::Error;

    fn try_from(bytes: &[u8]) -> signature::Result<Self> {
        scheme::<P>()?.check_signature_len(bytes)?;
        Ok(Self::new(bytes.to_vec()))
    }
}

impl<P> From<Signature<P>> for Vec<u8> {
    fn from(signature: Signature<P>) -> Self {
        signature.bytes
    }
}

impl<P> AsRef<[u8]> for Signature<P> {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl<P: ParameterSet> SignatureEncoding for Signature<P> {
    type Repr = Vec<u8>;
}
