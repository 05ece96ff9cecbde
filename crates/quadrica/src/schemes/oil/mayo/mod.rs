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
mod secrets;
pub(crate) mod sets;
mod sign;
mod strips;
mod verify;

use alloc::vec::Vec;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::{Backend, StackDepth};

use crate::base::random::Random;
use crate::base::{Attack, Layout, Message, Result};
use crate::family::bare::Bare;
use crate::family::part::Parts;
use crate::family::{Algorithm, Context, Identifier, KeyView, Set, Signer, Sizes, Verifier};
use crate::schemes::oil::estimates::OilAndVinegar;
pub(crate) use params::Params;
use params::{PUBLIC_SEED_LEN, Round};
pub use sets::round_3::*;
use sign::{Key, Prepared};
use strips::Grid;

const UNCOVERED: &[&str] = &[
    "the attack of Asanuma and others (ePrint 2026/1054)",
    "the claw-finding forgeries that round 3 answers",
    "the intersection attack over truncated rings (Furue and Ikematsu, ePrint 2026/298)",
    "rectangular MinRank",
];

impl Algorithm for Params {
    fn family(&self) -> &'static str {
        "MAYO"
    }

    fn parameters(&self) -> Vec<(&'static str, usize)> {
        vec![("q", 16), ("n", self.n), ("m", self.m), ("o", self.o), ("k", self.k)]
    }

    fn sizes(&self) -> Sizes {
        Sizes {
            public_key: self.public_key_len(),
            secret_key: self.seed_len,
            signature: self.signature_parts().iter().sum(),
        }
    }

    fn custom(name: &str) -> Option<Result<Set<Self>>> {
        custom::parse(name)
    }

    /// Both libraries have the same identifiers, and each its own layout.
    fn identifiers(&self, name: &str) -> Vec<Identifier> {
        if name.contains(':') {
            return Vec::new();
        }
        let number = &name[name.len() - 1..];
        let round = if self.round == Round::Two { 3 } else { 5 };
        let identifier = |layout: Layout| Identifier {
            layout,
            oid: format!("1.3.9999.8.{number}.{round}"),
            wraps_public: layout == Layout::BouncyCastle,
            wraps_secret: true,
            appends_public: layout == Layout::OqsProvider,
        };
        [Layout::BouncyCastle, Layout::OqsProvider].map(identifier).into()
    }

    fn attacks(&self) -> Vec<Attack> {
        OilAndVinegar { q: 16, n: self.n, m: self.m, o: self.o }.whipped_attacks(self.k)
    }

    fn uncovered_attacks(&self) -> &'static [&'static str] {
        UNCOVERED
    }

    fn trapdoor(&self, secret_key: &[u8], backend: Backend) -> Result<Parts> {
        secrets::parts(self, secret_key, backend)
    }

    fn bare(&self) -> Option<&dyn Bare> {
        Some(self)
    }

    fn signing_stack(&self) -> StackDepth {
        StackDepth::of::<{ 36 << 10 }>()
    }

    fn generating_stack(&self) -> StackDepth {
        StackDepth::of::<{ 32 << 10 }>()
    }

    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        keys::derive_public_key(self, public_key, secret_key, context.backend);
        Ok(())
    }
}

impl Signer for Params {
    type Prepared = Prepared;

    fn prepare(&self, secret_key: &[u8], context: &Context) -> Result<Option<Prepared>> {
        Ok(Some(Prepared::new(self, secret_key, context.backend)))
    }

    fn sign(
        &self,
        signature: &mut [u8],
        key: KeyView<'_, Prepared>,
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let key =
            Key { p: self, seed: key.bytes, prepared: key.prepared, backend: context.backend };
        key.sign(signature, message, random)
    }
}

impl Verifier for Params {
    /// The blocks that the seed stands for.
    type Prepared = Scratch;

    fn prepare(&self, public_key: &[u8], context: &Context) -> Result<Option<Scratch>> {
        Ok(Some(Grid::new(self, context.backend).expand(&public_key[..PUBLIC_SEED_LEN])))
    }

    fn verify(
        &self,
        key: KeyView<'_, Scratch>,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        let blocks = key.prepared.map(|blocks| &blocks[..]);
        verify::verify(self, key.bytes, blocks, message, signature, context.backend)
    }
}
