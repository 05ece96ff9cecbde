//! The typed keys, through the RustCrypto traits.

mod common;

use common::{MESSAGE, SEED, keys, rng, signature};
use quadrica::insecure::gemss::{Gemss128, RedGemss128};
use quadrica::signature::{
    Keypair, MultipartVerifier, RandomizedMultipartSigner, RandomizedSigner, SignatureEncoding,
    Signer, Verifier,
};
use quadrica::{PublicKey, SecretKey, Signature, SigningKey, VerifyingKey};

fn key() -> SigningKey<RedGemss128> {
    SigningKey::generate_from_seed(&SEED).unwrap()
}

#[test]
fn signs_and_verifies() {
    let key = SigningKey::<RedGemss128>::generate().unwrap();
    let signature = key.sign(MESSAGE);
    assert!(key.verifying_key().verify(MESSAGE, &signature).is_ok());
    assert!(key.verifying_key().verify(b"massage", &signature).is_err());
}

#[test]
fn a_message_in_parts_is_their_concatenation() {
    let key = key();
    let parts = [&b"mes"[..], b"", b"sage"];
    let whole = key.sign_with_rng(&mut rng(), MESSAGE);
    assert_eq!(whole.to_bytes(), signature());
    assert_eq!(key.multipart_sign_with_rng(&mut rng(), &parts), whole);
    assert!(key.verifying_key().multipart_verify(&parts, &whole).is_ok());
}

#[test]
fn a_signature_decodes_only_at_its_length() {
    assert_eq!(Signature::<RedGemss128>::try_from(&signature()[..]).unwrap().to_vec(), signature());
    assert!(Signature::<Gemss128>::try_from(&signature()[..]).is_err());
}

#[test]
fn converts_to_and_from_untyped_keys() {
    let (secret_key, public_key) = keys();
    let loaded = SigningKey::<RedGemss128>::from_bytes(secret_key.as_bytes()).unwrap();
    assert_eq!(loaded.verifying_key(), VerifyingKey::from_bytes(public_key.as_bytes()).unwrap());
    assert_eq!(PublicKey::from(key().verifying_key()), public_key);
    assert_eq!(SecretKey::from(key()).as_bytes(), secret_key.as_bytes());
}

#[test]
fn a_key_of_another_set_does_not_convert() {
    let (secret_key, public_key) = keys();
    let error = SigningKey::<Gemss128>::try_from(secret_key).unwrap_err();
    assert_eq!(error.to_string(), "malformed key: it is a key of redgemss128, not of gemss128");
    assert!(VerifyingKey::<Gemss128>::try_from(public_key).is_err());
}
