//! `quadrica decapsulate`

use std::path::PathBuf;

use anyhow::{Context, Result};
use quadrica::KemSecretKey;

use crate::input::{self, Input, KeyOptions};
use crate::output::print_secret;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The secret key
    #[arg(long)]
    key: PathBuf,
    #[command(flatten)]
    key_options: KeyOptions,
    /// What `encapsulate` wrote; - is standard input
    ciphertext: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<()> {
    input::check_one_stdin(&[&args.key, &args.ciphertext])?;
    let (key, _) = args.key_options.read::<KemSecretKey>(&args.key)?;
    let mut input = Input::open(&args.ciphertext)?;
    let ciphertext = input.read_just_past(key.scheme().ciphertext_len())?;

    terminal::warn_if_insecure(key.scheme().name(), key.scheme().security());
    print_secret(&key.decapsulate(&ciphertext).context(input.name)?)
}
