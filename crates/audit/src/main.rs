//! Checks that time does not depend on secrets. `docs/checks.md` says how to run them.

#![forbid(unsafe_code)]

mod operations;
mod taint;
mod timing;

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use quadrica::rand_core::Rng;
use quadrica::{AnyScheme, Backend};

use crate::operations::Secrets;

#[derive(Parser)]
#[command(about)]
struct Cli {
    /// A back end; with the feature stand-ins, also stand-in-256 or stand-in-512
    #[arg(long, global = true)]
    backend: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Under Valgrind: fail if a branch or an address depends on a secret
    Taint {
        #[arg(required = true)]
        sets: Vec<String>,
    },
    /// Under Valgrind: leak a secret key on purpose, which must fail
    Leak { leak: taint::Leak },
    /// Do all that `taint` does, with the secrets of one seed, for a tracer to watch
    Run {
        seed: u8,
        #[arg(required = true)]
        sets: Vec<String>,
    },
    /// Divide the secret of one seed on purpose, which a tracer must see
    Divide { seed: u8 },
    /// Fail if a fixed secret and random ones take different times
    Timing {
        /// How long to measure each operation
        #[arg(long, default_value = "10")]
        seconds: u64,
        #[arg(required = true)]
        sets: Vec<String>,
    },
}

fn main() -> Result<()> {
    let Cli { backend, command } = Cli::parse();
    let backend = backend.map_or_else(|| Ok(Backend::from_env()?), |name| find_backend(&name))?;
    let each = |sets: Vec<String>, check: &dyn Fn(AnyScheme) -> Result<()>| {
        sets.iter().try_for_each(|name| check(AnyScheme::by_name(name)?).context(name.clone()))
    };
    match command {
        Command::Taint { sets } => each(sets, &|set| taint::check(set, backend)),
        Command::Leak { leak } => taint::leak(leak),
        Command::Run { seed, sets } => {
            each(sets, &|set| operations::run(set, backend, &mut Secrets::new(seed)))
        }
        Command::Divide { seed } => {
            black_box(Secrets::new(seed).next_u64() % black_box(4093));
            Ok(())
        }
        Command::Timing { seconds, sets } => {
            timing::control(backend)?;
            let time = Duration::from_secs(seconds);
            timing::attempt(backend, time)?;
            each(sets, &|set| timing::check(set, backend, time))
        }
    }
}

fn find_backend(name: &str) -> Result<Backend> {
    #[cfg(feature = "stand-ins")]
    if let Some(backend) = Backend::stand_ins().into_iter().find(|each| each.name() == name) {
        return Ok(backend);
    }
    Ok(Backend::by_name(name)?)
}
