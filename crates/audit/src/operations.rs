//! Every operation that handles a secret, with all randomness marked as one.

use std::convert::Infallible;
use std::num::NonZeroUsize;

use anyhow::{Result, bail, ensure};
use quadrica::nist::Drbg;
use quadrica::rand_core::{Rng, TryCryptoRng, TryRng, utils};
use quadrica::{AnyScheme, Backend, Cipher, Error, KemPublicKey, KemScheme, Scheme, SecretKey};
use quadrica_simd::{classify_all, count_classified, declassify_all};

const MESSAGE: &[u8] = b"message";

/// A repeatable generator whose output Valgrind follows.
pub(crate) struct Secrets {
    drbg: Drbg,
    /// Whether Memcheck must be following it.
    tracked: bool,
}

impl Secrets {
    pub(crate) fn new(seed: u8) -> Self {
        Self { drbg: Drbg::new(&[seed; 48]), tracked: false }
    }

    pub(crate) fn tracked(self) -> Self {
        Self { tracked: true, ..self }
    }

    /// Guards against a check that passes because the taint was lost on the way.
    fn check_reached(&self, what: &str, bytes: &[u8]) -> Result<()> {
        // Keys and signatures may be mostly public parts.
        let enough = !self.tracked || count_classified(bytes) >= Some(32.min(bytes.len() / 2));
        ensure!(enough, "the taint did not reach the {what}");
        Ok(())
    }

    fn bytes(&mut self, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        self.fill_bytes(&mut bytes);
        bytes
    }
}

impl TryRng for Secrets {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.drbg.fill_bytes(bytes);
        classify_all(bytes);
        Ok(())
    }
}

impl TryCryptoRng for Secrets {}

/// What its owner hands to others: a public key, a signature or a ciphertext.
fn published(bytes: &[u8]) -> Vec<u8> {
    let mut copy = bytes.to_vec();
    declassify_all(&mut copy);
    copy
}

pub(crate) fn run(set: AnyScheme, backend: Backend, secrets: &mut Secrets) -> Result<()> {
    match set {
        AnyScheme::Signature(scheme) => {
            sign(&scheme.allow_insecure().with_backend(backend), secrets)
        }
        AnyScheme::Kem(scheme) => {
            encapsulate(&scheme.allow_insecure().with_backend(backend), secrets)
        }
        AnyScheme::Cipher(cipher) => encrypt(&cipher.with_backend(backend), secrets),
        _ => bail!("no operations are listed for this kind of set"),
    }
}

/// Whether the oblivious signer of this set differs from its usual one.
fn finds_roots(scheme: &Scheme) -> bool {
    ["GeMSS", "Gui", "DualModeMS"].contains(&scheme.family())
}

fn sign(scheme: &Scheme, secrets: &mut Secrets) -> Result<()> {
    let scheme = scheme.clone().with_threads(NonZeroUsize::MIN);
    let (key, public_key) = scheme.generate_with_rng(secrets)?;
    let public_key = published(public_key.as_bytes());
    secrets.check_reached("secret key", key.as_bytes())?;
    key.validate()?;
    match key.public_key() {
        Err(Error::NoPublicKey { .. }) => {}
        again => ensure!(published(again?.as_bytes()) == public_key, "the public keys differ"),
    }

    let second =
        if finds_roots(&scheme) { scheme.clone().with_oblivious_signing() } else { scheme.clone() };
    let prepared = SecretKey::from_bytes(&second, key.as_bytes())?.prepare()?;
    for signature in
        [key.sign_with_rng(MESSAGE, secrets)?, prepared.sign_with_rng(MESSAGE, secrets)?]
    {
        // DualModeMS must publish its preimages before it can finish.
        if scheme.family() != "DualModeMS" {
            secrets.check_reached("signature", &signature)?;
        }
        scheme.verify(&public_key, MESSAGE, &published(&signature))?;
    }
    Ok(())
}

fn encapsulate(scheme: &KemScheme, secrets: &mut Secrets) -> Result<()> {
    let (key, public_key) = scheme.generate_with_rng(secrets)?;
    let public_key = KemPublicKey::from_bytes(scheme, &published(public_key.as_bytes()))?;
    let (ciphertext, shared) = public_key.encapsulate_with_rng(secrets)?;
    let mut ciphertext = published(&ciphertext);
    for intact in [true, false] {
        let opened = key.decapsulate(&ciphertext)?;
        secrets.check_reached("shared secret", &opened)?;
        let agrees = published(&opened) == published(&shared);
        ensure!(agrees == intact, "decapsulation gave the wrong secret");
        ciphertext[0] ^= 1;
    }
    Ok(())
}

fn encrypt(cipher: &Cipher, secrets: &mut Secrets) -> Result<()> {
    for &len in cipher.key_lens() {
        let mut data = [0; 100];
        cipher.keystream(&secrets.bytes(len), &vec![0x5a; cipher.iv_len()])?.apply(&mut data)?;
        secrets.check_reached("keystream", &data)?;
    }
    Ok(())
}
