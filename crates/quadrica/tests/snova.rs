//! SNOVA beyond its first records: published digests, retries, custom sets and bad keys.

mod common;

use common::{
    MESSAGE, SEED, assert_bits_matter, assert_prepared_keys_agree, assert_signs_with_zeros,
    hundred_records, on_each_back_end, rng, rows,
};
use quadrica::nist::{self, STANDARD_ENTROPY};
use quadrica::{Error, Scheme, SecretKey, Status};
use sha2::{Digest, Sha256};

/// `KAT_DIGESTS.sha256` of github.com/PQCLAB-SNOVA/SNOVA, at commit d88ef38.
const PUBLISHED: &str = include_str!("vectors/snova.sha256");

/// A set, a message whose first system is singular, and the SHA-256 of the signed message. They are
/// from a Python model of the authors' code.
const RETRIES: &str = include_str!("snova-retries.txt");

fn check_published(scheme: &Scheme, digest: &str) {
    let name = &scheme.name()["snova-".len()..];
    let (set, twin) = name.strip_suffix("-aes").map_or((name, ""), |set| (set, "_AES"));
    let sizes = match set {
        "i-k" => "29_3_16_4_8_5_96",
        "i-b" => "27_4_16_4_6_5_96",
        "i-s" => "27_5_16_4_4_5_80",
        "iii-k" => "38_4_16_4_8_7_128",
        "iii-b" => "38_5_16_4_6_7_120",
        "iii-s" => "38_6_16_4_5_7_120",
        "v-k" => "40_4_16_5_8_6_160",
        "v-b" => "40_5_16_5_6_6_150",
        _ => "40_6_16_5_5_6_150",
    };
    let file = Sha256::new_with_prefix(format!("# SNOVA_{sizes}{twin}\n\n"));
    let found = file.chain_update(hundred_records(scheme)).finalize();
    assert_eq!(hex::encode(found), digest, "{scheme:?}");
}

#[test]
fn published_digests() {
    for [name, digest] in rows(PUBLISHED) {
        check_published(&Scheme::by_name(name).unwrap(), digest);
    }
}

#[test]
#[ignore = "slow: 1,800 records on each back end"]
fn published_digests_everywhere() {
    for [name, digest] in rows(PUBLISHED) {
        on_each_back_end(name).for_each(|scheme| check_published(&scheme, digest));
    }
}

#[test]
fn singular_systems_are_retried() {
    for [name, message, digest] in rows(RETRIES) {
        assert_signs_with_zeros(name, message, digest);
    }
}

#[test]
fn prepared_keys_agree_and_other_lengths_are_refused() {
    let sets = ["snova-i-k", "snova-i-s-aes", "snova-v-b"];
    sets.into_iter().flat_map(on_each_back_end).for_each(|set| assert_prepared_keys_agree(&set));
}

#[test]
fn a_secret_key_whose_hash_is_not_its_own_is_refused() {
    let scheme = Scheme::by_name("snova-i-k").unwrap();
    let (key, _) = scheme.generate_from_seed(&SEED).unwrap();
    // A byte of the public seed, of the secret seed, and of the hash.
    for at in [0, 16, 48, 95] {
        let mut bytes = key.as_bytes().to_vec();
        bytes[at] ^= 1;
        assert!(matches!(SecretKey::from_bytes(&scheme, &bytes), Err(Error::MalformedKey { .. })));
        assert!(matches!(scheme.sign(&bytes, MESSAGE), Err(Error::MalformedKey { .. })));
    }
}

#[test]
fn a_custom_name_of_a_named_set_gives_its_bytes_and_its_status() {
    let [custom, named] = ["snova:v=27,o=5,d=4,r=4,m=5,aes=1", "snova-i-s-aes"]
        .map(|name| Scheme::by_name(name).unwrap());
    assert_eq!(custom.security(), named.security());
    let [a, b] =
        [&custom, &named].map(|set| nist::records(set, &STANDARD_ENTROPY).next().unwrap().unwrap());
    assert!(a == b);
}

#[test]
fn every_bit_of_a_custom_signature_matters() {
    for sizes in ["v=5,o=3,d=2,r=3,m=3", "v=4,o=1,d=3,r=4,m=2,aes=1", "v=2,o=2,d=5,r=5,m=1"] {
        for scheme in on_each_back_end(&format!("snova:{sizes}")).step_by(3) {
            assert_eq!(scheme.security().status, Status::Unknown);
            let (secret_key, public_key) = scheme.generate_from_seed(&SEED).unwrap();
            let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
            assert_bits_matter(&public_key, &signature, 0..8 * signature.len());
        }
    }
}

#[test]
fn custom_sets_of_every_shape_sign() {
    let mut accepted = 0;
    for d in 2..=5 {
        for (r, o) in (d..=8).flat_map(|r| [1, 3, 32 / d].map(|o| (r, o))) {
            for (v, m) in [(2 * o, 32), (o + 3, o), (100, 2)] {
                let Ok(scheme) = Scheme::by_name(&format!("snova:v={v},o={o},d={d},r={r},m={m}"))
                else {
                    continue;
                };
                assert_prepared_keys_agree(&scheme.allow_insecure());
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100, "{accepted}");
}

#[test]
fn impossible_custom_sets_are_refused_with_the_reason() {
    for (sizes, reason) in [
        ("v=6,o=2,d=6,r=6,m=2", "d must be"),
        ("v=6,o=2,d=3,r=9,m=2", "r must be"),
        ("v=20,o=9,d=4,r=4,m=9", "o·d must be"),
        ("v=1,o=2,d=4,r=4,m=2", "v must be"),
        ("v=6,o=2,d=4,r=4,m=0", "dependent"),
        ("v=5,o=2,d=3,r=4,m=2", "must be even"),
    ] {
        let error = Scheme::by_name(&format!("snova:{sizes}")).unwrap_err();
        assert!(error.to_string().contains(reason), "{sizes}: {error}");
    }
}
