//! QR-UOV: a candidate in round 3 of NIST's additional signatures, and not a standard. Round 2 is not
//! offered. The sets with q = 127 are the main ones, and AES is the authors' default.
//!
//! It is UOV over GF(q) whose matrices are made of elements of GF(q^l), which makes the key about l
//! times smaller.
//!
//! Timing reveals the rank of a signature's linear system and the number of salts drawn for it, and
//! which bytes of a stream were rejected, and nothing else.
//!
//! ```
//! use quadrica::signature::{Keypair, Signer, Verifier};
//! use quadrica::{SigningKey, qr_uov};
//!
//! let key = SigningKey::<qr_uov::IQ127L3Aes>::generate()?;
//! let signature = key.try_sign(b"message")?;
//! key.verifying_key().verify(b"message", &signature)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod custom;
mod keys;
mod params;
mod products;
mod sampling;
mod sets;
mod sign;
mod streams;
mod verify;

use std::borrow::Cow;
use std::sync::Arc;

use quadrica_algebra::mersenne::Mersenne;
use quadrica_algebra::small::batch::{Scratch, padded};
use quadrica_simd::Backend;

use crate::base::error::malformed_key;
use crate::base::random::Random;
use crate::base::{Message, Result, Security};
use crate::family::{Algorithm, Context, Description, Family, Signer, Verifier};
use params::{PUBLIC_SEED_LEN, Params, SEED_LEN};
pub use sets::types::*;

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
            family: "QR-UOV",
            public_key_len: self.params.public_key_len(),
            secret_key_len: SEED_LEN,
            signature_len: self.params.signature_parts().iter().sum(),
            security: self.security,
            signature_first: true,
        }
    }

    fn edition(&self) -> Option<&'static str> {
        Some("QR-UOV round 3")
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

    fn check_public_key(&self, public_key: &[u8]) -> Result<()> {
        let p = &self.params;
        let field = Mersenne::new(p.q, Backend::best());
        if !field.is_packed_vartime(&public_key[PUBLIC_SEED_LEN..], p.m() * p.p3_len()) {
            return Err(malformed_key("it has a value that is not below q, or a set fill bit"));
        }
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
        sign::sign(&self.params, signature, (secret_key, None), message, random, context.backend)
    }

    fn signer(&self, secret_key: &[u8], context: &Context) -> Result<Box<dyn Signer>> {
        let prepared = sign::Prepared::new(&self.params, secret_key, context.backend);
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
        let params = self.params;
        let field = Mersenne::new(params.q, context.backend);
        let (seed, packed) = public_key.split_at(PUBLIC_SEED_LEN);
        let mut p3 = vec![0; padded(params.m() * params.p3_len()) + padded(1)];
        field.unpack(&mut p3, packed);
        let streams = streams::expand(&params, field, seed);
        Ok(Some(Box::new(ExpandedPublic { params, seed: seed.to_vec(), streams, p3 })))
    }
}

struct ExpandedSecret {
    params: Params,
    seed: Scratch,
    prepared: sign::Prepared,
}

impl Signer for ExpandedSecret {
    fn sign(
        &self,
        signature: &mut [u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let key = (&self.seed[..], Some(&self.prepared));
        sign::sign(&self.params, signature, key, message, random, context.backend)
    }
}

struct ExpandedPublic {
    params: Params,
    seed: Vec<u8>,
    streams: Scratch,
    p3: Vec<u8>,
}

impl Verifier for ExpandedPublic {
    fn verify(&self, message: Message<'_>, signature: &[u8], context: &Context) -> Result<()> {
        let expanded = verify::Expanded { streams: &self.streams, p3: &self.p3 };
        verify::verify(
            &self.params,
            &self.seed,
            Some(expanded),
            message,
            signature,
            context.backend,
        )
    }
}
