//! What is particular to DualModeMS, at its toy size: threads, progress, padding and messages.

mod common;

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use common::{MESSAGE, SEED, assert_bits_matter, rng};
use quadrica::insecure::dualmodems::DualModeMsToy;
use quadrica::signature::{Keypair, MultipartVerifier, Signer};
use quadrica::{Error, Message, Scheme, SecretKey, SigningKey};

fn toy() -> Scheme {
    Scheme::by_name("dualmodems-toy").unwrap().allow_insecure()
}

#[test]
fn typed_keys_sign_and_verify() {
    let key = SigningKey::<DualModeMsToy>::generate().unwrap();
    assert!(key.verifying_key().multipart_verify(&[b"mes", b"sage"], &key.sign(MESSAGE)).is_ok());
}

#[test]
fn any_number_of_threads_gives_one_key_and_steady_progress() {
    let expected = toy().generate_from_seed(&SEED).unwrap().0;
    for threads in [1, 2, 3, 7] {
        let reports = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&reports);
        let scheme = toy()
            .with_threads(NonZeroUsize::new(threads).unwrap())
            .with_progress(move |done, total| log.lock().unwrap().push((done, total)));
        let key = scheme.generate_from_seed(&SEED).unwrap().0;
        assert!(key.as_bytes() == expected.as_bytes(), "{threads} threads");

        let assert_steady = || {
            let reports = std::mem::take(&mut *reports.lock().unwrap());
            let total = reports[0].1;
            assert!(total > 1 && reports.into_iter().eq((0..=total).map(|done| (done, total))));
        };
        assert_steady();
        key.sign(MESSAGE).unwrap();
        assert_steady();
    }
}

/// The top bit of a word is padding in every opening, and at the end of every vector.
#[test]
fn both_ends_of_every_word_of_a_signature_matter() {
    let (secret_key, public_key) = toy().generate_from_seed(&SEED).unwrap();
    let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
    let bits = (0..8 * signature.len()).filter(|bit| matches!(bit % 64, 0 | 63));
    assert_bits_matter(&public_key, &signature, bits);
}

#[test]
fn a_message_needs_no_stated_length() {
    let (secret_key, public_key) = toy().generate_from_seed(&SEED).unwrap();
    for len in [0, 32, 100_000] {
        let bytes = vec![7; len];
        let signature = secret_key.sign(Message::from_reader(&bytes[..])).unwrap();
        public_key.verify(&bytes, &signature).unwrap();
        public_key
            .verify(Message::from_reader_with_len(&bytes[..], len as u64), &signature)
            .unwrap();
    }
    let overstated = secret_key.sign(Message::from_reader_with_len(MESSAGE, u64::MAX));
    assert!(matches!(overstated, Err(Error::MessageRead(_))));
}

#[test]
fn a_secret_key_with_padding_bits_is_refused() {
    let mut bytes = toy().generate_from_seed(&SEED).unwrap().0.as_bytes().to_vec();
    // Bit 68 of the first coefficient.
    bytes[8] |= 0x10;
    let error = SecretKey::from_bytes(&toy(), &bytes).unwrap_err();
    assert_eq!(error.to_string(), "malformed key: one of its padding bits is set");
}
