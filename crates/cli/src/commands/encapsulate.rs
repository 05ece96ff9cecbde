//! `quadrica encapsulate`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use quadrica::KemPublicKey;

use crate::input::{KeyOptions, is_dash};
use crate::output::{Contents, Output, print_secret};
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The public key
    #[arg(long = "pub", value_name = "PUB")]
    public_key: PathBuf,
    /// Where to write the ciphertext
    #[arg(long, value_name = "CIPHERTEXT")]
    out: PathBuf,
    #[command(flatten)]
    key_options: KeyOptions,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    ensure!(!is_dash(&args.out), "--out takes a file, because standard output takes the secret");
    let (key, _) = args.key_options.read::<KemPublicKey>(&args.public_key)?;
    let output = Output::new(&args.out, Contents::Ciphertext, args.force, &[&args.public_key])?
        .for_binary()?;

    terminal::warn_if_insecure(key.scheme().name(), key.scheme().security());
    let (ciphertext, secret) = key.encapsulate()?;
    // In this order, a failure leaves no ciphertext whose secret was lost.
    print_secret(&secret)?;
    output.write(&ciphertext)
}
