//! Encrypted key files, as PKCS#8 and behind quadrica's checksum.

use pkcs8::EncryptedPrivateKeyInfoRef;
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::der::{Decode, Encode};
use pkcs8::pkcs5::pbes2::{Kdf, Parameters};
use pkcs8::pkcs5::scrypt;
use quadrica::AnyScheme;
use quadrica::key_file::{Key, KeyFile, Layout};

use crate::key_file::with_checksum;
use crate::{Target, assert_fit_to_show};

const PASSPHRASE: &str = "sesame";

pub(crate) struct EncryptedKeys;

impl Target for EncryptedKeys {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let key = Key::secret_from_bytes(&AnyScheme::by_name("mayo-1").unwrap(), &[1; 24]).unwrap();
        let (_, native) = pem_rfc7468::decode_vec(key.to_pem().as_bytes()).unwrap();
        let cheap = scrypt::Params::new(1, 1, 1).unwrap();
        let ways = [
            Parameters::generate_scrypt_aes256cbc(cheap, b"salt", [0; 16]).unwrap(),
            Parameters::generate_pbkdf2_sha256_aes128cbc(1, b"salt", [0; 16]).unwrap(),
        ];
        let mut seeds = Vec::new();
        for plain in [native, key.to_der(Layout::BouncyCastle).unwrap().to_vec()] {
            for way in &ways {
                let encrypted = way.encrypt(PASSPHRASE, &plain).unwrap();
                let encrypted_data = OctetStringRef::new(&encrypted).unwrap();
                let info = EncryptedPrivateKeyInfoRef {
                    encryption_algorithm: way.clone().into(),
                    encrypted_data,
                };
                seeds.push(info.to_der().unwrap());
            }
        }
        seeds
    }

    fn check(&self, input: &[u8]) {
        let native = with_checksum("QUADRICA ENCRYPTED SECRET KEY", &[&[1], input].concat());
        for file in [input, native.as_bytes()] {
            match KeyFile::from_bytes(file) {
                Ok(file) if file.is_encrypted() && is_cheap(input) => {
                    match file.decrypt(PASSPHRASE) {
                        Ok(key) => assert!(key.is_secret()),
                        Err(error) => assert_fit_to_show(error),
                    }
                }
                Ok(_) => {}
                Err(error) => assert_fit_to_show(error),
            }
        }
    }
}

/// The library allows seconds of work, which would stall the search.
fn is_cheap(der: &[u8]) -> bool {
    let Ok(info) = EncryptedPrivateKeyInfoRef::from_der(der) else { return false };
    match info.encryption_algorithm.pbes2().map(|parameters| &parameters.kdf) {
        Some(Kdf::Scrypt(own)) => {
            own.cost_parameter.max(own.block_size.max(own.parallelization).into()) <= 8
        }
        Some(Kdf::Pbkdf2(own)) => own.iteration_count <= 100,
        _ => true,
    }
}
