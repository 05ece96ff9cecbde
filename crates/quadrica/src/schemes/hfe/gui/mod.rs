//! Gui: salted HFEv- signatures with two rounds of chaining, as submitted to NIST's first round.
//!
//! The secret key is a central map F over a tower field and two affine maps. The public key is the
//! quadratic system P(z) = F(z·T + c_T)·S + c_S, less its last a equations.
//!
//! Timing reveals how many candidates for T and S were singular, the number of salts, and the
//! number of roots in each attempt. Verification treats everything as public.

mod bare;
mod custom;
mod keys;
mod params;
mod public_key;
pub(crate) mod sets;
mod sign;
mod tower;

use alloc::vec::Vec;

use quadrica_simd::Backend;

use crate::base::random::Random;
use crate::base::{Attack, Error, Result};
use crate::family::bare::Bare;
use crate::family::part::Parts;
use crate::family::{Algorithm, Context, Grain, Set, Sizes};
use crate::schemes::hfe::attacks::Hfe;
use crate::schemes::hfe::secrets;
use keys::SecretMaps;
pub(crate) use params::Params;
use params::SALT_LEN;

impl Algorithm for Params {
    fn family(&self) -> &'static str {
        "Gui"
    }

    fn parameters(&self) -> Vec<(&'static str, usize)> {
        vec![
            ("n", self.n),
            ("d", self.degree()),
            ("a", self.a),
            ("v", self.v),
            ("rounds", self.rounds),
            ("m", self.m()),
        ]
    }

    fn sizes(&self) -> Sizes {
        Sizes {
            public_key: self.public_key_len(),
            secret_key: self.secret_key_len(),
            signature: self.chain().bits().div_ceil(8) + SALT_LEN,
        }
    }

    fn signature_first(&self) -> bool {
        false
    }

    fn attacks(&self) -> Vec<Attack> {
        let rounds = Some(self.chain().rounds);
        Hfe { n: self.n, degree: self.degree(), m: self.m(), v: self.v, rounds }.attacks()
    }

    fn custom(name: &str) -> Option<Result<Set<Self>>> {
        custom::parse(name)
    }

    fn trapdoor(&self, secret_key: &[u8], backend: Backend) -> Result<Parts> {
        secrets::parts(&sign::ExpandedKey::new(self, secret_key, backend)?)
    }

    fn bare(&self) -> Option<&dyn Bare> {
        Some(self)
    }

    fn grain(&self) -> Grain {
        Grain { signatures: 1, verifications: 32 }
    }

    fn generate(
        &self,
        public_key: &mut [u8],
        secret_key: &mut [u8],
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let forward = keys::draw(self, secret_key, random, context.backend)?;
        public_key::write(
            &SecretMaps::new(self, secret_key, context.backend)?,
            forward,
            public_key,
            &context.threads,
        )
    }

    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        let key = SecretMaps::new(self, secret_key, context.backend)?;
        public_key::write(&key, [key.t.forward()?, key.s.forward()?], public_key, &context.threads)
    }

    fn check_public_key(&self, public_key: &[u8]) -> Result<()> {
        check_last_byte(public_key)
    }

    fn check_secret_key(&self, secret_key: &[u8]) -> Result<()> {
        check_last_byte(secret_key)
    }

    fn validate_secret_key(&self, secret_key: &[u8], context: &Context) -> Result<()> {
        keys::validate(self, secret_key, context.backend)
    }
}

fn check_last_byte(key: &[u8]) -> Result<()> {
    if key.last() != Some(&(SALT_LEN as u8)) {
        let reason = format!("its last byte is not {SALT_LEN}, the length of the salt");
        return Err(Error::MalformedKey { reason });
    }
    Ok(())
}
