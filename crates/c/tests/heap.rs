//! The heap that the oil-and-vinegar families take, from bare keys. It is in this crate because an
//! allocator needs `unsafe`.

#![expect(unsafe_code, reason = "an allocator counts what is taken")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use quadrica::{Backend, Scheme};

#[derive(Clone, Copy, Debug)]
struct Usage {
    allocations: usize,
    /// Bytes that were taken and not given back, and the most that there were.
    held: isize,
    peak: isize,
}

const UNUSED: Usage = Usage { allocations: 0, held: 0, peak: 0 };

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(UNUSED) };
}

struct Counter;

#[global_allocator]
static ALLOCATOR: Counter = Counter;

fn record(allocations: usize, bytes: isize) {
    let before = USAGE.get();
    let held = before.held + bytes;
    let peak = before.peak.max(held);
    USAGE.set(Usage { allocations: before.allocations + allocations, held, peak });
}

// SAFETY: every block comes from the system's allocator and goes back to it. The provided methods go
// through these two.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(1, layout.size().cast_signed());
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        record(0, -layout.size().cast_signed());
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(start, layout) }
    }
}

/// Does `work`, which may allocate twice and hold `kib` KiB, beside the `results` that it returns.
fn within<T>(what: String, kib: isize, results: usize, work: impl FnOnce() -> T) -> T {
    USAGE.set(UNUSED);
    let result = work();
    let usage = USAGE.get();
    assert!(usage.peak <= kib << 10 && usage.allocations <= 2 + results, "{what}: {usage:?}");
    result
}

fn is_level_1(scheme: &Scheme) -> bool {
    let starts = ["mayo-1", "mayo-2", "mayo-r2-1", "mayo-r2-2", "snova-i-", "qr-uov-i-"];
    starts.iter().any(|start| scheme.name().starts_with(start))
}

#[test]
fn level_1_signs_within_256_kib_and_verifies_within_64() {
    let sets: Vec<_> = Scheme::all().unwrap().into_iter().filter(is_level_1).collect();
    assert_eq!(sets.len(), 4 + 6 + 10);
    for set in sets {
        for backend in Backend::available() {
            let scheme = set.clone().allow_insecure().with_backend(backend);
            // SNOVA makes a set's constants on its first use.
            scheme.generate_from_seed(&[0; 32]).unwrap();
            let generate = || scheme.generate_from_seed(&[1; 32]).unwrap();
            let (secret_key, public_key) = within(format!("{scheme:?}, keys"), 2048, 4, generate);
            let sign = || secret_key.sign("message").unwrap();
            let signature = within(format!("{scheme:?}, signing"), 256, 1, sign);
            let verify = || scheme.verify(public_key.as_bytes(), "message", &signature).unwrap();
            within(format!("{scheme:?}, verifying"), 64, 0, verify);
        }
    }
}

#[test]
fn uov_and_rainbow_allocate_at_most_twice() {
    for name in [
        "uov-ip",
        "uov-ip-pkc-skc",
        "uov-is-pkc",
        "rainbow-i",
        "rainbow-i-cz",
        "rainbow-i-compressed",
        "rainbow-iii",
        "rainbow-2005",
    ] {
        for backend in Backend::available() {
            let scheme = Scheme::by_name(name).unwrap().allow_insecure().with_backend(backend);
            let generate = || scheme.generate_from_seed(&[1; 32]).unwrap();
            let (secret_key, public_key) = within(format!("{scheme:?}, keys"), 4096, 4, generate);
            let sign = || secret_key.sign("message").unwrap();
            let signature = within(format!("{scheme:?}, signing"), 512, 1, sign);
            let verify = || scheme.verify(public_key.as_bytes(), "message", &signature).unwrap();
            within(format!("{scheme:?}, verifying"), 128, 0, verify);
        }
    }
}
