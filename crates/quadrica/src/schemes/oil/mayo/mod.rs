//! MAYO: a candidate in round 3 of NIST's additional signatures, and not a standard. The sets of
//! round 2 are in [`insecure::mayo_r2`](crate::insecure::mayo_r2).
//!
//! The public key is a UOV map P whose oil space is too small to sign with, which keeps the key
//! small. It is whipped up into a map of k vectors at once, whose oil space is k times as large.
//!
//! Timing reveals the number of attempts at a signature, and nothing else.
//!
//! ```
//! use quadrica::signature::{Keypair, Signer, Verifier};
//! use quadrica::{SigningKey, mayo};
//!
//! let key = SigningKey::<mayo::Mayo1>::generate()?;
//! let signature = key.try_sign(b"message")?;
//! key.verifying_key().verify(b"message", &signature)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bare;
mod custom;
mod keys;
mod map;
mod params;
pub(crate) mod sets;
mod sign;
mod verify;

use std::borrow::Cow;
use std::sync::Arc;

use quadrica_algebra::small::batch::Scratch;

use crate::base::random::Random;
use crate::base::{Layout, Message, Result, Security};
use crate::family::bare::Bare;
use crate::family::{Algorithm, Context, Description, Family, Identifier, Signer, Verifier};
use params::{PUBLIC_SEED_LEN, Params, Round};
pub use sets::round_3::*;
use sign::{Key, Prepared};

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
    security: Security,
}

impl Algorithm for Set {
    fn describe(&self) -> Description {
        Description {
            name: self.name.clone(),
            family: "MAYO",
            public_key_len: self.params.public_key_len(),
            secret_key_len: self.params.seed_len,
            signature_len: self.params.signature_parts().iter().sum(),
            security: self.security,
            signature_first: true,
        }
    }

    fn edition(&self) -> Option<&'static str> {
        Some(match self.params.round {
            Round::Two => "MAYO round 2",
            Round::Three => "MAYO round 3",
        })
    }

    /// Both libraries have the same identifiers, and each its own layout.
    fn identifiers(&self) -> Vec<Identifier> {
        let Cow::Borrowed(name) = self.name else { return Vec::new() };
        let number = &name[name.len() - 1..];
        let round = if self.params.round == Round::Two { 3 } else { 5 };
        let identifier = |layout: Layout| Identifier {
            layout,
            oid: format!("1.3.9999.8.{number}.{round}"),
            wraps_public: layout == Layout::BouncyCastle,
            wraps_secret: true,
            appends_public: layout == Layout::OqsProvider,
        };
        [Layout::BouncyCastle, Layout::OqsProvider].map(identifier).into()
    }

    fn bare(&self) -> Option<&dyn Bare> {
        Some(&self.params)
    }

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

    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        keys::derive_public_key(&self.params, public_key, secret_key, context.backend);
        Ok(())
    }

    fn sign(
        &self,
        signature: &mut [u8],
        secret_key: &[u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let key =
            Key { p: &self.params, seed: secret_key, prepared: None, backend: context.backend };
        key.sign(signature, message, random)
    }

    fn signer(&self, secret_key: &[u8], context: &Context) -> Result<Box<dyn Signer>> {
        let prepared = Prepared::new(&self.params, secret_key, context.backend);
        Ok(Box::new(ExpandedSecret { params: self.params, seed: secret_key.into(), prepared }))
    }

    fn verify(
        &self,
        public_key: &[u8],
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        verify::verify(&self.params, public_key, None, message, signature, context.backend)
    }

    fn verifier(&self, public_key: &[u8], context: &Context) -> Result<Option<Box<dyn Verifier>>> {
        let blocks =
            keys::expand_blocks(&self.params, &public_key[..PUBLIC_SEED_LEN], context.backend);
        Ok(Some(Box::new(ExpandedPublic { params: self.params, key: public_key.to_vec(), blocks })))
    }
}

struct ExpandedSecret {
    params: Params,
    seed: Scratch,
    prepared: Prepared,
}

impl Signer for ExpandedSecret {
    fn sign(
        &self,
        signature: &mut [u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let prepared = Some(&self.prepared);
        let key = Key { p: &self.params, seed: &self.seed, prepared, backend: context.backend };
        key.sign(signature, message, random)
    }
}

struct ExpandedPublic {
    params: Params,
    key: Vec<u8>,
    blocks: Scratch,
}

impl Verifier for ExpandedPublic {
    fn verify(&self, message: Message<'_>, signature: &[u8], context: &Context) -> Result<()> {
        let blocks = Some(&self.blocks[..]);
        verify::verify(&self.params, &self.key, blocks, message, signature, context.backend)
    }
}
