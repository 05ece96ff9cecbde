//! UOV, Unbalanced Oil and Vinegar: a candidate in round 3 of NIST's additional signatures, and not
//! a standard. The sets of round 2 are in [`insecure::uov_r2`](crate::insecure::uov_r2).
//!
//! The public key is P(a, b) = aᵀ·P1·a + aᵀ·P2·b + bᵀ·P3·b, which vanishes on the secret oil space
//! {(O·x, x)}. So P(u + O·x, x) = uᵀ·P1·u + uᵀ·S·x is linear in x once the vinegar u is fixed.
//!
//! Timing reveals the number of attempts at a signature, and nothing else.
//!
//! ```
//! use quadrica::signature::{Keypair, Signer, Verifier};
//! use quadrica::{SigningKey, uov};
//!
//! let key = SigningKey::<uov::IpPkcSkc>::generate()?;
//! let signature = key.try_sign(b"message")?;
//! key.verifying_key().verify(b"message", &signature)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bare;
mod custom;
mod identifiers;
mod keys;
mod params;
mod secrets;
pub(crate) mod sets;
mod sign;
mod status;
mod verify;

use alloc::string::String;
use alloc::vec::Vec;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::{Backend, StackDepth};

use crate::base::random::{Random, Seeded};
use crate::base::{Attack, Error, Result};
use crate::family::bare::Bare;
use crate::family::part::Parts;
use crate::family::{Algorithm, Context, Identifier, KeyView, Set, Signer, Sizes};
use crate::schemes::oil::estimates::OilAndVinegar;
pub(crate) use params::Params;
use params::{Form, SEED_LEN};
pub use sets::round_3::*;

impl Algorithm for Params {
    fn family(&self) -> &'static str {
        "UOV"
    }

    fn parameters(&self) -> Vec<(&'static str, usize)> {
        vec![("q", self.q), ("n", self.n), ("m", self.m)]
    }

    fn sizes(&self) -> Sizes {
        Sizes {
            public_key: self.public_key_len(),
            secret_key: self.secret_key_len(),
            signature: self.signature_len(),
        }
    }

    fn custom(name: &str) -> Option<Result<Set<Self>>> {
        custom::parse(name)
    }

    fn signature_first(&self) -> bool {
        false
    }

    fn spellings(&self, name: &str) -> Vec<String> {
        identifiers::spellings(name)
    }

    fn attacks(&self) -> Vec<Attack> {
        let Self { q, n, m, .. } = *self;
        [OilAndVinegar { q, n, m, o: m }.attacks(), status::other_attacks(self)].concat()
    }

    fn identifiers(&self, name: &str) -> Vec<Identifier> {
        identifiers::of(name).unwrap_or_default()
    }

    fn uncovered_attacks(&self) -> &'static [&'static str] {
        status::UNCOVERED
    }

    fn trapdoor(&self, secret_key: &[u8], backend: Backend) -> Result<Parts> {
        secrets::parts(self, secret_key, backend)
    }

    fn bare(&self) -> Option<&dyn Bare> {
        Some(self)
    }

    fn signing_stack(&self) -> StackDepth {
        match self.form {
            Form::Classic | Form::Pkc => StackDepth::of::<{ 24 << 10 }>(),
            Form::PkcSkc => StackDepth::ANY,
        }
    }

    fn generate(
        &self,
        public_key: &mut [u8],
        secret_key: &mut [u8],
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        random.fill(&mut secret_key[..SEED_LEN])?;
        if self.form == Form::PkcSkc {
            keys::derive_public_key(self, public_key, secret_key, context.backend);
        } else {
            keys::generate(self, Some(public_key), secret_key, context.backend);
        }
        if self.has_unusable_keys() {
            let mut trial = Scratch::zeros(self.signature_len());
            let mut salt = Seeded::new("", &[0; 32]);
            self.sign(&mut trial, KeyView::unprepared(secret_key), "".into(), &mut salt, context)
                .map_err(|_| Error::UnusableKey)?;
        }
        Ok(())
    }

    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        keys::derive_public_key(self, public_key, &secret_key[..SEED_LEN], context.backend);
        Ok(())
    }

    fn regenerate_secret_key(&self, secret_key: &[u8], context: &Context) -> Option<Scratch> {
        (self.form != Form::PkcSkc)
            .then(|| keys::expand_secret(self, &secret_key[..SEED_LEN], context.backend))
    }
}
