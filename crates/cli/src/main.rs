//! The `quadrica` command. It knows schemes only through the catalogue.

#![forbid(unsafe_code)]

mod commands;
mod files;
mod input;
mod output;
mod terminal;
mod timing;

use std::process::ExitCode;
use std::{env, fmt, io};

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;

/// Multivariate cryptography for research, teaching and old data
#[derive(Parser)]
#[command(name = "quadrica", version, after_help = NOTES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const NOTES: &str = "\
Most schemes here are broken, and nothing has been audited.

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

/// Clap repeats a wrong argument as it is, and that can be a file's name. So its message comes from
/// a second pass, over escaped arguments.
fn parse() -> Cli {
    let cli = grammar().try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches));
    cli.unwrap_or_else(|error| {
        let escaped = env::args_os().map(|argument| terminal::escaped(&argument.to_string_lossy()));
        grammar().try_get_matches_from(escaped).err().unwrap_or(error).exit()
    })
}

fn main() -> ExitCode {
    match parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_has_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::report("error", format_args!("{error:#}"));
            ExitCode::from(if error.is::<DoesNotHold>() { 1 } else { 2 })
        }
    }
}

/// True after `quadrica list | head`. A lost key or signature comes with context, and is reported.
fn reader_has_left(error: &anyhow::Error) -> bool {
    let outermost = error.chain().next().and_then(|error| error.downcast_ref::<io::Error>());
    outermost.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
