//! Where a scheme's random bytes come from.

use rand_core::TryCryptoRng;
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};
use zeroize::Zeroizing;

use crate::{Error, Result};

/// A source of random bytes.
pub(crate) trait Random {
    /// One call of NIST's `randombytes`. Known answers depend on how draws are split into calls.
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()>;
}

/// The caller's generator.
pub(crate) struct Borrowed<'a, R: ?Sized>(pub(crate) &'a mut R);

impl<R: TryCryptoRng + ?Sized> Random for Borrowed<'_, R> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.0.try_fill_bytes(bytes).map_err(failure)
    }
}

/// The stream that a 32-byte seed stands for. Changing it would change every seeded key.
pub(crate) struct Seeded(Shake256Reader);

impl Seeded {
    pub(crate) fn new(scheme_name: &str, seed: &[u8; 32]) -> Self {
        let mut shake = Shake256::default();
        for part in [b"quadrica seed v1\0", scheme_name.as_bytes(), b"\0", seed] {
            shake.update(part);
        }
        Self(shake.finalize_xof())
    }

    /// Asks the operating system once, since signing makes many small draws.
    pub(crate) fn from_os(scheme_name: &str) -> Result<Self> {
        let mut seed = Zeroizing::new([0; 32]);
        getrandom::fill(&mut *seed).map_err(failure)?;
        Ok(Self::new(scheme_name, &seed))
    }
}

impl Random for Seeded {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.0.read(bytes);
        Ok(())
    }
}

fn failure(error: impl ToString) -> Error {
    Error::Randomness { reason: error.to_string() }
}
