//! The KEM. A ciphertext is P(x) and a tag that tells x from the image's other preimages.

use alloc::string::ToString;

use ctutils::CtEq;
use quadrica_algebra::small::{QuadraticSystem, SmallField, Vector};
use quadrica_simd::{Backend, mask};
use shake::{ExtendableOutput, Shake256, Update};
use zeroize::Zeroizing;

use super::trapdoor::Trapdoor;
use super::{BLOCK_LEN, CIPHERTEXT_LEN, IMAGE_LEN, M, N, NAME, SECRET_LEN, TAG_LEN};
use crate::base::error::malformed_key;
use crate::base::random::Random;
use crate::base::{Error, Result};

pub(crate) type Secret = Zeroizing<[u8; SECRET_LEN]>;

/// P, from a key of the right length.
pub(crate) fn read_public_key(bytes: &[u8], backend: Backend) -> Result<QuadraticSystem> {
    QuadraticSystem::from_packed(SmallField::gf2(backend), N, M, bytes).map_err(malformed_key)
}

/// The tag, then the shared secret.
fn derive(block: &[u8], image: &[u8]) -> Zeroizing<[u8; TAG_LEN + SECRET_LEN]> {
    let mut output = Zeroizing::new([0; TAG_LEN + SECRET_LEN]);
    let shake = Shake256::default().chain(NAME).chain("/kem").chain(block).chain(image);
    shake.finalize_xof_into(&mut *output);
    output
}

pub(crate) fn encapsulate(
    public: &QuadraticSystem,
    random: &mut dyn Random,
) -> Result<([u8; CIPHERTEXT_LEN], Secret)> {
    let mut x = Zeroizing::new([0; BLOCK_LEN]);
    let mut ciphertext = [0; CIPHERTEXT_LEN];
    random.fill(&mut *x)?;
    x[BLOCK_LEN - 1] &= u8::MAX >> (8 * BLOCK_LEN - N);
    let (image, tag) = ciphertext.split_at_mut(IMAGE_LEN);
    public.evaluate_packed(&*x, image)?;
    let derived = derive(&*x, image);
    let mut secret = Secret::default();
    tag.copy_from_slice(&derived[..TAG_LEN]);
    secret.copy_from_slice(&derived[TAG_LEN..]);
    Ok((ciphertext, secret))
}

/// A well-formed ciphertext that was not made for this key gives an unrelated secret.
pub(crate) fn decapsulate(
    key: &Trapdoor,
    seed: &[u8],
    ciphertext: &[u8],
    backend: Backend,
) -> Result<Secret> {
    if ciphertext.len() != CIPHERTEXT_LEN {
        let size = if ciphertext.len() < CIPHERTEXT_LEN { "shorter" } else { "longer" };
        let reason = format!("it is {size} than the {CIPHERTEXT_LEN} bytes of {NAME}");
        return Err(Error::MalformedCiphertext { reason });
    }
    let (image, tag) = ciphertext.split_at(IMAGE_LEN);
    let c = Vector::from_packed(SmallField::gf2(backend), M, image)
        .map_err(|error| Error::MalformedCiphertext { reason: error.to_string() })?;

    let mut secret = Secret::default();
    let rejection = Shake256::default().chain(NAME).chain("/reject").chain(seed).chain(ciphertext);
    rejection.finalize_xof_into(&mut *secret);
    // Backwards, so that the first match is the one that stays.
    for candidate in key.candidates(&c)?.iter().rev() {
        let derived = derive(&*candidate.block, image);
        let has_tag = mask(derived[..TAG_LEN].ct_eq(tag).to_u8().into()) as u8;
        for (kept, byte) in secret.iter_mut().zip(&derived[TAG_LEN..]) {
            *kept ^= (*kept ^ byte) & has_tag & *candidate.is_preimage;
        }
    }
    Ok(secret)
}
