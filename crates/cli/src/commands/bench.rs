//! `quadrica bench`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use quadrica::Scheme;
use serde_json::{Value, json};

use crate::terminal;
use crate::timing::{Plan, Timing};

/// How many times its seconds a set may take, while the retries of its signatures even out.
const PATIENCE: u32 = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Names from `quadrica list` [default: all of them]
    #[arg(value_name = "SCHEME")]
    schemes: Vec<String>,
    /// How long to measure each set; up to 20 times that, until signing has an error below 5%
    #[arg(long, value_name = "S", default_value = "1", value_parser = parse_seconds)]
    seconds: Duration,
    /// Time prepared keys and batches as well
    #[arg(long)]
    prepared: bool,
    /// Time the oblivious signer of GeMSS, Gui and DualModeMS
    #[arg(long)]
    oblivious: bool,
    /// The threads that an operation may use
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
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
        Ok((scheme, measure(args, scheme)?))
    });

    let mut out = io::stdout();
    if args.json {
        let objects =
            results.map(|result| result.map(|(scheme, timings)| to_json(args, scheme, &timings)));
        writeln!(out, "{:#}", objects.collect::<Result<Value>>()?)?;
        return Ok(());
    }
    let width = schemes.iter().map(|scheme| scheme.name().len()).max().unwrap_or(0);
    if let Some(scheme) = schemes.first() {
        writeln!(out, "{}\n", terminal::machine(scheme))?;
    }
    let columns = "operation          median            quartiles      mean  error  rounds";
    writeln!(out, "{:width$}  {columns}", "name")?;
    for result in results {
        let (scheme, timings) = result?;
        for timing in timings {
            let [low, median, high] = timing.quartiles();
            writeln!(
                out,
                "{scheme:width$}  {:15}  {median:>8.1?}  {:>19}  {:>8.1?}  {:4.0}%  {:6}",
                timing.operation,
                format!("{low:.1?} to {high:.1?}"),
                timing.mean(),
                100.0 * timing.error(),
                timing.count(),
            )?;
        }
    }
    Ok(())
}

fn measure(args: &Args, scheme: &Scheme) -> Result<Vec<Timing>> {
    let (least, most) = (args.seconds, args.seconds.saturating_mul(PATIENCE));
    let (plan, scheme) = (Plan { least, most, threads: args.threads }, scheme.clone());
    let scheme = if args.oblivious { scheme.with_oblivious_signing() } else { scheme };
    let mut timings = plan.one_off(&scheme)?;
    if args.prepared {
        timings.extend(plan.prepared(&scheme)?);
    }
    Ok(timings)
}

fn to_json(args: &Args, scheme: &Scheme, timings: &[Timing]) -> Value {
    let microseconds = |time: Duration| time.as_nanos() as f64 / 1e3;
    let mut object = json!({
        "name": scheme.name(),
        "cpu": quadrica::cpu_name(),
        "backend": scheme.backend().name(),
        "threads": args.threads,
    });
    for timing in timings {
        let [low, median, high] = timing.quartiles().map(microseconds);
        object[timing.operation] = json!({
            "median_us": median,
            "quartiles_us": [low, high],
            "mean_us": microseconds(timing.mean()),
            "relative_error": timing.error(),
            "rounds": timing.count(),
        });
    }
    object
}
