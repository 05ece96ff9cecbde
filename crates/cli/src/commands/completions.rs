//! `quadrica completions`

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use quadrica::AnyScheme;

use crate::grammar;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell that is to read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let names: Vec<_> = AnyScheme::all()?.iter().map(|set| set.name().to_owned()).collect();
    // The generator panics if its writer fails.
    let mut script = Vec::new();
    let mut command = offer_sets(grammar(), &names);
    clap_complete::generate(args.shell, &mut command, "quadrica", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// The parser itself cannot list the names, since it takes custom ones too.
fn offer_sets(command: Command, names: &[String]) -> Command {
    command.mut_subcommands(|inner| offer_sets(inner, names)).mut_args(|argument| {
        match argument.get_id().as_str() {
            "scheme" | "schemes" => argument.value_parser(PossibleValuesParser::new(names)),
            _ => argument,
        }
    })
}
