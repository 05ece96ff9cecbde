//! Encrypted secret keys.

use crate::{Folder, SEED, stderr};

/// Holds `a.key` under the passphrase in `p`, the same key in clear as `clear.key`, and `letter`.
fn with_encrypted_key() -> Folder {
    let folder = Folder::empty();
    folder.write("p", "open sesame\n");
    folder.write("q", "another\n");
    folder.write("letter", "Dear Bob");
    folder.succeeds(&format!("keygen mayo-1 --seed {SEED} --passphrase-file p --out a"));
    folder.succeeds(&format!("keygen mayo-1 --seed {SEED} --out clear"));
    folder
}

#[test]
fn every_command_opens_it_with_the_file() {
    let folder = with_encrypted_key();
    assert!(
        folder.read_text("a.key").starts_with("-----BEGIN QUADRICA ENCRYPTED SECRET KEY-----\n")
    );
    assert_eq!(folder.read("a.pub"), folder.read("clear.pub"));
    folder.succeeds("sign --key a.key --scheme mayo-1 --passphrase-file p letter");
    folder.succeeds("verify --pub a.pub letter");
    assert_eq!(
        folder.succeeds("pubkey --key a.key --passphrase-file p --out -"),
        folder.read_text("a.pub")
    );
    assert_eq!(
        folder.succeeds("inspect a.key --passphrase-file p"),
        folder.succeeds("inspect clear.key")
    );

    folder.succeeds("keygen pmi-plus-84 --passphrase-file p --out kem");
    let secret = folder.succeeds("encapsulate --pub kem.pub --out capsule");
    assert_eq!(folder.succeeds("decapsulate --key kem.key --passphrase-file p capsule"), secret);
}

#[test]
fn a_passphrase_file_is_its_one_line() {
    let folder = with_encrypted_key();
    let utf16 = "\u{feff}open sesame\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in ["open sesame".into(), "\u{feff}open sesame\r\n \r\n".into(), utf16] {
        folder.write("saved", Vec::<u8>::as_slice(&saved));
        folder.succeeds("inspect a.key --passphrase-file saved");
    }
    for (saved, cause) in [
        ("open sesame \n", "ends with a space"),
        ("open Sesame\n", "wrong passphrase"),
        ("\r\n", "the passphrase is empty"),
        ("My passphrase\nopen sesame\n", "more than one line"),
        ("o\0p\0", "UTF-16"),
    ] {
        folder.write("saved", saved);
        folder.fails("sign --key a.key --passphrase-file saved letter", 2, cause);
    }
    folder.write("saved", "");
    folder.fails("keygen mayo-1 --passphrase-file saved --out b", 2, "the passphrase is empty");
}

#[test]
fn without_a_terminal_nothing_waits() {
    let folder = with_encrypted_key();
    folder.fails("sign --key a.key letter", 2, "no terminal; give --passphrase-file");
    folder.fails("keygen mayo-1 --passphrase --out b", 2, "no terminal");
    folder.fails("verify --pub a.key letter", 2, "holds a secret key");
}

#[test]
fn a_passphrase_in_the_wrong_place_is_not_repeated() {
    let folder = with_encrypted_key();
    for option in ["--passphrase hunter2", "--passphrase=hunter2", "--passphrase-file hunter2"] {
        let run = folder.command(&format!("keygen mayo-1 --out b {option}")).assert().code(2);
        assert!(!stderr(&run).contains("hunter2"), "{option}");
    }
}

#[test]
fn convert_keeps_changes_or_removes_it() {
    let folder = with_encrypted_key();
    let in_clear = |file: &str, passphrase: &str| {
        folder.fails(&format!("inspect {file}"), 2, "no terminal");
        let text = folder.succeeds(&format!(
            "convert {file} --passphrase-file {passphrase} --no-passphrase --out -"
        ));
        assert_eq!(text, folder.read_text("clear.key"));
    };
    folder.succeeds("convert clear.key --passphrase-file q --out added");
    in_clear("added", "q");
    folder.succeeds("convert a.key --old-passphrase-file p --passphrase-file q --out changed");
    in_clear("changed", "q");
    folder.succeeds("convert a.key --old-passphrase-file p --to bouncy-castle --der --out kept");
    in_clear("kept", "p");

    folder.fails("convert a.key --passphrase-file p --to raw --out b", 2, "--no-passphrase");
    folder.fails("convert a.pub --passphrase-file p --out b", 2, "public key");
    folder.fails("convert a.key --passphrase-file p --force --out p", 2, "also an input");
    folder.fails("keygen mayo-1 --raw --passphrase-file p --out b", 2, "--raw");
}

#[test]
fn a_secret_key_that_others_can_read_gets_a_warning() {
    let folder = with_encrypted_key();
    let warnings = || stderr(&folder.command("sign --key clear.key letter").assert().success());
    assert_eq!(warnings(), "");
    folder.run_script("chmod 640 clear.key");
    assert!(warnings().contains("others can read the secret key \"clear.key\""));
}

/// `script` gives the command a terminal, and types what it reads.
#[test]
#[ignore = "needs util-linux's script"]
fn the_terminal_is_asked_and_does_not_echo() {
    let folder = with_encrypted_key();
    let typing = |lines: &str, command: &str| {
        let typist = format!("for line in {lines}; do sleep 1; echo $line; done");
        folder.run_script(&format!(
            "({typist}) | script -qec \"$BINARY {command}\" /dev/null || echo failed"
        ))
    };
    assert!(typing("another other", "keygen mayo-1 --passphrase --out b").contains("differ"));
    let screen = typing("another another", "keygen mayo-1 --passphrase --out b")
        + &typing("another", "sign --key b.key letter");
    assert!(!screen.contains("another") && !screen.contains("failed"), "{screen}");
    folder.succeeds("inspect b.key --passphrase-file q");
    folder.succeeds("verify --pub b.pub letter");
}

/// OpenSSL has no MAYO, so it decrypts ours step by step, and we get as far as the algorithm of theirs.
#[test]
#[ignore = "needs OpenSSL 3"]
fn openssl_opens_ours_and_we_open_its() {
    let folder = with_encrypted_key();
    folder.run_script(
        r#"quadrica convert a.key --passphrase-file p --to bouncy-castle --out ours.pem
        quadrica convert clear.key --to bouncy-castle --der --out plain.der
        set -- $(openssl asn1parse -in ours.pem | sed -n 's/.*\[HEX DUMP\]://p')
        key=$(openssl kdf -keylen 32 -kdfopt 'pass:open sesame' -kdfopt hexsalt:$1 \
            -kdfopt n:16384 -kdfopt r:8 -kdfopt p:5 SCRYPT | tr -d ':\n')
        echo $3 | basenc -d --base16 | openssl enc -d -aes-256-cbc -K $key -iv $2 | cmp - plain.der
        openssl genpkey -algorithm ed25519 -out other.pem"#,
    );
    for cipher in ["-scrypt", "-v2 aes-128-cbc", "-v2 des3 -v2prf hmacWithSHA1 -outform DER"] {
        folder.run_script(&format!(
            "openssl pkcs8 -topk8 {cipher} -passout file:p -in other.pem -out theirs"
        ));
        folder.fails("inspect theirs --passphrase-file p", 2, "the algorithm 1.3.101.112");
        folder.fails("inspect theirs --passphrase-file q", 2, "wrong passphrase");
    }
}
