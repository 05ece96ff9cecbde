//! **Hazardous**, as is [all of `hazmat`](super): the same for QR-UOV, whose field is an odd prime.
//!
//! ```
//! use quadrica::Scheme;
//! use quadrica::hazmat::odd_prime;
//!
//! let (secret_key, public_key) = Scheme::by_name("qr-uov-i-q127-l3-aes")?.generate()?;
//! let system = odd_prime::system(&public_key)?;
//! let preimage = odd_prime::invert(&secret_key, &[126; 54])?;
//! assert_eq!(system.evaluate(&preimage)?, [126; 54]);
//! # Ok::<(), quadrica::Error>(())
//! ```

use alloc::vec::Vec;

use quadrica_algebra::prime::{PrimeField, QuadraticSystem};
use rand_core::TryCryptoRng;

use crate::api::{PublicKey, Scheme, SecretKey};
use crate::base::error::{invalid, require};
use crate::base::guard::try_secretly;
use crate::base::random::{Borrowed, Random};
use crate::base::{Message, Result};
use crate::family::bare::BareOverPrime;

/// The field of a scheme's [`system`]. It is an error unless that is an odd prime.
pub fn field(scheme: &Scheme) -> Result<PrimeField> {
    Ok(bare(scheme)?.range(scheme.backend())?.0)
}

/// The public map of a key, in the variables and equations of its scheme's specification.
pub fn system(key: &PublicKey) -> Result<QuadraticSystem> {
    bare(key.scheme())?.system(key.as_bytes(), key.scheme().backend())
}

/// A point at which the key's [`system`] takes the value `target`. The vinegar comes from the
/// operating system. Timing reveals the rank of each linear system, and whether it had a solution.
#[cfg(feature = "getrandom")]
pub fn invert(key: &SecretKey, target: &[u16]) -> Result<Vec<u16>> {
    use crate::base::random::Seeded;
    try_secretly(|| invert_with(key, target, &mut Seeded::from_os(key.scheme().name())?))
}

/// As [`invert`], with randomness from `rng`.
pub fn invert_with_rng<R: TryCryptoRng + ?Sized>(
    key: &SecretKey,
    target: &[u16],
    rng: &mut R,
) -> Result<Vec<u16>> {
    try_secretly(|| invert_with(key, target, &mut Borrowed(rng)))
}

fn invert_with(key: &SecretKey, target: &[u16], random: &mut dyn Random) -> Result<Vec<u16>> {
    let map = bare(key.scheme())?;
    let backend = key.scheme().backend();
    let (field, equations) = map.range(backend)?;
    let target = to_bytes("target", target, field, equations)?;
    let preimage = map.preimage(key.as_bytes(), &target, random, backend)?;
    Ok(preimage.into_iter().map(u16::from).collect())
}

/// The value that the key's [`system`] must take at a signature of `message`, with a salt of zeros.
pub fn target<'m>(key: &PublicKey, message: impl Into<Message<'m>>) -> Result<Vec<u16>> {
    let scheme = key.scheme();
    let target = bare(scheme)?.target(key.as_bytes(), message.into(), scheme.backend())?;
    Ok(target.into_iter().map(u16::from).collect())
}

/// The signature that stands for a `preimage` of a message's [`target`], and for its negative. It is
/// not checked.
pub fn signature(scheme: &Scheme, preimage: &[u16]) -> Result<Vec<u8>> {
    let map = bare(scheme)?;
    let mut preimage = to_bytes("point", preimage, field(scheme)?, map.variables())?;
    Ok(map.signature(&mut preimage, scheme.backend()))
}

fn to_bytes(what: &str, elements: &[u16], field: PrimeField, len: usize) -> Result<Vec<u8>> {
    let q = field.order();
    require(
        elements.len() == len && elements.iter().all(|&element| element < q),
        format_args!("the {what} must have {len} elements, each below {q}"),
    )?;
    Ok(elements.iter().map(|&element| element as u8).collect())
}

fn bare(scheme: &Scheme) -> Result<&dyn BareOverPrime> {
    let map = scheme.set.params.bare_over_prime();
    map.ok_or_else(|| invalid(format_args!("{scheme} has no quadratic system over an odd prime")))
}
