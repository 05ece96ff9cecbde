//! `quadrica estimate`

use std::io::{self, Write};

use anyhow::Result;
use quadrica::{AnyScheme, Attack, Evidence};
use serde_json::{Value, json};

use super::{inspect, list};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A name from `quadrica list`, or a custom set such as gemss:n=200,d=129,delta=8,v=8,rounds=4
    scheme: String,
    /// Print an object
    #[arg(long)]
    json: bool,
}

const LEGEND: [(Evidence, &str); 3] = [
    (Evidence::Published, "the source states this figure for this set"),
    (Evidence::Computed, "by a formula from the literature"),
    (Evidence::Unverified, "by a formula that was not checked against the source; approximate"),
];

pub(super) fn run(args: &Args) -> Result<()> {
    let scheme = AnyScheme::by_name(&args.scheme)?;
    let attacks = scheme.attacks();
    let mut out = io::stdout();
    if args.json {
        let mut object = list::to_json(&scheme);
        object["attacks"] = attacks.iter().map(to_json).collect();
        object["uncovered_attacks"] = scheme.uncovered_attacks().into();
        object["parameters"] = scheme.parameters().into_iter().collect();
        return Ok(writeln!(out, "{object:#}")?);
    }
    inspect::describe(&scheme, &mut out)?;
    if attacks.is_empty() {
        return Ok(writeln!(out, "\nquadrica has no figure for any attack on this set.")?);
    }
    writeln!(out, "\nlog2 cost  evidence    attack")?;
    for Attack { name, bits, evidence, source, .. } in &attacks {
        writeln!(out, "{bits:9.1}  {evidence:10}  {name} ({source})")?;
    }
    writeln!(out)?;
    for (evidence, meaning) in LEGEND {
        if attacks.iter().any(|attack| attack.evidence == evidence) {
            writeln!(out, "{evidence}: {meaning}")?;
        }
    }
    for attack in scheme.uncovered_attacks() {
        writeln!(out, "no formula covers {attack}")?;
    }
    Ok(())
}

fn to_json(attack: &Attack) -> Value {
    json!({
        "attack": attack.name,
        "bits": (attack.bits * 10.0).round() / 10.0,
        "evidence": attack.evidence.to_string(),
        "source": attack.source,
    })
}
