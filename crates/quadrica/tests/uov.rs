//! UOV beyond its first records: published digests, retries, custom sets and bad keys.

mod common;

use std::io::{self, Write};

use quadrica::nist::{self, STANDARD_ENTROPY};
use quadrica::{Error, PublicKey, Scheme, SecretKey, Status, VerifyingKey, uov};
use sha2::{Digest, Sha256};

use common::{MESSAGE, SEED, assert_bits_matter, on_each_back_end, rng};

/// The SHA-256 of each set's response file, from `SHA256SUMS` in github.com/pqov/pqov: commit
/// f82ec0a for round 3, and 49dc53c for round 2.
const PUBLISHED: &str = include_str!("vectors/uov.sha256");

/// Hashes a response file from the end of its title on.
struct AfterTitle {
    hash: Sha256,
    in_title: bool,
}

impl Write for AfterTitle {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let skipped = bytes.iter().take_while(|&&byte| self.in_title && byte != b'\n').count();
        self.in_title &= skipped == bytes.len();
        self.hash.update(&bytes[skipped..]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn check_published(scheme: &Scheme) {
    let name = scheme.name();
    let (set, form) = name.find("-pkc").map_or((name, "-classic"), |at| name.split_at(at));
    let sizes = match set {
        "uov-ip" => "256,119,45",
        "uov-iii" => "256,193,72",
        "uov-v" => "256,259,96",
        "uov-r2-ip" => "256,112,44",
        "uov-r2-iii" => "256,184,72",
        "uov-r2-v" => "256,244,96",
        _ => "16,160,64",
    };
    let hash = Sha256::new_with_prefix(format!("# OV({sizes}){form}"));
    let mut file = AfterTitle { hash, in_title: true };
    nist::write_responses(scheme, &STANDARD_ENTROPY, 100, &mut file).unwrap();
    let line = format!("{name} {}", hex::encode(file.hash.finalize()));
    assert!(PUBLISHED.lines().any(|published| published == line), "{scheme:?}");
}

#[test]
fn published_digests_at_level_one() {
    for name in ["uov-ip-pkc-skc", "uov-is-pkc-skc", "uov-r2-ip-pkc-skc"] {
        check_published(&Scheme::by_name(name).unwrap());
    }
}

#[test]
#[ignore = "slow: the response files add up to many gigabytes"]
fn published_digests_everywhere() {
    let names = PUBLISHED.lines().map(|line| line.split_once(' ').unwrap().0);
    let schemes = names.flat_map(on_each_back_end);
    schemes
        .filter(|set| !set.backend().name().starts_with("stand-in"))
        .for_each(|set| check_published(&set));
}

#[test]
fn a_custom_name_of_a_named_set_gives_its_bytes() {
    for (custom, named) in
        [("uov:q=16,n=160,m=64", "uov-is"), ("UOV:skc=1,pkc=1,m=45,n=119,q=256", "uov-ip-pkc-skc")]
    {
        let [custom, named] = [custom, named].map(|name| Scheme::by_name(name).unwrap());
        assert_eq!(custom.security(), named.security());
        let [a, b] = [&custom, &named]
            .map(|set| nist::records(set, &STANDARD_ENTROPY).next().unwrap().unwrap());
        assert!(a == b, "{custom}");
    }
}

#[test]
fn every_bit_of_a_custom_signature_matters() {
    for sizes in ["q=16,n=24,m=10", "q=256,n=13,m=5", "q=256,n=40,m=33", "q=16,n=70,m=66"] {
        for form in ["", ",pkc=1", ",pkc=1,skc=1"] {
            for scheme in on_each_back_end(&format!("uov:{sizes}{form}")) {
                let (secret_key, public_key) = scheme.generate_from_seed(&SEED).unwrap();
                let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
                assert_bits_matter(&public_key, &signature, 0..8 * signature.len());
            }
        }
    }
}

#[test]
fn impossible_parameters_name_the_rule() {
    for (options, rule) in [
        ("q=31,n=24,m=8", "16 or 256"),
        ("q=16,n=25,m=8", "even"),
        ("q=256,n=8,m=8", "more than m"),
        ("q=256,n=8,m=0", "from 1 to 256"),
        ("q=256,n=513,m=8", "at most 512"),
        ("q=256,n=24,m=8,skc=1", "needs pkc=1"),
        ("q=256,n=24", "value for m"),
    ] {
        let message = Scheme::by_name(&format!("uov:{options}")).unwrap_err().to_string();
        assert!(message.contains(rule), "{options}: {message}");
    }
}

#[test]
fn only_the_sets_below_their_claim_need_permission() {
    Scheme::by_name("uov-ip").unwrap().generate().unwrap();
    let refusal = Scheme::by_name("uov-r2-ip").unwrap().generate().unwrap_err();
    assert!(matches!(refusal, Error::InsecureScheme { status: Status::BelowClaim, .. }));
}

#[test]
fn a_key_of_the_other_round_is_named() {
    let (_, key) = Scheme::by_name("uov-r2-is").unwrap().generate().unwrap();
    let key = PublicKey::from_pem(key.to_pem()).unwrap();
    let message = VerifyingKey::<uov::Is>::try_from(key).unwrap_err().to_string();
    assert!(message.contains("uov-r2-is (UOV round 2), not of uov-is (UOV round 3)"), "{message}");
}

#[test]
fn a_change_to_any_part_of_an_expanded_key_is_found() {
    let scheme = Scheme::by_name("uov-ip").unwrap();
    let (key, _) = scheme.generate_from_seed(&SEED).unwrap();
    for at in [0, 32, 10_000, scheme.secret_key_len() - 1] {
        let mut bytes = key.as_bytes().to_vec();
        bytes[at] ^= 1;
        let changed = SecretKey::from_bytes(&scheme, &bytes);
        assert!(matches!(changed, Err(Error::MalformedKey { .. })), "byte {at}");
    }
}

/// With one vinegar variable and one equation, S is P2: the second byte of the public key.
#[test]
fn a_seed_whose_key_cannot_sign_is_refused() {
    let scheme = Scheme::by_name("uov:q=256,n=2,m=1").unwrap().allow_insecure();
    let mut refused = 0;
    for number in 0..4096_u16 {
        let mut seed = [0; 32];
        seed[..2].copy_from_slice(&number.to_le_bytes());
        match scheme.generate_from_seed(&seed) {
            Ok((_, public_key)) => assert_ne!(public_key.as_bytes()[1], 0),
            Err(Error::UnusableKey) => refused += 1,
            Err(error) => panic!("{error}"),
        }
    }
    assert!((4..=32).contains(&refused), "{refused} refused, where 16 are expected");
}

#[test]
fn every_new_key_of_the_smallest_sets_signs() {
    for sizes in ["q=16,n=4,m=2", "q=256,n=2,m=1", "q=256,n=5,m=4,pkc=1,skc=1"] {
        let scheme = Scheme::by_name(&format!("uov:{sizes}")).unwrap().allow_insecure();
        for _ in 0..10_000 {
            let (secret_key, public_key) = scheme.generate().unwrap();
            public_key.verify(MESSAGE, &secret_key.sign(MESSAGE).unwrap()).unwrap();
        }
    }
}

#[test]
fn a_key_that_cannot_sign_is_an_error() {
    let scheme = Scheme::by_name("uov:q=256,n=13,m=5").unwrap();
    let result = scheme.sign(&vec![0; scheme.secret_key_len()], MESSAGE);
    assert!(matches!(result, Err(Error::MalformedKey { .. })));
}
