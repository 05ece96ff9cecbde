//! Keys as systems, and bare trapdoors.

mod common;

use common::{MESSAGE, SEED, Zeros, on_a_small_stack, rng};
use quadrica::algebra::small::{SmallField, Vector};
use quadrica::rand_core::Rng;
use quadrica::{Error, PublicKey, Scheme, SecretKey, hazmat};
use shake::{ExtendableOutput, Shake256};

fn keys(name: &str) -> (SecretKey, PublicKey) {
    Scheme::by_name(name).unwrap().allow_insecure().generate_from_seed(&SEED).unwrap()
}

/// The system comes from the public key's bytes, and the preimage from the secret key's.
fn check(name: &str, (q, n, m): (usize, usize, usize)) {
    let (secret_key, public_key) = keys(name);
    let system = match hazmat::system(public_key) {
        Err(Error::NoSystem { .. }) if name.starts_with("dualmodems") => {
            hazmat::system(secret_key.clone())
        }
        system => system,
    };
    let system = system.unwrap();
    let mut rng = rng();
    assert_eq!(
        (system.field().order(), system.variables(), system.equations()),
        (q, n, m),
        "{name}"
    );
    for _ in 0..12 {
        let elements: Vec<u8> = (0..m).map(|_| (rng.next_u32() as usize % q) as u8).collect();
        let target = Vector::new(system.field(), &elements).unwrap();
        let preimage = hazmat::invert_with_rng(&secret_key, &target, &mut rng).unwrap();
        assert_eq!(system.evaluate(&preimage).unwrap()[..], elements, "{name}");
    }
}

#[test]
fn the_system_undoes_the_trapdoor_of_each_family() {
    on_a_small_stack(|| {
        check("sflash-v2", (128, 37, 26));
        check("uov-ip", (256, 119, 45));
        check("uov-is-pkc", (16, 160, 64));
        check("uov:q=256,n=11,m=3,pkc=1,skc=1", (256, 11, 3));
        check("rainbow-2005", (256, 33, 27));
        check("rainbow-i-cz", (16, 100, 64));
        check("rainbow-i-compressed", (16, 100, 64));
        check("redgemss128", (2, 192, 162));
        check("gui-184", (2, 200, 168));
        check("dualmodems-toy", (2, 75, 64));
    });
}

/// The last m mod 8 equations of GeMSS are stored apart, and their gaps depend on n + v.
#[test]
fn every_tail_of_a_gemss_key_is_read() {
    for tail in 0..8 {
        for v in 3..6 {
            check(
                &format!("gemss:n={},d=17,delta=4,v={v},rounds=1", 44 + tail),
                (2, 44 + tail + v, 40 + tail),
            );
        }
    }
}

#[test]
fn a_signature_of_uov_solves_its_system() {
    let (secret_key, public_key) = keys("uov-ip-pkc-skc");
    let system = hazmat::system(public_key).unwrap();
    assert_eq!(hazmat::system(secret_key.clone()).unwrap(), system);
    let signature = secret_key.sign_with_rng(MESSAGE, &mut rng()).unwrap();
    let (w, salt) = signature.split_at(119);
    let mut target = [0; 45];
    Shake256::digest_xof([MESSAGE, salt].concat(), &mut target);
    let [w, target] = [w, &target].map(|bytes| Vector::new(system.field(), bytes).unwrap());
    assert!(system.is_solution_vartime(&w, &target).unwrap());
}

#[test]
fn a_wrong_target_or_a_stuck_generator_is_an_error() {
    let (secret_key, _) = keys("rainbow-2005");
    let backend = secret_key.scheme().backend();
    let aes = SmallField::gf256(backend);
    let tower = SmallField::tower256(backend);
    for (field, len) in [(aes, 27), (tower, 26)] {
        let result = hazmat::invert(&secret_key, &Vector::new(field, &vec![1; len]).unwrap());
        assert!(matches!(result, Err(Error::InvalidParameters { .. })), "{result:?}");
    }
    let result =
        hazmat::invert_with_rng(&secret_key, &Vector::new(tower, &[1; 27]).unwrap(), &mut Zeros);
    assert!(matches!(result, Err(Error::NoPreimage)), "{result:?}");
}
