//! Names of sets, custom ones included.

use quadrica::nist::{Drbg, STANDARD_ENTROPY};
use quadrica::{AnyScheme, Error, Scheme, key_file};

use crate::{Target, assert_fit_to_show};

/// Sets with a public key up to this size are also run.
const SMALL: usize = 2048;

pub(crate) struct Names;

impl Target for Names {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let custom = [
            "gemss:n=13,d=5,delta=2,v=2,rounds=1",
            "gemss:n=20,d=10,delta=3,v=1,rounds=2,level=256,sparse=1,salted=1",
            "gemss192:rounds=2,sparse=3,salted=1",
            "fgemss:n=300",
            "uov:q=16,n=8,m=4",
            "rainbow:q=16,v1=8,o1=4,o2=2,compressed=1",
            "gui:n=32,d=5,a=8,v=2,rounds=1",
            "meds:q=31,m=4,s=2,t=8,w=3,parhash=1",
            "uov:q=256,n=9,m=3,pkc=1,skc=1",
        ];
        let named = AnyScheme::all().unwrap().into_iter().map(|set| set.name().into());
        named.chain(custom.map(Vec::from)).collect()
    }

    fn check(&self, input: &[u8]) {
        let name = String::from_utf8_lossy(input);
        let set = match AnyScheme::by_name(&name) {
            Ok(set) => set,
            Err(error) => return assert_fit_to_show(error),
        };
        for alias in [set.name(), &name.to_ascii_uppercase()] {
            let same = AnyScheme::by_name(alias).unwrap();
            assert!(same == set && same.key_pair_lens() == set.key_pair_lens());
        }
        // Base64 in lines takes less than three bytes for two.
        assert!(set.key_pair_lens().into_iter().flatten().all(|n| 3 * n < 2 * key_file::MAX_LEN));
        match set {
            AnyScheme::Signature(set) if set.name().contains(':') => sign_if_small(set),
            _ => {}
        }
    }
}

fn sign_if_small(scheme: Scheme) {
    if scheme.public_key_len() > SMALL {
        return;
    }
    let (secret_key, public_key) = match scheme.allow_insecure().generate_from_seed(&[0; 32]) {
        Err(Error::UnusableKey) => return,
        keys => keys.unwrap(),
    };
    match secret_key.sign_with_rng("message", &mut Drbg::new(&STANDARD_ENTROPY)) {
        Ok(signature) => public_key.verify("message", &signature).unwrap(),
        // A tiny set has so few choices of vinegar that all of them can fail.
        Err(Error::StuckGenerator) => {}
        Err(error) => panic!("{error}"),
    }
}
