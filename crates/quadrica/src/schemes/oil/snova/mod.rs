//! SNOVA: a candidate in round 3 of NIST's additional signatures, and not a standard. Its sets have
//! nothing in common with those of round 2, which are not offered.
//!
//! It is UOV over a ring of small matrices. The oil space is closed under a field of such matrices,
//! so one public matrix P gives many equations, which keeps the key small.
//!
//! Timing reveals the number of attempts at a signature, and nothing else.
//!
//! ```
//! use quadrica::signature::{Keypair, Signer, Verifier};
//! use quadrica::{SigningKey, snova};
//!
//! let key = SigningKey::<snova::IK>::generate()?;
//! let signature = key.try_sign(b"message")?;
//! key.verifying_key().verify(b"message", &signature)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bare;
mod constants;
mod custom;
mod forms;
mod keys;
mod matrices;
mod params;
mod sets;
mod sign;
mod terms;
mod verify;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use quadrica_algebra::small::batch::Scratch;
use quadrica_simd::Backend;

use crate::base::random::Random;
use crate::base::{Layout, Message, Result, Security};
use crate::family::bare::Bare;
use crate::family::{Algorithm, Context, Description, Family, Identifier, Signer, Verifier};
use constants::Constants;
use forms::Setting;
use matrices::Matrices;
use params::{Expander, KEY_HASH_LEN, PUBLIC_SEED_LEN, Params, SECRET_KEY_PARTS, SECRET_SEED_LEN};
pub use sets::types::*;

pub(crate) const FAMILY: Family = Family {
    sets: || Set::named().map(|set| Arc::new(set) as _).collect(),
    find: |name| {
        let named = || Set::named().find(|set| set.name == name);
        let set = name.starts_with("snova-").then(named).flatten().map(Ok);
        Some(set.or_else(|| custom::parse(name))?.map(|set| Arc::new(set) as _))
    },
};

/// A named or custom set.
#[derive(Clone)]
struct Set {
    name: Cow<'static, str>,
    params: Params,
    security: Security,
    home: Home,
}

/// Where a set's constants are kept, once they are made.
#[derive(Clone)]
enum Home {
    Catalogue(&'static OnceLock<Constants>),
    Own(Arc<OnceLock<Constants>>),
}

impl Set {
    fn named() -> impl Iterator<Item = Self> {
        sets::NAMED.iter().flat_map(|twins| {
            let [v, o, d, r, m] = twins.sizes;
            twins.names.into_iter().zip([Expander::Shake, Expander::Aes]).map(
                move |(name, expander)| Self {
                    name: name.into(),
                    params: Params { v, o, d, r, m, expander },
                    security: Security { claimed_bits: Some(twins.claim), ..sets::ROUND_3 },
                    home: Home::Catalogue(&twins.constants),
                },
            )
        })
    }

    fn setting(&self, backend: Backend) -> Setting<'_> {
        let home = match &self.home {
            Home::Catalogue(home) => home,
            Home::Own(home) => &**home,
        };
        let constants = home.get_or_init(|| Constants::new(&self.params));
        Setting { p: &self.params, constants, backend }
    }

    /// Writes the public key of the seeds in `secret_key`, and its hash after them.
    fn complete_keys(&self, public_key: &mut [u8], secret_key: &mut [u8], backend: Backend) {
        self.setting(backend).derive_public_key(public_key, secret_key);
        secret_key[PUBLIC_SEED_LEN + SECRET_SEED_LEN..].copy_from_slice(&keys::hash(public_key));
    }
}

impl Algorithm for Set {
    fn describe(&self) -> Description {
        Description {
            name: self.name.clone(),
            family: "SNOVA",
            public_key_len: self.params.public_key_len(),
            secret_key_len: SECRET_KEY_PARTS.iter().sum(),
            signature_len: self.params.signature_parts().iter().sum(),
            security: self.security,
            signature_first: true,
        }
    }

    fn edition(&self) -> Option<&'static str> {
        Some("SNOVA round 3")
    }

    /// oqs-provider numbers the sets without AES, in our order.
    fn identifiers(&self) -> Vec<Identifier> {
        let index = sets::NAMED.iter().position(|pair| pair.names[0] == self.name);
        Vec::from_iter(index.map(|index| Identifier {
            layout: Layout::OqsProvider,
            oid: format!("1.3.9999.10.{}.3", index + 1),
            wraps_public: false,
            wraps_secret: true,
            appends_public: true,
        }))
    }

    fn bare(&self) -> Option<&dyn Bare> {
        Some(self)
    }

    fn generate(
        &self,
        public_key: &mut [u8],
        secret_key: &mut [u8],
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        random.fill(&mut secret_key[..PUBLIC_SEED_LEN + SECRET_SEED_LEN])?;
        self.complete_keys(public_key, secret_key, context.backend);
        Ok(())
    }

    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        self.setting(context.backend).derive_public_key(public_key, secret_key);
        Ok(())
    }

    /// The vinegar depends on neither the public seed nor the hash. So two signatures with one salt,
    /// by keys that differ only in those, would give T away.
    fn regrow_secret_key(&self, secret_key: &[u8], context: &Context) -> Option<Scratch> {
        let mut regrown = Scratch::from(secret_key);
        self.complete_keys(
            &mut vec![0; self.params.public_key_len()],
            &mut regrown,
            context.backend,
        );
        Some(regrown)
    }

    fn sign(
        &self,
        signature: &mut [u8],
        secret_key: &[u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let matrices = Matrices::Compact(&secret_key[..PUBLIC_SEED_LEN]);
        self.setting(context.backend).sign(signature, secret_key, matrices, message, random)
    }

    fn signer(&self, secret_key: &[u8], context: &Context) -> Result<Box<dyn Signer>> {
        let seed = &secret_key[..PUBLIC_SEED_LEN];
        let matrices = Matrices::Compact(seed).expand(&self.params, context.backend);
        Ok(Box::new(ExpandedSecret { set: self.clone(), key: secret_key.into(), matrices }))
    }

    fn verify(
        &self,
        public_key: &[u8],
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        let matrices = Matrices::Compact(public_key);
        self.setting(context.backend).verify(matrices, &keys::hash(public_key), message, signature)
    }

    fn verifier(&self, public_key: &[u8], context: &Context) -> Result<Option<Box<dyn Verifier>>> {
        let matrices = Matrices::Compact(public_key).expand(&self.params, context.backend);
        let hash = keys::hash(public_key);
        Ok(Some(Box::new(ExpandedPublic { set: self.clone(), hash, matrices })))
    }
}

struct ExpandedSecret {
    set: Set,
    key: Scratch,
    matrices: Scratch,
}

impl Signer for ExpandedSecret {
    fn sign(
        &self,
        signature: &mut [u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let matrices = Matrices::Expanded(&self.matrices);
        self.set.setting(context.backend).sign(signature, &self.key, matrices, message, random)
    }
}

struct ExpandedPublic {
    set: Set,
    hash: [u8; KEY_HASH_LEN],
    matrices: Scratch,
}

impl Verifier for ExpandedPublic {
    fn verify(&self, message: Message<'_>, signature: &[u8], context: &Context) -> Result<()> {
        let matrices = Matrices::Expanded(&self.matrices);
        self.set.setting(context.backend).verify(matrices, &self.hash, message, signature)
    }
}
