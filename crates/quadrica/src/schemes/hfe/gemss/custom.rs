//! Custom sets by name: `gemss:n=40,d=17,delta=4,v=4,rounds=2`, `fgemss:n=300`, or a named set with
//! options, such as `gemss192:sparse=3,salted=1`.

use quadrica_algebra::Field;
use quadrica_algebra::hfe::CentralMap;

use super::params::{Params, Rules};
use crate::base::error::require;
use crate::base::{Result, Security, Status};
use crate::family::options::Options;
use crate::family::{NamedSets, Set};
use crate::schemes::hfe::MINRANK;

const MAX_ROUNDS: usize = 8;

/// `None` if the name is not of this family.
pub(super) fn parse(name: &str) -> Option<Result<Set<Params>>> {
    let (base, list) = name.split_once(':')?;
    let named = Params::named(base);
    (named.is_some() || base == "gemss" || base == "fgemss").then(|| {
        let mut options = Options::parse(base, list)?;
        let mut params = match named {
            Some(set) => {
                Params { rounds: options.take_or("rounds", set.params.rounds)?, ..set.params }
            }
            None if base == "fgemss" => fgemss(options.take("n")?)?,
            None => general(&mut options)?,
        };
        params.removed = options.take_or("sparse", params.removed)?;
        let salted = options.take_or("salted", params.salted.into())?;
        require(salted <= 1, "salted must be 0 or 1")?;
        params.salted = salted == 1;
        // The sparse variant needs an even degree: a preset 2ⁱ + 1 becomes 2ⁱ + 2.
        if base != "gemss" && params.removed > 0 {
            params.degree += params.degree % 2;
        }
        let name = options.finish()?;
        check(&params)?;
        Ok(match Params::named(&name) {
            Some(unchanged) => unchanged.clone(),
            None => Set::custom(name, params, security(&params)),
        })
    })
}

const CUSTOM: Security = Security {
    status: Status::Unknown,
    note: Some("Nobody has studied this set, but the attack applies to all of HFEv-."),
    ..MINRANK
};

/// That of the named set with the same parameters. The rules only fix how bytes are laid out.
fn security(params: &Params) -> Security {
    let shape = |p: &Params| (p.level, p.degree, p.n, p.delta, p.v, p.rounds, p.removed, p.salted);
    let named = Params::NAMED.iter().find(|set| shape(&set.params) == shape(params));
    named.map_or(CUSTOM, |set| set.security)
}

/// The lowest level whose hash has m bits.
fn level_for(m: usize) -> usize {
    m.div_ceil(128).clamp(2, 4) * 64
}

fn general(options: &mut Options) -> Result<Params> {
    let n = options.take("n")?;
    let degree = options.take("d")?;
    let delta = options.take("delta")?;
    let v = options.take("v")?;
    let rounds = options.take("rounds")?;
    let level = options.take_or("level", level_for(n.saturating_sub(delta)))?;
    Ok(Params {
        level,
        degree,
        n,
        delta,
        v,
        rounds,
        removed: 0,
        salted: false,
        rules: Rules::SecondRound,
    })
}

/// FGeMSS(n): Δ + v = 21 + ⌈0.11(n − 266)⌉, and D is the largest sum of two powers of two up to
/// 129 + ⌈4.2(n − 266)⌉.
fn fgemss(n: usize) -> Result<Params> {
    require((266..=537).contains(&n), "fgemss needs n from 266 to 537")?;
    let extra = 21 + (11 * (n - 266)).div_ceil(100);
    let bound = 129 + (42 * (n - 266)).div_ceil(10);
    let degree = (3..=bound).rfind(|d| d.count_ones() == 2).unwrap_or(bound);
    let delta = extra / 2;
    let v = extra.div_ceil(2);
    let level = level_for(n - delta);
    Ok(Params {
        level,
        degree,
        n,
        delta,
        v,
        rounds: 1,
        removed: 0,
        salted: false,
        rules: Rules::SecondRound,
    })
}

fn check(p: &Params) -> Result<()> {
    let most_n = Field::MAX_DEGREE;
    let most_d = CentralMap::MAX_DEGREE;
    let most_v = CentralMap::MAX_VINEGAR;
    require((9..=most_n).contains(&p.n), format_args!("n must be from 9 to {most_n}"))?;
    require(
        p.degree > 2 && p.degree.count_ones() <= 2,
        "d must be above 2, and a power of two or a sum of two, such as 17, 512 or 514",
    )?;
    require(p.degree <= most_d, format_args!("d must be at most {most_d}"))?;
    require((p.degree.ilog2() as usize) < p.n, "d must be below 2^n")?;
    require(p.delta < p.n, "delta must be below n")?;
    require(p.v <= most_v, format_args!("v must be at most {most_v}"))?;
    require(
        (1..=MAX_ROUNDS).contains(&p.rounds),
        format_args!("rounds must be from 1 to {MAX_ROUNDS}"),
    )?;
    require([128, 192, 256].contains(&p.level), "level must be 128, 192 or 256")?;
    require(
        p.m() <= 2 * p.level,
        format_args!("n - delta must be at most twice the level, {}", 2 * p.level),
    )?;
    require(
        p.salted || p.delta + p.v >= 4,
        "without salted=1, delta + v must be at least 4, or many messages would have no signature",
    )?;
    require(p.removed == 0 || p.degree.is_multiple_of(2), "sparse needs an even d")?;
    let odd = p.odd_exponents();
    require(p.removed <= odd, format_args!("sparse must be at most {odd}, the number of odd terms"))
}
