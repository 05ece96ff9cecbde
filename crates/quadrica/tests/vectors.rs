//! Known answers for every set, on every back end.
//!
//! `vectors/NAME.txt` has a line for each record of the set's `PQCsignKAT.rsp`: its count, then
//! the SHA-256 of `pk`, `sk` and `sm`. What is too slow for every run is checked by
//! `cargo test -p quadrica -- --ignored`.

use std::fs;
use std::path::Path;

use quadrica::nist::{self, STANDARD_ENTROPY};
use quadrica::{Backend, Scheme};
use sha2::{Digest, Sha256};

/// Without a carry-less multiplier, one record of these takes many seconds.
const SLOW_IN_SOFTWARE: &[&str] =
    &["fgemss192", "fgemss256", "gemss128-eufcma", "gui-448", "dualmodems128", "dualmodems192"];

/// These take seconds in software, and faster sets have the same degree or the same limbs.
const COVERED_BY_OTHERS: &[&str] = &["gemss192", "gemss256", "whitegemss192", "whitegemss256"];

/// These take seconds on any back end.
const SLOW: &[&str] = &["dualmodems192"];

/// Each file's set and lines.
fn vectors() -> Vec<(Scheme, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/vectors");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "txt"))
        .map(|path| {
            let name = path.file_stem().unwrap().to_str().unwrap();
            (Scheme::by_name(name).unwrap(), fs::read_to_string(&path).unwrap())
        })
        .collect()
}

fn check(backends: &[Backend], max_records: usize, wanted: impl Fn(&str) -> bool) {
    for (scheme, lines) in vectors().iter().filter(|(set, _)| wanted(set.name())) {
        assert_ne!(lines.lines().count(), 0, "{scheme} has no records");
        for &backend in backends {
            let scheme = scheme.clone().with_backend(backend);
            let records = nist::records(&scheme, &STANDARD_ENTROPY);
            for (expected, record) in lines.lines().take(max_records).zip(records) {
                let record = record.unwrap_or_else(|error| panic!("{scheme:?}: {error}"));
                let [pk, sk, sm] = [record.public_key, record.secret_key, record.signed_message]
                    .map(|field| hex::encode(Sha256::digest(field)));
                assert_eq!(format!("{} {pk} {sk} {sm}", record.count), expected, "{scheme:?}");
            }
        }
    }
}

fn portable() -> Backend {
    Backend::by_name("portable").unwrap()
}

/// No code is known for these, so nobody has published answers.
fn has_no_vectors(name: &str) -> bool {
    name.starts_with("mqsoft-gui-") || name == "dualmodems256"
}

#[test]
fn every_other_set_has_vectors() {
    let covered: Vec<Scheme> = vectors().into_iter().map(|(scheme, _)| scheme).collect();
    for scheme in Scheme::all().unwrap() {
        assert_ne!(covered.contains(&scheme), has_no_vectors(scheme.name()), "{scheme}");
    }
}

#[test]
fn every_record_on_the_vector_back_ends() {
    let mut backends = Backend::available();
    backends.retain(|&backend| backend != portable());
    check(&backends, usize::MAX, |name| !SLOW.contains(&name));
}

/// What an emulator has time for: each family, and each kind of kernel.
#[test]
fn first_record_on_the_best_back_end() {
    let starts = [
        "redgemss",
        "bluegemss128",
        "gui-184",
        "dualmodems-toy",
        "sflash",
        "uov-ip",
        "uov-is",
        "mayo-1",
        "snova-i-k",
        "qr-uov-i-q127-l3-",
        "rainbow-i-",
        "rainbow-2005",
        "meds-21595-",
        "meds-13220",
        "meds-167717",
    ];
    check(&[Backend::best()], 1, |name| starts.iter().any(|start| name.starts_with(start)));
}

#[test]
fn first_record_on_portable() {
    check(&[portable()], 1, |name| !SLOW_IN_SOFTWARE.contains(&name));
}

#[test]
fn first_record_on_the_stand_ins() {
    let skipped = [SLOW_IN_SOFTWARE, COVERED_BY_OTHERS].concat();
    check(&Backend::stand_ins(), 1, |name| !skipped.contains(&name));
}

#[test]
#[ignore = "slow: without a carry-less multiplier, a large set takes seconds to sign"]
fn every_record_everywhere() {
    check(&[Backend::available(), Backend::stand_ins()].concat(), usize::MAX, |_| true);
}
