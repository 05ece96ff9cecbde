//! The catalogue, and what holds for every set in it.

mod common;

use std::collections::HashSet;
use std::thread;

use common::{MESSAGE, SEED, assert_bits_matter, on_each_back_end, rng, seeded};
use proptest::prelude::*;
use quadrica::{Error, Scheme};

/// Longer signatures are slow to verify.
const SHORT_SIGNATURE: usize = 1000;

#[test]
fn each_name_finds_its_own_set_in_any_letter_case() {
    let mut names = HashSet::new();
    for scheme in Scheme::all().unwrap() {
        assert_eq!(scheme.name().to_uppercase().parse::<Scheme>().unwrap(), scheme);
        assert!(names.insert(scheme.name().to_owned()), "{scheme} is listed twice");
    }
}

#[test]
fn an_unknown_name_gets_the_nearest_one() {
    let error = Scheme::by_name("RedGems128").unwrap_err();
    assert_eq!(error.to_string(), r#"unknown scheme "RedGems128"; did you mean redgemss128?"#);
    for (start, name) in
        [("quad", "quad-2-160, quad-16-40 or quad-256-20"), ("pmi+", "pmi-plus-84")]
    {
        let message = Scheme::by_name(start).unwrap_err().to_string();
        assert!(message.ends_with(&format!("did you mean {name}?")), "{message}");
    }
}

#[test]
fn an_absurd_name_is_quoted_short_and_escaped() {
    let message = Scheme::by_name(&"\u{1b}[2J".repeat(100_000)).unwrap_err().to_string();
    assert!(message.len() < 300 && !message.contains('\u{1b}'), "{message}");
}

#[test]
fn insecure_keys_need_permission() {
    let scheme = Scheme::by_name("redgemss128").unwrap();
    let mut public_key = vec![0; scheme.public_key_len()];
    let mut secret_key = vec![0; scheme.secret_key_len()];
    for result in [
        scheme.generate().map(drop),
        scheme.generate_from_seed(&SEED).map(drop),
        scheme.generate_with_rng(&mut rng()).map(drop),
        scheme.generate_into(&mut public_key, &mut secret_key, &mut rng()),
    ] {
        assert!(matches!(result, Err(Error::InsecureScheme { .. })), "{result:?}");
    }
}

#[test]
fn every_set_works_on_a_small_stack() {
    on_a_small_stack(|scheme| !is_slow(scheme));
}

#[test]
#[ignore = "slow: each key takes seconds"]
fn the_largest_sets_work_on_a_small_stack() {
    on_a_small_stack(is_slow);
}

fn is_slow(scheme: &Scheme) -> bool {
    scheme.secret_key_len() > 16 << 20
}

fn on_a_small_stack(wanted: fn(&Scheme) -> bool) {
    for scheme in Scheme::all().unwrap().into_iter().filter(wanted) {
        let thread = thread::Builder::new().name(scheme.to_string()).stack_size(128 << 10);
        thread.spawn(|| exercise(&scheme.allow_insecure())).unwrap().join().unwrap();
    }
}

/// Runs every operation, one-off and prepared.
fn exercise(scheme: &Scheme) {
    let (secret_key, public_key) = scheme.generate_from_seed(&SEED).unwrap();
    secret_key.validate().unwrap();
    match secret_key.public_key() {
        Err(Error::NoPublicKey { .. }) => assert!(scheme.name().ends_with("-cz"), "{scheme}"),
        derived => assert_eq!(derived.unwrap(), public_key),
    }

    let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
    assert_eq!(
        secret_key.prepare().unwrap().sign_with_rng(MESSAGE, &mut rng()).unwrap(),
        signature
    );

    // Where a signature has padding, its last bit is part of it.
    let mut last_bit_flipped = signature.clone();
    *last_bit_flipped.last_mut().unwrap() ^= 0x80;
    let too_long = [&signature[..], &[0]].concat();

    if signature.len() <= SHORT_SIGNATURE {
        assert_bits_matter(&public_key, &signature, spread(8, &signature));
    }

    let prepared = public_key.prepare().unwrap();
    public_key.verify(MESSAGE, &signature).unwrap();
    prepared.verify(MESSAGE, &signature).unwrap();
    for (message, signature) in [
        (&b"massage"[..], &signature[..]),
        (MESSAGE, &last_bit_flipped),
        (MESSAGE, &too_long),
        (MESSAGE, &signature[1..]),
        (MESSAGE, &[]),
    ] {
        assert!(matches!(public_key.verify(message, signature), Err(Error::InvalidSignature)));
        assert!(matches!(prepared.verify(message, signature), Err(Error::InvalidSignature)));
    }
}

/// `count` bits from all over a signature.
fn spread(count: usize, signature: &[u8]) -> impl Iterator<Item = usize> + use<> {
    let len = signature.len();
    (0..count).map(move |i| 8 * (i * len / count) + i % 8)
}

#[test]
#[ignore = "slow: every bit of every short signature, and a sample of each long one"]
fn no_set_accepts_a_changed_bit() {
    for scheme in Scheme::all().unwrap() {
        let (secret_key, public_key) = scheme.allow_insecure().generate_from_seed(&SEED).unwrap();
        let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
        if signature.len() <= SHORT_SIGNATURE {
            assert_bits_matter(&public_key, &signature, 0..8 * signature.len());
        } else {
            assert_bits_matter(&public_key, &signature, spread(16, &signature));
        }
    }
}

/// Sizes near a multiple of `step`, from one step to `steps` of them.
fn around(step: usize, steps: usize) -> impl Strategy<Value = usize> {
    (1..=steps, 0..5_usize).prop_map(move |(count, offset)| count * step + offset - 2)
}

/// These and the next have at least 56 bits of equations, so that nothing verifies by chance.
fn custom_gemss() -> impl Strategy<Value = String> {
    let degree = (2..=6_usize, 0..6_usize).prop_map(|(i, j)| (1 << i) + (1 << (j % i)));
    let sizes = (around(64, 3), degree, 0..=6_usize, 8..=40_usize);
    (sizes, 1..=3, 0..=1, 0..=1).prop_map(|((n, d, delta, v), rounds, sparse, salted)| {
        let sparse = if d % 2 == 0 { sparse } else { 0 };
        format!(
            "gemss:n={n},d={d},delta={delta},v={v},rounds={rounds},sparse={sparse},salted={salted}"
        )
    })
}

fn custom_uov() -> impl Strategy<Value = String> {
    let form = prop::sample::select(&["", ",pkc=1", ",pkc=1,skc=1"][..]);
    (1..=2_usize, around(16, 4), around(16, 5), form).prop_map(|(per_byte, width, v, form)| {
        let q = 256 >> (4 * (per_byte - 1));
        let m = per_byte * width;
        let v = per_byte * v;
        format!("uov:q={q},n={},m={m}{form}", m + v)
    })
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_random_custom_set_is_the_same_on_every_back_end(name in prop_oneof![custom_gemss(), custom_uov()], seed: [u8; 32]) {
        let run = |scheme: Scheme| {
            let (secret_key, public_key) = scheme.generate_from_seed(&seed).unwrap();
            let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
            assert_bits_matter(&public_key, &signature, spread(4, &signature));
            (secret_key.as_bytes().to_vec(), public_key, signature)
        };
        let results: Vec<_> = on_each_back_end(&name).map(run).collect();
        prop_assert!(results.iter().all(|result| *result == results[0]));
    }
}
