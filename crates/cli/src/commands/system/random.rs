//! `quadrica system random`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use quadrica::exchange::{Field, Format, System};

use crate::input::is_dash;
use crate::output::{Contents, Output};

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
    /// Determines the system and its solution, and is printed in the header [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the planted solution to this file
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Leave the constants random too, so that there may be no solution
    #[arg(long, conflicts_with = "solution")]
    unplanted: bool,
    /// Replace FILE even if it seems to be a key
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (field, n, m) = (Field::of_order(args.field)?, args.variables, args.equations);
    // Other programs read the header's seed as an `int`.
    let seed = args.seed.map_or_else(|| getrandom::u64().map(|bits| bits >> 33), Ok)?;
    if args.unplanted {
        return super::print(System::random(field, n, m, seed)?.export(Format::Challenge)?);
    }
    let (system, solution) = System::planted(field, n, m, seed)?;
    if let Some(path) = &args.solution {
        ensure!(
            !is_dash(path),
            "--solution takes a file, because standard output takes the system"
        );
        let line = field.format_point(&solution) + "\n";
        Output::new(path, Contents::Solution, args.force, &[])?.write(line.as_bytes())?;
    }
    super::print(system.export(Format::Challenge)?)
}
