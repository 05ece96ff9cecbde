//! Keys that only UOV and Rainbow have: two rounds, and expanded secret keys.

use super::{Folder, SEED};

#[test]
fn a_key_of_the_other_round_is_named() {
    let folder = Folder::empty();
    folder.write("letter", "Dear Bob");
    folder.succeeds("keygen uov-r2-ip-pkc-skc --allow-insecure --out file");
    let cause = "uov-r2-ip-pkc-skc (UOV round 2), not of uov-ip-pkc-skc (UOV round 3)";
    folder.fails("sign --scheme uov-ip-pkc-skc --key file.key letter", 2, cause);
    for (made, read, cause) in [
        ("uov-r2-ip", "uov-ip", "uov-r2-ip (UOV round 2)"),
        ("uov-ip", "uov-r2-ip", "uov-ip (UOV round 3)"),
    ] {
        folder.succeeds(&format!("keygen {made} --allow-insecure --raw --out {made}"));
        let cause = format!("the length for {cause}");
        folder.fails(&format!("inspect --scheme {read} {made}.pub"), 2, &cause);
    }
}

#[test]
fn a_bare_expanded_key_is_checked_against_its_seed() {
    let folder = Folder::empty();
    folder.write("letter", "Dear Bob");
    folder.succeeds(&format!("keygen uov-is --seed {SEED} --raw --out a"));
    folder.succeeds("sign --scheme uov-is --key a.key letter");
    folder.succeeds("verify --scheme uov-is --pub a.pub letter");
    let mut key = folder.read("a.key");
    key[200_000] ^= 1;
    folder.write("a.key", key);
    folder.fails("sign --scheme uov-is --key a.key --out other letter", 2, "its own seed");
}

#[test]
fn a_secret_key_without_its_public_seed_is_inspected() {
    let folder = Folder::empty();
    folder.succeeds("keygen rainbow-i-cz --allow-insecure --out a");
    assert!(folder.succeeds("inspect a.key").contains("fingerprint  none"));
    folder.fails("pubkey --key a.key --out b.pub", 2, "does not determine its public key");
}
