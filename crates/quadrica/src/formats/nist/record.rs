//! The procedure of NIST's `PQCgenKAT_sign`.

use alloc::vec::Vec;

use rand_core::Rng;

use super::{open, sign_unchecked};
use crate::api::Scheme;
use crate::base::Result;
use crate::symmetric::drbg::Drbg;

/// The entropy of every published response file: the bytes 0 to 47.
pub const STANDARD_ENTROPY: [u8; 48] = {
    let mut entropy = [0; 48];
    let mut index = 0;
    while index < entropy.len() {
        entropy[index] = index as u8;
        index += 1;
    }
    entropy
};

/// One known answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The record's number, from 0.
    pub count: usize,
    /// The entropy of the [`Drbg`] that makes the keys and then the signature.
    pub seed: [u8; 48],
    /// The field `msg`.
    pub message: Vec<u8>,
    /// The field `pk`.
    pub public_key: Vec<u8>,
    /// The field `sk`.
    pub secret_key: Vec<u8>,
    /// The field `sm`.
    pub signed_message: Vec<u8>,
}

impl Record {
    /// Makes keys, signs, and checks that the signed message opens.
    pub(super) fn compute(
        scheme: &Scheme,
        count: usize,
        seed: [u8; 48],
        message: Vec<u8>,
    ) -> Result<Self> {
        let mut rng = Drbg::new(&seed);
        let mut public_key = vec![0; scheme.public_key_len()];
        let mut secret_key = vec![0; scheme.secret_key_len()];
        scheme.clone().allow_insecure().generate_into(
            &mut public_key,
            &mut secret_key,
            &mut rng,
        )?;
        let signed_message = sign_unchecked(scheme, &secret_key, &message, &mut rng)?;
        open(scheme, &public_key, &signed_message)?;
        Ok(Self { count, seed, message, public_key, secret_key, signed_message })
    }
}

/// The endless series of records that `entropy` defines. NIST's files hold the first 100.
pub fn records(
    scheme: &Scheme,
    entropy: &[u8; 48],
) -> impl Iterator<Item = Result<Record>> + use<> {
    let scheme = scheme.clone();
    let mut requests = Drbg::new(entropy);
    (0..).map(move |count| {
        let mut seed = [0; 48];
        let mut message = vec![0; 33 * (count + 1)];
        requests.fill_bytes(&mut seed);
        requests.fill_bytes(&mut message);
        Record::compute(&scheme, count, seed, message)
    })
}
