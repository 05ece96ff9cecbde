//! Keys under a passphrase. The stored files were made from `docs/formats.md` with Python's `hashlib`
//! and `cryptography`, and are never made again.

use pkcs8::EncryptedPrivateKeyInfoRef;
use pkcs8::der::{Decode, Encode};
use pkcs8::pkcs5::EncryptionScheme;
use pkcs8::pkcs5::pbes2::{Kdf, Pbkdf2Params};
use quadrica::key_file::{Key, KeyFile, KeyFileError, Layout};
use quadrica::{AnyScheme, Error, Result};

const NATIVE: &str = include_str!("format-1/encrypted-and-text/mayo-1.key");
const PKCS8: &str = include_str!("format-1/encrypted-and-text/mayo-1.pkcs8");
const PASSPHRASE: &str = "correct horse battery staple";

fn key() -> Key {
    Key::secret_from_bytes(&AnyScheme::by_name("mayo-1").unwrap(), &Vec::from_iter(0..24)).unwrap()
}

fn decrypt(file: impl AsRef<[u8]>, passphrase: &str) -> Result<Key> {
    KeyFile::from_bytes(file)?.decrypt(passphrase)
}

fn cause(result: Result<impl std::fmt::Debug>) -> KeyFileError {
    match result {
        Err(Error::KeyFile(error)) => error,
        other => panic!("{other:?}"),
    }
}

/// The stored PKCS#8, with another way to derive its key.
fn with_kdf(change: impl Fn(&mut Kdf)) -> Vec<u8> {
    let (_, der) = pem_rfc7468::decode_vec(PKCS8.as_bytes()).unwrap();
    let mut info = EncryptedPrivateKeyInfoRef::from_der(&der).unwrap();
    let EncryptionScheme::Pbes2(parameters) = &mut info.encryption_algorithm else { panic!() };
    change(&mut parameters.kdf);
    info.to_der().unwrap()
}

#[test]
fn stored_files_keep_opening() {
    for file in [NATIVE.into(), PKCS8.into(), with_kdf(|_| ())] {
        assert_eq!(decrypt(&file, PASSPHRASE).unwrap().as_bytes(), key().as_bytes());
        assert!(matches!(cause(Key::read(&file[..])), KeyFileError::Encrypted));
        assert!(matches!(cause(decrypt(&file, "wrong")), KeyFileError::WrongPassphrase));
        assert!(matches!(cause(decrypt(&file, "")), KeyFileError::EmptyPassphrase));
    }
}

#[test]
fn each_file_has_a_salt_of_its_own_and_opens() {
    let kem = AnyScheme::by_name("pmi-plus-84").unwrap().generate().unwrap().0;
    for key in [key(), kem] {
        let files = [(); 2].map(|()| key.to_encrypted_pem(PASSPHRASE).unwrap());
        assert_ne!(files[0], files[1]);
        assert_eq!(decrypt(&files[0], PASSPHRASE).unwrap().as_bytes(), key.as_bytes());
    }
    let der = key().to_encrypted_der(Layout::OqsProvider, PASSPHRASE).unwrap();
    assert_eq!(decrypt(der, PASSPHRASE).unwrap().as_bytes(), key().as_bytes());
}

#[test]
fn only_a_secret_key_and_a_real_passphrase_are_taken() {
    assert!(matches!(cause(key().to_encrypted_pem("")), KeyFileError::EmptyPassphrase));
    let public_key = key().public_key().unwrap();
    assert!(matches!(cause(public_key.to_encrypted_pem("x")), KeyFileError::WrongKind { .. }));
}

#[test]
fn damage_is_not_taken_for_a_wrong_passphrase() {
    let mut text = NATIVE.as_bytes().to_vec();
    text[200] = if text[200] == b'A' { b'B' } else { b'A' };
    assert!(matches!(cause(KeyFile::from_bytes(text)), KeyFileError::Damaged(_)));
}

#[test]
fn costs_are_judged_before_any_work() {
    let scrypt = |n, r, p| {
        KeyFile::from_bytes(with_kdf(|kdf| {
            let Kdf::Scrypt(own) = kdf else { panic!() };
            (own.cost_parameter, own.block_size, own.parallelization) = (n, r, p);
        }))
    };
    scrypt(1 << 20, 8, 4).unwrap();
    for (n, r, p, limit) in
        [(1 << 21, 8, 1, "1 GiB"), (2, 65535, 200, "1 GiB"), (1 << 20, 8, 5, "2^25")]
    {
        assert!(cause(scrypt(n, r, p)).to_string().contains(limit), "{n} {r} {p}");
    }
    for (n, r, p) in [(0, 8, 1), (1, 8, 1), (1000, 8, 1), (1024, 0, 1), (1024, 8, 0)] {
        assert!(matches!(cause(scrypt(n, r, p)), KeyFileError::UnknownEncryption), "{n} {r} {p}");
    }
    let slow =
        with_kdf(|kdf| *kdf = Pbkdf2Params::hmac_sha256(10_000_001, b"salt").unwrap().into());
    assert!(matches!(cause(KeyFile::from_bytes(slow)), KeyFileError::TooCostly(_)));
}
