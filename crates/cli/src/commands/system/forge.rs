//! `quadrica system forge`

use std::path::PathBuf;

use anyhow::{Result, bail};
use quadrica::algebra::small::Vector;
use quadrica::{Error, PublicKey, hazmat};

use super::source::read_point;
use crate::DoesNotHold;
use crate::input::{self, Input, KeyOptions, is_dash};
use crate::output::{Contents, Output, with_suffix};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The public key
    #[arg(long = "pub", value_name = "PUB")]
    public_key: PathBuf,
    #[command(flatten)]
    key_options: KeyOptions,
    /// The file that was given to `export`; - is standard input
    #[arg(long)]
    message: PathBuf,
    /// The solver's answer; - is standard input
    #[arg(long, value_name = "POINT_FILE")]
    at: PathBuf,
    /// Where to write the signature; - is standard output [default: MESSAGE.sig]
    #[arg(long, value_name = "SIG")]
    out: Option<PathBuf>,
    /// Replace SIG even if it seems to be a key
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let inputs = [args.public_key.as_path(), &args.message, &args.at];
    input::check_one_stdin(&inputs)?;
    let out = match &args.out {
        Some(out) => out.clone(),
        None if is_dash(&args.message) => "-".into(),
        None => with_suffix(&args.message, ".sig"),
    };
    let output = Output::new(&out, Contents::Signature, args.force, &inputs)?.for_binary()?;

    let (key, _) = args.key_options.read::<PublicKey>(&args.public_key)?;
    let system = hazmat::system(key.clone())?;
    let point = read_point(&args.at, system.field().into(), system.variables())?;
    let signature = hazmat::signature(key.scheme(), &Vector::new(system.field(), &point)?)?;
    match key.verify(Input::open(&args.message)?.into_message(), &signature) {
        Err(Error::InvalidSignature) => {
            bail!(DoesNotHold("the point is not a signature of this message".to_owned()))
        }
        result => result?,
    }
    output.write(&signature)
}
