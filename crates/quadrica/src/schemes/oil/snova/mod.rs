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
mod secrets;
mod sets;
mod sign;
mod terms;
mod verify;

use alloc::string::String;
use alloc::vec::Vec;

use quadrica_algebra::Lazy;
use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::Backend;

use crate::base::random::Random;
use crate::base::{Layout, Message, Result};
use crate::family::bare::Bare;
use crate::family::part::Parts;
use crate::family::{
    Algorithm, Context, Identifier, KeyView, NamedSets, Set, Signer, Sizes, Verifier,
};
use constants::Constants;
use forms::Setting;
use matrices::Matrices;
use params::{Expander, KEY_HASH_LEN, PUBLIC_SEED_LEN, Params, SECRET_KEY_PARTS, SECRET_SEED_LEN};
pub use sets::types::*;

/// A set's parameters, with the constants that follow from them.
pub(crate) struct Instance {
    params: Params,
    constants: Lazy<Constants>,
}

impl Instance {
    const fn new(params: Params) -> Self {
        Self { params, constants: Lazy::new() }
    }

    fn setting(&self, backend: Backend) -> Setting<'_> {
        let constants = self.constants.get_or_init(|| Constants::new(&self.params));
        Setting { p: &self.params, constants, backend }
    }

    /// Writes the public key of the seeds in `secret_key`, and its hash after them.
    fn generate_from_seeds(&self, public_key: &mut [u8], secret_key: &mut [u8], backend: Backend) {
        self.setting(backend).derive_public_key(public_key, secret_key);
        secret_key[PUBLIC_SEED_LEN + SECRET_SEED_LEN..].copy_from_slice(&keys::hash(public_key));
    }
}

impl Algorithm for Instance {
    fn family(&self) -> &'static str {
        "SNOVA"
    }

    fn parameters(&self) -> Vec<(&'static str, usize)> {
        let Params { v, o, d, r, m, .. } = self.params;
        vec![("q", 16), ("v", v), ("o", o), ("d", d), ("r", r), ("m", m)]
    }

    fn sizes(&self) -> Sizes {
        Sizes {
            public_key: self.params.public_key_len(),
            secret_key: SECRET_KEY_PARTS.iter().sum(),
            signature: self.params.signature_parts().iter().sum(),
        }
    }

    fn custom(name: &str) -> Option<Result<Set<Self>>> {
        custom::parse(name)
    }

    /// That of the authors' known answers. liboqs's `SNOVA_I_K` is our own name.
    fn spellings(&self, _name: &str) -> Vec<String> {
        let Params { v, o, d, r, m, expander } = self.params;
        let aes = if expander == Expander::Aes { "_AES" } else { "" };
        vec![format!("SNOVA_{v}_{o}_16_{d}_{r}_{m}_{}{aes}", self.params.e())]
    }

    /// oqs-provider numbers the sets without AES, in our order.
    fn identifiers(&self, name: &str) -> Vec<Identifier> {
        let index = Self::NAMED.iter().step_by(2).position(|set| set.name == name);
        Vec::from_iter(index.map(|index| Identifier {
            layout: Layout::OqsProvider,
            oid: format!("1.3.9999.10.{}.3", index + 1),
            wraps_public: false,
            wraps_secret: true,
            appends_public: true,
        }))
    }

    fn trapdoor(&self, secret_key: &[u8], backend: Backend) -> Result<Parts> {
        self.setting(backend).secret_parts(secret_key)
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
        self.generate_from_seeds(public_key, secret_key, context.backend);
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
    fn regenerate_secret_key(&self, secret_key: &[u8], context: &Context) -> Option<Scratch> {
        let mut regrown = Scratch::from(secret_key);
        self.generate_from_seeds(
            &mut vec![0; self.params.public_key_len()],
            &mut regrown,
            context.backend,
        );
        Some(regrown)
    }
}

impl Signer for Instance {
    /// The public matrices.
    type Prepared = Scratch;

    fn prepare(&self, secret_key: &[u8], context: &Context) -> Result<Option<Scratch>> {
        let seed = &secret_key[..PUBLIC_SEED_LEN];
        Ok(Some(Matrices::Compact(seed).expand(&self.params, context.backend)))
    }

    fn sign(
        &self,
        signature: &mut [u8],
        key: KeyView<'_, Scratch>,
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let compact = Matrices::Compact(&key.bytes[..PUBLIC_SEED_LEN]);
        let matrices = key.prepared.map_or(compact, |matrices| Matrices::Expanded(matrices));
        self.setting(context.backend).sign(signature, key.bytes, matrices, message, random)
    }
}

pub(crate) struct ExpandedPublic {
    hash: [u8; KEY_HASH_LEN],
    matrices: Scratch,
}

impl Verifier for Instance {
    type Prepared = ExpandedPublic;

    fn prepare(&self, public_key: &[u8], context: &Context) -> Result<Option<ExpandedPublic>> {
        let matrices = Matrices::Compact(public_key).expand(&self.params, context.backend);
        Ok(Some(ExpandedPublic { hash: keys::hash(public_key), matrices }))
    }

    fn verify(
        &self,
        key: KeyView<'_, ExpandedPublic>,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        let (matrices, hash) = match key.prepared {
            Some(own) => (Matrices::Expanded(&own.matrices), own.hash),
            None => (Matrices::Compact(key.bytes), keys::hash(key.bytes)),
        };
        self.setting(context.backend).verify(matrices, &hash, message, signature)
    }
}
