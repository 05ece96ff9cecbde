//! What a family of signature schemes implements: [`Algorithm`], [`Signer`] and [`Verifier`].
//!
//! The API does everything that families share. When it calls one, every key, signature and buffer
//! has its [size](Sizes), keys have passed their `check_*` function, and output buffers are zero.
//! After a failure it wipes the output. All work on secrets runs inside
//! [`secretly`](quadrica_simd::secretly).

use alloc::string::String;
use alloc::vec::Vec;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::{Backend, StackDepth};

use super::bare::Bare;
use super::part::Parts;
use super::{Identifier, Set};
use crate::base::random::Random;
use crate::base::threads::Threads;
use crate::base::{Attack, Message, Result};

/// In bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sizes {
    pub(crate) public_key: usize,
    pub(crate) secret_key: usize,
    pub(crate) signature: usize,
}

/// How to compute.
#[derive(Clone)]
pub(crate) struct Context {
    pub(crate) backend: Backend,
    pub(crate) threads: Threads,
    /// Whether to take one path whatever the secrets are, where that is slower.
    pub(crate) oblivious: bool,
}

impl Context {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { backend, threads: Threads::default(), oblivious: false }
    }
}

/// A message and its signature.
pub(crate) type Signed<'a> = (&'a [u8], &'a [u8]);

/// How many operations take about a millisecond, and so repay the start of a thread.
#[derive(Clone, Copy)]
pub(crate) struct Grain {
    pub(crate) signatures: usize,
    pub(crate) verifications: usize,
}

impl Grain {
    /// For operations of microseconds.
    pub(crate) const FINE: Self = Self { signatures: 32, verifications: 128 };

    /// For operations of milliseconds.
    pub(crate) const COARSE: Self = Self { signatures: 1, verifications: 1 };
}

/// The facts and the keys of a signature scheme. The type holds the parameters of one set.
pub(crate) trait Algorithm: Send + Sync + 'static {
    /// The scheme's name, as its authors write it.
    fn family(&self) -> &'static str;

    /// The numbers that define the set, under the names of its custom options.
    fn parameters(&self) -> Vec<(&'static str, usize)>;

    /// Called on every operation, so it must be cheap.
    fn sizes(&self) -> Sizes;

    /// Whether NIST's signed message is signature ‖ message, and not message ‖ signature.
    fn signature_first(&self) -> bool {
        true
    }

    /// The custom set of this name in lower case; `None` if the name is not of this family.
    fn custom(_name: &str) -> Option<Result<Set<Self>>>
    where
        Self: Sized,
    {
        None
    }

    /// Other names for the set, as its paper or other libraries have them, up to case and punctuation.
    /// One that several sets give is refused, with their names.
    fn spellings(&self, _name: &str) -> Vec<String> {
        Vec::new()
    }

    /// How other libraries store the keys. Of two for one library, the first is written.
    fn identifiers(&self, _name: &str) -> Vec<Identifier> {
        Vec::new()
    }

    /// The attacks whose cost is a formula in the parameters.
    fn attacks(&self) -> Vec<Attack> {
        Vec::new()
    }

    /// Known attacks that may be cheaper than those, and have no formula here.
    fn uncovered_attacks(&self) -> &'static [&'static str] {
        &[]
    }

    /// The named parts of a key, for [`hazmat::trapdoor`](crate::hazmat::trapdoor).
    fn trapdoor(&self, secret_key: &[u8], backend: Backend) -> Result<Parts>;

    /// The quadratic map under the scheme, if it has one.
    fn bare(&self) -> Option<&dyn Bare> {
        None
    }

    /// That map, if its field is an odd prime.
    #[cfg(feature = "std")]
    fn bare_over_prime(&self) -> Option<&dyn super::bare::BareOverPrime> {
        None
    }

    /// How a batch is cut into tasks.
    fn grain(&self) -> Grain {
        Grain::FINE
    }

    /// How much stack is cleared after a signature. A family whose signatures take microseconds
    /// states less than the default, and `crates/c/tests/stack.rs` checks that it is enough.
    fn signing_stack(&self) -> StackDepth {
        StackDepth::ANY
    }

    /// As [`signing_stack`](Self::signing_stack), after a key is made.
    fn generating_stack(&self) -> StackDepth {
        StackDepth::ANY
    }

    /// Makes a key pair. The default serves where the secret key is a seed.
    fn generate(
        &self,
        public_key: &mut [u8],
        secret_key: &mut [u8],
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        random.fill(secret_key)?;
        self.derive_public_key(public_key, secret_key, context)
    }

    /// Writes the public key, in the [uncompressed set](Verifier::uncompressed) if there is one.
    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()>;

    /// Refuses a malformed key. Called on every one-off verification, so it must be cheap.
    fn check_public_key(&self, _public_key: &[u8]) -> Result<()> {
        Ok(())
    }

    /// Refuses a malformed key. Called on every signature through NIST's interface, so it must be cheap.
    fn check_secret_key(&self, _secret_key: &[u8]) -> Result<()> {
        Ok(())
    }

    /// The secret key that the seed inside this one gives, if a key holds more than its seed. The two
    /// are compared whenever a key enters from outside, except through NIST's interface.
    fn regenerate_secret_key(&self, _secret_key: &[u8], _context: &Context) -> Option<Scratch> {
        None
    }

    /// In place of that, for a key without a seed: refuses one whose parts do not fit together.
    fn validate_secret_key(&self, _secret_key: &[u8], _context: &Context) -> Result<()> {
        Ok(())
    }
}

/// A key in the specification's encoding, with what was prepared from it, if anything.
pub(crate) struct KeyView<'a, T: ?Sized> {
    pub(crate) bytes: &'a [u8],
    pub(crate) prepared: Option<&'a T>,
}

impl<'a, T: ?Sized> KeyView<'a, T> {
    pub(crate) fn unprepared(bytes: &'a [u8]) -> Self {
        Self { bytes, prepared: None }
    }
}

impl<T> KeyView<'_, T> {
    /// Does `work` on the prepared key, which is made for this call if there is none.
    pub(crate) fn with_prepared(
        self,
        prepare: impl FnOnce(&[u8]) -> Result<T>,
        work: impl FnOnce(&T) -> Result<()>,
    ) -> Result<()> {
        match self.prepared {
            Some(prepared) => work(prepared),
            None => work(&prepare(self.bytes)?),
        }
    }
}

impl<T: ?Sized> Clone for KeyView<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for KeyView<'_, T> {}

/// Signing.
pub(crate) trait Signer {
    /// What a prepared key holds beside its bytes. It wipes itself on drop.
    type Prepared: Send + Sync + 'static;

    /// `None` if the bytes alone serve as well.
    fn prepare(&self, _secret_key: &[u8], _context: &Context) -> Result<Option<Self::Prepared>> {
        Ok(None)
    }

    fn sign(
        &self,
        signature: &mut [u8],
        key: KeyView<'_, Self::Prepared>,
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()>;
}

/// Verification.
pub(crate) trait Verifier: Sized {
    /// What a prepared key holds beside its bytes.
    type Prepared: Send + Sync + 'static;

    /// `None` if the bytes alone serve as well.
    fn prepare(&self, public_key: &[u8], context: &Context) -> Result<Option<Self::Prepared>>;

    fn verify(
        &self,
        key: KeyView<'_, Self::Prepared>,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()>;

    /// Whether each of many signatures holds, if the family can read a prepared key once for all.
    fn verify_together(
        &self,
        _key: KeyView<'_, Self::Prepared>,
        _signed: &[Signed<'_>],
        _context: &Context,
    ) -> Option<Result<Vec<bool>>> {
        None
    }

    /// For a set whose secret key lacks a seed of its public key: the set that holds the same public
    /// map in full, and so checks the same signatures.
    fn uncompressed(&self) -> Option<&'static Set<Self>> {
        None
    }
}
