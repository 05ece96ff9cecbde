//! Batches, threads and the oblivious signer, against the one-off operations that the vectors pin.

mod common;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use quadrica::rand_core::Rng;
use quadrica::{Error, PublicKey, Scheme, SecretKey};

use common::{Logged, MESSAGE, SEED, Zeros, on_each_back_end, rng};

const TOY_GEMSS: &str = "gemss:n=41,d=17,delta=4,v=4,rounds=3";
const TOY_UOV: &str = "uov:q=16,n=24,m=8";

type Signed = (Vec<u8>, Vec<u8>);

fn on_threads(name: &str, count: usize) -> Scheme {
    Scheme::by_name(name).unwrap().allow_insecure().with_threads(NonZeroUsize::new(count).unwrap())
}

/// Signed messages of which some are spoilt, each in one way, and which of them are left whole.
fn mixed_batch(key: &SecretKey, count: usize) -> (Vec<Signed>, Vec<bool>) {
    let messages: Vec<_> = (0..count).map(|i| i.to_string().into_bytes()).collect();
    let signatures = key.prepare().unwrap().sign_batch_with_rng(&messages, &mut rng()).unwrap();
    let mut signed: Vec<_> = messages.into_iter().zip(signatures).collect();
    for (i, (message, signature)) in signed.iter_mut().enumerate() {
        match i % 11 {
            1 => message.push(0),
            3 => signature[0] ^= 1,
            4 => signature.truncate(i % 3),
            8 => *signature.last_mut().unwrap() ^= 0x80,
            _ => {}
        }
    }
    (signed, (0..count).map(|i| ![1, 3, 4, 8].contains(&(i % 11))).collect())
}

#[test]
fn each_signature_of_a_batch_gets_its_own_verdict() {
    for (name, count) in [
        (TOY_GEMSS, 300),
        ("gemss:n=40,d=9,delta=8,v=3,rounds=1,salted=1", 40),
        ("redgemss128", 20),
        ("gui-184", 20),
        (TOY_UOV, 300),
        ("uov-ip-pkc", 70),
        ("rainbow-i", 9),
        ("sflash-v2", 9),
        ("dualmodems-toy", 5),
    ] {
        let (secret_key, public_key) = on_threads(name, 2).generate_from_seed(&SEED).unwrap();
        let (signed, expected) = mixed_batch(&secret_key, count);
        for ((message, signature), valid) in signed.iter().zip(&expected) {
            assert_eq!(public_key.verify(message, signature).is_ok(), *valid, "{name}");
        }
        for scheme in on_each_back_end(name) {
            let key =
                PublicKey::from_bytes(&scheme, public_key.as_bytes()).unwrap().prepare().unwrap();
            for len in [0, 1, 5, count] {
                let verdicts = key.verify_batch(&signed[..len]).unwrap();
                assert_eq!(verdicts.each(), &expected[..len], "{scheme:?}");
                assert_eq!(matches!(verdicts.all(), Err(Error::InvalidSignature)), len > 1);
            }
        }
    }
}

#[test]
fn a_batch_is_signed_with_one_seed_for_each_message() {
    for (name, count) in [(TOY_UOV, 100), ("redgemss128", 5), ("meds-13220", 2)] {
        let sign = |threads| {
            let (key, _) = on_threads(name, threads).generate_from_seed(&SEED).unwrap();
            let key = key.prepare().unwrap();
            let mut rng = rng();
            (key.sign_batch_with_rng(&vec![MESSAGE; count], &mut rng).unwrap(), rng.next_u64())
        };
        let (mut signatures, next) = sign(1);
        assert!((signatures.clone(), next) == sign(3), "{name}");

        let mut expected = rng();
        (0..count).for_each(|_| expected.fill_bytes(&mut [0; 32]));
        assert_eq!(next, expected.next_u64());
        signatures.sort();
        signatures.dedup();
        assert_eq!(signatures.len(), count);
    }
}

#[test]
fn a_stuck_generator_signs_no_batch() {
    let key = on_threads(TOY_UOV, 1).generate_from_seed(&SEED).unwrap().0.prepare().unwrap();
    assert!(matches!(key.sign_batch_with_rng(&["a", "b"], &mut Zeros), Err(Error::StuckGenerator)));
}

/// Only work that is cut into tasks reports progress.
#[test]
fn a_short_batch_is_not_cut_into_tasks() {
    let cut = Arc::new(AtomicBool::new(false));
    let flag = cut.clone();
    let scheme =
        on_threads(TOY_UOV, 8).with_progress(move |_, _| flag.store(true, Ordering::Relaxed));
    let key = scheme.generate_from_seed(&SEED).unwrap().0.prepare().unwrap();
    for (count, expected) in [(63, false), (64, true)] {
        key.sign_batch(&vec![MESSAGE; count]).unwrap();
        assert_eq!(cut.load(Ordering::Relaxed), expected);
    }
}

#[test]
fn a_large_key_is_the_same_on_any_number_of_threads() {
    for name in ["redgemss256", "gui-312"] {
        let [one, three] =
            [1, 3].map(|count| on_threads(name, count).generate_from_seed(&SEED).unwrap().1);
        assert!(one == three, "{name}");
    }
}

/// The usual path of GeMSS draws an element, of 6 bytes here, to split several roots. All else is drawn
/// in bytes or words, so the lengths show which path was taken.
#[test]
fn the_oblivious_signer_splits_no_roots_by_chance() {
    for name in [TOY_GEMSS, "gemss:n=41,d=9,delta=8,v=3,rounds=1,salted=1"] {
        let usual = on_threads(name, 1);
        let (key, public_key) = usual.generate_from_seed(&SEED).unwrap();
        let draws_elements = [usual.clone(), usual.with_oblivious_signing()].map(|scheme| {
            let mut rng = Logged(rng(), Vec::new());
            for _ in 0..30 {
                let signature = scheme.sign_with_rng(key.as_bytes(), MESSAGE, &mut rng).unwrap();
                public_key.verify(MESSAGE, &signature).unwrap();
            }
            rng.1.contains(&6)
        });
        assert_eq!(draws_elements, [true, false], "{name}");
    }
}

/// These schemes draw nothing while they split roots, so both paths meet the same polynomials.
#[test]
fn the_oblivious_signer_chooses_the_usual_root() {
    for name in ["gui-184", "dualmodems-toy"] {
        let scheme = on_threads(name, 1);
        let (key, _) = scheme.generate_from_seed(&SEED).unwrap();
        let [usual, oblivious] = [scheme.clone(), scheme.with_oblivious_signing()]
            .map(|scheme| scheme.sign_with_rng(key.as_bytes(), MESSAGE, &mut rng()).unwrap());
        assert!(usual == oblivious, "{name}");
    }
}
