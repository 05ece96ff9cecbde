//! Custom sets by name: `qr-uov:q=31,l=3,v=12,m=6`, with `shake=1` and `salt` if wanted.

use quadrica_algebra::mersenne::Echelon;

use super::params::{Params, Prg, triangle};
use super::sets;
use crate::base::error::require;
use crate::base::{Result, Security, Status};
use crate::family::options::Options;
use crate::family::{NamedSets, Set};

/// The most elements of GF(q^l) among the vinegar, which keeps a stream under 300 kB.
const MAX_VINEGAR: usize = 200;

const CUSTOM: Security = Security {
    status: Status::Unknown,
    best_attack: "solving the system directly, or finding the oil space",
    note: Some("Nobody has studied this set."),
    ..sets::ROUND_3
};

/// `None` if the name is not of this family.
pub(super) fn parse(name: &str) -> Option<Result<Set<Params>>> {
    name.strip_prefix("qr-uov:").map(|list| {
        let mut options = Options::parse("qr-uov", list)?;
        let q = options.take("q")?;
        let l = options.take("l")?;
        let v = options.take("v")?;
        let m = options.take("m")?;
        let salt_len = options.take_or("salt", 16)?;
        let shake = options.take_or("shake", 0)?;
        let name = options.finish()?;
        require([7, 31, 127].contains(&q), "q must be 7, 31 or 127")?;
        require(l == 10 || l == 3 && q != 7, "l must be 10, or 3 unless q is 7")?;
        require(v % l == 0 && m % l == 0, "v and m must be multiples of l")?;
        let most = Echelon::MAX_SIZE;
        require((1..=most).contains(&m), format_args!("m must be from l to {most}"))?;
        require(
            (m..=MAX_VINEGAR * l).contains(&v),
            format_args!("v must be from m to {MAX_VINEGAR}·l"),
        )?;
        require((16..=64).contains(&salt_len), "salt must be from 16 to 64 bytes")?;
        require(shake <= 1, "shake must be 0 or 1")?;

        let vinegar = v / l;
        let oil = m / l;
        // Twice the holes that are expected, and 128 more, leave no hole unfilled in practice.
        let taus =
            [triangle(vinegar) * l, vinegar * m, v, m].map(|len| len + 2 * len.div_ceil(q) + 128);
        let prg = [Prg::Aes, Prg::Shake][shake];
        let params = Params { q: q as u8, l, vinegar, oil, taus, salt_len, prg };
        let named = Params::NAMED.iter().find(|set| Params { taus, ..set.params } == params);
        let (params, security) = named.map_or((params, CUSTOM), |set| (set.params, set.security));
        Ok(Set::custom(name, params, security).of_edition(sets::EDITION))
    })
}
