//! QR-UOV beyond its first records: published digests, retries, custom sets and strict encodings.

mod common;

use common::{
    MESSAGE, Replay, SEED, assert_bits_matter, assert_prepared_keys_agree, hundred_records,
    on_each_back_end, rng, rows,
};
use quadrica::exchange::System;
use quadrica::hazmat::{self, odd_prime};
use quadrica::key_file::Key;
use quadrica::nist::{self, STANDARD_ENTROPY};
use quadrica::rand_core::Rng;
use quadrica::{Error, PublicKey, Scheme, Status};
use sha2::{Digest, Sha256};
use shake::{ExtendableOutput, Shake256};

/// The entries `all` of liboqs's `tests/KATs/sig/kats.json`, from its pull request 2582.
const PUBLISHED: &str = include_str!("vectors/qr-uov.sha256");

/// A set, the number that `seed_y` is, and the SHA-256 of the signed message `abc`. Each has a free
/// column, or a w that begins with zero. They are from a Python model of the authors' code.
const RETRIES: &str = include_str!("qr-uov-retries.txt");

fn check_published(scheme: &Scheme, digest: &str) {
    let mut records = hundred_records(scheme);
    records.pop();
    assert_eq!(hex::encode(Sha256::digest(records)), digest, "{scheme:?}");
}

#[test]
fn published_digests_at_level_one() {
    for [name, digest] in rows(PUBLISHED).into_iter().filter(|[name, _]| name.contains("-i-")) {
        check_published(&Scheme::by_name(name).unwrap(), digest);
    }
}

#[test]
#[ignore = "slow: 3,000 records on each back end"]
fn published_digests_everywhere() {
    for [name, digest] in rows(PUBLISHED) {
        let schemes = on_each_back_end(name);
        let real = schemes.filter(|set| !set.backend().name().starts_with("stand-in"));
        real.for_each(|scheme| check_published(&scheme, digest));
    }
}

#[test]
fn free_columns_take_their_values_and_salts_are_drawn_again() {
    for [name, seed_y, digest] in rows(RETRIES) {
        let mut seeds = [0; 96];
        seeds[..4].copy_from_slice(&seed_y.parse::<u32>().unwrap().to_le_bytes());
        for scheme in on_each_back_end(name) {
            let signed = nist::sign(&scheme, &[0; 32], b"abc", &mut Replay(&seeds)).unwrap();
            assert_eq!(hex::encode(Sha256::digest(&signed)), digest, "{scheme:?}, {seed_y}");
        }
    }
}

#[test]
fn prepared_keys_agree_and_other_lengths_are_refused() {
    let sets = ["qr-uov-i-q127-l3-aes", "qr-uov-i-q31-l3-shake", "qr-uov-i-q127-l10-aes"];
    sets.into_iter().flat_map(on_each_back_end).for_each(|set| assert_prepared_keys_agree(&set));
}

/// It has 15 elements of 5 bits in a signature and 54 in a key, so both have fill bits.
const TOY: &str = "qr-uov:q=31,l=3,v=9,m=6";
const SALT_LEN: usize = 16;

/// Element `index` of 5 bits, after `start` bytes.
fn element(bytes: &[u8], start: usize, index: usize) -> u8 {
    (0..5)
        .map(|bit| (bytes[start + (5 * index + bit) / 8] >> ((5 * index + bit) % 8) & 1) << bit)
        .sum()
}

fn set_element(bytes: &mut [u8], start: usize, index: usize, value: u8) {
    let change = element(bytes, start, index) ^ value;
    for bit in 0..5 {
        bytes[start + (5 * index + bit) / 8] ^= (change >> bit & 1) << ((5 * index + bit) % 8);
    }
}

/// A key, and one of its signatures in which some element is zero.
fn signed_toy() -> (PublicKey, Vec<u8>) {
    let scheme = Scheme::by_name(TOY).unwrap().allow_insecure();
    let (secret_key, public_key) = scheme.generate_from_seed(&SEED).unwrap();
    let mut rng = rng();
    let mut signatures =
        std::iter::repeat_with(|| secret_key.sign_with_rng(MESSAGE, &mut rng).unwrap());
    let signature =
        signatures.find(|bytes| (0..15).any(|i| element(bytes, SALT_LEN, i) == 0)).unwrap();
    public_key.verify(MESSAGE, &signature).unwrap();
    (public_key, signature)
}

fn assert_refused(key: &PublicKey, signature: &[u8]) {
    for result in
        [key.verify(MESSAGE, signature), key.prepare().unwrap().verify(MESSAGE, signature)]
    {
        assert!(matches!(result, Err(Error::InvalidSignature)));
    }
}

/// The target is worked out here, from sections 2 and 4 of the specification.
#[test]
fn a_signature_solves_the_system_of_its_key() {
    let (key, signature) = signed_toy();
    let mut mu = [0; 64];
    Shake256::digest_xof([&key.as_bytes()[..16], MESSAGE].concat(), &mut mu);
    let mut stream = [0; 6 + 2 + 128];
    Shake256::digest_xof([&mu, &signature[..SALT_LEN]].concat(), &mut stream);
    let stream = stream.map(|byte| byte & 31);
    let mut fills = stream[6..].iter().filter(|&&element| element != 31);
    let t: Vec<u8> =
        stream[..6].iter().map(|t| *if *t == 31 { fills.next().unwrap() } else { t }).collect();
    let w: Vec<u8> = (0..15).map(|i| element(&signature, SALT_LEN, i)).collect();
    assert_eq!(System::try_from(Key::from(key)).unwrap().evaluate(&w).unwrap(), t);
}

/// The system comes from the public key's bytes, and the preimage from the secret key's. With q = 7,
/// one linear system in six is singular.
#[test]
fn the_system_undoes_the_trapdoor() {
    for (name, q, n, m) in [
        ("qr-uov-i-q127-l3-shake", 127, 210, 54),
        ("qr-uov:q=7,l=10,v=30,m=20", 7, 50, 20),
        ("qr-uov:q=31,l=10,v=20,m=10", 31, 30, 10),
    ] {
        let scheme = Scheme::by_name(name).unwrap().allow_insecure();
        let (secret_key, public_key) = scheme.generate_from_seed(&SEED).unwrap();
        let system = odd_prime::system(&public_key).unwrap();
        assert_eq!((system.field().order(), system.variables(), system.equations()), (q, n, m));
        let mut rng = rng();
        for _ in 0..30 {
            let target: Vec<u16> = (0..m).map(|_| rng.next_u32() as u16 % q).collect();
            let preimage = odd_prime::invert_with_rng(&secret_key, &target, &mut rng).unwrap();
            assert_eq!(system.evaluate(&preimage).unwrap(), target, "{name}");
        }
        for target in [vec![q; m], vec![0; m - 1]] {
            let result = odd_prime::invert(&secret_key, &target);
            assert!(matches!(result, Err(Error::InvalidParameters { .. })), "{result:?}");
        }
        // Both w and −w stand for the one signature.
        let target = odd_prime::target(&public_key, MESSAGE).unwrap();
        let w = odd_prime::invert_with_rng(&secret_key, &target, &mut rng).unwrap();
        for point in [w.iter().map(|element| (q - element) % q).collect(), w] {
            public_key.verify(MESSAGE, &odd_prime::signature(&scheme, &point).unwrap()).unwrap();
        }
        for point in [vec![q; n], vec![0; n - 1], vec![0; n + 1]] {
            let result = odd_prime::signature(&scheme, &point);
            assert!(matches!(result, Err(Error::InvalidParameters { .. })), "{result:?}");
        }
        assert!(hazmat::system(public_key).unwrap_err().to_string().contains("odd prime"));
    }
}

#[test]
fn a_signature_with_q_for_zero_is_refused() {
    let (key, mut signature) = signed_toy();
    let zero = (0..15).rfind(|&i| element(&signature, SALT_LEN, i) == 0).unwrap();
    set_element(&mut signature, SALT_LEN, zero, 31);
    assert_refused(&key, &signature);
}

#[test]
fn a_signature_with_a_fill_bit_is_refused() {
    let (key, mut signature) = signed_toy();
    *signature.last_mut().unwrap() |= 1 << (15 * 5 % 8);
    assert_refused(&key, &signature);
}

/// The equations are homogeneous, so they hold at −w too.
#[test]
fn a_negated_signature_is_refused() {
    let (key, mut signature) = signed_toy();
    for i in 0..15 {
        let negated = (31 - element(&signature, SALT_LEN, i)) % 31;
        set_element(&mut signature, SALT_LEN, i, negated);
    }
    assert_refused(&key, &signature);
}

#[test]
fn a_public_key_with_q_or_a_fill_bit_is_refused() {
    let (key, signature) = signed_toy();
    let mut with_fill_bit = key.as_bytes().to_vec();
    *with_fill_bit.last_mut().unwrap() |= 1 << (54 * 5 % 8);
    let with_q = (0..54).map(|i| {
        let mut bytes = key.as_bytes().to_vec();
        set_element(&mut bytes, 16, i, 31);
        bytes
    });
    for bytes in with_q.chain([with_fill_bit]) {
        let scheme = key.scheme();
        assert!(matches!(PublicKey::from_bytes(scheme, &bytes), Err(Error::MalformedKey { .. })));
        assert!(matches!(
            scheme.verify(&bytes, MESSAGE, &signature),
            Err(Error::MalformedKey { .. })
        ));
    }
}

#[test]
fn a_custom_name_of_a_named_set_gives_its_bytes_and_its_status() {
    let names = ["qr-uov:q=31,l=3,v=246,m=87,salt=24,shake=1", "qr-uov-iii-q31-l3-shake"];
    let [custom, named] = names.map(|name| Scheme::by_name(name).unwrap());
    assert_eq!(custom.security(), named.security());
    let [a, b] =
        [&custom, &named].map(|set| nist::records(set, &STANDARD_ENTROPY).next().unwrap().unwrap());
    assert!(a == b);
}

#[test]
fn every_bit_of_a_custom_signature_matters() {
    for sizes in ["q=127,l=3,v=9,m=6", "q=7,l=10,v=20,m=10", "q=31,l=10,v=10,m=10,shake=1"] {
        for scheme in on_each_back_end(&format!("qr-uov:{sizes}")) {
            assert_eq!(scheme.security().status, Status::Unknown);
            let (secret_key, public_key) = scheme.generate_from_seed(&SEED).unwrap();
            let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
            assert_bits_matter(&public_key, &signature, 0..8 * signature.len());
        }
    }
}

#[test]
fn the_smallest_and_the_largest_custom_sets_sign() {
    for sizes in [
        "q=31,l=3,v=3,m=3",
        "q=127,l=3,v=600,m=255",
        "q=7,l=10,v=2000,m=10",
        "q=127,l=10,v=2000,m=250",
    ] {
        assert_prepared_keys_agree(&on_each_back_end(&format!("qr-uov:{sizes}")).next().unwrap());
    }
}

/// The shapes lie on and around the edges of the strips, tiles and vectors of the cubic kernels.
#[test]
fn back_ends_agree_on_shapes_at_the_edges_of_their_kernels() {
    let shapes = [
        (3, 3),
        (15, 15),
        (45, 21),
        (48, 18),
        (51, 48),
        (63, 60),
        (63, 63),
        (99, 66),
        (129, 126),
        (129, 129),
    ];
    for (q, (v, m)) in [31, 127].into_iter().flat_map(|q| shapes.map(|shape| (q, shape))) {
        let mut first = None;
        for scheme in on_each_back_end(&format!("qr-uov:q={q},l=3,v={v},m={m}")) {
            let (secret_key, public_key) = scheme.generate_from_seed(&SEED).unwrap();
            let mut rng = rng();
            let signatures = [(); 4].map(|()| secret_key.sign_with_rng(MESSAGE, &mut rng).unwrap());
            signatures.iter().for_each(|signature| public_key.verify(MESSAGE, signature).unwrap());
            let bytes = (public_key.as_bytes().to_vec(), signatures);
            assert!(*first.get_or_insert_with(|| bytes.clone()) == bytes, "{scheme:?}");
        }
    }
}

#[test]
fn impossible_custom_sets_are_refused_with_the_reason() {
    for (sizes, reason) in [
        ("q=13,l=3,v=9,m=6", "q must be"),
        ("q=7,l=3,v=9,m=6", "l must be"),
        ("q=31,l=0,v=9,m=6", "l must be"),
        ("q=31,l=3,v=10,m=6", "multiples of l"),
        ("q=31,l=3,v=9,m=0", "m must be"),
        ("q=31,l=3,v=603,m=6", "v must be"),
    ] {
        let error = Scheme::by_name(&format!("qr-uov:{sizes}")).unwrap_err();
        assert!(error.to_string().contains(reason), "{sizes}: {error}");
    }
}
