//! NIST's generator, signed messages and response files.

mod common;

use std::io::{self, BufReader};

use common::{MESSAGE, keys, rng, scheme, signature};
use quadrica::Error;
use quadrica::nist::{self, ResponseError};
use quadrica::rand_core::Rng;
use sha2::{Digest, Sha256};

/// Two records from entropy that is not the standard one.
fn responses() -> String {
    let mut text = Vec::new();
    nist::write_responses(&scheme(), &[0xa5; 48], 2, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn check(text: &str) -> Result<usize, String> {
    nist::check_responses(&scheme(), text.as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn the_generator_gives_the_first_seed_of_every_published_file() {
    let mut seed = [0; 48];
    rng().fill_bytes(&mut seed);
    assert_eq!(
        hex::encode_upper(seed),
        "061550234D158C5EC95595FE04EF7A25767F2E24CC2BC479D09D86DC9ABCFDE7056A8C266F9EF97ED08541DBD2E1FFA1"
    );
}

#[test]
fn a_signed_message_opens_whole_or_not_at_all() {
    let (secret_key, public_key) = keys();
    let signed = nist::sign(&scheme(), secret_key.as_bytes(), MESSAGE, &mut rng()).unwrap();
    assert_eq!(signed, [&signature(), MESSAGE].concat());
    assert_eq!(nist::open(&scheme(), public_key.as_bytes(), &signed).unwrap(), MESSAGE);
    for len in 0..signed.len() {
        let result = nist::open(&scheme(), public_key.as_bytes(), &signed[..len]);
        assert!(matches!(result, Err(Error::InvalidSignature)), "{len} bytes");
    }
}

#[test]
fn responses_equal_those_of_an_independent_implementation() {
    assert_eq!(
        hex::encode(Sha256::digest(responses())),
        "587eaf307e47628b1572e19f288d0049ca5bb677de6447f0a6c752d316fd1771"
    );
}

#[test]
fn responses_pass_after_an_editor() {
    let text = responses();
    for text in [
        text.replace('\n', " \r\n\r\n"),
        text.to_lowercase(),
        text.to_uppercase().replace(" = ", "="),
        format!("\u{feff}{}", &text[text.find("count").unwrap()..]),
        format!("Known answers\n{text}The end"),
    ] {
        assert_eq!(check(&text), Ok(2));
    }
    let latin_1 = [b"R\xe9ponses\n", text.as_bytes()].concat();
    assert_eq!(nist::check_responses(&scheme(), &latin_1[..]).unwrap(), 2);
}

#[test]
fn the_first_difference_is_named() {
    let text = responses();
    for (field, line) in [("mlen", 14), ("pk", 16), ("sk", 17), ("smlen", 18), ("sm", 19)] {
        let digit = text.rfind(&format!("\n{field} = ")).unwrap() + field.len() + 4;
        let mut changed = text.clone();
        changed.replace_range(digit..=digit, if &text[digit..=digit] == "2" { "3" } else { "2" });
        assert_eq!(check(&changed), Err(format!("record 1 differs in {field} (line {line})")));
    }
}

#[test]
fn a_malformed_file_is_not_a_difference() {
    let text = responses();
    for (text, message) in [
        ("", "not a response file: it has no \"count =\" line"),
        (&text[..text.len() - 4], "line 19: sm is cut short: it has fewer bytes than smlen says"),
        (&text[..text.rfind("sk =").unwrap()], "line 16: the file is cut short before sk"),
        (&text.replacen("pk = ", "pk = ZZ", 1), "line 7: pk is not hexadecimal"),
        (&text.replacen("seed = ", "seed = 00", 1), "line 4: seed must have 48 bytes"),
        (&text.replacen("count = 1", "", 1), "line 13: expected count, found seed"),
    ] {
        assert_eq!(check(text), Err(message.to_owned()));
    }
    let endless = nist::check_responses(&scheme(), BufReader::new(io::repeat(0)));
    assert!(matches!(endless, Err(ResponseError::Malformed { line: 1, .. })));
}
