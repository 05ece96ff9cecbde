//! Signatures as text, and what lies behind their checksum.

use quadrica::key_file::TextSignature;
use quadrica::{PublicKey, Scheme};

use crate::key_file::with_checksum;
use crate::{Target, assert_fit_to_show};

pub(crate) struct TextSignatures {
    key: PublicKey,
    valid: TextSignature,
}

impl TextSignatures {
    pub(crate) fn new() -> Self {
        let (secret_key, key) =
            Scheme::by_name("mayo-2").unwrap().generate_from_seed(&[0; 32]).unwrap();
        let signature =
            secret_key.sign_with_rng("message", &mut quadrica::nist::Drbg::new(&[0; 48])).unwrap();
        Self { key, valid: TextSignature::new(&secret_key, &signature).unwrap() }
    }
}

impl Target for TextSignatures {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let body =
            [b"\x01\x00\x06mayo-2", &self.key.fingerprint()[..], self.valid.as_bytes()].concat();
        vec![self.valid.to_pem().into_bytes(), body]
    }

    fn check(&self, input: &[u8]) {
        for text in [input, with_checksum("QUADRICA SIGNATURE", input).as_bytes()] {
            let Ok(signature) =
                TextSignature::from_pem(text).inspect_err(|e| assert_fit_to_show(e))
            else {
                continue;
            };
            assert_eq!(TextSignature::from_pem(signature.to_pem()).as_ref(), Ok(&signature));
            match signature.bytes_for(&self.key) {
                Ok(bytes) => assert_eq!(
                    self.key.verify("message", bytes).is_ok(),
                    bytes == self.valid.as_bytes()
                ),
                Err(error) => assert_fit_to_show(error),
            }
        }
    }
}
