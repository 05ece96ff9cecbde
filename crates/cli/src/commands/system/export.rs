//! `quadrica system export`

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quadrica::exchange::Format;

use super::source::Source;
use crate::output::Outputs;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// The format to print
    #[arg(long, ignore_case = true, value_parser = formats())]
    format: Format,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse())
}

pub(super) fn run(args: &Args) -> Result<()> {
    let stdout = Outputs::new(false, &args.source.paths()).stdout()?;
    let system = args.source.read()?;
    if let Some(standard) = system.changed_field(args.format) {
        let note = format!(
            "{:?} is converted to {standard:?}; `eval` and `forge` convert an answer back",
            system.field()
        );
        terminal::report("note", note);
    }
    super::print(system.export(args.format)?, stdout)
}
