//! `quadrica decapsulate`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use quadrica::KemSecretKey;

use crate::input::{self, Half, Input, SecretKeyOptions};
use crate::output::Outputs;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The secret key
    #[arg(long)]
    key: PathBuf,
    #[command(flatten)]
    key_options: SecretKeyOptions,
    /// What `encapsulate` wrote; - is standard input
    ciphertext: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let out =
        Outputs::new(false, &args.key_options.inputs([&args.key, &args.ciphertext])).stdout()?;
    let (key, _) = args.key_options.read::<KemSecretKey>(&args.key, Some(Half::Secret))?;
    let mut input = Input::open(&args.ciphertext)?;
    let len = key.scheme().ciphertext_len();
    let ciphertext = input.read_bare(len)?;
    if let Some(cause) = input::saved_as(&ciphertext, len) {
        bail!("{}: {cause}", input.name);
    }

    terminal::warn_if_insecure(key.scheme().name(), key.scheme().security());
    out.print_secret(&key.decapsulate(&ciphertext).context(input.name)?)
}
