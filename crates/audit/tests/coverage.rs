//! The slow checks each name a few sets. This fails when one of them lacks a family of the catalogue.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use quadrica::AnyScheme;

/// The families of the sets that a file names outside its comments.
fn families_in(file: &str) -> BTreeSet<&'static str> {
    let text =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file)).unwrap();
    let comment = if file.ends_with(".rs") { "//" } else { "# " };
    let code = text.lines().map(|line| line.split(comment).next().unwrap());
    let words: BTreeSet<_> =
        code.flat_map(|line| line.split([' ', '"', '(', ')', ';', '/'])).collect();
    let sets = words
        .into_iter()
        .filter_map(|word| AnyScheme::by_name(word).ok().filter(|set| set.name() == word));
    sets.map(|set| set.family()).collect()
}

fn assert_covers(files: &[&str], is_needed: fn(&AnyScheme) -> bool) {
    for file in files {
        let covered = families_in(file);
        for set in AnyScheme::all().unwrap().into_iter().filter(is_needed) {
            assert!(covered.contains(set.family()), "{file} names no set of {}", set.family());
        }
    }
}

#[test]
fn taint_and_the_emulators_have_every_family() {
    assert_covers(&["crates/audit/taint.sh", ".ci/other-machines"], |_| true);
}

/// It takes the ciphers from the catalogue itself.
#[test]
fn the_check_of_wiping_has_every_family() {
    assert_covers(&["crates/c/tests/wiping.rs"], |set| !matches!(set, AnyScheme::Cipher(_)));
}

#[test]
fn c_and_the_fuzzer_have_every_family_that_signs() {
    let files = ["crates/c/tests/every_set.sh", "fuzz/src/main.rs"];
    assert_covers(&files, |set| matches!(set, AnyScheme::Signature(_)));
}
