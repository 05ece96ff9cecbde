//! `quadrica system forge`

use std::path::PathBuf;

use quadrica::algebra::small::Vector;
use quadrica::hazmat::odd_prime;
use quadrica::{PublicKey, hazmat};

use super::source::signatures;
use crate::DoesNotHold;
use crate::commands::sign::signature_path;
use crate::input::{Input, KeyOptions};
use crate::output::{Contents, Output};
use anyhow::{Result, ensure};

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
    /// Replace SIG even if it is not an earlier signature
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let key = args.key_options.read_public::<PublicKey>(&args.public_key)?;
    let scheme = key.scheme().clone();
    let (out, contents) = match &args.out {
        Some(out) => (out.clone(), Contents::Signature(scheme.signature_len())),
        None => (signature_path(&args.message), Contents::Forgery(scheme.signature_len())),
    };
    let inputs = [args.public_key.as_path(), &args.message, &args.at];
    let output = Output::new(&out, contents, args.force, &inputs)?.for_binary()?;

    let system = signatures(key.into(), &args.message)?;
    let point = Input::open(&args.at)?.parse(|text| system.read_solution(text))?;
    ensure!(
        system.evaluate(&point)?.iter().all(|&value| value == 0),
        DoesNotHold("the point is not a signature of this message".to_owned())
    );
    output.write(&if odd_prime::field(&scheme).is_ok() {
        odd_prime::signature(&scheme, &Vec::from_iter(point.into_iter().map(u16::from)))?
    } else {
        hazmat::signature(&scheme, &Vector::new(hazmat::field(&scheme)?, &point)?)?
    })
}
