//! No secret is left in memory that goes back to the allocator. It is in this crate because an
//! allocator needs `unsafe`.
//!
//! The test need not know the form that a secret takes. It runs with two seeds, and suspects every
//! freed word that depends on the seed, unless it is published or verification frees it too. With
//! `RUST_BACKTRACE=1`, a failure says where each block was freed.

// Addresses are told from data by their high half.
#![cfg(target_pointer_width = "64")]
#![expect(unsafe_code, reason = "an allocator sees what is freed")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::Debug;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::thread;

use quadrica::key_file::Key;
use quadrica::nist::Drbg;
use quadrica::{Backend, Cipher, KemScheme, Scheme, SecretKey};

/// The compiler fills the padding of a structure with whatever the stack held, and the stack is not
/// wiped. So a block that points to others may hold this many different words of unknown origin.
const STRAY_WORDS: usize = 32;

struct Block {
    bytes: Vec<u8>,
    address: u64,
    freed_by: Backtrace,
}

thread_local! {
    /// Copies of the freed blocks that are not all zero, while this thread is recording.
    static FREED: RefCell<Option<Vec<Block>>> = const { RefCell::new(None) };
}

struct Recorder;

#[global_allocator]
static ALLOCATOR: Recorder = Recorder;

// SAFETY: every block comes from the system's allocator and goes back to it. The provided `realloc`
// goes through these two methods, so a vector that grows is seen too.
unsafe impl GlobalAlloc for Recorder {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise. Zeros keep an earlier owner's bytes out of the record.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        // The recorder's own blocks arrive while it is borrowed.
        let _ = FREED.try_with(|freed| {
            if let Ok(Some(freed)) = freed.try_borrow_mut().as_deref_mut() {
                // SAFETY: the block is still live, and `alloc` wrote all of it. Behind `black_box`
                // the compiler cannot know which of its bytes were padding.
                let block = unsafe { std::slice::from_raw_parts(black_box(start), layout.size()) };
                // A panic holds the lock that a backtrace needs.
                if block.iter().any(|&byte| byte != 0) && !thread::panicking() {
                    let bytes = block.to_vec();
                    let address = start.addr() as u64;
                    freed.push(Block { bytes, address, freed_by: Backtrace::capture() });
                }
            }
        });
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(start, layout) }
    }
}

/// The result of `work`, and the blocks that it frees.
fn record<T>(work: impl FnOnce() -> T) -> (T, Vec<Block>) {
    FREED.set(Some(Vec::new()));
    let result = work();
    (result, FREED.take().unwrap())
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word))
}

/// Every eight bytes in a row.
fn windows(strings: &[Vec<u8>]) -> HashSet<u64> {
    let shifted = strings.iter().flat_map(|bytes| (0..8).filter_map(|by| bytes.get(by..)));
    shifted.flat_map(words).collect()
}

impl Block {
    /// Each word that is too large for an address or a length. A word with one bit to a byte recurs
    /// by chance, so it comes with the block's size and its place there.
    fn data(&self) -> impl Iterator<Item = (u64, Option<[usize; 2]>)> {
        let large = words(&self.bytes).zip(0..).filter(|(word, _)| word >> 48 != 0);
        let is_bits = |word: u64| word & 0xfefe_fefe_fefe_fefe == 0;
        large.map(move |(word, at)| (word, is_bits(word).then_some([self.bytes.len(), at])))
    }
}

/// What one seed leaves behind.
#[derive(Default)]
struct Trace {
    /// Freed by work on secrets.
    freed: Vec<Block>,
    /// Published, or freed by work on what is published.
    public: Vec<Vec<u8>>,
    /// Not allowed even as stray words.
    secret: Vec<Vec<u8>>,
}

/// The freed blocks that hold a secret.
fn leaks(run: impl Fn(u8) -> Trace) -> Vec<Block> {
    let [Trace { mut freed, public, secret }, other] = [1, 2].map(run);
    let constant: HashSet<_> = other.freed.iter().flat_map(Block::data).collect();
    let public = windows(&public);
    let secret = windows(&secret);
    let heap: HashSet<u64> = freed.iter().map(|block| block.address >> 32).collect();
    freed.retain(|block| {
        let varying = block.data().filter(|placed| !constant.contains(placed));
        let unknown: HashSet<u64> =
            varying.map(|(word, _)| word).filter(|word| !public.contains(word)).collect();
        let is_structure =
            words(&block.bytes).any(|word| word >> 32 != 0 && heap.contains(&(word >> 32)));
        unknown.len() > if is_structure { STRAY_WORDS } else { 0 } || !unknown.is_disjoint(&secret)
    });
    freed
}

#[track_caller]
fn assert_no_leak(set: impl Debug, run: impl Fn(u8) -> Trace) {
    if let Some(Block { bytes, freed_by, .. }) = leaks(run).first() {
        panic!("{set:?} leaves a secret in {} bytes, freed by\n{freed_by}", bytes.len());
    }
}

fn back_ends() -> [Backend; 2] {
    [Backend::best(), Backend::by_name("portable").unwrap()]
}

/// Every operation on a secret key, which is then dropped.
fn signatures(scheme: &Scheme, seed: u8) -> Trace {
    let ((public_key, signatures), freed) = record(|| {
        let rng = || Drbg::new(&[seed; 48]);
        let (secret_key, public_key) = scheme.generate_with_rng(&mut rng()).unwrap();
        let read = Key::read(secret_key.to_pem().as_bytes()).unwrap();
        let copy = SecretKey::from_bytes(scheme, read.as_bytes()).unwrap();
        copy.validate().unwrap();
        let derived = copy.public_key();
        let signature = copy.sign_with_rng("message", &mut rng()).unwrap();
        let again = copy.prepare().unwrap().sign_with_rng("message", &mut rng()).unwrap();
        assert!(again == signature && derived.ok().is_none_or(|key| key == public_key));
        let oblivious = scheme.clone().with_oblivious_signing();
        let signer = SecretKey::from_bytes(&oblivious, copy.as_bytes()).unwrap().prepare().unwrap();
        let batch = signer.sign_batch_with_rng(&["message"], &mut rng()).unwrap();
        (public_key, [vec![signature], batch].concat())
    });
    let ((), verified) = record(|| {
        let prepared = public_key.prepare().unwrap();
        for signature in &signatures {
            public_key.verify("message", signature).unwrap();
            prepared.verify("message", signature).unwrap();
        }
    });
    let mut public = [signatures, vec![public_key.as_bytes().to_vec()]].concat();
    public.extend(verified.into_iter().map(|block| block.bytes));
    Trace { freed, public, secret: Vec::new() }
}

#[test]
fn signature_schemes_leave_no_secret() {
    for name in [
        "uov-ip",
        "uov-is-pkc-skc",
        "redgemss128",
        "gemss:n=70,d=130,delta=4,v=4,rounds=2,sparse=1,salted=1",
        "gui-184",
        "dualmodems-toy",
        "mayo-2",
        "snova-i-k",
        "qr-uov-i-q127-l3-aes",
        "rainbow-i",
        "rainbow-i-compressed",
        "rainbow-2005",
        "sflash-v2",
        "meds-13220",
        "meds-21595-parhash",
    ] {
        // The record is of one thread.
        let scheme =
            Scheme::by_name(name).unwrap().allow_insecure().with_threads(NonZeroUsize::MIN);
        // The first use of a SNOVA set makes its public constants, which no second run would free.
        scheme.generate().unwrap();
        for scheme in back_ends().map(|backend| scheme.clone().with_backend(backend)) {
            assert_no_leak(&scheme, |seed| signatures(&scheme, seed));
        }
    }
}

#[test]
fn encapsulation_leaves_no_secret() {
    for backend in back_ends() {
        let scheme = KemScheme::by_name("pmi-plus-84").unwrap().with_backend(backend);
        let run = |seed| {
            let ((public_key, ciphertext, sent), freed) = record(|| {
                let rng = &mut Drbg::new(&[seed; 48]);
                let (secret_key, public_key) = scheme.generate_with_rng(rng).unwrap();
                let (ciphertext, sent) = public_key.encapsulate_with_rng(rng).unwrap();
                let received = black_box(Box::new(secret_key.decapsulate(&ciphertext).unwrap()));
                assert_eq!(*received, sent);
                (public_key, ciphertext, sent)
            });
            let public = vec![public_key.as_bytes().to_vec(), ciphertext];
            Trace { freed, public, secret: vec![sent.to_vec()] }
        };
        assert_no_leak(&scheme, run);
    }
}

#[test]
fn keystreams_leave_no_secret() {
    for (cipher, backend) in
        Cipher::all().unwrap().iter().flat_map(|cipher| back_ends().map(|b| (cipher, b)))
    {
        let cipher = cipher.clone().with_backend(backend);
        for cipher in [cipher.clone(), cipher.vartime()] {
            let run = |seed| {
                let mut output = [0; 100];
                let (result, freed) = record(|| {
                    let mut stream = black_box(Box::new(cipher.keystream(&[seed; 20], &[0; 10])?));
                    stream.apply(&mut output)
                });
                result.unwrap();
                Trace { freed, secret: vec![output.to_vec()], ..Trace::default() }
            };
            // The first keystream also expands the public systems.
            run(0);
            assert_no_leak(&cipher, run);
        }
    }
}

#[test]
fn a_copy_that_is_not_wiped_is_found() {
    let scheme = Scheme::by_name("uov-ip-pkc-skc").unwrap();
    let careless = |seed| {
        let (key, _) = scheme.generate_from_seed(&[seed; 32]).unwrap();
        let ((), freed) = record(|| drop(black_box(key.as_bytes().to_vec())));
        Trace { freed, ..signatures(&scheme, seed) }
    };
    assert!(leaks(careless).iter().map(|block| block.bytes.len()).eq([32]));
}
