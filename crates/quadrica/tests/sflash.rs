//! What the known answers of SFLASH leave out.

mod common;

use quadrica::insecure::sflash::SflashV2;
use quadrica::signature::{Keypair, Signer, Verifier};
use quadrica::{Error, PublicKey, Scheme, SecretKey, SigningKey};

use common::{MESSAGE, SEED, assert_bits_matter};

fn keys() -> (SecretKey, PublicKey) {
    Scheme::by_name("sflash-v2").unwrap().allow_insecure().generate_from_seed(&SEED).unwrap()
}

#[test]
fn every_bit_of_a_signature_matters() {
    let (secret_key, public_key) = keys();
    assert_bits_matter(&public_key, &secret_key.sign(MESSAGE).unwrap(), 0..8 * 37);
}

#[test]
fn bytes_outside_their_range_make_a_key_malformed() {
    let (secret_key, public_key) = keys();
    let scheme = secret_key.scheme();
    let with_bits = |key: &[u8], at: usize, bits: u8| {
        let mut key = key.to_vec();
        key[at] |= bits;
        key
    };
    for at in [0, 19_265] {
        let result = PublicKey::from_bytes(scheme, &with_bits(public_key.as_bytes(), at, 128));
        assert!(matches!(result, Err(Error::MalformedKey { .. })), "byte {at}");
    }
    for (at, bits) in [(0, 128), (2812, 4), (2822, 128)] {
        let result = scheme.sign(&with_bits(secret_key.as_bytes(), at, bits), MESSAGE);
        assert!(matches!(result, Err(Error::MalformedKey { .. })), "byte {at}");
    }
    let singular = SecretKey::from_bytes(scheme, &[0; 2823]);
    assert!(matches!(singular, Err(Error::MalformedKey { .. })));
}

#[test]
fn the_typed_key_signs_as_the_catalogue_does() {
    let key = SigningKey::<SflashV2>::generate_from_seed(&SEED).unwrap();
    let signature = key.sign(MESSAGE);
    key.verifying_key().verify(MESSAGE, &signature).unwrap();
    assert_eq!(signature.as_ref(), keys().0.sign(MESSAGE).unwrap());
}
