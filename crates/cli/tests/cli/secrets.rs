//! A secret never has to be an argument, and reaches no message and no header.

use quadrica::exchange::{Field, System};

use crate::{Folder, KEYGEN, SECRET_KEY, SEED, stderr};

#[test]
fn no_error_repeats_a_secret() {
    let folder = Folder::with_keys();
    let file = folder.read_text("a.key");
    let base64 = file.lines().nth(1).unwrap();
    let spaced = "a157cdfc 1f0d03f5 df2d1f93 1f861899";
    let joined = format!("--key={file}");
    let body = file.split_once('\n').unwrap().1;
    let on_one_line = body.replace('\n', "\\n");
    let in_quotes = format!("'{base64}_'");
    for (before, secret, after) in [
        ("sign --key", body, "letter"),
        ("sign --key", &on_one_line, "letter"),
        ("sign --key", &in_quotes, "letter"),
        ("sign --key", &*file, "letter"),
        ("sign", &joined, "letter"),
        ("sign --key", base64, "letter"),
        ("sign --key", SECRET_KEY, "letter"),
        ("sign --key", spaced, "letter"),
        ("keygen uov-ip --out b", SECRET_KEY, "--force"),
        ("keygen uov-ip --out b --seed-file", SECRET_KEY, "--force"),
        ("keygen uov-ip --out b --seed a157cdfc 1f0d03f5 df2d1f93", "1f861899", "--force"),
        ("keystream quad-2-160 --iv 00 --length 1 --key-file", SECRET_KEY, "--vartime"),
    ] {
        let run = folder.command(before).arg(secret).arg(after).assert().code(2);
        let message = stderr(&run);
        assert!(message.contains("path of a file is wanted"), "{before}: {message}");
        assert!(!message.contains("1f0d03f5") && !message.contains(&base64[20..30]), "{message}");
    }
    folder.write("seed", SECRET_KEY);
    folder.write("s", folder.succeeds("system random --field 31 --variables 2 --equations 2"));
    for arguments in [
        &*format!("keygen {SECRET_KEY} --out b"),
        &format!("keygen uov-ip --out b --seed {SECRET_KEY}"),
        "roots --modulus 8 seed",
        "system eval s --at seed",
    ] {
        let message = stderr(&folder.command(arguments).assert().code(2));
        assert!(!message.contains("1f0d03f5"), "{message}");
    }
}

#[test]
fn no_error_repeats_a_dump_of_a_secret() {
    let folder = Folder::empty();
    folder.write("dump", " a1 57 cd fc 1f 0d 03 f5 df 2d 1f 93 1f 86 18 99\n");
    let message = stderr(&folder.command("roots --modulus 8 dump").assert().code(2));
    assert!(message.contains("left out") && !message.contains("57 cd"), "{message}");
}

#[test]
fn a_seed_comes_from_a_file_in_any_usual_form() {
    let folder = Folder::with_keys();
    let bytes: Vec<u8> = (0..32).collect();
    let spaced = bytes.iter().map(|byte| format!("{byte:02X} ")).collect::<String>();
    let in_utf16 =
        format!("\u{feff}{SEED}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [
        format!("{SEED}\n").into(),
        format!("0x{SEED}").into(),
        spaced.clone().into(),
        in_utf16,
        bytes,
    ] {
        folder.write("seed", contents);
        folder.succeeds(&format!("{KEYGEN} --seed-file seed --out b --force"));
        assert_eq!(folder.read("b.key"), folder.read("a.key"));
    }
    for seed in [format!("0x{SEED}"), spaced] {
        folder.command(&format!("{KEYGEN} --out b --force --seed")).arg(seed).assert().success();
        assert_eq!(folder.read("b.key"), folder.read("a.key"));
    }
    // Each has 32 bytes, but as text.
    for text in [SECRET_KEY, "correct horse battery staple 42\n"] {
        folder.write("seed", text);
        folder.fails(&format!("{KEYGEN} --seed-file seed --out c"), 2, "must hold 32 bytes");
    }
}

/// The expected bytes are those of the model in `crates/quadrica/tests/models`.
#[test]
fn the_key_of_a_cipher_comes_from_a_file() {
    let folder = Folder::empty();
    for contents in [b"00010203040506070809\n".to_vec(), (0..10).collect()] {
        let keystream = "keystream quad-2-160 --key-file - --iv a0a1a2a3a4a5a6a7a8a9 --length 4";
        folder.command(keystream).write_stdin(contents).assert().stdout(&b"\x82\x88\xb6\x72"[..]);
    }
}

#[test]
fn a_header_does_not_give_a_drawn_solution_away() {
    let folder = Folder::empty();
    let random = "system random --field 256 --variables 20 --equations 20";
    let text = folder.succeeds(&format!("{random} --solution p"));
    assert!(text.contains("\nSeed : 0\n"));
    let field = Field::of_order(256).unwrap();
    let (_, guess) = System::planted(field, 20, 20, 0).unwrap();
    assert_ne!(folder.read_text("p").trim(), field.format_point(&guess));

    assert!(
        folder.succeeds(&format!("{random} --seed 2147483647")).contains("Seed : 2147483647\n")
    );
    assert!(folder.succeeds(&format!("{random} --seed 0x10")).contains("Seed : 16\n"));
    let large = folder.succeeds(&format!("{random} --seed 2147483648"));
    assert!(large.contains("Seed : 0\n"));
    let (expected, _) = System::planted(field, 20, 20, 1 << 31).unwrap();
    assert_eq!(System::read(large.as_bytes()).unwrap(), expected);
}

#[test]
fn a_damaged_bare_key_signs_nothing() {
    let folder = Folder::empty();
    folder.write("letter", "Dear Bob");
    // Gui's last byte is its only fixed one.
    for (name, at) in
        [("rainbow-i-cz", 1000), ("sflash-v2", 2), ("meds-13220", 100), ("gui-184", 14_984)]
    {
        folder.succeeds(&format!(
            "keygen {name} --allow-insecure --seed {SEED} --raw --force --out a"
        ));
        let mut key = folder.read("a.key");
        key[at] ^= 1;
        folder.write("a.key", key);
        folder.fails(&format!("sign --scheme {name} --key a.key letter"), 2, "malformed key");
        folder.fails(
            &format!("convert a.key --scheme {name} --to quadrica --out b"),
            2,
            "malformed key",
        );
    }
}
