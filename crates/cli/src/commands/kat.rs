//! `quadrica kat`

use std::io::{self, BufReader, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use quadrica::Scheme;
use quadrica::nist::{self, ResponseError};

use crate::input::{Input, hex_option};
use crate::{DoesNotHold, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A name from `quadrica list`
    scheme: String,
    /// How many records to write
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: usize,
    /// The 48 bytes that seed NIST's generator [default: 000102...2f]
    #[arg(long, value_name = "HEX")]
    entropy: Option<String>,
    /// Check this response file, and name the first record and field that differ
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "entropy"])]
    check: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let scheme = Scheme::by_name(&args.scheme)?;
    match (&args.check, &args.entropy) {
        (Some(path), _) => check(&scheme, path),
        (None, Some(entropy)) => write(&scheme, &*hex_option("--entropy", entropy)?, args.count),
        (None, None) => write(&scheme, &nist::STANDARD_ENTROPY, args.count),
    }
}

fn write(scheme: &Scheme, entropy: &[u8; 48], count: usize) -> Result<()> {
    // On a terminal the records are their own progress.
    let _spinner = (!io::stdout().is_terminal())
        .then(|| terminal::spinner(format!("writing {count} records")));
    match nist::write_responses(scheme, entropy, count, io::stdout()) {
        // Unwrapped, so that a closed pipe is recognised.
        Err(ResponseError::Io(error)) => Err(error.into()),
        result => Ok(result?),
    }
}

fn check(scheme: &Scheme, path: &Path) -> Result<()> {
    let input = Input::open(path)?;
    let name = input.name.clone();
    let count = match nist::check_responses(scheme, BufReader::new(input.into_reader())) {
        Err(error @ ResponseError::Differs { .. }) => {
            bail!(DoesNotHold(format!("{name}: {error}")))
        }
        result => result.context(name)?,
    };
    writeln!(io::stdout(), "every record matches {scheme}: {count} checked")?;
    Ok(())
}
