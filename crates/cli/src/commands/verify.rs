//! `quadrica verify`

use std::cmp::Ordering;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use quadrica::{Error, PublicKey};

use crate::input::{self, Input, KeyOptions, is_dash};
use crate::output::with_suffix;
use crate::{DoesNotHold, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The public key
    #[arg(long = "pub", value_name = "PUB")]
    public_key: PathBuf,
    /// The signature [default: FILE.sig]
    #[arg(long)]
    sig: Option<PathBuf>,
    #[command(flatten)]
    key_options: KeyOptions,
    /// The signed file; - is standard input
    file: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let sig = match &args.sig {
        Some(sig) => sig.clone(),
        None if is_dash(&args.file) => bail!("give --sig SIG when the message is standard input"),
        None => with_suffix(&args.file, ".sig"),
    };
    input::check_one_stdin(&[&args.public_key, &sig, &args.file])?;
    let (key, _) = args.key_options.read::<PublicKey>(&args.public_key)?;
    let message = Input::open(&args.file)?;
    let (scheme, name) = (key.scheme(), message.name.clone());
    let len = scheme.signature_len();
    let signature = Input::open(&sig)?.read_just_past(len)?;

    terminal::warn_if_insecure(scheme.name(), scheme.security());
    match key.verify(message.into_message(), &signature) {
        Err(Error::InvalidSignature) => {
            let cause = match signature.len().cmp(&len) {
                Ordering::Less => format!("it is shorter than the {len} bytes of {scheme}"),
                Ordering::Greater => format!("it is longer than the {len} bytes of {scheme}"),
                Ordering::Equal => "it does not belong to this message and key".to_owned(),
            };
            bail!(DoesNotHold(format!("invalid signature for {name}: {cause}")))
        }
        result => result.with_context(|| format!("cannot verify {name}"))?,
    }
    writeln!(io::stdout(), "valid {scheme} signature for {name}")?;
    Ok(())
}
