//! No secret is left on the stack. It is in this crate because reading a stack needs `unsafe`.
//!
//! The test need not know the form that a secret takes. It paints the stack, runs an operation, and
//! copies what lies below its own frame. With two seeds, the copies may differ only in addresses.

// Addresses are told from data by their high half.
#![cfg(all(target_pointer_width = "64", target_os = "linux"))]
#![expect(unsafe_code, reason = "the stack below the current frame belongs to no value")]

use std::hint::black_box;
use std::mem::MaybeUninit;
use std::num::NonZeroUsize;

use quadrica::key_file::Key;
use quadrica::{AnyScheme, Backend, Cipher, KemScheme, Scheme, SecretKey};

/// All that an operation may use of a thread with 128 KiB.
const USABLE: usize = 112 << 10;
/// The frames above the guard, which hold lengths and tags that depend on the allocator's path.
const API_FRAMES: usize = 4 << 10;
const SEARCHED_WORDS: usize = (256 << 10) / 8;
const PAINT: u64 = 0xa5a5_a5a5_a5a5_a5a5;

/// Sets with longer secret keys take seconds, and have a smaller one in their family.
const LONGEST_KEY: usize = 4 << 20;

/// Copies the stack below the caller to `copy`, nearest word first, and paints it.
#[inline(never)]
fn copy_and_paint(copy: &mut [u64]) {
    let mut frame = MaybeUninit::<[u64; SEARCHED_WORDS]>::uninit();
    let start = black_box(frame.as_mut_ptr().cast::<u64>());
    for (i, word) in copy.iter_mut().rev().enumerate() {
        // SAFETY: it lies within `frame`, which the compiler must assume `black_box` has written.
        unsafe {
            *word = start.add(i).read_volatile();
            start.add(i).write_volatile(PAINT);
        }
    }
}

/// Keeps `work` clear of the few words that `copy_and_paint` uses itself.
#[inline(never)]
fn below_a_gap<T>(work: &dyn Fn() -> T) -> T {
    let gap = black_box([0_u64; 32]);
    let result = black_box(work)();
    black_box(&gap);
    result
}

/// The stack after `work`.
#[inline(never)]
fn stack_after<T>(work: &dyn Fn() -> T) -> Vec<u64> {
    let mut copy = vec![0; SEARCHED_WORDS];
    copy_and_paint(&mut copy);
    let result = below_a_gap(work);
    copy_and_paint(&mut copy);
    drop(result);
    copy
}

/// Each word that depends on the secret, with its depth in bytes, after `work` on each of two.
fn leaks<S, T>(secrets: &[S; 2], work: impl Fn(&S) -> T) -> Vec<(usize, u64)> {
    // The first run fills caches, and so takes other paths.
    let [_, first, second] = [0, 0, 1].map(|i| stack_after(&|| work(&secrets[i])));
    // The compiler's probes write one word in each page.
    let used = 8 * first.windows(2).rposition(|pair| !pair.contains(&PAINT)).unwrap();
    assert!(used < USABLE, "it takes {used} bytes of stack");
    let is_address = |word: u64| (1 << 32..1 << 48).contains(&word);
    let is_data =
        |word: u64| word >> 48 != 0 && word != PAINT && (8..56).contains(&word.count_ones());
    let differs = |&i: &usize| match [first[i], second[i]] {
        [a, b] if a == b => false,
        words if 8 * i < API_FRAMES => words.into_iter().all(is_data),
        words => !words.into_iter().all(is_address),
    };
    (0..SEARCHED_WORDS).filter(differs).map(|i| (8 * i, first[i])).collect()
}

#[track_caller]
fn assert_clean<S, T>(what: &str, secrets: &[S; 2], work: impl Fn(&S) -> T) {
    let leaks = leaks(secrets, work);
    if let Some((depth, word)) = leaks.last() {
        panic!("{what} leaves {} words; the last is {word:#x}, {depth} bytes deep", leaks.len());
    }
}

const SEEDS: [[u8; 32]; 2] = [[0x3c; 32], [0xc7; 32]];

fn check_signatures(scheme: &Scheme) {
    let what = |operation: &str| format!("{operation} with {scheme:?}");
    let generate = |seed: &[u8; 32]| scheme.generate_from_seed(seed).unwrap().0;
    assert_clean(&what("making a key"), &SEEDS, generate);
    let keys = SEEDS.each_ref().map(generate);
    let load = |key: &SecretKey| SecretKey::from_bytes(scheme, key.as_bytes()).unwrap();
    assert_clean(&what("loading a key"), &keys, load);
    assert_clean(&what("signing"), &keys, |key| key.sign("message").unwrap());
    assert_clean(&what("preparing"), &keys, |key| key.prepare().unwrap());
    let prepared = keys.each_ref().map(|key| key.prepare().unwrap());
    assert_clean(&what("prepared signing"), &prepared, |key| key.sign("message").unwrap());
}

/// The first set of each family, on each back end.
#[test]
fn no_family_leaves_a_secret() {
    let mut schemes = Scheme::all().unwrap();
    schemes.retain(|scheme| scheme.secret_key_len() <= LONGEST_KEY);
    schemes.dedup_by_key(|scheme| scheme.family());
    for scheme in schemes {
        let scheme = scheme.allow_insecure().with_threads(NonZeroUsize::MIN);
        for backend in Backend::available() {
            check_signatures(&scheme.clone().with_backend(backend));
        }
    }
}

/// A family may state its own depth for signing, and that must serve each of its sets.
#[test]
fn no_set_with_short_signatures_leaves_a_secret() {
    for scheme in Scheme::all().unwrap() {
        // The others take the default depth, and up to seconds to sign.
        if ["GeMSS", "Gui", "DualModeMS", "MEDS"].contains(&scheme.family()) {
            continue;
        }
        let scheme = scheme.allow_insecure();
        let keys = SEEDS.map(|seed| scheme.generate_from_seed(&seed).unwrap().0);
        for backend in Backend::available() {
            let keys = keys.clone().map(|key| key.with_options(|set| set.with_backend(backend)));
            let what = format!("signing with {scheme} on {backend}");
            assert_clean(&what, &keys, |key| key.sign("message").unwrap());
        }
    }
}

#[test]
fn the_widest_fields_leave_no_secret() {
    for name in ["redgemss256", "gemss:n=570,d=129,delta=60,v=8,rounds=1", "meds-122000-parhash"] {
        let scheme = Scheme::by_name(name).unwrap().allow_insecure();
        check_signatures(&scheme.with_threads(NonZeroUsize::MIN));
    }
}

#[test]
fn key_files_and_batches_leave_no_secret() {
    let scheme = AnyScheme::by_name("uov-r2-is-pkc-skc").unwrap();
    let keys = SEEDS.map(|seed| scheme.generate_from_seed(&seed).unwrap().0);
    let layout = "oqs-provider".parse().unwrap();
    assert_clean("writing PEM", &keys, Key::to_pem);
    assert_clean("writing PKCS#8", &keys, |key| key.to_standard_pem(layout).unwrap());
    assert_clean("deriving a public key", &keys, |key| key.public_key().unwrap());
    let files = keys.each_ref().map(Key::to_pem);
    assert_clean("reading PEM", &files, |file| Key::read(file.as_bytes()).unwrap());
    let signers = keys.map(|key| SecretKey::try_from(key).unwrap().prepare().unwrap());
    assert_clean("a batch", &signers, |signer| signer.sign_batch(&["one", "two"]).unwrap());
}

#[test]
fn encapsulation_leaves_no_secret() {
    for scheme in KemScheme::all().unwrap() {
        let generate = |seed: &[u8; 32]| scheme.generate_from_seed(seed).unwrap();
        assert_clean("making a key", &SEEDS, generate);
        let pairs = SEEDS.each_ref().map(generate);
        assert_clean("encapsulating", &pairs, |(_, key)| key.encapsulate().unwrap());
        let (ciphertext, _) = pairs[0].1.encapsulate().unwrap();
        assert_clean("decapsulating", &pairs, |(key, _)| key.decapsulate(&ciphertext).unwrap());
    }
}

#[test]
fn keystreams_leave_no_secret() {
    for cipher in Cipher::all().unwrap() {
        assert_clean(cipher.name(), &SEEDS, |key| {
            let mut data = vec![0; 100];
            cipher.keystream(&key[..20], &[0; 10]).unwrap().apply(&mut data).unwrap();
            data
        });
    }
}

#[test]
fn a_copy_that_is_not_cleared_is_found() {
    assert!(leaks(&SEEDS, |seed| black_box(&mut { *seed }).len()).len() >= 4);
}
