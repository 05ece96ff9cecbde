//! GeMSS: HFEv- signatures with Feistel–Patarin chaining, in the key format of April 2020.
//!
//! The secret key is a seed for a central map F and two matrices S and T. The public key is the
//! quadratic system P(x) = F(x·S)·T, less its last Δ equations. A signature is a chain of ρ
//! preimages under P.
//!
//! Timing reveals the number of attempts, the number of roots in each, and the number of random
//! draws that separate those roots. Verification treats everything as public.

mod bare;
mod custom;
mod keys;
mod params;
mod public_key;
pub(crate) mod sets;
mod sign;
mod verify;

use alloc::vec::Vec;

use quadrica_simd::Backend;

use crate::base::{Attack, Result};
use crate::family::bare::Bare;
use crate::family::part::Parts;
use crate::family::{Algorithm, Context, Grain, Set, Sizes};
use crate::schemes::hfe::attacks::Hfe;
use crate::schemes::hfe::secrets;
use keys::ExpandedKey;
pub(crate) use params::Params;

impl Algorithm for Params {
    fn family(&self) -> &'static str {
        "GeMSS"
    }

    fn parameters(&self) -> Vec<(&'static str, usize)> {
        vec![
            ("n", self.n),
            ("d", self.degree),
            ("delta", self.delta),
            ("v", self.v),
            ("rounds", self.rounds),
            ("sparse", self.removed),
            ("m", self.m()),
        ]
    }

    fn sizes(&self) -> Sizes {
        Sizes {
            public_key: self.public_key_len(),
            secret_key: self.level / 8,
            signature: self.signature_len(),
        }
    }

    fn custom(name: &str) -> Option<Result<Set<Self>>> {
        custom::parse(name)
    }

    fn attacks(&self) -> Vec<Attack> {
        let p = self;
        Hfe { n: p.n, degree: p.degree, m: p.m(), v: p.v, rounds: Some(p.rounds) }.attacks()
    }

    fn trapdoor(&self, secret_key: &[u8], backend: Backend) -> Result<Parts> {
        secrets::parts(&ExpandedKey::new(self, secret_key, backend)?)
    }

    fn bare(&self) -> Option<&dyn Bare> {
        Some(self)
    }

    fn grain(&self) -> Grain {
        // Toy sets sign in microseconds.
        if self.n < 128 { Grain::FINE } else { Grain { signatures: 1, ..Grain::FINE } }
    }

    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        public_key::write(
            &ExpandedKey::new(self, secret_key, context.backend)?,
            public_key,
            &context.threads,
        )
    }

    fn check_public_key(&self, public_key: &[u8]) -> Result<()> {
        public_key::check(self, public_key)
    }
}
