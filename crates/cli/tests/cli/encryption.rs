//! Keystreams and key encapsulation. Expected values are from the library's vectors.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::{BINARY, Folder, SEED, stderr, stdout};

const KEYSTREAM: &str = "keystream quad-2-160 --key 00010203040506070809 --iv a0a1a2a3a4a5a6a7a8a9";

#[test]
fn keystream_writes_the_known_bytes() {
    let folder = Folder::empty();
    for method in ["", " --vartime"] {
        let run = folder.command(&format!("{KEYSTREAM} --length 16405{method}")).assert().success();
        assert_eq!((stdout(&run).len(), &stderr(&run)[..]), (16_405, ""));
        assert_eq!(
            hex::encode(&stdout(&run)[..24]),
            "8288b672cff07f8c5e13521d8c09b5d8a48042fb1d072ebf"
        );
    }
    let weak = format!("{} --length 0", KEYSTREAM.replace("2-160", "256-20"));
    assert!(stderr(&folder.command(&weak).assert().success().stdout("")).contains("insecure"));
}

#[test]
fn keystream_refuses_bad_input_before_it_writes() {
    let folder = Folder::empty();
    let changed = |from, to| format!("{} --length 1", KEYSTREAM.replace(from, to));
    folder.fails(&changed("0809", "08"), 2, "10 or 20 bytes, not 9");
    folder.fails(&changed("0809", "080"), 2, "--key takes pairs of hexadecimal digits");
    folder.fails(&changed("a9", "a9aa"), 2, "IV has 10 bytes, not 11");
    folder.fails(&changed("quad-2-160", "uov-ip"), 2, "is a signature scheme");
    folder.fails(&format!("{KEYSTREAM} --length 137438953473"), 2, "at most 137438953472 bytes");
    folder.fails("keygen quad-2-160 --out a", 2, "no key pairs");
}

#[test]
fn a_closed_pipe_ends_keystream_quietly() {
    let mut command = Command::new(BINARY);
    command.args(KEYSTREAM.split(' ')).args(["--length", "137438953472"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn both_sides_of_an_encapsulation_print_one_secret() {
    let folder = Folder::with_keys();
    folder.succeeds("keygen pmi-plus-84 --out b");
    let secret = folder.succeeds("encapsulate --pub b.pub --out capsule");
    assert_eq!((secret.len(), folder.read("capsule").len()), (65, 29));
    assert_eq!(folder.succeeds("decapsulate --key b.key capsule"), secret);
    assert_eq!(folder.succeeds("pubkey --key b.key --out -"), folder.read_text("b.pub"));
    assert!(folder.succeeds("inspect b.key").contains("ciphertext   29 bytes"));

    folder.fails("encapsulate --pub b.pub --out capsule", 2, "--force");
    folder.fails("encapsulate --pub b.pub --out -", 2, "standard output takes the secret");
    folder.fails("encapsulate --pub a.pub --out other", 2, "is a signature scheme");
    folder.fails("sign --key b.key letter", 2, "is a key encapsulation mechanism");
    folder.fails("decapsulate --key b.pub capsule", 2, "a secret key is needed");
    folder.fails("decapsulate --key b.key letter", 2, "shorter than the 29 bytes");
    folder.write("capsule", [0xff; 29]);
    folder.fails("decapsulate --key b.key capsule", 2, "padding bit");
}

#[test]
fn a_bare_key_decapsulates_the_known_answer() {
    let folder = Folder::empty();
    folder.write("seed", hex::decode(SEED).unwrap());
    folder.write(
        "capsule",
        hex::decode("204c7f4e358ee4a42f0038b0030ed5ed5a1129a9d3162956d2f74ad38e").unwrap(),
    );
    assert_eq!(
        folder.succeeds("decapsulate --scheme pmi-plus-84 --key seed capsule").trim(),
        "0e82cedd4bd5608c40711caa94a63f35318fc53010aa88d4a3873ba30088ffda"
    );
}
