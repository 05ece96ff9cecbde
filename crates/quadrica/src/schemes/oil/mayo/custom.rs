//! Custom sets by name: `mayo:n=24,m=16,o=4,k=4`, with `seed`, `digest` and `round` if wanted.

use super::params::{MAX_EQUATIONS, MAX_HASH_LEN, Params, Round};
use super::sets;
use crate::base::error::require;
use crate::base::{Result, Security, Status};
use crate::family::options::Options;
use crate::family::{NamedSets, Set};

const MIN_EQUATIONS: usize = 6;
const NO_MODULUS: usize = 128;
const MAX_VARIABLES: usize = 256;
const MAX_OIL: usize = 64;

const CUSTOM: Security = Security {
    status: Status::Unknown,
    best_attack: "solving the whipped map directly, or finding the oil space",
    source: "Ran, ePrint 2025/1143",
    note: Some("Nobody has studied this set."),
    ..sets::ROUND_3
};

/// For each even m from [`MIN_EQUATIONS`] on, the least 0xf₃f₂f₁f₀ that makes the modulus irreducible.
/// There is none for [`NO_MODULUS`].
const LEAST_TAILS: [u16; (MAX_EQUATIONS - MIN_EQUATIONS) / 2 + 1] = [
    0x012d, 0x1012, 0x0119, 0x1024, 0x0121, 0x1083, 0x0118, 0x1089, 0x0249, 0x1023, 0x0227, 0x1024,
    0x0119, 0x1012, 0x0164, 0x1185, 0x1182, 0x102a, 0x0217, 0x109e, 0x109f, 0x2135, 0x1196, 0x1026,
    0x019b, 0x1064, 0x012a, 0x1251, 0x1183, 0x106b, 0x125f, 0x1102, 0x1018, 0x112f, 0x1108, 0x1194,
    0x0118, 0x1164, 0x106b, 0x1199, 0x12a5, 0x1196, 0x0119, 0x1196, 0x0181, 0x125c, 0x112c, 0x123f,
    0x024c, 0x118e, 0x1169, 0x21c8, 0x021e, 0x1102, 0x0121, 0x108b, 0x128f, 0x1206, 0x0815, 0x1081,
    0x016a, 0x0000, 0x1622, 0x1276, 0x1181, 0x1871, 0x0118, 0x121b, 0x12d5, 0x1127, 0x1195, 0x1024,
    0x019a, 0x102e, 0x12ea, 0x12ef, 0x012a, 0x119f,
];

/// That of the named sets with `m` equations, if there are any.
fn tail(m: usize) -> [u8; 4] {
    let least = [0, 4, 8, 12].map(|bit| (LEAST_TAILS[(m - MIN_EQUATIONS) / 2] >> bit) as u8 & 15);
    Params::NAMED.iter().find(|set| set.params.m == m).map_or(least, |set| set.params.tail)
}

/// `None` if the name is not of this family.
pub(super) fn parse(name: &str) -> Option<Result<Set<Params>>> {
    name.strip_prefix("mayo:").map(|list| {
        let mut options = Options::parse("mayo", list)?;
        let n = options.take("n")?;
        let m = options.take("m")?;
        let o = options.take("o")?;
        let k = options.take("k")?;
        let seed_len = options.take_or("seed", 24)?;
        let digest_len = options.take_or("digest", 32)?;
        let round = options.take_or("round", 3)?;
        let name = options.finish()?;
        require(
            m % 2 == 0 && (MIN_EQUATIONS..=MAX_EQUATIONS).contains(&m),
            format_args!("m must be even, and from {MIN_EQUATIONS} to {MAX_EQUATIONS}"),
        )?;
        require(m != NO_MODULUS, format_args!("no modulus of MAYO's form has degree {m}"))?;
        require(o <= MAX_OIL, format_args!("o must be at most {MAX_OIL}"))?;
        require(
            (2 * o..=MAX_VARIABLES).contains(&n),
            format_args!("n must be from 2·o to {MAX_VARIABLES}"),
        )?;
        require(k * o >= m, "k·o must be at least m")?;
        require(k <= m && k * (k + 1) / 2 + 3 <= m, "k·(k + 1)/2 must be at most m − 3")?;
        require(n * k % 2 == 0, "n or k must be even")?;
        require(
            [seed_len, digest_len].iter().all(|len| (16..=MAX_HASH_LEN).contains(len)),
            format_args!("seed and digest must be from 16 to {MAX_HASH_LEN} bytes"),
        )?;
        require(round == 2 || round == 3, "round must be 2 or 3")?;
        let round = if round == 2 { Round::Two } else { Round::Three };
        let params = Params { n, m, o, k, tail: tail(m), seed_len, digest_len, round };
        let named = Params::NAMED.iter().find(|set| set.params == params);
        Ok(Set::custom(name, params, named.map_or(CUSTOM, |set| set.security))
            .of_edition(params.round.edition()))
    })
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    fn product(a: u8, b: u8) -> u8 {
        (0..4).rev().fold(0, |sum, bit| (sum << 1) ^ ((sum >> 3) * 0x13) ^ (a * (b >> bit & 1)))
    }

    /// `a` modulo `b`, constant first and with no leading zeros.
    fn remainder(mut a: Vec<u8>, b: &[u8]) -> Vec<u8> {
        let inverse = (1..16).find(|&x| product(x, b[b.len() - 1]) == 1).unwrap();
        while a.len() >= b.len() || a.last() == Some(&0) {
            let quotient = product(a[a.len() - 1], inverse);
            a.iter_mut().rev().zip(b.iter().rev()).for_each(|(a, &b)| *a ^= product(quotient, b));
            a.pop();
        }
        a
    }

    /// Rabin's test, in schoolbook arithmetic.
    #[test]
    fn every_modulus_is_irreducible() {
        for m in (MIN_EQUATIONS..=MAX_EQUATIONS).step_by(2).filter(|&m| m != NO_MODULUS) {
            let modulus = [&tail(m)[..], &vec![0; m - 4], &[1]].concat();
            let mut power = vec![0, 1];
            for degree in 1..=m {
                for _ in 0..4 {
                    let square = power.iter().flat_map(|&x| [product(x, x), 0]).collect();
                    power = remainder(square, &modulus);
                }
                if m % degree == 0 {
                    let mut a = modulus.clone();
                    let mut b = power.clone();
                    b.resize(m, 0);
                    b[1] ^= 1;
                    b = remainder(b, &a);
                    while !b.is_empty() {
                        (b, a) = (remainder(a, &b), b);
                    }
                    assert_eq!(a.len() - 1, if degree == m { m } else { 0 }, "m = {m}");
                }
            }
        }
    }
}
