//! QR-UOV: a candidate in round 3 of NIST's additional signatures, and not a standard. Round 2 is not
//! offered. The sets with q = 127 are the main ones, and AES is the authors' default.
//!
//! It is UOV over GF(q) whose matrices are made of elements of GF(q^l), which makes the key about l
//! times smaller.
//!
//! Timing reveals the rank of a signature's linear system and the number of salts drawn for it, and
//! nothing else.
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

#[cfg(feature = "std")]
mod bare;
mod custom;
mod keys;
mod linear_system;
mod params;
mod prg;
mod products;
mod sampling;
mod secrets;
mod sets;
mod sign;
mod streams;
mod verify;
mod whole;

use alloc::string::String;
use alloc::vec::Vec;

use quadrica_algebra::mersenne::Mersenne;
use quadrica_simd::Backend;

use crate::base::error::malformed_key;
use crate::base::random::Random;
use crate::base::{Attack, Message, Result};
use crate::family::part::Parts;
use crate::family::{Algorithm, Context, KeyView, Set, Signer, Sizes, Verifier};
pub(crate) use params::Params;
use params::{PUBLIC_SEED_LEN, SEED_LEN};
pub use sets::types::*;

impl Algorithm for Params {
    fn family(&self) -> &'static str {
        "QR-UOV"
    }

    fn parameters(&self) -> Vec<(&'static str, usize)> {
        vec![("q", self.q.into()), ("l", self.l), ("v", self.v()), ("m", self.m())]
    }

    fn sizes(&self) -> Sizes {
        Sizes {
            public_key: self.public_key_len(),
            secret_key: SEED_LEN,
            signature: self.signature_parts().iter().sum(),
        }
    }

    fn custom(name: &str) -> Option<Result<Set<Self>>> {
        custom::parse(name)
    }

    /// liboqs's `QRUOV-1q127L3-aes`, with the level as a digit.
    fn spellings(&self, name: &str) -> Vec<String> {
        let levels = [("qr-uov-i-", 1), ("qr-uov-iii-", 3), ("qr-uov-v-", 5)];
        let spell = |(start, digit)| Some(format!("qruov-{digit}{}", name.strip_prefix(start)?));
        levels.into_iter().filter_map(spell).collect()
    }

    fn attacks(&self) -> Vec<Attack> {
        sets::conditional_forgery(self).into_iter().collect()
    }

    #[cfg(feature = "std")]
    fn bare_over_prime(&self) -> Option<&dyn crate::family::bare::BareOverPrime> {
        Some(self)
    }

    fn trapdoor(&self, secret_key: &[u8], backend: Backend) -> Result<Parts> {
        secrets::parts(self, secret_key, backend)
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

    fn check_public_key(&self, public_key: &[u8]) -> Result<()> {
        let p = self;
        let field = Mersenne::new(p.q, Backend::best());
        if !field.is_packed_vartime(&public_key[PUBLIC_SEED_LEN..], p.m() * p.p3_len()) {
            return Err(malformed_key("it has a value that is not below q, or a set fill bit"));
        }
        Ok(())
    }
}

impl Signer for Params {
    type Prepared = sign::Prepared;

    fn prepare(&self, secret_key: &[u8], context: &Context) -> Result<Option<sign::Prepared>> {
        Ok(Some(sign::Prepared::new(self, secret_key, context.backend)))
    }

    fn sign(
        &self,
        signature: &mut [u8],
        key: KeyView<'_, sign::Prepared>,
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        sign::sign(self, signature, (key.bytes, key.prepared), message, random, context.backend)
    }
}

impl Verifier for Params {
    type Prepared = verify::Prepared;

    fn prepare(&self, public_key: &[u8], context: &Context) -> Result<Option<verify::Prepared>> {
        Ok(Some(verify::Prepared::new(self, public_key, context.backend)))
    }

    fn verify(
        &self,
        key: KeyView<'_, verify::Prepared>,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        verify::verify(self, key.bytes, key.prepared, message, signature, context.backend)
    }
}
