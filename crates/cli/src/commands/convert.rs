//! `quadrica convert`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use quadrica::key_file::{Key, Layout};

use crate::input::{Half, KeyOptions};
use crate::output::{Contents, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A secret or public key in any form; - is standard input
    file: PathBuf,
    #[command(flatten)]
    key_options: KeyOptions,
    /// Which key of the pair it is, where bare ones have the same length
    #[arg(long, ignore_case = true, requires = "scheme")]
    kind: Option<Half>,
    /// The form to write
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: Form,
    /// Write DER, and not PEM text
    #[arg(long)]
    der: bool,
    /// Where to write the key; - is standard output
    #[arg(long, value_name = "KEY")]
    out: PathBuf,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// A key file with a name and a checksum
    Quadrica,
    /// The specification's bare bytes
    Raw,
    /// SubjectPublicKeyInfo or PKCS#8, for OpenSSL with oqs-provider
    OqsProvider,
    /// SubjectPublicKeyInfo or PKCS#8, for Bouncy Castle
    BouncyCastle,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let layout = match args.to {
        Form::Quadrica | Form::Raw => None,
        Form::OqsProvider => Some(Layout::OqsProvider),
        Form::BouncyCastle => Some(Layout::BouncyCastle),
    };
    ensure!(!args.der || layout.is_some(), "--der goes with oqs-provider or bouncy-castle");
    let (key, _) = args.key_options.read::<Key>(&args.file, args.kind)?;
    let contents = if key.is_secret() { Contents::Secret } else { Contents::Public };
    let output = Output::new(&args.out, contents, args.force, &[&args.file])?;
    match (args.to, layout) {
        (_, Some(layout)) if args.der => output.for_binary()?.write(&key.to_der(layout)?),
        (_, Some(layout)) => output.write(key.to_standard_pem(layout)?.as_bytes()),
        (Form::Raw, None) => output.for_binary()?.write(key.as_bytes()),
        (_, None) => output.write(key.to_pem().as_bytes()),
    }
}
