//! PMI+. Each line of `vectors/pmi/NAME.txt` is an operation, a secret key, an argument, `=`, and
//! the results of an independent model.

mod common;

use common::{Replay, SEED, back_ends, cases, on_a_small_stack, rng};
use quadrica::algebra::small::Vector;
use quadrica::kem::{Encapsulate, Kem, KeyExport, TryDecapsulate, TryKeyInit};
use quadrica::pmi::{EncapsulationKey, PmiPlus84};
use quadrica::{
    AnyScheme, Cipher, Error, KemPublicKey, KemScheme, KemSecretKey, PublicKey, Scheme, hazmat,
};

fn scheme() -> KemScheme {
    KemScheme::by_name("PMI-plus-84").unwrap()
}

fn run(
    operation: &str,
    (secret_key, public_key): &(KemSecretKey, KemPublicKey),
    data: &[u8],
) -> Vec<Vec<u8>> {
    let system = hazmat::system(public_key.clone()).unwrap();
    let unpack = |len| Vector::from_packed(system.field(), len, data).unwrap();
    let pack = |vector: &Vector| {
        let mut bytes = vec![0; vector.len().div_ceil(8)];
        vector.pack_into(&mut bytes).unwrap();
        bytes
    };
    match operation {
        "key" => vec![public_key.fingerprint().to_vec()],
        "apply" => vec![pack(&system.evaluate(&unpack(84)).unwrap())],
        "invert" => {
            hazmat::preimages_vartime(secret_key, &unpack(98)).unwrap().iter().map(pack).collect()
        }
        "encapsulate" => {
            let (ciphertext, secret) = public_key.encapsulate_with_rng(&mut Replay(data)).unwrap();
            vec![ciphertext, secret.to_vec()]
        }
        _ => vec![secret_key.decapsulate(data).unwrap().to_vec()],
    }
}

#[test]
fn every_vector_on_every_back_end_and_a_small_stack() {
    on_a_small_stack(|| {
        let cases = cases("pmi/pmi-plus-84");
        for scheme in back_ends().into_iter().map(|backend| scheme().with_backend(backend)) {
            for group in cases.chunk_by(|(a, _), (b, _)| a[1] == b[1]) {
                let seed = hex::decode(&group[0].0[1]).unwrap();
                let keys = scheme.generate_with_rng(&mut Replay(&seed)).unwrap();
                for (words, results) in group {
                    let data =
                        words.get(2).map(|text| hex::decode(text).unwrap()).unwrap_or_default();
                    assert_eq!(&run(&words[0], &keys, &data), results, "{scheme:?}: {words:?}");
                }
            }
        }
    });
}

#[test]
fn the_traits_agree_with_the_catalogue() {
    let (typed_secret, typed_public) = PmiPlus84::generate_keypair_from_rng(&mut rng());
    let (secret_key, public_key) = scheme().generate_with_rng(&mut rng()).unwrap();
    assert_eq!(typed_secret.to_bytes()[..], *secret_key.as_bytes());
    assert_eq!(typed_public.as_bytes(), public_key.as_bytes());

    let (mut ciphertext, secret) = typed_public.encapsulate_with_rng(&mut rng());
    assert_eq!(secret[..], secret_key.decapsulate(&ciphertext).unwrap()[..]);
    assert_eq!(secret, typed_secret.try_decapsulate(&ciphertext).unwrap());
    ciphertext[12] |= 4;
    assert!(matches!(
        typed_secret.try_decapsulate(&ciphertext),
        Err(Error::MalformedCiphertext { .. })
    ));

    let mut padded = typed_public.to_bytes();
    assert_eq!(EncapsulationKey::new(&padded).unwrap(), typed_public);
    assert_eq!(EncapsulationKey::new_from_slice(public_key.as_bytes()).unwrap(), typed_public);
    assert!(EncapsulationKey::new_from_slice(&padded[..46_424]).is_err());
    padded[46_423] = 1;
    assert!(EncapsulationKey::new(&padded).is_err());
}

#[test]
fn wrong_lengths_and_padding_bits_are_refused() {
    let (secret_key, public_key) = scheme().generate_from_seed(&SEED).unwrap();
    for len in [0, 13, 28, 30] {
        assert!(matches!(
            secret_key.decapsulate(&vec![0; len]),
            Err(Error::MalformedCiphertext { .. })
        ));
    }
    let mut padded = public_key.as_bytes().to_vec();
    padded[13 * 100 + 12] |= 0x80;
    for result in [
        KemSecretKey::from_bytes(&scheme(), &[0; 31]).map(drop),
        KemPublicKey::from_bytes(&scheme(), &public_key.as_bytes()[13..]).map(drop),
        KemPublicKey::from_bytes(&scheme(), &padded).map(drop),
    ] {
        assert!(matches!(result, Err(Error::MalformedKey { .. })), "{result:?}");
    }
}

#[test]
fn key_files_and_names_keep_their_kind() {
    let (secret_key, public_key) = scheme().generate_from_seed(&SEED).unwrap();
    assert_eq!(
        KemSecretKey::from_pem(&*secret_key.to_pem()).unwrap().as_bytes(),
        secret_key.as_bytes()
    );
    assert_eq!(KemPublicKey::from_pem(public_key.to_pem()).unwrap(), public_key);
    assert!(matches!(KemSecretKey::from_pem(public_key.to_pem()), Err(Error::KeyFile(_))));
    for result in [
        PublicKey::from_pem(public_key.to_pem()).map(drop),
        KemPublicKey::from_pem(common::keys().1.to_pem()).map(drop),
        Scheme::by_name("pmi-plus-84").map(drop),
        KemScheme::by_name("quad-2-160").map(drop),
        Cipher::by_name("uov:q=16,n=24,m=8").map(drop),
    ] {
        assert!(matches!(result, Err(Error::SchemeKind { .. })), "{result:?}");
    }
    assert!(
        AnyScheme::by_name("pmi-plus")
            .unwrap_err()
            .to_string()
            .ends_with("did you mean pmi-plus-84?")
    );
}
