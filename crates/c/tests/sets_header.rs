//! Keeps `nist/sets.h`, whose sizes C needs at compile time, equal to the catalogue.

use std::path::Path;
use std::{env, fs};

use quadrica::Scheme;

const REWRITE: &str = "QUADRICA_REWRITE=1 cargo test -p quadrica-c --test sets_header";

fn header() -> String {
    let mut text = format!(
        "/* Each set's sizes in bytes (public key, secret key, signature) and its name.\n \
         * Generated from the catalogue by\n \
         *     {REWRITE}\n \
         */\n"
    );
    for scheme in Scheme::all().unwrap() {
        text += &format!(
            "#define QUADRICA_SET_{} {}, {}, {}, \"{scheme}\"\n",
            scheme.name().replace('-', "_"),
            scheme.public_key_len(),
            scheme.secret_key_len(),
            scheme.signature_len(),
        );
    }
    text
}

#[test]
fn the_table_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("nist/sets.h");
    if env::var_os("QUADRICA_REWRITE").is_some() {
        fs::write(&path, header()).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap();
    assert!(committed.lines().eq(header().lines()), "nist/sets.h is stale; run {REWRITE}");
}
