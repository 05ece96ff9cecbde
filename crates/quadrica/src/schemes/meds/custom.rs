//! Custom sets by name: `meds:q=4093,m=8,s=2,t=32,w=8`, with `seed`, `parhash=1` or `round=1` if wanted.

use quadrica_algebra::prime::PrimeField;
use quadrica_simd::Backend;

use super::params::{Format, Params, SEED_LEN};
use super::sets::ROUND_1;
use crate::base::error::require;
use crate::base::{Result, Security, Status};
use crate::family::options::Options;
use crate::family::{NamedSets, Set};

/// An attempt fails with a chance of a few in q, and their number is bounded.
const MIN_ORDER: usize = 31;
const MIN_SIZE: usize = 4;
const MAX_SIZE: usize = 64;
const MAX_CODES: usize = 16;
const MAX_ROUNDS: usize = 2048;
const MIN_SEED_LEN: usize = 16;

const CUSTOM: Security = Security {
    status: Status::Unknown,
    best_attack: "forgery by guessing the challenge, or key recovery by isomorphism invariants",
    note: Some("Nobody has studied this set. Signatures are malleable."),
    ..ROUND_1
};

/// `None` if the name is not of this family.
pub(super) fn parse(name: &str) -> Option<Result<Set<Params>>> {
    name.strip_prefix("meds:").map(|list| {
        let mut options = Options::parse("meds", list)?;
        let q = options.take("q")?;
        let m = options.take("m")?;
        let s = options.take("s")?;
        let t = options.take("t")?;
        let w = options.take("w")?;
        let seed_len = options.take_or("seed", MIN_SEED_LEN)?;
        let parhash = options.take_or("parhash", 0)?;
        let round = options.take_or("round", 2)?;
        let name = options.finish()?;
        let field = PrimeField::new(q as u16, Backend::best());
        require(
            q >= MIN_ORDER && field.is_ok(),
            format_args!("q must be a prime from {MIN_ORDER} to 4093"),
        )?;
        require(
            (MIN_SIZE..=MAX_SIZE).contains(&m),
            format_args!("m must be from {MIN_SIZE} to {MAX_SIZE}"),
        )?;
        require((2..=MAX_CODES).contains(&s), format_args!("s must be from 2 to {MAX_CODES}"))?;
        require(t <= MAX_ROUNDS, format_args!("t must be at most {MAX_ROUNDS}"))?;
        require((1..t).contains(&w), "w must be from 1 to t − 1")?;
        require(
            (MIN_SEED_LEN..=SEED_LEN).contains(&seed_len),
            format_args!("seed must be from {MIN_SEED_LEN} to {SEED_LEN} bytes"),
        )?;
        require(round == 1 || round == 2, "round must be 1, or 2 for the compact form")?;
        require(parhash < round, "parhash must be 0 or 1, and 0 in round 1")?;
        // The two fixed rows of a compact commitment must end on a byte.
        require(
            round == 1 || m * m * field?.bits() % 4 == 0,
            "in the compact form m must be even, unless q has 8 or 12 bits",
        )?;
        let format = [Format::Round1, Format::Compact, Format::Parhash][round - 1 + parhash];
        let params = Params { q: q as u16, m, s, t, w, seed_len, format };
        Ok(Set::custom(name, params, named(&params).map_or(CUSTOM, |set| set.security)))
    })
}

/// The named set with these parameters.
pub(super) fn named(params: &Params) -> Option<&'static Set<Params>> {
    Params::NAMED.iter().copied().find(|set| set.params == *params)
}
