//! Signatures as text, and serde. The stored file was made from `docs/formats.md` with Python's
//! `hashlib`, and is never made again.

use quadrica::key_file::{Key, TextSignature, TextSignatureError};
use quadrica::{PublicKey, Scheme, SecretKey, Signature, VerifyingKey, mayo};
use serde_json::{from_value, json, to_value};

const STORED: &str = include_str!("format-1/encrypted-and-text/mayo-1.sig");

fn keys() -> (SecretKey, PublicKey) {
    let scheme = Scheme::by_name("mayo-1").unwrap();
    let key = SecretKey::from_bytes(&scheme, &Vec::from_iter(0..24)).unwrap();
    (key.clone(), key.public_key().unwrap())
}

#[test]
fn the_stored_signature_keeps_opening_and_is_what_we_write() {
    let (secret_key, public_key) = keys();
    let signature = TextSignature::from_pem(STORED).unwrap();
    public_key.verify("message", signature.bytes_for(&public_key).unwrap()).unwrap();
    assert_eq!(TextSignature::new(&secret_key, signature.as_bytes()).unwrap().to_pem(), STORED);
}

#[test]
fn it_opens_after_editors_and_mail() {
    let utf16 = format!("\u{feff}{STORED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [
        format!("\u{feff}Dear Bob,\n\n{STORED}\nAlice").replace('\n', "\r\n").into_bytes(),
        STORED.replace('\n', " ").replace("SIGNATURE", "Signature").into_bytes(),
        utf16,
    ] {
        assert_eq!(TextSignature::from_pem(text), TextSignature::from_pem(STORED));
    }
}

#[test]
fn each_cause_has_its_own_message() {
    for (text, cause) in [
        (STORED[..300].to_owned(), "cut short"),
        (STORED.repeat(2), "more than one"),
        (STORED.replacen("AQAG", "AQAH", 1), "checksum"),
        (keys().1.to_pem(), "holds a key"),
        ("a shopping list".to_owned(), "no \"-----BEGIN"),
    ] {
        let message = TextSignature::from_pem(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(Key::from_pem(STORED).unwrap_err().to_string().contains("holds a signature"));
}

#[test]
fn another_key_and_another_set_are_told_apart() {
    let signature = TextSignature::from_pem(STORED).unwrap();
    let refusal = |name| {
        let (_, key) = Scheme::by_name(name).unwrap().generate().unwrap();
        signature.bytes_for(&key).map(drop).unwrap_err()
    };
    assert_eq!(refusal("mayo-1"), TextSignatureError::OtherKey);
    assert_eq!(refusal("mayo-2").to_string(), "it was made with mayo-1, but the key is for mayo-2");
}

#[test]
fn a_key_without_its_public_half_signs_without_a_fingerprint() {
    let (secret_key, public_key) =
        Scheme::by_name("rainbow-i-cz").unwrap().allow_insecure().generate().unwrap();
    let signature = TextSignature::new(&secret_key, &secret_key.sign("message").unwrap()).unwrap();
    assert_eq!(signature.fingerprint(), None);
    public_key.verify("message", signature.bytes_for(&public_key).unwrap()).unwrap();
}

#[test]
fn serde_writes_hexadecimal_and_checks_what_it_reads() {
    let (_, public_key) = keys();
    let digits = hex::encode(public_key.as_bytes());
    let named = json!({ "scheme": "mayo-1", "key": digits });
    assert_eq!(to_value(&public_key).unwrap(), named);
    assert_eq!(from_value::<PublicKey>(named).unwrap(), public_key);
    assert!(from_value::<PublicKey>(json!({ "scheme": "mayo-2", "key": digits })).is_err());

    let typed: VerifyingKey<mayo::Mayo1> = from_value(json!(digits)).unwrap();
    assert_eq!(to_value(typed).unwrap(), json!(digits));
    let digits = json!(hex::encode(TextSignature::from_pem(STORED).unwrap().as_bytes()));
    assert_eq!(
        to_value(from_value::<Signature<mayo::Mayo1>>(digits.clone()).unwrap()).unwrap(),
        digits
    );
    assert!(from_value::<Signature<mayo::Mayo2>>(digits).is_err());
}
