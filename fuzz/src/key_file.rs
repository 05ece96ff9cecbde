//! Key files: the text, what lies behind the checksum, and the DER of other libraries.

use pem_rfc7468::LineEnding;
use quadrica::key_file::{Key, Layout};
use quadrica::{KemScheme, Scheme};
use sha2::{Digest, Sha256};

use crate::{Target, assert_fit_to_show};

pub(crate) struct KeyFiles;

impl Target for KeyFiles {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let names = [
            "uov:q=16,n=8,m=4",
            "gemss:n=13,d=5,delta=2,v=2,rounds=1",
            "redgemss128",
            "uov-r2-ip-pkc-skc",
            "rainbow-iii-compressed",
            "meds-9923",
            "meds-21595",
            "sflash-v2",
        ];
        let kem = KemScheme::by_name("pmi-plus-84").unwrap().allow_insecure();
        let mut keys = vec![Key::from(kem.generate_from_seed(&[0; 32]).unwrap().0)];
        for name in names {
            let scheme = Scheme::by_name(name).unwrap().allow_insecure();
            let (secret_key, public_key) = scheme.generate_from_seed(&[0; 32]).unwrap();
            keys.extend([secret_key.into(), public_key.into()]);
        }
        let mut seeds = Vec::new();
        for key in &keys {
            seeds.extend([key.to_pem().as_bytes().to_vec(), body(key)]);
            for &layout in Layout::ALL {
                seeds.extend(key.to_der(layout).map(|der| der.to_vec()));
                seeds.extend(key.to_standard_pem(layout).map(|text| text.as_bytes().to_vec()));
            }
        }
        seeds.retain(|seed| seed.len() < 50_000);
        seeds
    }

    fn check(&self, input: &[u8]) {
        open(input);
        // No mutation would guess a checksum, so the input is also given one.
        for label in ["QUADRICA SECRET KEY", "QUADRICA PUBLIC KEY"] {
            if let Some(key) = open(with_checksum(label, input).as_bytes()) {
                assert!(input.ends_with(key.as_bytes()) && input[0] == 1);
                assert_eq!(key.is_secret(), label.contains("SECRET"));
            }
        }
    }
}

/// The text of one of quadrica's containers around any `body`.
pub(crate) fn with_checksum(label: &str, body: &[u8]) -> String {
    let checksum = Sha256::digest([label.as_bytes(), b"\0", body].concat());
    pem_rfc7468::encode_string(label, LineEnding::LF, &[body, &checksum].concat()).unwrap()
}

/// What the checksum covers.
fn body(key: &Key) -> Vec<u8> {
    let name = key.scheme().name().to_owned();
    [&[1, 0, name.len() as u8], name.as_bytes(), key.as_bytes()].concat()
}

/// Opens a file, and checks that its key is written and read back unchanged.
fn open(text: &[u8]) -> Option<Key> {
    let key = Key::read(text).inspect_err(|error| assert_fit_to_show(error)).ok()?;
    let again = Key::from_pem(key.to_pem()).unwrap();
    assert!(body(&again) == body(&key) && again.is_secret() == key.is_secret());
    Some(key)
}
