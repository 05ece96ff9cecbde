//! Key files: the format, what is tolerated, and what each kind of harm is called.

mod common;

use std::path::Path;
use std::{fs, io};

use common::{MESSAGE, SECRET_KEY, keys, seeded};
use pem_rfc7468::LineEnding;
use proptest::prelude::*;
use quadrica::key_file::Key;
use quadrica::{AnyScheme, PublicKey, SecretKey};
use sha2::{Digest, Sha256};

const FILE: &str = include_str!("format-1/redgemss128.key");

fn open(text: impl AsRef<[u8]>) -> Result<String, String> {
    SecretKey::from_pem(text)
        .map(|key| hex::encode(key.as_bytes()))
        .map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, cause: &str) {
    let message = open(text).unwrap_err();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

/// A secret key file with a good checksum around any contents.
fn intact_file(body: &[u8]) -> String {
    let checksum = Sha256::digest([b"QUADRICA SECRET KEY\0", body].concat());
    let contents = [body, &checksum].concat();
    pem_rfc7468::encode_string("QUADRICA SECRET KEY", LineEnding::LF, &contents).unwrap()
}

#[test]
fn files_are_written_in_format_1() {
    let (secret_key, public_key) = keys();
    assert!(secret_key.to_pem().lines().eq(FILE.lines()));
    let public_file = public_key.to_pem();
    assert_eq!(
        hex::encode(Sha256::digest(&public_file)),
        "86118ee16e2c46d71f4bb96d70d27ccbb2097fa813866b7b19cf32499a344b2c"
    );
    assert_eq!(
        PublicKey::try_from(Key::read(public_file.as_bytes()).unwrap()).unwrap(),
        public_key
    );
}

/// Beside each key in `format-1` lies its signature of [`MESSAGE`], or a ciphertext and the secret in
/// it. These files are never made again.
#[test]
fn stored_keys_and_signatures_keep_opening() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    let mut families = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_none_or(|extension| extension != "key" && extension != "pub") {
            continue;
        }
        let beside = |extension| fs::read(path.with_extension(extension)).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        let key = Key::from_pem(&text).unwrap();
        assert!(*key.to_pem() == text, "{path:?}");
        families.push(key.scheme().family());
        match key {
            Key::Public(key) => key.verify(MESSAGE, &beside("sig")).unwrap(),
            Key::Secret(key) => {
                let public_key = key.public_key().unwrap();
                public_key.verify(MESSAGE, &beside("sig")).unwrap();
                public_key.verify(MESSAGE, &key.sign(MESSAGE).unwrap()).unwrap();
            }
            Key::KemSecret(key) => {
                assert_eq!(*key.decapsulate(&beside("ciphertext")).unwrap(), beside("secret"));
            }
            other => panic!("{other:?} has nothing to be checked against"),
        }
    }
    for set in AnyScheme::all().unwrap().iter().filter(|set| set.key_pair_lens().is_some()) {
        assert!(families.contains(&set.family()), "format-1 has no key of {}", set.family());
    }
}

#[test]
fn a_file_opens_after_editors_and_mail() {
    for text in [
        FILE.to_owned(),
        FILE.replace('\n', "\r\n"),
        FILE.replace('\n', "\r"),
        FILE.replace('\n', " \t\n\n  "),
        FILE.replace('\n', " "),
        FILE.trim_end().to_owned(),
        format!("\u{feff}{FILE}"),
        format!("Clé d'Amélie\n--------\n\n{FILE}\n-- \nsent from my phone\n"),
        FILE.replace("BEGIN QUADRICA SECRET", "begin Quadrica secret").replace("END", "End"),
    ] {
        assert_eq!(open(&text).as_deref(), Ok(SECRET_KEY), "{text:?}");
    }
}

#[test]
fn a_file_cut_anywhere_is_called_cut() {
    for len in 1..FILE.trim_end().len() {
        assert_refused(&FILE[..len], "cut short");
    }
}

#[test]
fn any_changed_character_of_the_key_is_called_damage() {
    let base64 = FILE.find('\n').unwrap()..FILE.find("-----END").unwrap();
    for (index, replacement) in
        base64.flat_map(|index| [b'A', b'=', b'?', 0, 0xff].map(|byte| (index, byte)))
    {
        let mut text = FILE.as_bytes().to_vec();
        if std::mem::replace(&mut text[index], replacement) != replacement {
            assert_refused(text, "damaged");
        }
    }
}

#[test]
fn each_other_cause_has_its_own_message() {
    let utf16: Vec<u8> = FILE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_refused(utf16, "UTF-16");
    assert_refused(" \n", "empty");
    assert_refused("a shopping list", "not a key file");
    assert_refused(FILE.replace("QUADRICA SECRET", "EC PRIVATE"), r#"labelled "EC PRIVATE KEY""#);
    assert_refused(FILE.repeat(2), "more than one key");
    assert_refused(FILE.replace("SECRET", "PUBLIC"), "checksum");
    assert_refused(keys().1.to_pem(), "holds a public key, but a secret key is needed");
    assert_refused(intact_file(b"\x01\xff\xffshort"), "name is unreadable");
    assert_refused(intact_file(b"\x01\x00\x08gemss128short"), "has 16 bytes, not 5");
    assert_refused(intact_file(b"\x01\x00\x04\x1b[2J"), r#"unknown scheme "\u{1b}[2J""#);
}

#[test]
fn a_file_from_a_later_version_says_so() {
    assert_refused(intact_file(b"\x02anything"), "format 2, from a later version");
    assert_refused(intact_file(b"\xff"), "format 255, from a later version");
    for name in ["uov-r4-ip", "uov:q=16,n=24,m=8,rings=2"] {
        let file = intact_file(&[&[1, 0, name.len() as u8], name.as_bytes(), &[0; 32]].concat());
        assert_refused(file, &format!("{name:?}, perhaps of a later version"));
    }
}

#[test]
fn an_endless_reader_is_refused() {
    assert!(Key::read(io::repeat(0)).unwrap_err().to_string().contains("not a key file"));
    assert!(Key::read(io::repeat(b'A')).unwrap_err().to_string().contains("limit is 128 MiB"));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn no_edit_gives_another_key(start in 0..FILE.len(), len in 0..FILE.len(), insert in "[-=A-Za-z \n]{0,8}") {
        let mut text = FILE.to_owned();
        text.replace_range(start..FILE.len().min(start + len), &insert);
        prop_assert!(open(text).ok().is_none_or(|key| key == SECRET_KEY));
    }

    #[test]
    fn any_short_text_between_the_lines_is_damage(base64 in "[=A/ ]{0,12}") {
        let label = "QUADRICA SECRET KEY";
        assert_refused(format!("-----BEGIN {label}-----\n{base64}\n-----END {label}-----"), "damaged");
    }
}
