//! MAYO beyond its first records: published digests, retries, custom sets and bad input.

mod common;

use common::{
    MESSAGE, SEED, Zeros, assert_bits_matter, assert_prepared_keys_agree, assert_signs_with_zeros,
    hundred_records, on_each_back_end, rng, rows,
};
use quadrica::nist::{self, STANDARD_ENTROPY};
use quadrica::{Error, Scheme, Status};
use sha2::{Digest, Sha256};

/// The entries `all` of liboqs's `tests/KATs/sig/kats.json`, for round 3 at commit c714ff9.
const PUBLISHED: &str = include_str!("vectors/mayo.sha256");

/// A set, a message whose first system is short of rank or has a free column among its first m, and
/// the SHA-256 of the signed message. They are from a Python model of the authors' code.
const RETRIES: &str = include_str!("mayo-retries.txt");

fn check_published(scheme: &Scheme, digest: &str) {
    let mut records = hundred_records(scheme);
    records.pop();
    assert_eq!(hex::encode(Sha256::digest(records)), digest, "{scheme:?}");
}

#[test]
fn published_digests() {
    for [name, digest] in rows(PUBLISHED) {
        let schemes = on_each_back_end(name);
        let vector = schemes.filter(|set| set.backend().name().starts_with(['a', 'n']));
        vector.for_each(|scheme| check_published(&scheme, digest));
    }
}

#[test]
#[ignore = "slow: 800 records without a vector unit"]
fn published_digests_everywhere() {
    for [name, digest] in rows(PUBLISHED) {
        on_each_back_end(name).for_each(|scheme| check_published(&scheme, digest));
    }
}

#[test]
fn retries_and_early_free_columns() {
    for [name, message, digest] in rows(RETRIES) {
        assert_signs_with_zeros(name, message, digest);
        let scheme = Scheme::by_name(name).unwrap().allow_insecure();
        let signer = scheme.generate_with_rng(&mut Zeros).unwrap().0.prepare().unwrap();
        let signature = signer.sign_with_rng(message, &mut Zeros).unwrap();
        assert_eq!(hex::encode(Sha256::digest([&signature, message.as_bytes()].concat())), digest);
    }
}

#[test]
fn prepared_keys_agree_and_other_lengths_are_refused() {
    let sets = ["mayo-1", "mayo-2", "mayo-r2-2", "mayo-5"];
    sets.into_iter().flat_map(on_each_back_end).for_each(|set| assert_prepared_keys_agree(&set));
}

#[test]
fn a_custom_name_of_a_named_set_gives_its_bytes_and_its_status() {
    for (custom, named) in [
        ("mayo:n=86,m=64,o=13,k=5", "mayo-2"),
        ("MAYO:round=2,seed=32,digest=48,n=118,m=108,o=10,k=11", "mayo-r2-3"),
    ] {
        let [custom, named] = [custom, named].map(|name| Scheme::by_name(name).unwrap());
        assert_eq!(custom.security(), named.security());
        let [a, b] = [&custom, &named]
            .map(|set| nist::records(set, &STANDARD_ENTROPY).next().unwrap().unwrap());
        assert!(a == b, "{custom}");
    }
}

#[test]
fn every_bit_of_a_custom_signature_matters() {
    for sizes in ["n=21,m=16,o=4,k=4", "n=14,m=10,o=5,k=3,round=2", "n=9,m=6,o=3,k=2"] {
        for scheme in on_each_back_end(&format!("mayo:{sizes}")) {
            assert_eq!(scheme.security().status, Status::Unknown);
            let (secret_key, public_key) = scheme.generate_from_seed(&SEED).unwrap();
            let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
            assert_bits_matter(&public_key, &signature, 0..8 * signature.len());
        }
    }
}

#[test]
fn the_largest_custom_sets_sign() {
    for sizes in ["n=256,m=160,o=10,k=17", "n=128,m=126,o=64,k=2", "n=130,m=160,o=64,k=17"] {
        assert_prepared_keys_agree(&on_each_back_end(&format!("mayo:{sizes}")).next().unwrap());
    }
}

#[test]
fn impossible_custom_sets_are_refused_with_the_reason() {
    for (sizes, reason) in [
        ("n=20,m=15,o=4,k=4", "m must be even"),
        ("n=140,m=128,o=12,k=11", "no modulus"),
        ("n=20,m=16,o=3,k=4", "k·o must be at least m"),
        ("n=20,m=16,o=4,k=5", "at most m − 3"),
        ("n=15,m=10,o=5,k=3", "n or k must be even"),
        ("n=300,m=16,o=4,k=4", "n must be"),
        ("n=20,m=16,o=4,k=4,round=1", "round must be"),
        ("n=20,m=16,o=4,k=65535", "at most m − 3"),
    ] {
        let error = Scheme::by_name(&format!("mayo:{sizes}")).unwrap_err();
        assert!(error.to_string().contains(reason), "{sizes}: {error}");
    }
}

/// Sets 3 and 5 have the same keys in both rounds.
#[test]
fn a_signature_of_one_round_fails_in_the_other() {
    let [new, old] = ["mayo-3", "mayo-r2-3"].map(|name| Scheme::by_name(name).unwrap());
    let (secret_key, public_key) = new.generate_with_rng(&mut rng()).unwrap();
    let signature = secret_key.sign(MESSAGE).unwrap();
    let verdict = old.verify(public_key.as_bytes(), MESSAGE, &signature);
    assert!(matches!(verdict, Err(Error::InvalidSignature)));
}
