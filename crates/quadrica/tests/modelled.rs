//! Answers from the slow models in `models/`, whose own tests compute these files again.

mod common;

use common::{assert_signs_with_zeros, cases, on_each_back_end};
use quadrica::nist::{self, STANDARD_ENTROPY};
use sha2::{Digest, Sha256};

/// The SHA-256 of pk ‖ sk ‖ sm in record 0. For the sets of MQsoft's Gui, the model follows the same
/// reading of the paper as the library, and so does not confirm it.
#[test]
fn custom_sets() {
    for (words, digest) in cases("models/custom") {
        for scheme in on_each_back_end(&words[0]) {
            let record = nist::records(&scheme, &STANDARD_ENTROPY).next().unwrap().unwrap();
            let fields = [record.public_key, record.secret_key, record.signed_message].concat();
            assert_eq!(Sha256::digest(fields)[..], digest[0], "{scheme:?}");
        }
    }
}

/// With a generator of zeros, these messages meet a singular system in UOV and Rainbow, and the maps
/// of SFLASH are the identity.
#[test]
fn retries_and_identity_maps() {
    for (words, digest) in cases("models/zeros") {
        let forms: &[&str] =
            if words[0].starts_with("uov") { &["", "-pkc", "-pkc-skc"] } else { &[""] };
        for form in forms {
            assert_signs_with_zeros(
                &(words[0].clone() + form),
                &words[1],
                &hex::encode(&digest[0]),
            );
        }
    }
}
