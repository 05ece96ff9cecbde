//! Verification, after edits to a valid key, signature and message.
//!
//! Keys are too large to be the input itself. Its first two bytes pick a set and a back end, and
//! each eight after them are an edit.

use std::num::NonZeroUsize;

use quadrica::nist::{Drbg, STANDARD_ENTROPY};
use quadrica::{Backend, Error, PreparedPublicKey, PublicKey, Result, Scheme};

use crate::{Target, assert_fit_to_show};

const MESSAGE: &[u8] = b"message";

/// Some sets of one family.
pub(crate) struct Family(Vec<Signed>);

/// A public key, and its signature of [`MESSAGE`].
struct Signed {
    key: PreparedPublicKey,
    signature: Vec<u8>,
}

impl Family {
    pub(crate) fn new(names: &[&str]) -> Self {
        let signed = |name: &&str| {
            let scheme = Scheme::by_name(name)?.allow_insecure().with_threads(NonZeroUsize::MIN);
            let (secret_key, public_key) = scheme.generate_from_seed(&[0; 32])?;
            let signature = secret_key.sign_with_rng(MESSAGE, &mut Drbg::new(&STANDARD_ENTROPY))?;
            Ok(Signed { key: public_key.prepare()?, signature })
        };
        Self(names.iter().map(signed).collect::<Result<_>>().unwrap())
    }
}

impl Target for Family {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let sets = 0..self.0.len() as u8;
        sets.flat_map(|set| (0..12).map(move |kind| vec![set, 0, kind, 3, 0, 0, 9, 0, 0, 1]))
            .collect()
    }

    fn check(&self, input: &[u8]) {
        let [set, backend, edits @ ..] = input else { return };
        let valid = &self.0[usize::from(*set) % self.0.len()];
        let valid_key = valid.key.public_key();
        let backends = Backend::available();
        let backend = backends[usize::from(*backend) % backends.len()];
        let scheme = valid_key.scheme().clone().with_backend(backend);

        let mut parts = [&valid.signature, valid_key.as_bytes(), MESSAGE].map(Vec::from);
        edits.as_chunks().0.iter().for_each(|edit| apply(edit, &mut parts));
        let [signature, key, message] = &parts;

        let one_off = holds(scheme.verify(key, message, signature));
        if key == valid_key.as_bytes() {
            assert_eq!(one_off, Some(*signature == valid.signature && message == MESSAGE));
            assert_eq!(one_off, holds(valid.key.verify(message, signature)));
        } else {
            // A signature can outlive a change to the key, but every verifier must say the same.
            let prepared = PublicKey::from_bytes(valid_key.scheme(), key).and_then(|k| k.prepare());
            assert_eq!(one_off, holds(prepared.and_then(|key| key.verify(message, signature))));
        }
    }
}

/// `None` if the key is malformed.
fn holds(verdict: Result<()>) -> Option<bool> {
    match verdict {
        Ok(()) => Some(true),
        Err(Error::InvalidSignature) => Some(false),
        Err(error @ Error::MalformedKey { .. }) => {
            assert_fit_to_show(error);
            None
        }
        Err(error) => panic!("{error}"),
    }
}

/// Flips bits, fills a run, repeats a run, or changes the length of one of `parts`.
fn apply(edit: &[u8; 8], parts: &mut [Vec<u8>; 3]) {
    let [kind, at_0, at_1, at_2, len_0, len_1, from_end, value] = *edit;
    let bytes = &mut parts[usize::from(kind / 4 % 3)];
    let Some(last) = bytes.len().checked_sub(1) else { return };
    let at = u32::from_le_bytes([at_0, at_1, at_2, 0]) as usize % bytes.len();
    let at = if from_end & 1 == 1 { last - at } else { at };
    let len = usize::from(u16::from_le_bytes([len_0, len_1])).min(bytes.len() - at);
    match kind % 4 {
        0 => bytes[at] ^= value,
        1 => bytes[at..at + len].fill(value),
        2 => bytes.copy_within(at..at + len / 2, at + len / 2),
        _ => bytes.resize(at + len % 4, value),
    }
}
