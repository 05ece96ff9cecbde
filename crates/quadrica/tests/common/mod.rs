//! One key pair and signature of a fast set, with values computed outside this crate from the
//! specification.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::convert::Infallible;

use quadrica::nist::{self, Drbg, STANDARD_ENTROPY};
use quadrica::rand_core::{TryCryptoRng, TryRng};
use quadrica::{Backend, Error, PublicKey, Scheme, SecretKey};
use sha2::{Digest, Sha256};

pub(crate) const SEED: [u8; 32] = *STANDARD_ENTROPY.first_chunk().unwrap();
pub(crate) const SECRET_KEY: &str = "a157cdfc1f0d03f5df2d1f931f861899";
pub(crate) const FINGERPRINT: &str =
    "fa74bba2a5fe65123a39ecfb4d01b8659400562ca31abd5ed0b2fe3965ec5e34";
pub(crate) const MESSAGE: &[u8] = b"message";

pub(crate) fn scheme() -> Scheme {
    Scheme::by_name("redgemss128").unwrap().allow_insecure()
}

pub(crate) fn keys() -> (SecretKey, PublicKey) {
    scheme().generate_from_seed(&SEED).unwrap()
}

pub(crate) fn rng() -> Drbg {
    Drbg::new(&STANDARD_ENTROPY)
}

/// The signature of [`MESSAGE`] under [`keys`] with [`rng`].
pub(crate) fn signature() -> Vec<u8> {
    hex::decode("8ad473c58836b2389f7269bd29a4b39500cbcdeb4a6fb6e32aee6848689413740b105c02").unwrap()
}

/// A generator that gives only zeros.
pub(crate) struct Zeros;

impl TryRng for Zeros {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(0)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(0)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill(0);
        Ok(())
    }
}

impl TryCryptoRng for Zeros {}

/// The set of this name on every back end, stand-ins included.
pub(crate) fn on_each_back_end(name: &str) -> impl Iterator<Item = Scheme> + use<> {
    let scheme = Scheme::by_name(name).unwrap().allow_insecure();
    let backends = [Backend::available(), Backend::stand_ins()].concat();
    backends.into_iter().map(move |backend| scheme.clone().with_backend(backend))
}

/// Checks the SHA-256 of a signed message, with a generator of zeros for the key and the signature.
pub(crate) fn assert_signs_with_zeros(name: &str, message: &str, digest: &str) {
    for scheme in on_each_back_end(name) {
        let (secret_key, public_key) = scheme.generate_with_rng(&mut Zeros).unwrap();
        let signed =
            nist::sign(&scheme, secret_key.as_bytes(), message.as_bytes(), &mut Zeros).unwrap();
        assert_eq!(hex::encode(Sha256::digest(&signed)), digest, "{scheme:?} on {message:?}");
        nist::open(&scheme, public_key.as_bytes(), &signed).unwrap();
    }
}

/// Flips each of `bits` in turn in a valid signature of [`MESSAGE`], which must then be refused.
pub(crate) fn assert_bits_matter(key: &PublicKey, valid: &[u8], bits: impl Iterator<Item = usize>) {
    let prepared = key.prepare().unwrap();
    prepared.verify(MESSAGE, valid).unwrap();
    for bit in bits {
        let mut changed = valid.to_vec();
        changed[bit / 8] ^= 1 << (bit % 8);
        for result in [key.verify(MESSAGE, &changed), prepared.verify(MESSAGE, &changed)] {
            assert!(matches!(result, Err(Error::InvalidSignature)), "bit {bit}");
        }
    }
}
