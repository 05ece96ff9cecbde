//! `quadrica pubkey`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use quadrica::key_file::{Key, KeyFileError};

use crate::input::{Encoding, Half, SecretKeyOptions};
use crate::output::{Contents, Output};
use crate::terminal::quoted;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The secret key
    #[arg(long)]
    key: PathBuf,
    /// Where to write the public key; - is standard output
    #[arg(long, value_name = "PUB")]
    out: PathBuf,
    #[command(flatten)]
    key_options: SecretKeyOptions,
    /// Write the specification's bare bytes, as is done anyway for a bare secret key
    #[arg(long)]
    raw: bool,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (key, encoding) = args.key_options.read::<Key>(&args.key, Some(Half::Secret))?;
    let wrong_half = KeyFileError::WrongKind { found: "public", needed: "secret" };
    ensure!(key.is_secret(), "{}: {wrong_half}", quoted(&args.key));
    let output = Output::new(
        &args.out,
        Contents::Public,
        args.force,
        &args.key_options.inputs([&args.key]),
    )?;
    if args.raw || encoding == Encoding::Raw {
        output.for_binary()?.write(key.public_key()?.as_bytes())
    } else {
        output.write(key.public_key()?.to_pem().as_bytes())
    }
}
