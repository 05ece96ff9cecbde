//! Custom sets by name: `rainbow:q=16,v1=8,o1=4,o2=4`, with further layers and `compressed=1` if wanted.

use alloc::vec::Vec;

use super::groups::{Groups, MAX_LAYERS};
use super::params::{Form, Params};
use super::sets::LEVEL_I;
use crate::base::error::require;
use crate::base::{Result, Security, Status};
use crate::family::options::Options;
use crate::family::{NamedSets, Set};
use crate::symmetric::hash::Hash;

const LAYERS: [&str; MAX_LAYERS] = ["o1", "o2", "o3", "o4", "o5", "o6", "o7", "o8"];

/// With fewer, a key's first layer is too often singular for every vinegar.
const MIN_VINEGAR: usize = 4;
const MAX_VINEGAR: usize = 256;

const CUSTOM: Security = Security {
    status: Status::Unknown,
    claimed_bits: None,
    note: Some("Nobody has studied this set, but the attack applies to all of Rainbow."),
    ..LEVEL_I
};

/// `None` if the name is not of this family.
pub(super) fn parse(name: &str) -> Option<Result<Set<Params>>> {
    name.strip_prefix("rainbow:").map(|list| {
        let mut options = Options::parse("rainbow", list)?;
        let q = options.take("q")?;
        let mut sizes = vec![options.take("v1")?, options.take(LAYERS[0])?];
        for layer in &LAYERS[1..] {
            sizes.push(options.take_or(layer, 0)?);
        }
        let compressed = options.take_or("compressed", 0)?;
        let name = options.finish()?;
        sizes.truncate(sizes.iter().rposition(|&size| size > 0).map_or(0, |last| last + 1));
        require(q == 16 || q == 256, "q must be 16 or 256")?;
        require(sizes.len() > 1 && !sizes.contains(&0), "v1 and each layer must have variables")?;
        require(
            (MIN_VINEGAR..=MAX_VINEGAR).contains(&sizes[0]),
            format_args!("v1 must be from {MIN_VINEGAR} to {MAX_VINEGAR}"),
        )?;
        require(
            q == 256 || sizes.iter().all(|size| size % 2 == 0),
            "v1 and each layer must be even when q is 16",
        )?;
        require(compressed <= 1, "compressed must be 0 or 1")?;
        // A target is at most two digests.
        let target_bits = sizes[1..].iter().sum::<usize>() * q.ilog2() as usize;
        require(target_bits <= 1024, "the equations must have at most 1024 bits in all")?;
        let hash = match target_bits {
            ..=512 => Hash::Sha256,
            513..=768 => Hash::Sha384,
            _ => Hash::Sha512,
        };
        let form = [Form::Classic, Form::Compressed][compressed];
        let params = Params { q, groups: Groups::new(&sizes), hash, form };
        let named = Params::NAMED
            .iter()
            .find(|set| (set.params.q, set.params.groups) == (q, params.groups));
        Ok(Set::custom(name, params, named.map_or(CUSTOM, |set| set.security)))
    })
}

/// The options that would make these parameters, and then n and m.
pub(super) fn parameters(p: &Params) -> Vec<(&'static str, usize)> {
    let groups = ["v1"].into_iter().chain(LAYERS).zip(p.groups.iter().copied());
    [("q", p.q)].into_iter().chain(groups).chain([("n", p.n()), ("m", p.m())]).collect()
}
