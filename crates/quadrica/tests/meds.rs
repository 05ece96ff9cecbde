//! What is particular to MEDS: repeated steps, threads and strict keys.

mod common;

use common::{MESSAGE, SEED, assert_bits_matter, rng};
use quadrica::{Backend, Error, PublicKey, Scheme, SecretKey, nist};
use sha2::{Digest, Sha256};

fn scheme(name: &str) -> Scheme {
    Scheme::by_name(name).unwrap().allow_insecure()
}

/// Record 0 of `meds-21595` with the entropy N, from the reference code, as N and the SHA-256 of
/// `pk`, `sk` and `sm`. In the first five a round fails, in the last twice. The next three have
/// zeros that are no failure. The last four do the like in key generation.
#[test]
fn failures_are_repeated_and_nothing_else_is() {
    for line in include_str!("meds-retries.txt").lines() {
        let n = line.split(' ').next().unwrap();
        let mut entropy = [0; 48];
        entropy[..2].copy_from_slice(&n.parse::<u16>().unwrap().to_le_bytes());
        for backend in Backend::available() {
            let scheme = scheme("meds-21595").with_backend(backend);
            let record = nist::records(&scheme, &entropy).next().unwrap().unwrap();
            nist::open(&scheme, &record.public_key, &record.signed_message).unwrap();
            let [pk, sk, sm] = [record.public_key, record.secret_key, record.signed_message]
                .map(|field| hex::encode(Sha256::digest(field)));
            assert_eq!(format!("{n} {pk} {sk} {sm}"), line, "{scheme:?}");
        }
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for name in ["meds-21595", "meds-21595-parhash", "meds-9923"] {
        let [one, three] = [1, 3].map(|threads: usize| {
            let scheme = scheme(name).with_threads(threads.try_into().unwrap());
            let (secret_key, public_key) = scheme.generate_from_seed(&SEED).unwrap();
            let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
            public_key.verify(MESSAGE, &signature).unwrap();
            signature
        });
        assert_eq!(one, three, "{name}");
    }
}

#[test]
fn progress_rises_once() {
    let (sender, reports) = std::sync::mpsc::channel();
    let scheme = scheme("meds-21595-parhash")
        .with_progress(move |done, total| sender.send((done, total)).unwrap());
    scheme.generate_from_seed(&SEED).unwrap().0.sign(MESSAGE).unwrap();
    let reports: Vec<_> = reports.try_iter().collect();
    let total = reports[0].1;
    // At least one report for each eight of the 144 rounds, which are hashed together.
    assert!(total >= 18 && reports.into_iter().eq((0..=total).map(|done| (done, total))));
}

#[test]
fn no_flipped_bit_verifies() {
    for (name, step) in [("meds-21595-parhash", 997), ("meds-13220", 1009)] {
        let (secret_key, public_key) = scheme(name).generate_from_seed(&SEED).unwrap();
        let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
        let digest_and_salt = [1, 256, 257, 512].map(|back| 8 * signature.len() - back);
        assert_bits_matter(
            &public_key,
            &signature,
            (0..8 * signature.len()).step_by(step).chain(digest_and_salt),
        );
    }
}

#[test]
fn keys_have_one_encoding() {
    let scheme = scheme("meds-21595");
    let (secret_key, public_key) = scheme.generate_from_seed(&SEED).unwrap();
    let padded = |bytes: &[u8]| [&bytes[..bytes.len() - 1], &[0x10]].concat();
    let excessive = |bytes: &[u8]| [&bytes[..65], &[0xff; 3], &bytes[68..]].concat();
    for change in [padded, excessive] {
        let public = PublicKey::from_bytes(&scheme, &change(public_key.as_bytes()));
        let secret = SecretKey::from_bytes(&scheme, &change(secret_key.as_bytes()));
        assert!(matches!(public, Err(Error::MalformedKey { .. })));
        assert!(matches!(secret, Err(Error::MalformedKey { .. })));
    }
}
