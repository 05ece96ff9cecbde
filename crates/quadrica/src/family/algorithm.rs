//! What a family of signature schemes implements.
//!
//! [`Scheme`](crate::Scheme) and the key types do everything that families share. When they call a
//! family, every key, signature and buffer has the length that its [`Description`] states, keys
//! have passed their `check_*` function, and output buffers are zero. After a failure they wipe
//! the output. All work on secrets runs inside [`secretly`](quadrica_simd::secretly).

use std::borrow::Cow;

use ctutils::CtEq;
use quadrica_algebra::small::batch::Scratch;
use quadrica_simd::{Backend, StackDepth, declassify};

use super::Identifier;
use super::bare::Bare;
use crate::base::error::malformed_key;
use crate::base::random::Random;
use crate::base::threads::Threads;
use crate::base::{Attack, Error, Message, Result, Security};

/// The facts about one parameter set.
#[derive(Clone)]
pub(crate) struct Description {
    /// The canonical name, in lower case.
    pub(crate) name: Cow<'static, str>,
    pub(crate) family: &'static str,
    pub(crate) public_key_len: usize,
    pub(crate) secret_key_len: usize,
    pub(crate) signature_len: usize,
    pub(crate) security: Security,
    /// Whether NIST's signed message is signature ‖ message, and not message ‖ signature.
    pub(crate) signature_first: bool,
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

/// One parameter set of a signature scheme.
pub(crate) trait Algorithm: Send + Sync {
    /// Called on every lookup by name, so it must be cheap.
    fn describe(&self) -> Description;

    /// The version of the scheme, where sets of several are easily confused.
    fn edition(&self) -> Option<&'static str> {
        None
    }

    /// Other names for the set, as its paper or other libraries have them, up to case and punctuation.
    /// One that several sets give is refused, with their names.
    fn spellings(&self) -> Vec<String> {
        Vec::new()
    }

    /// How other libraries store the keys. Of two for one library, the first is written.
    fn identifiers(&self) -> Vec<Identifier> {
        Vec::new()
    }

    /// The attacks whose cost is a formula in the parameters.
    fn attacks(&self) -> Vec<Attack> {
        Vec::new()
    }

    /// The quadratic map under the scheme, if it has one.
    fn bare(&self) -> Option<&dyn Bare> {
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

    fn generate(
        &self,
        public_key: &mut [u8],
        secret_key: &mut [u8],
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()>;

    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()>;

    /// For a secret key that [lacks a seed](Error::NoPublicKey) of its public key: the name of the set
    /// that holds the same public map in full, and so checks the same signatures.
    fn uncompressed_set(&self) -> Option<&str> {
        None
    }

    /// Writes the public key in the form of the [uncompressed set](Self::uncompressed_set).
    fn derive_uncompressed_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        self.derive_public_key(public_key, secret_key, context)
    }

    /// Refuses a malformed key. Called on every one-off verification, so it must be cheap.
    fn check_public_key(&self, _public_key: &[u8]) -> Result<()> {
        Ok(())
    }

    /// Refuses a malformed key. Called on every signature through NIST's interface, so it must be cheap.
    fn check_secret_key(&self, _secret_key: &[u8]) -> Result<()> {
        Ok(())
    }

    /// The secret key that the seed inside this one gives, if a key holds more than its seed.
    fn regrow_secret_key(&self, _secret_key: &[u8], _context: &Context) -> Option<Scratch> {
        None
    }

    /// Refuses a well-formed key whose parts do not fit together. Called whenever a key enters from
    /// outside, except through NIST's interface. A family whose keys have no seed overrides it.
    fn validate_secret_key(&self, secret_key: &[u8], context: &Context) -> Result<()> {
        match self.regrow_secret_key(secret_key, context) {
            // The caller learns this from the result.
            Some(regrown) if !declassify(regrown[..].ct_eq(secret_key).to_bool()) => {
                let name = self.describe().name;
                let edition = self.edition().map_or_else(String::new, |text| format!(" ({text})"));
                Err(malformed_key(format_args!(
                    "it is not the {name}{edition} key that its own seed gives"
                )))
            }
            _ => Ok(()),
        }
    }

    /// Signs once. A family overrides this if it can sign without a [`Signer`]'s copy of the key.
    fn sign(
        &self,
        signature: &mut [u8],
        secret_key: &[u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        self.signer(secret_key, context)?.sign(signature, message, random, context)
    }

    /// Expands a secret key.
    fn signer(&self, secret_key: &[u8], context: &Context) -> Result<Box<dyn Signer>>;

    /// Verifies once, straight from the key's bytes.
    fn verify(
        &self,
        public_key: &[u8],
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()>;

    /// Lays a public key out for many verifications; `None` if that would gain nothing.
    fn verifier(
        &self,
        _public_key: &[u8],
        _context: &Context,
    ) -> Result<Option<Box<dyn Verifier>>> {
        Ok(None)
    }
}

/// An expanded secret key, which wipes itself on drop.
pub(crate) trait Signer: Send + Sync {
    fn sign(
        &self,
        signature: &mut [u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()>;
}

/// A public key laid out for many verifications.
pub(crate) trait Verifier: Send + Sync {
    fn verify(&self, message: Message<'_>, signature: &[u8], context: &Context) -> Result<()>;

    /// Whether each signature holds. A family overrides this if it can read the key once for all.
    fn verify_many(&self, signed: &[Signed<'_>], context: &Context) -> Result<Vec<bool>> {
        let verify =
            |&(message, signature): &Signed| self.verify(message.into(), signature, context);
        signed.iter().map(verify).map(holds).collect()
    }
}

/// Tells the verdict of a verification from a failure to reach one.
pub(crate) fn holds(verdict: Result<()>) -> Result<bool> {
    match verdict {
        Err(Error::InvalidSignature) => Ok(false),
        verdict => verdict.map(|()| true),
    }
}
