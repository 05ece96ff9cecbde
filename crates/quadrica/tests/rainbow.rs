//! Rainbow beyond its first records: published digests, retries and bad keys.

mod common;

use common::{MESSAGE, SEED, assert_bits_matter, assert_signs_with_zeros, on_each_back_end};
use quadrica::nist::{self, STANDARD_ENTROPY};
use quadrica::{Error, Scheme, SecretKey};
use sha2::{Digest, Sha256};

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
fn singular_matrices_are_retried() {
    for (name, message, digest) in [
        ("rainbow-i", "2", "6efcebb1f4474ccca7e46829541e8899aa5a1f188a11d82fca4476bf0e33559b"),
        ("rainbow-i", "9", "dbf2f26f355a3ebe5a9de095193d4ff5014c56b6468e39c20c02686917cfe007"),
        ("rainbow-i", "84", "2d766bd27c1d815084dd3b69ff01e71d80db83554db64c4ffa43c28cab6bb007"),
        ("rainbow-iii", "75", "a75015cd4a2218ed9520b2017903986a5316f0afc4fdf4b95403741bca1051b9"),
        ("rainbow-iii", "353", "af9bf430058b396605463a7d0e9e8ba3b2ed218a0b46afcec8a3cc9f8bbe4ad4"),
        ("rainbow-v", "58", "827f800f5a25386a5cb7598ef6b1561f2fcb73f46b751f5fafc69689ed506551"),
        ("rainbow-v", "642", "74528063184eb44ab95d9699b8f5908bc279216f10d907c8aea22075f3c6ff47"),
        ("rainbow-2005", "87", "7ad4eb4dd0409958d7cf523b7d5357bf759432ac8774f59892686d6303f349c0"),
        ("rainbow-2005", "290", "530ba93b9132c898b14b3ce15dbc8a337b0e329b0a2048d2cffda1ecd755e638"),
    ] {
        assert_signs_with_zeros(name, message, digest);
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
