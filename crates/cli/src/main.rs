//! The `quadrica` command. It knows schemes only through the catalogue.

mod arguments;
mod commands;
mod files;
mod input;
mod output;
mod streams;
mod terminal;
mod timing;

use std::process::ExitCode;
use std::{fmt, io};

use clap::{CommandFactory, Parser};

use crate::commands::Command;

/// Multivariate cryptography: NIST's candidates, and the historical schemes
#[derive(Parser)]
#[command(name = "quadrica", version, after_help = NOTES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const NOTES: &str = "\
Most of the historical schemes are broken, and nothing has been audited.

Exit status:
  0  success
  1  something was checked and does not hold
  2  any other failure

Environment:
  QUADRICA_BACKEND  forces one of the back ends that `quadrica backends` lists
  QUADRICA_THREADS  limits the threads of an operation

Examples:
  quadrica keygen uov-ip-pkc-skc --out alice
  quadrica sign --key alice.key report.pdf
  quadrica verify --pub alice.pub report.pdf";

/// Every command, with its whole help.
fn grammar() -> clap::Command {
    commands::examples::add(Cli::command())
}

/// A failure that is the answer to a check, and not an obstacle to making it.
#[derive(Debug)]
struct DoesNotHold(String);

impl fmt::Display for DoesNotHold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn main() -> ExitCode {
    match arguments::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_has_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let message = format!("{error:#}");
            // An empty one has been reported already.
            if !message.is_empty() {
                terminal::report("error", message);
            }
            ExitCode::from(if error.is::<DoesNotHold>() { 1 } else { 2 })
        }
    }
}

/// True after `quadrica list | head`. A lost key or signature comes with context, and is reported.
fn reader_has_left(error: &anyhow::Error) -> bool {
    let outermost = error.chain().next().and_then(|error| error.downcast_ref::<io::Error>());
    outermost.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
