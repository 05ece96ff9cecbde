//! Custom sets by name: `gui:n=48,d=9,a=8,v=4`, with `rounds` if wanted.

use quadrica_algebra::Field;
use quadrica_algebra::hfe::CentralMap;

use super::params::{Params, ROUNDS};
use super::sets::LEAKY;
use crate::base::error::require;
use crate::base::{Result, Security, Status};
use crate::family::options::Options;
use crate::family::{NamedSets, Set};
use crate::symmetric::hash::Hash;

/// In a smaller field, the leading coefficient of F is too often zero.
const MIN_DEGREE: usize = 32;

/// Every round must succeed with one salt, which takes e^rounds salts.
const MAX_ROUNDS: usize = 4;

const CUSTOM: Security = Security { status: Status::Unknown, ..LEAKY };

/// `None` if the name is not of this family.
pub(super) fn parse(name: &str) -> Option<Result<Set<Params>>> {
    name.strip_prefix("gui:").map(|list| {
        let mut options = Options::parse("gui", list)?;
        let n = options.take("n")?;
        let degree = options.take("d")?;
        let a = options.take("a")?;
        let v = options.take("v")?;
        let rounds = options.take_or("rounds", ROUNDS)?;
        let name = options.finish()?;
        require(
            n % 8 == 0 && (MIN_DEGREE..=Field::MAX_DEGREE).contains(&n),
            format_args!("n must be a multiple of 8 from {MIN_DEGREE} to {}", Field::MAX_DEGREE),
        )?;
        require(
            (3..=CentralMap::MAX_DEGREE).contains(&degree) && (degree - 1).is_power_of_two(),
            format_args!("d must be 2^r + 1, and from 3 to {}", CentralMap::MAX_DEGREE),
        )?;
        require(a % 8 == 0 && a < n, "a must be a multiple of 8 below n")?;
        require(
            v <= CentralMap::MAX_VINEGAR,
            format_args!("v must be at most {}", CentralMap::MAX_VINEGAR),
        )?;
        require(
            (1..=MAX_ROUNDS).contains(&rounds),
            format_args!("rounds must be from 1 to {MAX_ROUNDS}"),
        )?;
        let hash = match n - a {
            ..=256 => Hash::Sha256,
            257..=384 => Hash::Sha384,
            _ => Hash::Sha512,
        };
        let r = degree.ilog2() as usize;
        let of_field = Params::NAMED.iter().find(|set| set.params.n == n);
        let params =
            Params { n, r, a, v, rounds, hash, tower: of_field.and_then(|set| set.params.tower) };
        let shape = |p: &Params| (p.r, p.a, p.v, p.rounds);
        let named = of_field.filter(|set| shape(&set.params) == shape(&params));
        Ok(Set::custom(name, params, named.map_or(CUSTOM, |set| set.security)))
    })
}
