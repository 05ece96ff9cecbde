//! Custom sets by name: `snova:v=6,o=2,d=3,r=4,m=2`, with `aes=1` for that public stream.

use super::params::{Expander, MAX_D, MAX_OIL, MAX_R, Params};
use super::{Instance, sets};
use crate::base::error::require;
use crate::base::{Result, Security, Status};
use crate::family::options::Options;
use crate::family::{NamedSets, Set};

const MAX_VINEGAR_BLOCKS: usize = 100;
const MAX_MATRICES: usize = 32;

const CUSTOM: Security = Security {
    status: Status::Unknown,
    best_attack: "the wedge attack, which broke most sets of round 2",
    source: "Bros and others, ePrint 2026/237",
    note: Some("Nobody has studied this set."),
    ..sets::ROUND_3
};

/// `None` if the name is not of this family.
pub(super) fn parse(name: &str) -> Option<Result<Set<Instance>>> {
    name.strip_prefix("snova:").map(|list| {
        let mut options = Options::parse("snova", list)?;
        let v = options.take("v")?;
        let o = options.take("o")?;
        let d = options.take("d")?;
        let r = options.take("r")?;
        let m = options.take("m")?;
        let aes = options.take_or("aes", 0)?;
        let name = options.finish()?;
        require((2..=MAX_D).contains(&d), format_args!("d must be from 2 to {MAX_D}"))?;
        require((d..=MAX_R).contains(&r), format_args!("r must be from d to {MAX_R}"))?;
        require((1..=MAX_OIL).contains(&(o * d)), format_args!("o·d must be from d to {MAX_OIL}"))?;
        require(
            (o..=MAX_VINEGAR_BLOCKS).contains(&v),
            format_args!("v must be from o to {MAX_VINEGAR_BLOCKS}"),
        )?;
        require(m <= MAX_MATRICES, format_args!("m must be at most {MAX_MATRICES}"))?;
        require(m * d * d >= o * r, "m·d² must be at least o·r, or the equations are dependent")?;
        require(
            [v * d, m * o * d, o * d * r].iter().all(|count| count % 2 == 0),
            "v·d, m·o·d and o·d·r must be even",
        )?;
        require(aes <= 1, "aes must be 0 or 1")?;
        let params = Params { v, o, d, r, m, expander: [Expander::Shake, Expander::Aes][aes] };
        let named = Instance::NAMED.iter().find(|set| set.params.params == params);
        let security = named.map_or(CUSTOM, |set| set.security);
        Ok(Set::custom(name, Instance::new(params), security).of_edition(sets::EDITION))
    })
}
