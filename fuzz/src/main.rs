//! One libFuzzer binary for every target. `FUZZ_TARGET` picks one, and `fuzz/run` sets it.

#![no_main]

mod encrypted_key;
mod key_file;
mod name;
mod polynomial;
mod responses;
mod system;
mod text_signature;
mod verifier;

use std::fmt::Display;
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use verifier::Family;

trait Target: Send + Sync {
    /// Inputs to start from.
    fn seeds(&self) -> Vec<Vec<u8>>;

    /// Panics if the library mishandles `input`.
    fn check(&self, input: &[u8]);
}

fn target(name: &str) -> Box<dyn Target> {
    let family = |sets: &[&str]| Box::new(Family::new(sets));
    // Each set has at least 64 bits of equations, so no altered signature holds by chance.
    match name {
        "encrypted-key" => Box::new(encrypted_key::EncryptedKeys),
        "key-file" => Box::new(key_file::KeyFiles),
        "name" => Box::new(name::Names),
        "polynomial" => Box::new(polynomial::Polynomials),
        "responses" => Box::new(responses::Responses::new()),
        "system" => Box::new(system::Systems),
        "text-signature" => Box::new(text_signature::TextSignatures::new()),
        "dualmodems" => family(&["dualmodems-toy"]),
        "gemss" => family(&[
            "gemss:n=75,d=17,delta=4,v=5,rounds=3",
            "gemss:n=67,d=18,delta=3,v=0,rounds=2,sparse=1,salted=1",
            "redgemss128",
        ]),
        "gui" => family(&["gui-184"]),
        "mayo" => family(&["mayo-2", "mayo-r2-1"]),
        "meds" => family(&["meds-13220", "meds-21595-parhash"]),
        "qr-uov" => family(&["qr-uov-i-q127-l3-aes", "qr-uov-i-q31-l3-shake"]),
        "rainbow" => family(&["rainbow-2005", "rainbow-i", "rainbow-i-cz"]),
        "sflash" => family(&["sflash-v2"]),
        "snova" => family(&["snova-i-k", "snova-i-s-aes"]),
        "uov" => family(&["uov:q=16,n=42,m=18", "uov:q=256,n=23,m=9,pkc=1", "uov-ip-pkc"]),
        _ => panic!("there is no target named {name:?}"),
    }
}

static NAME: LazyLock<String> = LazyLock::new(|| env::var("FUZZ_TARGET").expect("FUZZ_TARGET"));
static TARGET: LazyLock<Box<dyn Target>> = LazyLock::new(|| target(&NAME));

fn write_seeds() {
    let seeds = TARGET.seeds();
    let corpus = Path::new("corpus").join(&*NAME);
    fs::create_dir_all(&corpus).unwrap();
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |input: &[u8]| TARGET.check(input));

/// A message is one short line that cannot steer a terminal, whatever the input held.
fn assert_fit_to_show(error: impl Display) {
    let message = error.to_string();
    assert!(message.len() < 2048 && !message.contains(char::is_control), "{message:?}");
}
