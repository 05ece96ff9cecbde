//! A secret key with one bit flipped is refused, as far as the key's redundancy can show it.

use quadrica::nist::{self, Drbg};
use quadrica::{Error, Scheme, SecretKey};

/// A key that is no longer than this is made of seeds, and any seed is a key.
const SEEDS_LEN: usize = 64;

/// Sets with longer secret keys take seconds, and have a smaller one in their family.
const LONGEST_KEY: usize = 1 << 20;

fn key_of(scheme: &Scheme) -> Vec<u8> {
    scheme.clone().allow_insecure().generate_from_seed(&[1; 32]).unwrap().0.as_bytes().to_vec()
}

fn flipped(key: &[u8], at: usize, bit: usize) -> Vec<u8> {
    let mut key = key.to_vec();
    key[at] ^= 1 << bit;
    key
}

fn is_refused(scheme: &Scheme, key: &[u8]) -> bool {
    match SecretKey::from_bytes(scheme, key) {
        Ok(_) => false,
        Err(Error::MalformedKey { .. }) => true,
        Err(other) => panic!("{scheme}: {other}"),
    }
}

#[test]
fn any_flip_is_refused_in_a_key_that_holds_more_than_seeds() {
    let shows_only_some = |scheme: &Scheme| {
        ["Gui", "SFLASH"].contains(&scheme.family()) || scheme.name().ends_with("-cz")
    };
    for scheme in Scheme::all().unwrap() {
        let len = scheme.secret_key_len();
        if len <= SEEDS_LEN || len > LONGEST_KEY || shows_only_some(&scheme) {
            continue;
        }
        let key = key_of(&scheme);
        assert!(!is_refused(&scheme, &key), "{scheme}");
        let places = if scheme.family() == "DualModeMS" { 40 } else { 4 };
        for at in (0..=places).map(|i| i * (len - 1) / places) {
            assert!(is_refused(&scheme, &flipped(&key, at, 0)), "{scheme}, byte {at}");
        }
    }
}

#[test]
fn only_the_unchecked_call_signs_with_a_damaged_key() {
    let scheme = Scheme::by_name("uov-ip").unwrap();
    let key = flipped(&key_of(&scheme), 100_000, 3);
    let rng = &mut Drbg::new(&[0; 48]);
    for result in [
        scheme.sign(&key, "message"),
        scheme.sign_with_rng(&key, "message", rng),
        nist::sign(&scheme, &key, b"message", rng),
    ] {
        assert!(matches!(result, Err(Error::MalformedKey { .. })));
    }
    nist::sign_unchecked(&scheme, &key, b"message", rng).unwrap();
}

/// A flip changes a minor unless its cofactor is zero, which in GF(128) has a chance of 1 in 128.
#[test]
fn sflash_shows_nearly_every_flip_in_its_matrices() {
    let scheme = Scheme::by_name("sflash-v2").unwrap();
    let key = key_of(&scheme);
    assert!(!is_refused(&scheme, &key));
    let places = (0..37 * 76).step_by(7).filter(|at| at % 76 >= 2);
    let missed = places.filter(|&at| !is_refused(&scheme, &flipped(&key, at, 0))).count();
    assert!(missed <= 4, "{missed}");
}

/// A flip makes a regular matrix over GF(2) singular if its cofactor is 1, so half of the time.
#[test]
fn gui_shows_half_of_the_flips_in_its_matrices_and_all_in_their_padding() {
    let scheme = Scheme::by_name("gui-184").unwrap();
    let key = key_of(&scheme);
    let refused = (0..100).filter(|i| is_refused(&scheme, &flipped(&key, 49 * i, 0))).count();
    assert!((30..=70).contains(&refused), "{refused}");

    // A row of T⁻¹ has 332 bits in 42 bytes.
    let scheme = Scheme::by_name("gui-312").unwrap();
    let key = key_of(&scheme);
    assert!(!is_refused(&scheme, &key));
    assert!((4..8).all(|bit| is_refused(&scheme, &flipped(&key, 41, bit))));
}
