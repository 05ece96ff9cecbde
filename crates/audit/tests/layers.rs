//! Inside the two large crates, a folder imports only those above it.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The word after each `prefix` in the code of `text`.
fn words_after<'t>(text: &'t str, prefix: &'t str) -> impl Iterator<Item = &'t str> {
    let code = text.lines().map(|line| line.split("//").next().unwrap());
    let rests = code.flat_map(move |line| line.split(prefix).skip(1));
    rests.map(|rest| rest.split(|c: char| c != '_' && !c.is_alphanumeric()).next().unwrap())
}

fn assert_layers(name: &str, layers: &[&str]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src");
    for file in sources(&root).iter().filter(|file| !file.ends_with("lib.rs")) {
        let inside = file.strip_prefix(&root).unwrap();
        let own = layers.iter().position(|layer| inside.starts_with(layer));
        let own = own.unwrap_or_else(|| panic!("{} is in no layer", file.display()));
        let text = fs::read_to_string(file).unwrap();
        // A name at the crate's root would hide its layer.
        for word in words_after(&text, "crate::") {
            assert!(layers[..=own].contains(&word), "{} imports crate::{word}", file.display());
        }
        let depth = inside.iter().count() - usize::from(file.ends_with("mod.rs"));
        let to_the_root = "super::".repeat(depth);
        for word in words_after(&text, &to_the_root) {
            assert!(!layers[own + 1..].contains(&word), "{} imports {word}", file.display());
        }
    }
}

#[test]
fn the_library_has_no_upward_import() {
    assert_layers(
        "quadrica",
        &["base", "symmetric", "family", "schemes", "catalogue", "api", "formats"],
    );
}

#[test]
fn the_algebra_has_no_upward_import() {
    assert_layers("algebra", &["base", "gf2", "small", "prime", "mersenne", "gf2n"]);
}
