//! `quadrica system`

mod eval;
mod export;
mod forge;
mod random;
mod source;

use std::fmt::Display;
use std::io::{BufWriter, IsTerminal, Write};

use anyhow::Result;
use indicatif::ProgressBar;

use crate::output::Stream;
use crate::terminal;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print a random system with a planted solution, as an MQ Challenge file
    Random(random::Args),
    /// Print a system, or the one in a public key, in a solver's format
    Export(export::Args),
    /// Print the values of a system at a point, and succeed if all are zero
    Eval(eval::Args),
    /// Turn a solver's answer to `export --message` into a signature
    Forge(forge::Args),
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Self::Random(args) => random::run(&args),
            Self::Export(args) => export::run(&args),
            Self::Eval(args) => eval::run(&args),
            Self::Forge(args) => forge::run(&args),
        }
    }
}

/// Streams a text that may run to gigabytes.
fn print(text: impl Display, stdout: Stream) -> Result<()> {
    let out = stdout.file;
    // On a terminal the text is its own progress.
    let bar = if out.is_terminal() { ProgressBar::hidden() } else { terminal::byte_counter(None) };
    let mut out = BufWriter::with_capacity(64 << 10, bar.wrap_write(out));
    write!(out, "{text}")?;
    Ok(out.flush()?)
}
