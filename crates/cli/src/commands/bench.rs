//! `quadrica bench`

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use quadrica::Scheme;
use serde_json::{Value, json};

use crate::terminal;
use crate::timing::{self, Timing};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Names from `quadrica list` [default: all of them]
    #[arg(value_name = "SCHEME")]
    schemes: Vec<String>,
    /// How long to measure each set
    #[arg(long, value_name = "S", default_value = "1", value_parser = parse_seconds)]
    seconds: Duration,
    /// Print an array of objects, with times in microseconds
    #[arg(long)]
    json: bool,
}

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub(super) fn run(args: &Args) -> Result<()> {
    let schemes = match args.schemes.as_slice() {
        [] => Scheme::all()?,
        names => names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?,
    };
    let results = schemes.iter().zip(1..).map(|(scheme, number)| {
        let _spinner = terminal::spinner(format!("{scheme} ({number} of {})", schemes.len()));
        Ok((scheme, timing::measure(scheme, args.seconds)?))
    });

    let mut out = io::stdout();
    if args.json {
        let objects =
            results.map(|result| result.map(|(scheme, timings)| to_json(scheme, &timings)));
        writeln!(out, "{:#}", objects.collect::<Result<Value>>()?)?;
        return Ok(());
    }
    let width = schemes.iter().map(|scheme| scheme.name().len()).max().unwrap_or(0);
    if let Some(scheme) = schemes.first() {
        writeln!(out, "{}\n", terminal::machine(scheme))?;
    }
    writeln!(out, "{:width$}  operation    median            quartiles      mean  rounds", "name")?;
    for result in results {
        let (scheme, timings) = result?;
        for timing in timings {
            let (low, high) = timing.spread();
            writeln!(
                out,
                "{scheme:width$}  {:9}  {:>8.1?}  {:>19}  {:>8.1?}  {:6}",
                timing.operation,
                timing.median(),
                format!("{low:.1?} to {high:.1?}"),
                timing.mean(),
                timing.count(),
            )?;
        }
    }
    Ok(())
}

fn to_json(scheme: &Scheme, timings: &[Timing]) -> Value {
    let microseconds = |time: Duration| time.as_nanos() as f64 / 1e3;
    let mut object = json!({
        "name": scheme.name(),
        "cpu": quadrica::cpu_name(),
        "backend": scheme.backend().name(),
    });
    for timing in timings {
        let (low, high) = timing.spread();
        object[timing.operation] = json!({
            "median_us": microseconds(timing.median()),
            "quartiles_us": [microseconds(low), microseconds(high)],
            "mean_us": microseconds(timing.mean()),
            "rounds": timing.count(),
        });
    }
    object
}
