//! **Hazardous**: public keys as quadratic systems, and trapdoors without their hashing. For research.
//!
//! **A preimage of a chosen target is a forgery.** It signs, or decrypts, without any of the scheme's
//! checks, and enough preimages of related targets can reveal the key. Never use a key here that
//! protects anything, and never answer someone else's requests with these functions.
//!
//! ```
//! use quadrica::algebra::small::Vector;
//! use quadrica::{Scheme, hazmat};
//!
//! let (secret_key, public_key) = Scheme::by_name("sflash-v2")?.allow_insecure().generate()?;
//! let system = hazmat::system(public_key)?;
//! let target = Vector::new(system.field(), &[1; 26])?;
//! let preimage = hazmat::invert(&secret_key, &target)?;
//! assert_eq!(system.evaluate(&preimage)?[..], target[..]);
//! # Ok::<(), quadrica::Error>(())
//! ```

#[cfg(feature = "std")]
pub mod odd_prime;

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_algebra::small::{QuadraticSystem, SmallField, Vector};
use quadrica_simd::declassify;
use rand_core::TryCryptoRng;

use crate::api::{Key, Scheme, SecretKey};
use crate::base::error::{invalid, require};
use crate::base::guard::try_secretly;
use crate::base::random::{Borrowed, Random, Seeded};
use crate::base::{Error, Message, Result};
use crate::family::bare::Bare;
pub use crate::family::part::Part;

/// The public map of a key, in the variables and equations of its scheme's specification.
///
/// A secret key gives the system of its [public key](SecretKey::public_key). The public key of
/// DualModeMS only commits to a system, so there it takes the secret one. The field is binary:
/// QR-UOV's system is in the module `odd_prime`.
pub fn system(key: impl Into<Key>) -> Result<QuadraticSystem> {
    match key.into() {
        Key::Public(key) => bare(key.scheme())?.system(key.as_bytes(), key.scheme().backend()),
        Key::Secret(key) => bare(key.scheme())?
            .stored_system(key.as_bytes(), key.scheme().backend())
            .unwrap_or_else(|| system(key.public_key()?)),
        #[cfg(feature = "pmi")]
        Key::KemPublic(key) => Ok(QuadraticSystem::clone(&key.system)),
        #[cfg(feature = "pmi")]
        Key::KemSecret(key) => try_secretly(|| key.trapdoor.public_system()),
    }
}

/// The named parts of a secret key. Vectors are rows, and variables are those of the key's [`system`].
///
/// | Scheme | Parts |
/// | --- | --- |
/// | UOV, MAYO, SNOVA, QR-UOV, Rainbow | `oil`, whose rows span a space on which the system vanishes |
/// | UOV, MAYO, SNOVA | the specification's matrix `O`, or in SNOVA `T` |
/// | Rainbow, the HFE schemes, SFLASH, PMI+ | `input`, `input_offset`, `central`, `output` and `output_offset` |
/// | the HFE schemes | `polynomial`: the monic F(X, 0), where the bits of X are the first variables of `central` |
/// | SFLASH | `delta` |
/// | PMI+ | `Z`, `rho` and `q`: `central` is (y¹⁷ ‖ q(y)) + rho(y·Z) |
/// | MEDS | `A1`, `B1`, `A2`, …: the isometry to each public code |
///
/// The system is the first equations of x ↦ `central`(x·`input` + `input_offset`)·`output` +
/// `output_offset`.
///
/// ```
/// use quadrica::hazmat::{self, Part};
///
/// let (secret_key, public_key) = quadrica::Scheme::by_name("uov-is")?.generate()?;
/// let (_, Part::Matrix(oil)) = &hazmat::trapdoor(secret_key)?[0] else { unreachable!() };
/// let values = hazmat::system(public_key)?.evaluate_many(oil)?;
/// assert_eq!((oil.rank(), values.rank()), (64, 0));
/// # Ok::<(), quadrica::Error>(())
/// ```
pub fn trapdoor(key: impl Into<Key>) -> Result<Vec<(String, Part)>> {
    match key.into() {
        Key::Secret(key) => {
            let scheme = key.scheme();
            try_secretly(|| scheme.set.params.trapdoor(key.as_bytes(), scheme.backend()))
        }
        #[cfg(feature = "pmi")]
        Key::KemSecret(key) => try_secretly(|| key.trapdoor.parts()),
        _ => Err(invalid("a public key has no trapdoor to show")),
    }
}

/// The field of a signature scheme's [`system`].
pub fn field(scheme: &Scheme) -> Result<SmallField> {
    Ok(bare(scheme)?.range(scheme.backend()).0)
}

/// The fixed systems of a stream cipher. Those of QUAD are S, S0 and S1.
#[cfg(feature = "quad")]
pub fn cipher_systems(cipher: &super::Cipher) -> &[QuadraticSystem] {
    cipher.systems()
}

/// A point at which the key's [`system`] takes the value `target`. The choices that signing makes,
/// such as the vinegar, come from the operating system. Timing reveals what it does in signing.
#[cfg(feature = "getrandom")]
pub fn invert(key: &SecretKey, target: &Vector) -> Result<Vector> {
    try_secretly(|| invert_with(key, target, &mut Seeded::from_os(key.scheme().name())?))
}

/// As [`invert`], with randomness from `rng`.
pub fn invert_with_rng<R: TryCryptoRng + ?Sized>(
    key: &SecretKey,
    target: &Vector,
    rng: &mut R,
) -> Result<Vector> {
    try_secretly(|| invert_with(key, target, &mut Borrowed(rng)))
}

fn invert_with(key: &SecretKey, target: &Vector, random: &mut dyn Random) -> Result<Vector> {
    let map = bare(key.scheme())?;
    let backend = key.scheme().backend();
    let (field, equations) = map.range(backend);
    check_target(target, field, equations)?;
    let mut packed = Scratch::zeros(field.packed_len(equations));
    target.pack_into(&mut packed)?;
    map.preimage(key.as_bytes(), &packed, random, backend)
}

/// The value that the [`system`] of a key must take at a signature of `message`, with a salt of
/// zeros. A signature must be a single preimage, as in UOV, Rainbow, SFLASH and GeMSS of one round.
pub fn target<'m>(scheme: &Scheme, message: impl Into<Message<'m>>) -> Result<Vector> {
    let map = bare(scheme)?;
    let packed = map.target(message.into()).ok_or_else(|| several_preimages(scheme))??;
    let (field, equations) = map.range(scheme.backend());
    Ok(Vector::from_packed(field, equations, &packed)?)
}

/// The signature that stands for a `preimage` of a message's [`target`]. It is not checked.
pub fn signature(scheme: &Scheme, preimage: &Vector) -> Result<Vec<u8>> {
    let offset = bare(scheme)?.preimage_offset().ok_or_else(|| several_preimages(scheme))?;
    let mut signature = vec![0; scheme.signature_len()];
    let place = signature[offset..].get_mut(..preimage.field().packed_len(preimage.len()));
    preimage.pack_into(place.ok_or_else(|| invalid("the point is longer than a signature"))?)?;
    Ok(signature)
}

fn several_preimages(scheme: &Scheme) -> Error {
    invalid(format_args!(
        "a {scheme} signature is not one preimage under the key's system, so it has no one target"
    ))
}

/// Every point at which the key's [`system`] takes the value `image`: often none, and rarely more
/// than one. Time and addresses reveal which of the secret perturbations gave them.
#[cfg(feature = "pmi")]
pub fn preimages_vartime(key: &super::KemSecretKey, image: &Vector) -> Result<Vec<Vector>> {
    let field = SmallField::gf2(key.scheme().backend());
    let (variables, equations) = crate::schemes::pmi::SHAPE;
    check_target(image, field, equations)?;
    try_secretly(|| {
        let candidates = key.trapdoor.candidates(image)?;
        // As documented.
        let found = candidates.iter().filter(|candidate| declassify(*candidate.is_preimage != 0));
        found.map(|found| Ok(Vector::from_packed(field, variables, &*found.block)?)).collect()
    })
}

fn bare(scheme: &Scheme) -> Result<&dyn Bare> {
    #[cfg(feature = "std")]
    require(
        scheme.set.params.bare_over_prime().is_none(),
        format_args!("{scheme} is over an odd prime, which `hazmat::odd_prime` serves"),
    )?;
    scheme.set.params.bare().ok_or_else(|| Error::NoSystem { scheme: scheme.name().to_owned() })
}

fn check_target(target: &Vector, field: SmallField, len: usize) -> Result<()> {
    let found = (target.len(), target.field());
    require(
        found == (len, field),
        format_args!(
            "the target must have {len} elements of {field:?}, not {} of {:?}",
            found.0, found.1
        ),
    )
}
