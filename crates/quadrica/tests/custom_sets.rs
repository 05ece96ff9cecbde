//! Custom sets of Rainbow, Gui and MEDS, and the degrees of HFE that only papers have.

mod common;

use common::{MESSAGE, SEED, rng};
use quadrica::nist::{self, Record, STANDARD_ENTROPY};
use quadrica::{Backend, Error, Scheme, Status};
use sha2::{Digest, Sha256};

fn set(name: &str) -> Scheme {
    Scheme::by_name(name).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn first_record(name: &str) -> Record {
    nist::records(&set(name), &STANDARD_ENTROPY).next().unwrap().unwrap()
}

/// The SHA-256 of pk ‖ sk ‖ sm in record 0, from independent models in Python.
#[test]
fn custom_sets_agree_with_a_model() {
    for (name, expected) in [
        (
            "meds:q=4093,m=7,s=3,t=20,w=5",
            "3b9d4961b6b931eb8103c06d1c0c9996e0b70508f678e84a5d9263b3670edad4",
        ),
        (
            "meds:q=31,m=6,s=2,t=40,w=9,seed=20,parhash=1",
            "91646ec39e5d18788bf3ecdd822492c27295e2e9dfb3bfe081dc3ee8c4784ce7",
        ),
        (
            "meds:q=251,m=5,s=4,t=21,w=6,round=1",
            "df91cdddeaa4e745820dd42779c24d33bf8b4bd896cb4613fa181fe7d3ccf6e7",
        ),
        (
            "rainbow:q=16,v1=8,o1=4,o2=6",
            "6780591866a2b5f94b0f1b049e778f0c7156796888c91d45b13e132f5f4998bd",
        ),
        (
            "rainbow:q=256,v1=7,o1=3,o2=2,o3=5,compressed=1",
            "6b4b30a791868450489757b2d32a6fd1440a6e4b79da86441cd4aed57d091cd6",
        ),
        (
            "rainbow:q=256,v1=9,o1=60,o2=10",
            "99af6b8ce72347baa188c79810724a135ba3fd1e578b1dd160cee7ced9b13e4c",
        ),
        (
            "gui:n=184,d=9,a=8,v=5,rounds=3",
            "e0788c38c819b7d7d5b92eeedcc5d02a95258a2821e9fd5b781ca710f4365a85",
        ),
        (
            "gui:n=48,d=17,a=8,v=4",
            "edb749ad81be7e2d5da31c8aaec15797de451438e326f16610f82c9395d744c8",
        ),
        (
            "gemss:n=41,d=64,delta=4,v=4,rounds=2",
            "d5c519b8b0caeeb2115b79a382c82be4a6ef07bf929c1c8e65060ced6ad059ec",
        ),
        (
            "gemss:n=41,d=32,delta=4,v=4,rounds=2,sparse=4",
            "3c02c379a50f3efd3184f3ad341bc457cb0187b32d57ee7766bf883394f3e420",
        ),
        (
            "gemss:n=41,d=34,delta=4,v=4,rounds=2,sparse=6",
            "b35532522c5d6eceac675efc0d63dd066e21ee6522019db782dcad06c6cdb2af",
        ),
    ] {
        let record = first_record(name);
        let fields = [record.public_key, record.secret_key, record.signed_message].concat();
        assert_eq!(hex::encode(Sha256::digest(fields)), expected, "{name}");
        assert_eq!((set(name).name(), set(name).security().status), (name, Status::Unknown));
    }
}

#[test]
fn the_parameters_of_a_named_set_give_its_answers_and_its_status() {
    for (custom, named) in [
        ("rainbow:q=16,v1=36,o1=32,o2=32,compressed=1", "rainbow-i-compressed"),
        ("rainbow:q=256,v1=6,o1=6,o2=5,o3=5,o4=11", "rainbow-2005"),
        ("gui:n=184,d=33,a=16,v=16", "gui-184"),
        ("meds:q=4093,m=14,s=5,t=192,w=20,round=1", "meds-13220"),
        ("meds:q=4093,m=25,s=2,t=144,w=48,parhash=1", "meds-21595-parhash"),
    ] {
        assert!(first_record(custom) == first_record(named), "{custom}");
        assert_eq!(set(custom).security().status, set(named).security().status);
    }
}

#[test]
fn sets_at_the_edges_sign_and_verify() {
    for name in [
        "rainbow:q=16,v1=4,o1=2",
        "rainbow:q=256,v1=4,o1=1,o2=1,o3=1,o4=1,o5=1,o6=1,o7=1,o8=1,compressed=1",
        "rainbow:q=16,v1=256,o1=2,o2=254",
        "rainbow:q=256,v1=5,o1=127,o2=1,compressed=1",
        "gui:n=32,d=3,a=0,v=0,rounds=1",
        "gui:n=32,d=4097,a=24,v=64,rounds=1",
        "gui:n=576,d=5,a=0,v=1,rounds=4",
        "meds:q=31,m=4,s=2,t=2,w=1",
        "meds:q=31,m=4,s=16,t=2048,w=2047,seed=32,round=1",
        "meds:q=257,m=9,s=3,t=33,w=1,seed=17,round=1",
        "meds:q=4093,m=64,s=2,t=3,w=2,parhash=1",
        "gemss:n=174,d=514,delta=12,v=12,rounds=1,sparse=10",
        "gemss:n=174,d=1024,delta=12,v=12,rounds=1,sparse=9",
    ] {
        let (secret_key, public_key) =
            set(name).allow_insecure().generate_from_seed(&SEED).unwrap();
        let signature = secret_key.sign_with_rng(MESSAGE, &mut rng());
        let verdict = signature.and_then(|signature| public_key.verify(MESSAGE, &signature));
        assert!(verdict.is_ok(), "{name}: {verdict:?}");
    }
}

#[test]
fn lengths_that_are_not_whole_words_give_one_answer_on_every_back_end() {
    for len in 16..=32 {
        for name in [
            format!("meds:q=31,m=4,s=3,t=32,w=8,seed={len}"),
            format!("meds:q=31,m=4,s=3,t=32,w=8,seed={len},parhash=1"),
            format!("meds:q=4093,m=4,s=3,t=32,w=1,seed={len},round=1"),
            format!("mayo:n=21,m=16,o=4,k=4,seed={len}"),
            format!("qr-uov:q=31,l=3,v=9,m=6,salt={len},shake=1"),
        ] {
            let expected = first_record(&name);
            for backend in Backend::available() {
                let scheme = set(&name).with_backend(backend);
                // A record is only given once its signature has been verified.
                let record = nist::records(&scheme, &STANDARD_ENTROPY).next().unwrap().unwrap();
                assert!(record == expected, "{name} on {backend}");
            }
        }
    }
}

#[test]
fn impossible_parameters_name_their_rule() {
    for (name, rule) in [
        ("rainbow:q=31,v1=8,o1=4", "q must be 16 or 256"),
        ("rainbow:q=16,v1=8,o1=4,o3=4", "each layer must have variables"),
        ("rainbow:q=16,v1=0,o1=0", "each layer must have variables"),
        ("rainbow:q=16,v1=2,o1=4", "v1 must be from 4 to 256"),
        ("rainbow:q=16,v1=8,o1=3", "must be even"),
        ("rainbow:q=256,v1=8,o1=100,o2=29", "at most 1024 bits"),
        ("gui:n=44,d=9,a=8,v=4", "n must be a multiple of 8"),
        ("gui:n=48,d=10,a=8,v=4", "d must be 2^r + 1"),
        ("gui:n=48,d=9,a=48,v=4", "a must be a multiple of 8 below n"),
        ("gui:n=48,d=9,a=8,v=65", "v must be at most 64"),
        ("gui:n=48,d=9,a=8,v=4,rounds=5", "rounds must be from 1 to 4"),
        ("meds:q=4095,m=8,s=2,t=8,w=2", "q must be a prime"),
        ("meds:q=4093,m=65,s=2,t=8,w=2", "m must be from 4 to 64"),
        ("meds:q=4093,m=8,s=1,t=8,w=2", "s must be from 2 to 16"),
        ("meds:q=4093,m=8,s=2,t=8,w=8", "w must be from 1 to t − 1"),
        ("meds:q=4093,m=8,s=2,t=8,w=2,round=1,parhash=1", "0 in round 1"),
        ("meds:q=2039,m=7,s=2,t=8,w=2", "m must be even"),
    ] {
        let error = Scheme::by_name(name).unwrap_err();
        assert!(matches!(error, Error::InvalidParameters { .. }), "{name}: {error}");
        assert!(error.to_string().contains(rule), "{name}: {error}");
    }
}
