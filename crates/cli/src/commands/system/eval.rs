//! `quadrica system eval`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::source::Source;
use crate::DoesNotHold;
use crate::input::Input;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// A point such as [02, b5, d2], or a solver's answer to any export; - is standard input
    #[arg(long, value_name = "POINT_FILE")]
    at: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let system = args.source.read()?;
    let values =
        system.evaluate(&Input::open(&args.at)?.parse(|text| system.read_solution(text))?)?;
    // The verdict comes first, or a closed pipe would turn it into a success.
    let printed = writeln!(io::stdout(), "{}", system.field().format_point(&values));
    let wrong = values.iter().filter(|&&value| value != 0).count();
    ensure!(wrong == 0, DoesNotHold(format!("{wrong} of {} values are not zero", values.len())));
    Ok(printed?)
}
