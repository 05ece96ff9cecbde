//! Custom sets by name: `uov:q=16,n=24,m=8`, with `pkc=1` and `skc=1` for compact keys.

use super::params::{Form, MAX_EQUATIONS, MAX_VARIABLES, Params};
use super::status::CUSTOM;
use crate::base::Result;
use crate::base::error::require;
use crate::family::options::Options;
use crate::family::{NamedSets, Set};

/// `None` if the name is not of this family.
pub(super) fn parse(name: &str) -> Option<Result<Set<Params>>> {
    name.strip_prefix("uov:").map(|list| {
        let mut options = Options::parse("uov", list)?;
        let q = options.take("q")?;
        let n = options.take("n")?;
        let m = options.take("m")?;
        let pkc = options.take_or("pkc", 0)?;
        let skc = options.take_or("skc", 0)?;
        let name = options.finish()?;
        require(q == 16 || q == 256, "q must be 16 or 256")?;
        require(n <= MAX_VARIABLES, format_args!("n must be at most {MAX_VARIABLES}"))?;
        require(
            (1..=MAX_EQUATIONS).contains(&m),
            format_args!("m must be from 1 to {MAX_EQUATIONS}"),
        )?;
        require(n > m, "n must be more than m")?;
        require(q == 256 || (n | m) & 1 == 0, "n and m must be even when q is 16")?;
        require(pkc <= 1 && skc <= pkc, "pkc and skc must be 0 or 1, and skc=1 needs pkc=1")?;
        let form = [Form::Classic, Form::Pkc, Form::PkcSkc][pkc + skc];
        let params = Params { q, n, m, form };
        let is_same = |set: &&&Set<Params>| (set.params.q, set.params.n, set.params.m) == (q, n, m);
        let security = Params::NAMED.iter().find(is_same).map_or(CUSTOM, |set| set.security);
        Ok(Set::custom(name, params, security))
    })
}
