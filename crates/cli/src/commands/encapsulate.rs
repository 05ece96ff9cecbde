//! `quadrica encapsulate`

use std::path::PathBuf;

use quadrica::KemPublicKey;

use crate::input::KeyOptions;
use crate::output::{Contents, Outputs, Transaction};
use crate::streams::is_dash;
use crate::terminal;
use anyhow::{Result, ensure};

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
    let key = args.key_options.read_public::<KemPublicKey>(&args.public_key)?;
    let mut outputs = Outputs::new(args.force, &[&args.public_key]);
    let stdout = outputs.stdout()?;
    let output = outputs.add(&args.out, Contents::Public)?.for_binary()?;

    terminal::warn_if_insecure(key.scheme().name(), key.scheme().security());
    let (ciphertext, secret) = key.encapsulate()?;
    let transaction = Transaction::stage([(output, &ciphertext[..])])?;
    stdout.print_secret(&secret)?;
    transaction.commit()
}
