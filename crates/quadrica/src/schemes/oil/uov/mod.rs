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
pub(crate) mod sets;
mod sign;
mod status;
mod verify;

use std::borrow::Cow;
use std::sync::Arc;

use quadrica_algebra::small::batch::Scratch;
use quadrica_simd::StackDepth;

use crate::base::random::{Random, Seeded};
use crate::base::{Attack, Error, Message, Result, Security};
use crate::family::bare::Bare;
use crate::family::{
    Algorithm, Context, Description, Family, Identifier, Signed, Signer, Verifier,
};
use params::{Form, Params, SEED_LEN};
pub use sets::round_3::*;

pub(crate) const FAMILY: Family = Family {
    sets: || sets::NAMED.iter().map(|set| Arc::new(set.clone()) as _).collect(),
    find: |name| {
        let named = sets::NAMED.iter().find(|set| set.name == name);
        let set = named.cloned().map(Ok).or_else(|| custom::parse(name))?;
        Some(set.map(|set| Arc::new(set) as _))
    },
};

/// A named or custom set.
#[derive(Clone)]
struct Set {
    name: Cow<'static, str>,
    params: Params,
    edition: Option<&'static str>,
    security: Security,
}

impl Algorithm for Set {
    fn describe(&self) -> Description {
        Description {
            name: self.name.clone(),
            family: "UOV",
            public_key_len: self.params.public_key_len(),
            secret_key_len: self.params.secret_key_len(),
            signature_len: self.params.signature_len(),
            security: self.security,
            signature_first: false,
        }
    }

    fn edition(&self) -> Option<&'static str> {
        self.edition
    }

    fn spellings(&self) -> Vec<String> {
        identifiers::spellings(&self.name)
    }

    fn attacks(&self) -> Vec<Attack> {
        status::other_attacks(&self.params)
    }

    fn identifiers(&self) -> Vec<Identifier> {
        identifiers::of(&self.name).unwrap_or_default()
    }

    fn bare(&self) -> Option<&dyn Bare> {
        Some(&self.params)
    }

    fn signing_stack(&self) -> StackDepth {
        match self.params.form {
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
        keys::complete(&self.params, Some(public_key), secret_key, context.backend);
        if self.params.has_unusable_keys() {
            let (mut trial, mut salt) =
                (Scratch::zeros(self.params.signature_len()), Seeded::new("", &[0; 32]));
            self.sign(&mut trial, secret_key, "".into(), &mut salt, context)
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
        let mut seed = Scratch::from(&secret_key[..SEED_LEN]);
        keys::complete(&self.params, Some(public_key), &mut seed, context.backend);
        Ok(())
    }

    fn regrow_secret_key(&self, secret_key: &[u8], context: &Context) -> Option<Scratch> {
        (self.params.form != Form::PkcSkc)
            .then(|| keys::expand_secret(&self.params, &secret_key[..SEED_LEN], context.backend))
    }

    fn sign(
        &self,
        signature: &mut [u8],
        secret_key: &[u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        sign::sign(&self.params, signature, secret_key, message, random, context.backend)
    }

    fn signer(&self, secret_key: &[u8], context: &Context) -> Result<Box<dyn Signer>> {
        let key = match self.params.form {
            Form::PkcSkc => keys::expand_secret(&self.params, secret_key, context.backend),
            Form::Classic | Form::Pkc => secret_key.into(),
        };
        Ok(Box::new(Expanded { params: self.params.classic(), key }))
    }

    fn verify(
        &self,
        public_key: &[u8],
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        verify::verify(&self.params, public_key, message, signature, context.backend)
    }

    fn verifier(&self, public_key: &[u8], context: &Context) -> Result<Option<Box<dyn Verifier>>> {
        let key = match self.params.form {
            Form::Classic => public_key.into(),
            Form::Pkc | Form::PkcSkc => {
                keys::expand_public(&self.params, public_key, context.backend)
            }
        };
        Ok(Some(Box::new(Expanded { params: self.params.classic(), key })))
    }
}

/// A secret or a public key in the classic form.
struct Expanded {
    params: Params,
    key: Scratch,
}

impl Signer for Expanded {
    fn sign(
        &self,
        signature: &mut [u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        sign::sign(&self.params, signature, &self.key, message, random, context.backend)
    }
}

impl Verifier for Expanded {
    fn verify(&self, message: Message<'_>, signature: &[u8], context: &Context) -> Result<()> {
        verify::verify(&self.params, &self.key, message, signature, context.backend)
    }

    fn verify_many(&self, signed: &[Signed<'_>], context: &Context) -> Result<Vec<bool>> {
        verify::verify_many(&self.params, &self.key, signed, context.backend)
    }
}
