//! `quadrica system random`

use std::num::ParseIntError;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use quadrica::exchange::{Field, Format, System};

use crate::output::{Contents, Outputs, Transaction};
use crate::streams::is_dash;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The order of the field: 2, 31 or 256 as in the challenge, or any prime or power of two below
    #[arg(long, value_name = "Q")]
    field: usize,
    /// The number of variables
    #[arg(long, value_name = "N")]
    variables: usize,
    /// The number of equations
    #[arg(long, value_name = "M")]
    equations: usize,
    /// Make a system that anyone can make again, with its solution [default: 256 secret bits]
    #[arg(long, value_name = "N", value_parser = number)]
    seed: Option<u64>,
    /// Write the planted solution to this file, which only you can read
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Leave the constants random too, so that there may be no solution
    #[arg(long, conflicts_with = "solution")]
    unplanted: bool,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

/// In decimal, or in hexadecimal after `0x`.
fn number(text: &str) -> Result<u64, ParseIntError> {
    match text.to_ascii_lowercase().strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => text.parse(),
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    let field = Field::of_order(args.field)?;
    let n = args.variables;
    let m = args.equations;
    let mut outputs = Outputs::new(args.force, &[]);
    let stdout = outputs.stdout()?;
    if args.unplanted {
        let system = match args.seed {
            Some(seed) => System::random(field, n, m, seed)?,
            None => System::generate(field, n, m)?,
        };
        return super::print(system.export(Format::Challenge)?, stdout);
    }
    ensure!(
        !args.solution.as_deref().is_some_and(is_dash),
        "--solution takes a file, because standard output takes the system"
    );
    let output =
        args.solution.as_deref().map(|path| outputs.add(path, Contents::Secret)).transpose()?;
    let (system, solution) = match args.seed {
        Some(seed) => System::planted(field, n, m, seed)?,
        None => System::generate_planted(field, n, m)?,
    };
    let text = system.export(Format::Challenge)?;
    let Some(output) = output else { return super::print(text, stdout) };

    let line = field.format_point(&solution) + "\n";
    let transaction = Transaction::stage([(output, line.as_bytes())])?;
    // A solution is of no use without the whole system, so here a closed pipe is a failure.
    super::print(text, stdout).context("cannot write standard output")?;
    transaction.commit()
}
