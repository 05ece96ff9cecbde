//! QUAD. Each line of `vectors/quad/NAME.txt` is an operation, its arguments, `=`, and the results
//! of an independent model.

mod common;

use common::{back_ends, cases, on_a_small_stack};
use quadrica::cipher::{KeyIvInit, StreamCipher};
use quadrica::insecure::quad::Quad256;
use quadrica::quad::{Quad2, Quad16};
use quadrica::{Cipher, Error, hazmat};
use sha2::{Digest, Sha256};

const KEY: [u8; 20] = [7; 20];
const IV: [u8; 10] = [9; 10];

fn stream(cipher: &Cipher, key: &[u8], iv: &[u8], len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    cipher.keystream(key, iv).unwrap().apply(&mut bytes).unwrap();
    bytes
}

fn check_vectors(cipher: &Cipher) {
    let systems = hazmat::cipher_systems(cipher);
    let clock = |state: &[u8]| {
        let mut values = [0; 40];
        systems[0].evaluate_packed(state, &mut values).unwrap();
        values
    };
    for (words, results) in cases(&format!("quad/{cipher}")) {
        let bytes = |i: usize| hex::decode(&words[i]).unwrap();
        let (found, expected) = match &words[0][..] {
            "system" => {
                let index = ["S", "S0", "S1"].iter().position(|name| *name == words[1]).unwrap();
                (Sha256::digest(systems[index].to_packed()).to_vec(), results.concat())
            }
            "clock" => (clock(&bytes(1)).to_vec(), results.concat()),
            "setup" => {
                (stream(cipher, &bytes(1), &bytes(2), 20), clock(&results[0])[20..].to_vec())
            }
            _ => {
                let stream = stream(cipher, &bytes(1), &bytes(2), words[3].parse().unwrap());
                (
                    [&stream[..stream.len().min(64)], &Sha256::digest(&stream)].concat(),
                    results.concat(),
                )
            }
        };
        assert_eq!(found, expected, "{cipher:?}: {words:?}");
    }
}

#[test]
fn every_vector_on_every_back_end_and_a_small_stack() {
    on_a_small_stack(|| {
        for cipher in Cipher::all().unwrap() {
            for cipher in
                back_ends().into_iter().map(|backend| cipher.clone().with_backend(backend))
            {
                check_vectors(&cipher);
                check_vectors(&cipher.vartime());
            }
        }
    });
}

#[test]
fn typed_ciphers_give_the_same_stream_in_pieces_of_any_size() {
    fn check<C: KeyIvInit + StreamCipher>(name: &str) {
        for key in [&KEY[..], &KEY[..10]] {
            let mut cipher = C::new_from_slices(key, &IV).unwrap();
            let mut bytes = Vec::new();
            for len in [0, 1, 19, 20, 21, 0, 39, 7] {
                let mut piece = vec![0xff; len];
                cipher.write_keystream(&mut piece);
                bytes.extend(piece);
            }
            assert_eq!(bytes, stream(&Cipher::by_name(name).unwrap(), key, &IV, bytes.len()));
        }
        assert!(C::new_from_slices(&KEY[..16], &IV).is_err());
    }
    check::<Quad2>("quad-2-160");
    check::<Quad16>("QUAD-16-40");
    check::<Quad256>("quad-256-20");
}

#[test]
fn other_lengths_are_refused() {
    let cipher = Cipher::by_name("quad-256-20").unwrap();
    for len in [0, 5, 9, 11, 19, 21, 40] {
        assert!(matches!(cipher.keystream(&vec![0; len], &IV), Err(Error::MalformedKey { .. })));
        assert!(matches!(cipher.keystream(&KEY, &vec![0; len]), Err(Error::IvLength { .. })));
    }
    let mut stream = cipher.keystream(&KEY, &IV).unwrap();
    stream.apply(&mut [0; 33]).unwrap();
    assert_eq!(stream.remaining(), (1 << 37) - 33);
    stream.check_len(stream.remaining()).unwrap();
    assert!(matches!(stream.check_len(stream.remaining() + 1), Err(Error::KeystreamLimit { .. })));
    #[cfg(target_pointer_width = "64")]
    assert!(stream.check_remaining(1 << 37).is_err());
}
