//! MEDS: a Fiat–Shamir signature on the equivalence of matrix codes. These are the compact sets of
//! 2024, with no known break and no standard. Those of round 1 are in
//! [`insecure::meds_r1`](crate::insecure::meds_r1).
//!
//! A code is spanned by k matrices Xᵢ, and an isometry (A, B) moves it to the span of the A·Xᵢ·B. The
//! public key is the image of a base code under a secret isometry. Each round of a signature commits
//! to another image, and the challenge asks for the way to it from one code or the other.
//!
//! Timing reveals which samples were rejected and which rounds were repeated. Signatures are
//! malleable: a response can be multiplied by any scalar but zero.
//!
//! ```
//! use quadrica::signature::{Keypair, Signer, Verifier};
//! use quadrica::{SigningKey, meds};
//!
//! let key = SigningKey::<meds::Meds21595Parhash>::generate()?;
//! let signature = key.try_sign(b"message")?;
//! key.verifying_key().verify(b"message", &signature)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod commitments;
mod custom;
mod keys;
mod params;
mod rounds;
mod sampling;
mod secrets;
mod seeds;
pub(crate) mod sets;
mod sign;
mod solve;
mod verify;

use alloc::vec::Vec;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::Backend;

use crate::base::attack::log2;
use crate::base::random::Random;
use crate::base::{Attack, Evidence, Result};
use crate::family::part::Parts;
use crate::family::{Algorithm, Context, Grain, Set, Sizes};
pub(crate) use params::Params;
use params::{Format, SEED_LEN};
pub use sets::compact::*;

impl Algorithm for Params {
    fn family(&self) -> &'static str {
        "MEDS"
    }

    fn parameters(&self) -> Vec<(&'static str, usize)> {
        vec![
            ("q", self.q.into()),
            ("m", self.m),
            ("n", self.n()),
            ("k", self.m),
            ("s", self.s),
            ("t", self.t),
            ("w", self.w),
            ("seed", self.seed_len),
        ]
    }

    fn sizes(&self) -> Sizes {
        Sizes {
            public_key: self.public_key_len(),
            secret_key: self.secret_key_len(),
            signature: self.signature_parts().iter().sum(),
        }
    }

    fn attacks(&self) -> Vec<Attack> {
        let invariants = Attack {
            name: "key recovery by isomorphism invariants, without its polynomial factor",
            bits: log2(self.q.into()) * self.m as f64 / 2.0,
            evidence: Evidence::Computed,
            source: "Narayanan, Qiao and Tang, ePrint 2024/368",
        };
        let places: f64 = (0..self.w).map(|i| log2(self.t - i) - log2(i + 1)).sum();
        let guessing = Attack {
            name: "forgery by guessing the challenge",
            bits: places + self.w as f64 * log2(self.s - 1),
            evidence: Evidence::Computed,
            source: "the number of challenges, C(t, w)·(s − 1)^w",
        };
        // The compact sets avoid square matrices, and the named ones have a published cost for guessing.
        match (self.format, custom::named(self)) {
            (Format::Round1, _) => vec![invariants, guessing],
            (_, None) => vec![guessing],
            (_, Some(_)) => Vec::new(),
        }
    }

    fn custom(name: &str) -> Option<Result<Set<Self>>> {
        custom::parse(name)
    }

    fn trapdoor(&self, secret_key: &[u8], backend: Backend) -> Result<Parts> {
        secrets::parts(self, secret_key, backend)
    }

    fn grain(&self) -> Grain {
        Grain::COARSE
    }

    fn generate(
        &self,
        public_key: &mut [u8],
        secret_key: &mut [u8],
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        random.fill(&mut secret_key[..SEED_LEN])?;
        keys::generate(self, public_key, secret_key, context.backend)
    }

    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        keys::generate(self, public_key, &mut Scratch::from(secret_key), context.backend)
    }

    fn check_public_key(&self, public_key: &[u8]) -> Result<()> {
        keys::stored_codes(self, public_key, self.field(Backend::best())?).map(drop)
    }

    fn check_secret_key(&self, secret_key: &[u8]) -> Result<()> {
        keys::stored_secrets(self, secret_key, self.field(Backend::best())?).map(drop)
    }

    fn regenerate_secret_key(&self, secret_key: &[u8], context: &Context) -> Option<Scratch> {
        let mut public_key = vec![0; self.public_key_len()];
        let mut own = Scratch::from(secret_key);
        keys::generate(self, &mut public_key, &mut own, context.backend).ok().map(|()| own)
    }
}
