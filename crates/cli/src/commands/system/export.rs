//! `quadrica system export`

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quadrica::exchange::{Field, Format};

use super::source::Source;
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
    let system = args.source.read(None)?;
    let (own, standard) = (system.field(), Field::of_order(system.field().order())?);
    if args.format == Format::Challenge && own != standard {
        let note = format!("{own:?} is converted to {standard:?}, so the file has other points");
        terminal::report("note", note);
    }
    super::print(system.export(args.format)?)
}
