//! Where a scheme's random bytes come from.

use alloc::string::ToString;

use ctutils::CtEq;
use quadrica_simd::{declassify, mask};
use rand_core::TryCryptoRng;
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};
use zeroize::Zeroizing;

use crate::base::{Error, Message, Result};

/// A source of random bytes.
pub(crate) trait Random {
    /// One call of NIST's `randombytes`. Known answers depend on how draws are split into calls.
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()>;

    /// Makes later draws depend on a secret key and a message too, so that a cloned machine does not
    /// repeat them for another message. Gives the message back. A caller's own generator is left as it is.
    fn hedge<'m>(&mut self, _secret_key: &[u8], message: Message<'m>) -> Result<Message<'m>> {
        Ok(message)
    }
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
    #[cfg(feature = "getrandom")]
    pub(crate) fn from_os(scheme_name: &str) -> Result<Self> {
        Ok(Self::new(scheme_name, &*os_seed()?))
    }
}

#[cfg(feature = "getrandom")]
pub(crate) fn os_seed() -> Result<Zeroizing<[u8; 32]>> {
    let mut seed = Zeroizing::new([0; 32]);
    getrandom::fill(&mut *seed).map_err(failure)?;
    Ok(seed)
}

impl Random for Seeded {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.0.read(bytes);
        Ok(())
    }
}

/// What a signer makes of a seed from the operating system.
pub(crate) struct Hedged(pub(crate) Seeded);

impl Hedged {
    /// The bytes at the start of a secret key that are mixed in. In every scheme they hold secrets.
    const KEY_LEN: usize = 64;

    #[cfg(feature = "getrandom")]
    pub(crate) fn from_os(scheme_name: &str) -> Result<Self> {
        Seeded::from_os(scheme_name).map(Self)
    }
}

impl Random for Hedged {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.0.fill(bytes)
    }

    fn hedge<'m>(&mut self, secret_key: &[u8], message: Message<'m>) -> Result<Message<'m>> {
        let mut seed = Zeroizing::new([0; 32]);
        self.fill(&mut *seed)?;
        let mut shake = Shake256::default().chain(b"quadrica hedge\0").chain(seed.as_slice());
        shake.update(&secret_key[..secret_key.len().min(Self::KEY_LEN)]);
        let message = message.distinguish(|part| shake.update(part))?;
        self.0 = Seeded(shake.finalize_xof());
        Ok(message)
    }
}

/// A generator that fails once its draws keep repeating. A loop of costly attempts is bounded without
/// this, but would take minutes to reach its bound.
pub(crate) struct Watched<'a> {
    source: &'a mut dyn Random,
    /// The start of the last draw.
    previous: Zeroizing<[u8; Watched::TOO_MANY]>,
    /// How many bytes in a row have equalled those of the draw before.
    repeated: u64,
}

impl<'a> Watched<'a> {
    /// A working generator repeats this many bytes with a chance of 2⁻¹⁶⁰.
    const TOO_MANY: usize = 20;

    pub(crate) fn new(source: &'a mut dyn Random) -> Self {
        Self { source, previous: Zeroizing::default(), repeated: 0 }
    }
}

impl Random for Watched<'_> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.source.fill(bytes)?;
        let len = bytes.len().min(Self::TOO_MANY);
        let start = &bytes[..len];
        let previous = &mut self.previous[..len];
        let is_repeat = mask(start.ct_eq(&*previous).to_u8().into());
        self.repeated = self.repeated.wrapping_add(len as u64) & is_repeat;
        previous.copy_from_slice(start);
        // The caller learns this from the result.
        if declassify(self.repeated >= Self::TOO_MANY as u64) {
            return Err(Error::StuckGenerator);
        }
        Ok(())
    }
}

fn failure(error: impl ToString) -> Error {
    Error::Randomness { reason: error.to_string() }
}
