//! Rainbow beyond its first records: published digests, retries and bad keys.

mod common;

use quadrica::nist::{self, STANDARD_ENTROPY};
use quadrica::{Error, Scheme, SecretKey};
use sha2::{Digest, Sha256};

use common::{MESSAGE, SEED, assert_bits_matter, on_each_back_end};

/// PQClean's `nistkat-sha256` of each set: the SHA-256 of the text of its first record.
const PUBLISHED: &str = include_str!("vectors/rainbow.sha256");

fn scheme(name: &str) -> Scheme {
    Scheme::by_name(name).unwrap().allow_insecure()
}

#[test]
fn published_digests() {
    for (name, digest) in PUBLISHED.lines().map(|line| line.split_once(' ').unwrap()) {
        for scheme in on_each_back_end(name) {
            let mut file = Vec::new();
            nist::write_responses(&scheme, &STANDARD_ENTROPY, 1, &mut file).unwrap();
            let record = str::from_utf8(&file).unwrap().split("\n\n").nth(1).unwrap();
            assert_eq!(hex::encode(Sha256::digest(format!("{record}\n"))), digest, "{scheme:?}");
        }
    }
}

#[test]
fn every_bit_of_a_signature_matters() {
    for name in ["rainbow-2005", "rainbow-i-cz"] {
        let (secret_key, public_key) = scheme(name).generate_from_seed(&SEED).unwrap();
        let signature = secret_key.sign(MESSAGE).unwrap();
        assert_bits_matter(&public_key, &signature, 0..8 * signature.len());
    }
}

#[test]
fn a_key_is_checked_as_far_as_its_seed_goes() {
    for (name, seed_gives_f) in [("rainbow-i", true), ("rainbow-i-cz", false)] {
        let scheme = scheme(name);
        let (key, _) = scheme.generate_from_seed(&SEED).unwrap();
        for (at, found) in [(0, true), (32, true), (1000, true), (100_000, seed_gives_f)] {
            let mut bytes = key.as_bytes().to_vec();
            bytes[at] ^= 1;
            let changed = SecretKey::from_bytes(&scheme, &bytes);
            assert_eq!(changed.is_err(), found, "{name}, byte {at}");
        }
    }
}

#[test]
fn a_key_that_cannot_sign_is_an_error() {
    let scheme = scheme("rainbow-2005");
    let mut key = scheme.generate_from_seed(&SEED).unwrap().0.as_bytes().to_vec();
    // First only the last layer is singular, then every one.
    for start in [key.len() - (253 + 22 * 11) * 11, 0] {
        key[start..].fill(0);
        assert!(matches!(scheme.sign(&key, MESSAGE), Err(Error::MalformedKey { .. })));
    }
}

#[test]
fn a_typed_key_without_its_public_seed_is_loaded() {
    use quadrica::insecure::rainbow::RainbowICz;
    use quadrica::signature::{Keypair, Signer, Verifier};
    use quadrica::{SigningKey, VerifyingKey};

    let made = SigningKey::<RainbowICz>::generate_from_seed(&SEED).unwrap();
    let loaded = SigningKey::<RainbowICz>::from_bytes(made.as_bytes()).unwrap();
    assert_eq!(loaded.sign(b"message"), made.sign(b"message"));
    assert_eq!(loaded.verifying_key(), made.verifying_key());
    let saved = VerifyingKey::<RainbowICz>::from_bytes(loaded.verifying_key().as_bytes()).unwrap();
    saved.verify(b"message", &made.sign(b"message")).unwrap();
    assert!(saved.verify(b"massage", &made.sign(b"message")).is_err());
    assert_ne!(saved, SigningKey::generate_from_seed(&[9; 32]).unwrap().verifying_key());
}
