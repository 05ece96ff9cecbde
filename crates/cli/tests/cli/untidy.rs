//! Input as people really save and type it.

use crate::Folder;

fn in_utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_kind_of_text_opens_in_utf16_and_with_any_line_end() {
    let folder = Folder::with_keys();
    let random = "system random --field 31 --variables 3 --equations 6 --solution p";
    folder.write("s", folder.succeeds(random));
    folder.write("f", "2 0x1 # monic\n1 0xd4\n0 0xc1\n");
    folder.write("r", folder.succeeds("kat sflash-v2 --count 2"));
    for (file, arguments) in [
        ("a.key", "inspect a.key"),
        ("a.pub", "inspect a.pub --scheme redgemss128"),
        ("s", "system export s --format sage"),
        ("p", "system eval s --at p"),
        ("f", "roots --modulus 8 f"),
        ("r", "kat sflash-v2 --check r"),
    ] {
        let text = folder.read_text(file);
        let expected = folder.succeeds(arguments);
        let with_returns = text.replace('\n', "\r").into_bytes();
        for saved in
            [in_utf16(&text, u16::to_le_bytes), in_utf16(&text, u16::to_be_bytes), with_returns]
        {
            folder.write(file, saved);
            assert_eq!(folder.succeeds(arguments), expected, "{file}");
        }
    }
}

#[test]
fn escaped_line_ends_are_named() {
    let folder = Folder::with_keys();
    for end in [r"\n", r"\r\n"] {
        folder.write("b.key", folder.read_text("a.key").replace('\n', end));
        folder.fails("inspect b.key", 2, r"the two characters \n in place of its line ends");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bare_bytes_that_were_saved_as_text_are_named() {
    let folder = Folder::with_keys();
    folder.succeeds("sign --key a.key letter");
    folder.succeeds("convert a.key --to raw --out bare");
    folder.succeeds("keygen pmi-plus-84 --out k");
    folder.succeeds("encapsulate --pub k.pub --out capsule");
    for (encoder, form) in [("base64", "as Base64"), ("od -An -v -tx1", "as hexadecimal")] {
        for (file, arguments, status) in [
            ("letter.sig", "verify --pub a.pub --sig text letter", 1),
            ("bare", "inspect --scheme redgemss128 text", 2),
            ("capsule", "decapsulate --key k.key text", 2),
        ] {
            folder.shell(&format!("{encoder} {file} > text")).success();
            folder.fails(arguments, status, form);
        }
    }
}

/// In the field of AES, 0x57 · 0x83 = 0xc1 (FIPS 197).
#[test]
fn a_modulus_is_read_in_every_notation() {
    let folder = Folder::empty();
    for modulus in
        ["x^8+x^4+x^3+x+1", "1 + T + T**3 + T**4 + T**8", "0x11b", "8 4 3 1 0", "(8, 4, 3, 1, 0)"]
    {
        let mut command = folder.command("roots --modulus");
        command.arg(modulus).write_stdin("2 0x1\n1 0xd4\n0 0xc1\n");
        command.assert().success().stdout("0x57\n0x83\n");
    }
}

#[test]
fn a_power_of_x_costs_nothing() {
    let folder = Folder::empty();
    for (terms, roots) in [("1048576 0x1", "0x0\n"), ("1048576 0x1\n1048575 0x7", "0x0\n0x7\n")] {
        folder.write("f", terms);
        let mut command = folder.command("roots --modulus 576 f");
        command.timeout(std::time::Duration::from_secs(30)).assert().success().stdout(roots);
    }
}

#[test]
fn a_listed_signature_is_passed_over() {
    let folder = Folder::with_keys();
    folder.succeeds("sign --key a.key letter");
    folder.succeeds("sign --key a.key letter ./letter.sig");
    assert!(!folder.path("letter.sig.sig").exists());
    assert_eq!(folder.succeeds("verify --pub a.pub letter.sig letter").lines().count(), 1);
    folder.fails("verify --pub a.pub letter.sig", 2, "letter.sig.sig");
}

#[test]
fn the_option_tells_bare_keys_of_one_length_apart() {
    const SCHEME: &str = "uov:q=16,n=36,m=8";
    let folder = Folder::empty();
    folder.write("letter", "Dear Bob");
    folder.succeeds(&format!("keygen {SCHEME} --allow-insecure --raw --out e"));
    assert_eq!(folder.read("e.key").len(), folder.read("e.pub").len());
    folder.succeeds(&format!("sign --scheme {SCHEME} --key e.key letter"));
    folder.succeeds(&format!("verify --scheme {SCHEME} --pub e.pub letter"));
    folder.fails(&format!("inspect --scheme {SCHEME} e.pub"), 2, "cannot tell");
    let report = folder.succeeds(&format!("inspect --scheme {SCHEME} --kind public e.pub"));
    assert!(report.starts_with("kind         public key"));
}
