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

use std::borrow::Cow;
use std::sync::Arc;

use crate::base::random::Random;
use crate::base::{Attack, Message, Result, Security};
use crate::family::bare::Bare;
use crate::family::{Algorithm, Context, Description, Family, Grain, Signer, Verifier};
use crate::schemes::hfe::attacks::Hfe;
use crate::schemes::hfe::chain::ByRows;
use keys::ExpandedKey;
use params::Params;

pub(crate) const FAMILY: Family = Family {
    sets: || sets::NAMED.iter().map(|set| Arc::new(set.clone()) as _).collect(),
    find: |name| {
        let set = sets::find(name).cloned().map(Ok).or_else(|| custom::parse(name))?;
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
            family: "GeMSS",
            public_key_len: self.params.public_key_len(),
            secret_key_len: self.params.level / 8,
            signature_len: self.params.signature_len(),
            security: self.security,
            signature_first: true,
        }
    }

    fn attacks(&self) -> Vec<Attack> {
        let p = &self.params;
        Hfe { n: p.n, degree: p.degree, m: p.m(), v: p.v, rounds: Some(p.rounds) }.attacks()
    }

    fn bare(&self) -> Option<&dyn Bare> {
        Some(&self.params)
    }

    fn grain(&self) -> Grain {
        // Toy sets sign in microseconds.
        if self.params.n < 128 { Grain::FINE } else { Grain { signatures: 1, ..Grain::FINE } }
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
        public_key::write(
            &ExpandedKey::new(&self.params, secret_key, context.backend)?,
            public_key,
            &context.threads,
        )
    }

    fn check_public_key(&self, public_key: &[u8]) -> Result<()> {
        public_key::check(&self.params, public_key)
    }

    fn signer(&self, secret_key: &[u8], context: &Context) -> Result<Box<dyn Signer>> {
        Ok(Box::new(ExpandedKey::new(&self.params, secret_key, context.backend)?))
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

    fn verifier(&self, public_key: &[u8], _: &Context) -> Result<Option<Box<dyn Verifier>>> {
        let coefficients = public_key::by_rows(&self.params, public_key);
        Ok(Some(Box::new(ByRows { params: self.params, coefficients })))
    }
}
