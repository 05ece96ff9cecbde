//! The generator behind `randombytes` in NIST's test programs.

use core::convert::Infallible;
use core::fmt;

use aes::Aes256Enc;
use aes::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
use ctr::Ctr128BE;
use rand_core::{TryCryptoRng, TryRng, utils};
use zeroize::Zeroizing;

/// AES-256 CTR_DRBG without a derivation function (SP 800-90A), for known-answer tests.
///
/// One `fill_bytes` is one call of `randombytes`. It is never reseeded.
#[derive(Clone)]
pub struct Drbg {
    /// The key, then the counter of the last block used.
    state: Zeroizing<[u8; 48]>,
}

impl Drbg {
    /// NIST's `randombytes_init`, with no personalisation string.
    pub fn new(entropy: &[u8; 48]) -> Self {
        let mut drbg = Self { state: Zeroizing::new([0; 48]) };
        drbg.draw(&mut []);
        drbg.state.iter_mut().zip(entropy).for_each(|(byte, entropy)| *byte ^= entropy);
        drbg
    }

    /// The key and the counter, for a generator whose seed is public.
    pub(crate) fn into_state(self) -> [u8; 48] {
        *self.state
    }

    /// The keystream gives `bytes`, and then from the next whole block the new state.
    fn draw(&mut self, bytes: &mut [u8]) {
        let (key, counter) = self.state.split_at(32);
        let mut stream =
            Ctr128BE::<Aes256Enc>::new_from_slices(key, counter).expect("32 and 16 bytes");
        stream.seek(16_u32);
        stream.write_keystream(bytes);
        stream.seek(16 + bytes.len().next_multiple_of(16));
        stream.write_keystream(&mut *self.state);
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
        self.draw(bytes);
        Ok(())
    }
}

impl TryCryptoRng for Drbg {}

impl fmt::Debug for Drbg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Drbg").finish_non_exhaustive()
    }
}
