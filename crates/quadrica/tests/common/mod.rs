//! One key pair and signature of a fast set, with values computed outside this crate from the
//! specification.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::convert::Infallible;
use std::path::Path;
use std::{fs, thread};

use proptest::test_runner::{Config, RngSeed};
use quadrica::nist::{self, Drbg, STANDARD_ENTROPY};
use quadrica::rand_core::{TryCryptoRng, TryRng, utils};
use quadrica::{Backend, Error, PublicKey, Scheme, SecretKey};
use sha2::{Digest, Sha256};

pub(crate) const SEED: [u8; 32] = *STANDARD_ENTROPY.first_chunk().unwrap();
pub(crate) const SECRET_KEY: &str = "a157cdfc1f0d03f5df2d1f931f861899";
pub(crate) const FINGERPRINT: &str =
    "fa74bba2a5fe65123a39ecfb4d01b8659400562ca31abd5ed0b2fe3965ec5e34";
pub(crate) const MESSAGE: &[u8] = b"message";

pub(crate) fn scheme() -> Scheme {
    Scheme::by_name("redgemss128").unwrap().allow_insecure()
}

pub(crate) fn keys() -> (SecretKey, PublicKey) {
    scheme().generate_from_seed(&SEED).unwrap()
}

pub(crate) fn rng() -> Drbg {
    Drbg::new(&STANDARD_ENTROPY)
}

/// The signature of [`MESSAGE`] under [`keys`] with [`rng`].
pub(crate) fn signature() -> Vec<u8> {
    hex::decode("8ad473c58836b2389f7269bd29a4b39500cbcdeb4a6fb6e32aee6848689413740b105c02").unwrap()
}

/// A generator that gives only zeros.
pub(crate) struct Zeros;

impl TryRng for Zeros {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(0)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(0)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill(0);
        Ok(())
    }
}

impl TryCryptoRng for Zeros {}

/// A generator that notes the length of each draw.
pub(crate) struct Logged(pub(crate) Drbg, pub(crate) Vec<usize>);

impl TryRng for Logged {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.1.push(bytes.len());
        self.0.try_fill_bytes(bytes)
    }
}

impl TryCryptoRng for Logged {}

/// A generator that gives these bytes.
pub(crate) struct Replay<'a>(pub(crate) &'a [u8]);

impl TryRng for Replay<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.copy_from_slice(self.0.split_off(..bytes.len()).unwrap());
        Ok(())
    }
}

impl TryCryptoRng for Replay<'_> {}

/// For each line of a file of vectors, the words before `=` and the hexadecimal results after it.
pub(crate) fn cases(name: &str) -> Vec<(Vec<String>, Vec<Vec<u8>>)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/vectors/{name}.txt"));
    let case = |line: &str| {
        let (words, results) = line.rsplit_once('=').unwrap();
        let results = results.split_whitespace().map(|text| hex::decode(text).unwrap());
        (words.split_whitespace().map(str::to_owned).collect(), results.collect())
    };
    let cases: Vec<_> = fs::read_to_string(path).unwrap().lines().map(case).collect();
    assert!(!cases.is_empty(), "{name} has no cases");
    cases
}

/// The same cases in every run, unless `PROPTEST_RNG_SEED` and `PROPTEST_CASES` ask for others.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn on_a_small_stack(test: fn()) {
    thread::Builder::new().stack_size(128 << 10).spawn(test).unwrap().join().unwrap();
}

/// Every back end, stand-ins included.
pub(crate) fn back_ends() -> Vec<Backend> {
    [Backend::available(), Backend::stand_ins()].concat()
}

/// The set of this name on every back end, stand-ins included.
pub(crate) fn on_each_back_end(name: &str) -> impl Iterator<Item = Scheme> + use<> {
    let scheme = Scheme::by_name(name).unwrap().allow_insecure();
    back_ends().into_iter().map(move |backend| scheme.clone().with_backend(backend))
}

/// Checks the SHA-256 of a signed message, with a generator of zeros for the key and the signature.
pub(crate) fn assert_signs_with_zeros(name: &str, message: &str, digest: &str) {
    for scheme in on_each_back_end(name) {
        let (secret_key, public_key) = scheme.generate_with_rng(&mut Zeros).unwrap();
        let signed =
            nist::sign(&scheme, secret_key.as_bytes(), message.as_bytes(), &mut Zeros).unwrap();
        assert_eq!(hex::encode(Sha256::digest(&signed)), digest, "{scheme:?} on {message:?}");
        nist::open(&scheme, public_key.as_bytes(), &signed).unwrap();
    }
}

/// Flips each of `bits` in turn in a valid signature of [`MESSAGE`], which must then be refused.
pub(crate) fn assert_bits_matter(key: &PublicKey, valid: &[u8], bits: impl Iterator<Item = usize>) {
    let prepared = key.prepare().unwrap();
    prepared.verify(MESSAGE, valid).unwrap();
    for bit in bits {
        let mut changed = valid.to_vec();
        changed[bit / 8] ^= 1 << (bit % 8);
        for result in [key.verify(MESSAGE, &changed), prepared.verify(MESSAGE, &changed)] {
            assert!(matches!(result, Err(Error::InvalidSignature)), "bit {bit}");
        }
    }
}

/// The 100 records of a set's response file, without its title and with an empty line after each.
pub(crate) fn hundred_records(scheme: &Scheme) -> Vec<u8> {
    let mut file = Vec::new();
    nist::write_responses(scheme, &STANDARD_ENTROPY, 100, &mut file).unwrap();
    let title = file.iter().position(|&byte| byte == b'\n').unwrap();
    file.split_off(title + "\n\n".len())
}

/// The words of each line of a table.
pub(crate) fn rows<const N: usize>(table: &str) -> Vec<[&str; N]> {
    let words = table.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    let rows: Vec<_> = words.map(|words| words.try_into().unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

/// Checks that a prepared key signs as its bytes do, and that only the whole signature verifies.
pub(crate) fn assert_prepared_keys_agree(scheme: &Scheme) {
    let (secret_key, public_key) = scheme.generate_from_seed(&SEED).unwrap();
    let signer = secret_key.prepare().unwrap();
    let verifier = public_key.prepare().unwrap();
    let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
    assert_eq!(signer.sign_with_rng(MESSAGE, &mut rng()).unwrap(), signature, "{scheme:?}");
    verifier.verify(MESSAGE, &signature).unwrap();
    for wrong in [&signature[1..], &[&signature[..], &[0]].concat()] {
        for result in [public_key.verify(MESSAGE, wrong), verifier.verify(MESSAGE, wrong)] {
            assert!(matches!(result, Err(Error::InvalidSignature)), "{scheme:?}");
        }
    }
}
