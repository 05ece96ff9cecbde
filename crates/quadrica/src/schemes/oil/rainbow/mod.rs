//! Rainbow, as in round 3 of NIST's competition, for any number of layers.
//!
//! The variables fall into groups 0 to u and the equations into layers 1 to u. In the central map
//! F, layer ℓ is oil and vinegar: linear in group ℓ once the earlier groups are known. The public
//! key is P = S ∘ F ∘ T.
//!
//! Timing reveals how many matrices were singular, and in which layers.

mod bare;
mod custom;
mod groups;
mod keys;
mod params;
mod public_stream;
mod secrets;
pub(crate) mod sets;
mod sign;
mod system;
mod triangular;
mod verify;

use alloc::string::String;
use alloc::vec::Vec;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::{Backend, StackDepth};
use zeroize::Zeroizing;

use crate::base::random::Random;
use crate::base::{Attack, Layout, Result};
use crate::family::bare::Bare;
use crate::family::part::Parts;
use crate::family::{Algorithm, Context, Identifier, NamedSets, Set, Sizes};
use crate::schemes::oil::estimates::OilAndVinegar;
use keys::Secret;
pub(crate) use params::Params;
use params::{Form, SEED_LEN};

/// The estimates take no account of the layers, and all these use them.
const UNCOVERED: &[&str] = &[
    "the simple attack and rectangular MinRank, which broke Rainbow (Beullens, ePrint 2022/214)",
    "MinRank (Billet and Gilbert, SCN 2006), HighRank and band separation",
];

impl Algorithm for Params {
    fn family(&self) -> &'static str {
        "Rainbow"
    }

    fn parameters(&self) -> Vec<(&'static str, usize)> {
        custom::parameters(self)
    }

    fn sizes(&self) -> Sizes {
        Sizes {
            public_key: self.public_key_len(),
            secret_key: self.secret_key_len(),
            signature: self.signature_len(),
        }
    }

    fn signature_first(&self) -> bool {
        false
    }

    /// Those of liboqs, which once called the circumzenithal form cyclic.
    fn spellings(&self, name: &str) -> Vec<String> {
        let level = name.trim_end_matches("-cz").trim_end_matches("-compressed");
        let forms: &[&str] = match self.form {
            Form::Classic => &["classic"],
            Form::Circumzenithal => &["circumzenithal", "cyclic"],
            Form::Compressed => &["cyclic-compressed"],
        };
        forms.iter().map(|form| format!("{level}-{form}")).collect()
    }

    /// Bouncy Castle had levels III and V, whose six sets it numbered in our order.
    fn identifiers(&self, name: &str) -> Vec<Identifier> {
        let mut theirs = Self::NAMED.iter().skip_while(|set| set.name != "rainbow-iii").take(6);
        Vec::from_iter(theirs.position(|set| set.name == name).map(|index| Identifier {
            layout: Layout::BouncyCastle,
            oid: format!("1.3.6.1.4.1.22554.2.9.{}", index + 1),
            wraps_public: true,
            wraps_secret: true,
            appends_public: self.form != Form::Compressed,
        }))
    }

    fn custom(name: &str) -> Option<Result<Set<Self>>> {
        custom::parse(name)
    }

    fn attacks(&self) -> Vec<Attack> {
        let o = self.groups[self.groups.len() - 1];
        OilAndVinegar { q: self.q, n: self.n(), m: self.m(), o }.attacks()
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
        StackDepth::of::<{ 32 << 10 }>()
    }

    fn generate(
        &self,
        public_key: &mut [u8],
        secret_key: &mut [u8],
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let mut seeds = Zeroizing::new([0; 2 * SEED_LEN]);
        let (public_seed, seed) = seeds.split_at_mut(SEED_LEN);
        random.fill(seed)?;
        if self.form != Form::Classic {
            random.fill(public_seed)?;
        }
        let mut secret = Secret::new(self, public_seed, seed, context.backend);
        let is_compressed = self.form == Form::Compressed;
        secret_key.copy_from_slice(if is_compressed { &*seeds } else { secret.key() });
        secret.write_public(public_key, &seeds[..SEED_LEN]);
        Ok(())
    }

    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        let (public_seed, seed) = match self.form {
            Form::Classic => (&[][..], &secret_key[..SEED_LEN]),
            Form::Circumzenithal => {
                // Its F does not come from its seed.
                let classic = self.classic();
                let f = secret_key.len() - self.central_len()..;
                let mut secret =
                    Secret::new(&classic, &[], &secret_key[..SEED_LEN], context.backend);
                secret.key()[f.clone()].copy_from_slice(&secret_key[f]);
                secret.write_public(public_key, &[]);
                return Ok(());
            }
            Form::Compressed => secret_key.split_at(SEED_LEN),
        };
        Secret::new(self, public_seed, seed, context.backend).write_public(public_key, public_seed);
        Ok(())
    }

    fn regenerate_secret_key(&self, secret_key: &[u8], context: &Context) -> Option<Scratch> {
        (self.form != Form::Compressed).then(|| keys::regenerate(self, secret_key, context.backend))
    }
}
