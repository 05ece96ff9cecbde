//! `quadrica bench`

mod steps;

use std::fmt;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, bail};
use quadrica::{AnyScheme, Backend};
use serde_json::{Value, json};

use crate::terminal;
use crate::timing::{Plan, Timing};
use steps::Step;

/// How many times its seconds a set may take, while the retries of its signatures even out.
const PATIENCE: u32 = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Names from `quadrica list` [default: all of them], or steps: frobenius:n=174,d=513,sparse=0,
    /// roots with the same options, gcd:n=174,d=513 and evaluate:q=2,n=256,m=256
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

/// What is timed.
enum Subject {
    Scheme(AnyScheme),
    Step(Step),
}

impl Subject {
    fn parse(name: &str) -> Result<Self> {
        match Step::parse(name) {
            Some(step) => step.map(Self::Step),
            None => Ok(Self::Scheme(AnyScheme::by_name(name)?)),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scheme(scheme) => f.pad(scheme.name()),
            Self::Step(step) => step.fmt(f),
        }
    }
}

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub(super) fn run(args: &Args) -> Result<()> {
    let backend = Backend::from_env()?;
    let subjects: Vec<_> = match args.schemes.as_slice() {
        [] => AnyScheme::all()?.into_iter().map(Subject::Scheme).collect(),
        names => names.iter().map(|name| Subject::parse(name)).collect::<Result<_>>()?,
    };
    let results = subjects.iter().zip(1..).map(|(subject, number)| {
        let _spinner = terminal::spinner(format!("{subject} ({number} of {})", subjects.len()));
        Ok((subject, measure(args, subject)?))
    });

    let mut out = io::stdout();
    if args.json {
        let object = |(subject, timings): (_, Vec<_>)| to_json(args, subject, backend, &timings);
        let objects = results.map(|result| result.map(object));
        writeln!(out, "{:#}", objects.collect::<Result<Value>>()?)?;
        return Ok(());
    }
    let width = subjects.iter().map(|subject| subject.to_string().len()).max().unwrap_or(0);
    writeln!(out, "{}\n", terminal::machine(backend))?;
    let columns = "operation            median            quartiles      mean  error  rounds";
    writeln!(out, "{:width$}  {columns}", "name")?;
    for result in results {
        let (subject, timings) = result?;
        for timing in timings {
            let [low, median, high] = timing.quartiles();
            writeln!(
                out,
                "{subject:width$}  {:17}  {median:>8.1?}  {:>19}  {:>8.1?}  {:4.0}%  {:6}",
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

fn measure(args: &Args, subject: &Subject) -> Result<Vec<Timing>> {
    let most = args.seconds.saturating_mul(PATIENCE);
    let plan = Plan { least: args.seconds, most, threads: args.threads };
    let scheme = match subject {
        Subject::Step(step) => return step.measure(plan),
        Subject::Scheme(AnyScheme::Kem(scheme)) => return Ok(plan.encapsulation(scheme)?),
        Subject::Scheme(AnyScheme::Cipher(cipher)) => return Ok(plan.keystream(cipher)?),
        Subject::Scheme(AnyScheme::Signature(scheme)) => scheme.clone(),
        Subject::Scheme(other) => bail!("there is nothing to time in {other}"),
    };
    let scheme = if args.oblivious { scheme.with_oblivious_signing() } else { scheme };
    let mut timings = plan.one_off(&scheme)?;
    if args.prepared {
        timings.extend(plan.prepared(&scheme)?);
    }
    Ok(timings)
}

fn to_json(args: &Args, subject: &Subject, backend: Backend, timings: &[Timing]) -> Value {
    let microseconds = |time: Duration| time.as_nanos() as f64 / 1e3;
    let mut object = json!({
        "name": subject.to_string(),
        "cpu": quadrica::cpu_name(),
        "backend": backend.name(),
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
