//! Custom sets of GeMSS, and the sparse and salted options.

mod common;

use quadrica::nist::{self, Record, STANDARD_ENTROPY};
use quadrica::{Error, Scheme, Status};

use common::{MESSAGE, SEED, rng};

fn set(name: &str) -> Scheme {
    Scheme::by_name(name).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn first_record(name: &str) -> Record {
    nist::records(&set(name), &STANDARD_ENTROPY).next().unwrap().unwrap()
}

#[test]
fn the_parameters_of_a_named_set_give_its_answers() {
    for (custom, named) in [
        ("gemss:n=177,d=17,delta=15,v=15,rounds=4", "redgemss128"),
        ("gemss128:sparse=3", "gemss128-sparse"),
        ("gemss128:salted=1", "gemss128-eufcma"),
        ("fgemss:n=266", "fgemss128"),
        ("fgemss:n=402", "fgemss192"),
    ] {
        assert!(first_record(custom) == first_record(named), "{custom}");
    }
}

#[test]
fn a_set_has_one_name() {
    for (given, canonical) in [
        (
            "GeMSS:rounds=2, v=4, delta=4, D=17, n=040, level=128, salted=0",
            "gemss:n=40,d=17,delta=4,v=4,rounds=2",
        ),
        ("gemss192:salted=1,sparse=3", "gemss192:sparse=3,salted=1"),
        ("gemss128:rounds=4", "gemss128"),
    ] {
        assert_eq!(set(given).name(), canonical);
        assert_eq!(set(canonical).name(), canonical);
    }
}

#[test]
fn a_custom_set_needs_permission() {
    let scheme = set("fgemss:n=300");
    assert_eq!(scheme.security().status, Status::Unknown);
    assert!(matches!(scheme.generate(), Err(Error::InsecureScheme { .. })));
}

/// The smallest fields, every shape of a key's tail, and the degrees on both sides of each route.
#[test]
fn sets_at_the_edges_sign_and_verify() {
    let shapes = (9..=20).flat_map(|n| (0..9).map(move |delta| (n, 5, delta, 4)));
    let degrees = [3, 4, 6, 12, 24, 32, 33, 36, 96, 192, 320, 512, 1025].map(|d| (63, d, 3, 1));
    for (n, d, delta, v) in shapes.chain(degrees).chain([(576, 9, 64, 64)]) {
        for salted in [0, 1] {
            let name = format!("gemss:n={n},d={d},delta={delta},v={v},rounds=2,salted={salted}");
            let (secret_key, public_key) =
                set(&name).allow_insecure().generate_from_seed(&SEED).unwrap();
            let signature = secret_key.sign_with_rng(MESSAGE, &mut rng());
            let verdict = signature.and_then(|signature| public_key.verify(MESSAGE, &signature));
            assert!(verdict.is_ok(), "{name}: {verdict:?}");
        }
    }
}

#[test]
fn impossible_parameters_name_their_rule() {
    for (name, rule) in [
        ("gemss:n=8,d=17,delta=4,v=4,rounds=2", "n must be from 9 to 576"),
        ("gemss:n=577,d=17,delta=70,v=4,rounds=2", "n must be from 9 to 576"),
        ("gemss:n=40,d=19,delta=4,v=4,rounds=2", "a power of two or a sum of two"),
        ("gemss:n=40,d=0,delta=4,v=4,rounds=2", "d must be above 2"),
        ("gemss:n=40,d=8193,delta=4,v=4,rounds=2", "d must be at most 6144"),
        ("gemss:n=9,d=513,delta=4,v=4,rounds=2", "d must be below 2^n"),
        ("gemss:n=40,d=17,delta=40,v=4,rounds=2", "delta must be below n"),
        ("gemss:n=40,d=17,delta=4,v=65,rounds=2", "v must be at most 64"),
        ("gemss:n=40,d=17,delta=4,v=4,rounds=0", "rounds must be from 1 to 8"),
        ("gemss:n=40,d=17,delta=4,v=4,rounds=2,level=100", "level must be 128, 192 or 256"),
        ("gemss:n=300,d=17,delta=4,v=4,rounds=2,level=128", "at most twice the level"),
        ("gemss:n=40,d=17,delta=1,v=1,rounds=2", "delta + v must be at least 4"),
        ("gemss:n=40,d=17,delta=4,v=4,rounds=2,sparse=1", "sparse needs an even d"),
        ("redgemss128:sparse=6", "sparse must be at most 5"),
        ("gemss128:salted=2", "salted must be 0 or 1"),
        ("fgemss:n=265", "fgemss needs n from 266 to 537"),
        ("gemss:n=40", "gemss needs a value for d"),
        ("gemss128:n=40", r#"gemss128 has no option "n", only rounds, sparse, salted"#),
        ("fgemss:n=300,n=301", r#""n" is given twice"#),
        ("fgemss:n=-1", r#""n=-1" is not NAME=NUMBER"#),
        ("fgemss:n=99999999999999999999", "with a number below 65536"),
    ] {
        let error = Scheme::by_name(name).unwrap_err();
        assert!(matches!(error, Error::InvalidParameters { .. }), "{name}: {error}");
        assert!(error.to_string().contains(rule), "{name}: {error}");
    }
}
