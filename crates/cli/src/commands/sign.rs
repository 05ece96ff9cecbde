//! `quadrica sign`

use std::path::PathBuf;

use anyhow::{Context, Result};
use quadrica::SecretKey;

use crate::input::{self, Input, KeyOptions, is_dash};
use crate::output::{Contents, Output, with_suffix};
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The secret key
    #[arg(long)]
    key: PathBuf,
    /// Where to write the signature; - is standard output [default: FILE.sig, or - if FILE is -]
    #[arg(long, value_name = "SIG")]
    out: Option<PathBuf>,
    #[command(flatten)]
    key_options: KeyOptions,
    /// Replace SIG even if it seems to be a key
    #[arg(long)]
    force: bool,
    /// The file to sign; - is standard input
    file: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let inputs = [args.key.as_path(), &args.file];
    input::check_one_stdin(&inputs)?;
    let (key, _) = args.key_options.read::<SecretKey>(&args.key)?;
    let message = Input::open(&args.file)?;
    let out = match &args.out {
        Some(out) => out.clone(),
        None if is_dash(&args.file) => "-".into(),
        None => with_suffix(&args.file, ".sig"),
    };
    let output = Output::new(&out, Contents::Signature, args.force, &inputs)?.for_binary()?;

    terminal::warn_if_insecure(key.scheme().name(), key.scheme().security());
    let failure = format!("cannot sign {}", message.name);
    let bar = terminal::dormant("signing".to_owned());
    let scheme = terminal::follow(key.scheme().clone(), &bar);
    let signature = scheme.sign(key.as_bytes(), message.into_message()).context(failure)?;
    drop(bar);
    output.write(&signature)
}
