//! DualModeMS: HFEv- with a Merkle commitment for a public key, as submitted to NIST's first round.
//!
//! A signature holds σ preimages under the quadratic map P, a few random combinations R of P's
//! equations against which they are checked, and openings of the commitment that tie R to P.
//!
//! Timing reveals the number of attempts and the number of roots in each. P, the tree and all that
//! verification sees are treated as public.

mod bare;
mod commitment;
mod encoding;
mod inner;
mod params;
pub(crate) mod sets;
mod sign;
mod transcript;
mod verify;

use alloc::vec::Vec;

use quadrica_simd::declassify_all;

use quadrica_simd::Backend;

use crate::base::error::malformed_key;
use crate::base::parts::{split, split_mut};
use crate::base::random::Random;
use crate::base::{Attack, Result};
use crate::family::bare::Bare;
use crate::family::part::Parts;
use crate::family::{Algorithm, Context, Grain, Sizes};
use crate::schemes::hfe::attacks::Hfe;
use crate::schemes::hfe::secrets;
use encoding::is_padded_with_zeros;
pub(crate) use params::Params;

impl Algorithm for Params {
    fn family(&self) -> &'static str {
        "DualModeMS"
    }

    fn parameters(&self) -> Vec<(&'static str, usize)> {
        vec![
            ("n", self.n),
            ("d", self.degree),
            ("v", self.v),
            ("m", self.m),
            ("sigma", self.sigma),
            ("alpha", self.alpha),
            ("k", self.k),
            ("tau", self.leaves()),
            ("theta", self.theta),
            ("delta", self.delta),
        ]
    }

    fn sizes(&self) -> Sizes {
        Sizes {
            public_key: self.public_key_parts().iter().sum(),
            secret_key: self.secret_key_parts().iter().sum(),
            signature: self.signature_parts().iter().sum(),
        }
    }

    /// Those on the inner key.
    fn attacks(&self) -> Vec<Attack> {
        Hfe { n: self.n, degree: self.degree, m: self.m, v: self.v, rounds: None }.attacks()
    }

    fn trapdoor(&self, secret_key: &[u8], backend: Backend) -> Result<Parts> {
        let [trapdoor, ..] = split(secret_key, self.secret_key_parts());
        secrets::parts(&inner::SecretMaps::read(self, trapdoor, backend)?)
    }

    fn bare(&self) -> Option<&dyn Bare> {
        Some(self)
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
        let [trapdoor, equations, tree, seed] = split_mut(secret_key, self.secret_key_parts());
        inner::generate(self, trapdoor, equations, random, context)?;
        random.fill(seed)?;
        // Signatures reveal P piece by piece, and the seed is part of the public key.
        [&mut *equations, &mut *seed].into_iter().for_each(declassify_all);
        commitment::grow(self, tree, equations, seed, context)?;
        self.derive_public_key(public_key, secret_key, context)
    }

    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        let [_, _, tree, seed] = split(secret_key, self.secret_key_parts());
        let [roots, public_seed] = split_mut(public_key, self.public_key_parts());
        commitment::hash_pairs(self, &tree[tree.len() - 2 * roots.len()..], roots, context.backend);
        public_seed.copy_from_slice(seed);
        Ok(())
    }

    fn check_secret_key(&self, secret_key: &[u8]) -> Result<()> {
        let [trapdoor, equations, ..] = split(secret_key, self.secret_key_parts());
        let [f, s, t] = split(trapdoor, self.trapdoor_parts());
        let vectors =
            [(f, self.n), (s, self.variables()), (t, self.n), (equations, self.monomials())];
        if !vectors.iter().all(|&(bytes, bits)| is_padded_with_zeros(bytes, bits)) {
            return Err(malformed_key("one of its padding bits is set"));
        }
        Ok(())
    }

    fn validate_secret_key(&self, secret_key: &[u8], context: &Context) -> Result<()> {
        let [trapdoor, equations, tree, seed] = split(secret_key, self.secret_key_parts());
        let trapdoor = inner::SecretMaps::read(self, trapdoor, context.backend)?;
        if !trapdoor.gives(self, equations, context)? {
            return Err(malformed_key("its equations are not those of its trapdoor"));
        }
        if !commitment::is_intact(self, tree, equations, seed, context.backend)? {
            return Err(malformed_key("its tree is not that of its equations"));
        }
        Ok(())
    }
}
