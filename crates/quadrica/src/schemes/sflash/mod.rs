//! SFLASH v2, with the bytes of its designers' code in SUPERCOP. It is broken in practice.
//!
//! The hidden map F(A) = A^(128¹¹ + 1) is a bijection of L = GF(128³⁷), and quadratic over
//! K = GF(128). The public key is the first 26 coordinates of t ∘ F ∘ s, for secret affine s and t.
//!
//! Timing reveals nothing about the secret key. Verification treats everything as public.

mod bare;
mod keys;
mod public_key;
mod secrets;
mod sign;

use alloc::vec::Vec;

use quadrica_simd::{Backend, StackDepth, declassify};

use crate::base::error::malformed_key;
use crate::base::random::Random;
use crate::base::{Result, Security, Status};
use crate::family::bare::Bare;
use crate::family::part::Parts;
use crate::family::{Algorithm, Context, Set, Sizes, sets};

/// The number of variables, and the degree of L over K.
const N: usize = quadrica_algebra::small::sflash::N;

/// The number of public equations.
const M: usize = 26;

const SECURITY: Security = Security {
    status: Status::Broken,
    claimed_bits: None,
    best_attack: "forgery from the public key by its differential, a second for each",
    attack_bits: None,
    source: "Dubois, Fouque, Shamir and Stern, Crypto 2007",
    note: Some("It also relies on SHA-1. The bytes are SUPERCOP's, not NESSIE's."),
};

const fn set(name: &'static str) -> Set<Sflash> {
    Set::named(name, Sflash, SECURITY)
}

sets! { Sflash:
    /// SFLASH, which is broken in practice.
    pub mod types {
        SflashV2 = set("sflash-v2");
    }
}

/// The scheme has one set.
pub(crate) struct Sflash;

impl Algorithm for Sflash {
    fn family(&self) -> &'static str {
        "SFLASH"
    }

    fn parameters(&self) -> Vec<(&'static str, usize)> {
        vec![("q", 128), ("n", N), ("m", M), ("theta", 11)]
    }

    fn sizes(&self) -> Sizes {
        Sizes { public_key: public_key::LEN, secret_key: keys::LEN, signature: N }
    }

    fn trapdoor(&self, secret_key: &[u8], backend: Backend) -> Result<Parts> {
        secrets::parts(secret_key, backend)
    }

    fn bare(&self) -> Option<&dyn Bare> {
        Some(self)
    }

    fn signing_stack(&self) -> StackDepth {
        StackDepth::of::<{ 16 << 10 }>()
    }

    fn generate(
        &self,
        public_key: &mut [u8],
        secret_key: &mut [u8],
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        public_key::write(&keys::draw(secret_key, random, context.backend)?, public_key)
    }

    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        public_key::write(&keys::read(secret_key, context.backend)?, public_key)
    }

    fn check_public_key(&self, public_key: &[u8]) -> Result<()> {
        require(is_in_k(public_key), "it has a byte of 128 or more")
    }

    fn check_secret_key(&self, secret_key: &[u8]) -> Result<()> {
        self.check_public_key(secret_key)?;
        // Well-formed secrets never fail this.
        require(declassify(keys::delta(secret_key)[0] <= 3), "its first byte of Δ is more than 3")
    }

    fn validate_secret_key(&self, secret_key: &[u8], context: &Context) -> Result<()> {
        let holds = keys::has_unit_triangles(secret_key, context.backend);
        require(holds, "one of its matrices is not a product of two unit triangles")
    }
}

fn is_in_k(bytes: &[u8]) -> bool {
    // Whole lines give the vector unit four independent sums.
    let (lines, rest) = bytes.as_chunks::<64>();
    let sums = lines.iter().fold([0; 64], |sums, line| core::array::from_fn(|i| sums[i] | line[i]));
    // Well-formed secrets never fail this.
    declassify(sums.iter().chain(rest).fold(0, |bits, byte| bits | byte) < 128)
}

fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(malformed_key(otherwise)) }
}
