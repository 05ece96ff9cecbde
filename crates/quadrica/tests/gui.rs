//! What is particular to Gui, whose keys can be malformed in several ways.

mod common;

use common::{MESSAGE, SEED, assert_bits_matter, rng};
use quadrica::insecure::gui::Gui184;
use quadrica::signature::{Keypair, Signer, Verifier};
use quadrica::{Error, PublicKey, Scheme, SecretKey, SigningKey};

fn keys() -> (SecretKey, PublicKey) {
    Scheme::by_name("gui-184").unwrap().allow_insecure().generate_from_seed(&SEED).unwrap()
}

fn reason<T>(result: Result<T, Error>) -> String {
    match result {
        Err(Error::MalformedKey { reason, .. }) => reason,
        other => panic!("not a malformed key: {:?}", other.err()),
    }
}

#[test]
fn typed_keys_sign_and_verify() {
    let key = SigningKey::<Gui184>::generate().unwrap();
    assert!(key.verifying_key().verify(MESSAGE, &key.sign(MESSAGE)).is_ok());
}

#[test]
fn every_changed_bit_makes_a_signature_invalid() {
    let (secret_key, public_key) = keys();
    let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
    assert_bits_matter(&public_key, &signature, 0..8 * signature.len());
}

#[test]
fn a_key_must_end_with_the_length_of_the_salt() {
    let (secret_key, public_key) = keys();
    let changed = |key: &[u8]| [&key[..key.len() - 1], &[17]].concat();
    let scheme = secret_key.scheme();
    assert!(
        reason(SecretKey::from_bytes(scheme, &changed(secret_key.as_bytes()))).contains("salt")
    );
    assert!(
        reason(PublicKey::from_bytes(scheme, &changed(public_key.as_bytes()))).contains("salt")
    );
}

#[test]
fn a_degenerate_secret_key_is_an_error() {
    let key = keys().0;
    let without = |start: usize, len: usize| {
        let mut bytes = key.as_bytes().to_vec();
        bytes[start..][..len].fill(0);
        SecretKey::from_bytes(key.scheme(), &bytes)
    };
    // Row 0 of T⁻¹, and then the coefficient of X³³, which follows five λ and ten α.
    assert!(reason(without(0, 25)).contains("singular"));
    assert!(reason(without(201 * 25 + (185 + 15) * 23, 23)).contains("leading"));
}
