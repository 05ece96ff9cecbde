//! The generator behind `randombytes` in NIST's test programs.

use std::convert::Infallible;
use std::fmt;

use aes::Aes256Enc;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use rand_core::{TryCryptoRng, TryRng, utils};

/// AES-256 CTR_DRBG without a derivation function (SP 800-90A), for known-answer tests.
///
/// One `fill_bytes` is one call of `randombytes`. It is never reseeded.
#[derive(Clone)]
pub struct Drbg {
    cipher: Aes256Enc,
    counter: u128,
}

impl Drbg {
    /// NIST's `randombytes_init`, with no personalisation string.
    pub fn new(entropy: &[u8; 48]) -> Self {
        let mut drbg = Self { cipher: Aes256Enc::new(&[0; 32].into()), counter: 0 };
        drbg.update(entropy);
        drbg
    }

    fn keystream(&mut self, bytes: &mut [u8]) {
        for chunk in bytes.chunks_mut(16) {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            self.cipher.encrypt_block(&mut block);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
    }

    fn update(&mut self, provided: &[u8; 48]) {
        let (mut key, mut counter) = ([0; 32], [0; 16]);
        self.keystream(&mut key);
        self.keystream(&mut counter);
        for (byte, provided) in key.iter_mut().chain(&mut counter).zip(provided) {
            *byte ^= provided;
        }
        *self = Self { cipher: Aes256Enc::new(&key.into()), counter: u128::from_be_bytes(counter) };
    }
}

impl TryRng for Drbg {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.keystream(bytes);
        self.update(&[0; 48]);
        Ok(())
    }
}

impl TryCryptoRng for Drbg {}

impl fmt::Debug for Drbg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Drbg").finish_non_exhaustive()
    }
}
