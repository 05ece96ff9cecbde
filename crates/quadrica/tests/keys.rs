//! Keys, messages and generators, on one fast set.

mod common;

use std::io::{self, Read};
use std::thread;

use common::{
    FINGERPRINT, MESSAGE, SECRET_KEY, SEED, assert_bits_matter, keys, rng, scheme, signature,
};
use quadrica::rand_core::{Rng, TryCryptoRng, TryRng, utils};
use quadrica::{Error, Message, PublicKey, Scheme, SecretKey};

/// A generator that is the given function.
struct FakeRng<F>(F);

impl<F: FnMut(&mut [u8]) -> io::Result<()>> TryRng for FakeRng<F> {
    type Error = io::Error;

    fn try_next_u32(&mut self) -> io::Result<u32> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> io::Result<u64> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.0(bytes)
    }
}

impl<F: FnMut(&mut [u8]) -> io::Result<()>> TryCryptoRng for FakeRng<F> {}

/// A reader that is interrupted before each byte.
struct Stutter<'a> {
    rest: &'a [u8],
    interrupted: bool,
}

impl Read for Stutter<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupted = !self.interrupted;
        if self.interrupted {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            self.rest.read(&mut buffer[..1])
        }
    }
}

#[test]
fn a_seed_gives_the_documented_keys() {
    let (secret_key, public_key) = keys();
    assert_eq!(hex::encode(secret_key.as_bytes()), SECRET_KEY);
    assert_eq!(hex::encode(public_key.fingerprint()), FINGERPRINT);
    assert_eq!(secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap(), signature());
}

#[test]
fn keys_from_the_operating_system_differ() {
    let [first, second] = [(); 2].map(|()| scheme().generate().unwrap().1);
    assert_ne!(first, second);
}

#[test]
fn debug_shows_no_secret() {
    let key = keys().0;
    let scheme = key.scheme();
    assert_eq!(format!("{key:?}"), format!("SecretKey {{ scheme: {scheme:?}, .. }}"));
}

#[test]
fn keys_and_buffers_of_the_wrong_length_are_refused() {
    let error = SecretKey::from_bytes(&scheme(), &[0; 17]).unwrap_err();
    assert_eq!(error.to_string(), "malformed key: a redgemss128 secret key has 16 bytes, not 17");
    assert!(matches!(PublicKey::from_bytes(&scheme(), &[]), Err(Error::MalformedKey { .. })));
    assert!(matches!(scheme().sign(&[], MESSAGE), Err(Error::MalformedKey { .. })));
    assert!(matches!(scheme().verify(&[], MESSAGE, &signature()), Err(Error::MalformedKey { .. })));
    let result = scheme().generate_into(&mut [], &mut [0; 16], &mut rng());
    assert!(matches!(result, Err(Error::BufferLength { expected: 375_213, found: 0, .. })));
}

#[test]
fn every_changed_bit_makes_a_signature_invalid() {
    assert_bits_matter(&keys().1, &signature(), 0..8 * scheme().signature_len());
}

#[test]
fn threads_share_prepared_keys() {
    let (secret_key, public_key) = keys();
    let signer = secret_key.prepare().unwrap();
    let verifier = public_key.prepare().unwrap();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                assert_eq!(signer.sign_with_rng(MESSAGE, &mut rng()).unwrap(), signature());
                verifier.verify(MESSAGE, &signer.sign(MESSAGE).unwrap()).unwrap();
            });
        }
    });
}

#[test]
fn a_streamed_message_signs_as_its_bytes_do() {
    let (secret_key, public_key) = keys();
    for len in [0, 1, 65_535, 65_536, 65_537, 200_000] {
        let bytes: Vec<u8> = (0..len).map(|index| (index % 251) as u8).collect();
        let expected = secret_key.sign_with_rng(&bytes, &mut rng()).unwrap();
        for message in [
            Message::from_reader(&bytes[..]),
            Message::from_reader_with_len(&bytes[..], len),
            Message::from_reader(Stutter { rest: &bytes, interrupted: false }),
        ] {
            assert_eq!(secret_key.sign_with_rng(message, &mut rng()).unwrap(), expected, "{len}");
        }
        public_key.verify(Message::from_reader(&bytes[..]), &expected).unwrap();
    }
}

#[test]
fn a_reader_must_have_its_stated_length() {
    let (secret_key, public_key) = keys();
    let short = secret_key.sign(Message::from_reader_with_len(MESSAGE, 8)).unwrap_err();
    assert_eq!(short.to_string(), "cannot read the message: it is shorter than its stated 8 bytes");
    let endless = public_key.verify(Message::from_reader_with_len(io::repeat(0), 8), &signature());
    assert!(matches!(endless, Err(Error::MessageRead(_))));
}

#[test]
fn a_failing_generator_gives_an_error_and_no_key() {
    let mut failing = FakeRng(|bytes: &mut [u8]| {
        bytes.fill(0xff);
        Err(io::Error::other("out of entropy"))
    });
    let mut public_key = vec![1; scheme().public_key_len()];
    let mut secret_key = [1; 16];
    let error = scheme().generate_into(&mut public_key, &mut secret_key, &mut failing).unwrap_err();
    assert_eq!(error.to_string(), "the random generator failed: out of entropy");
    assert!(public_key.iter().chain(&secret_key).all(|&byte| byte == 0));
    assert!(matches!(keys().0.sign_with_rng(MESSAGE, &mut failing), Err(Error::Randomness { .. })));
}

/// An attempt can take a second, so the bound on attempts is not enough.
#[test]
fn a_stuck_generator_is_noticed_within_a_few_draws() {
    for name in ["redgemss128", "redgemss128:salted=1", "gui-184", "dualmodems-toy"] {
        let scheme = Scheme::by_name(name).unwrap().allow_insecure();
        let (secret_key, public_key) = scheme.generate_from_seed(&SEED).unwrap();
        let mut gave_up = 0;
        for message in 0..8 {
            let mut draws = 0;
            // It starts again at every call, as one that is seeded each time does.
            let mut stuck = FakeRng(|bytes: &mut [u8]| {
                draws += 1;
                rng().fill_bytes(bytes);
                Ok(())
            });
            match secret_key.sign_with_rng(&[message], &mut stuck) {
                Ok(signature) => public_key.verify(&[message], &signature).unwrap(),
                Err(Error::StuckGenerator) => gave_up += 1,
                Err(error) => panic!("{error}"),
            }
            assert!(draws < 50, "{name}: {draws} draws");
        }
        assert_ne!(gave_up, 0, "{name}");
    }
}
