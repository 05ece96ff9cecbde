//! The costs of attacks on oil and vinegar, against another estimator.

use quadrica::{AnyScheme, Attack, Evidence};

/// A word from the name of the attack in each column of `estimates.txt`.
const ATTACKS: [&str; 6] =
    ["direct", "collisions", "Kipnis", "intersection", "wedge", "reconciliation"];

fn attacks(set: &str) -> Vec<Attack> {
    AnyScheme::by_name(set).unwrap().attacks()
}

fn cost(attacks: &[Attack], word: &str) -> f64 {
    let found =
        attacks.iter().find(|own| own.evidence == Evidence::Computed && own.name.contains(word));
    found.map_or(f64::INFINITY, |attack| attack.bits)
}

#[test]
fn each_attack_costs_what_the_package_says() {
    let rows = include_str!("estimates.txt").lines().filter(|line| !line.starts_with('#'));
    assert!(rows.clone().count() >= 20);
    for row in rows {
        let (set, figures) = row.split_once(' ').unwrap();
        let attacks = attacks(set);
        for (word, figure) in ATTACKS.into_iter().zip(figures.split_whitespace()) {
            let Ok(expected) = figure.parse::<f64>() else { continue };
            let found = cost(&attacks, word);
            assert!(found == expected || (found - expected).abs() < 0.1, "{set}, {word}: {found}");
        }
    }
}

#[test]
fn the_extreme_sets_have_costs() {
    for set in [
        "uov:q=256,n=2,m=1",
        "uov:q=256,n=512,m=1",
        "uov:q=16,n=258,m=256",
        "uov:q=16,n=512,m=256",
        "uov:q=256,n=512,m=170",
        "mayo:n=6,m=6,o=3,k=2",
        "mayo:n=256,m=160,o=64,k=16",
        "rainbow:q=16,v1=4,o1=2",
        "rainbow:q=16,v1=256,o1=254,o2=2",
    ] {
        let attacks = attacks(set);
        let is_sound = attacks.iter().all(|attack| (0.0..1e4).contains(&attack.bits));
        assert!(attacks.len() >= 3 && is_sound, "{set}: {attacks:?}");
    }
    // Kipnis and Shamir's attack on a balanced set is one characteristic polynomial.
    assert!(cost(&attacks("uov:q=256,n=64,m=32"), "Kipnis") < 25.0);
}
