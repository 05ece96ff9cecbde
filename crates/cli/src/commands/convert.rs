//! `quadrica convert`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use quadrica::key_file::{Key, Layout};

use crate::input::{Half, Input, KeyOptions, passphrase};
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
    #[arg(long, value_name = "FORM", ignore_case = true, default_value = "quadrica")]
    to: Form,
    /// Write DER, and not PEM text
    #[arg(long)]
    der: bool,
    /// Give the result a new passphrase, which is asked for on the terminal
    #[arg(long, conflicts_with = "no_passphrase")]
    passphrase: bool,
    /// The file that holds the passphrase, of the key if it has one and of the result
    #[arg(long, value_name = "FILE", conflicts_with = "passphrase")]
    passphrase_file: Option<PathBuf>,
    /// The file that holds the key's passphrase, where the result is to have another
    #[arg(long, value_name = "FILE")]
    old_passphrase_file: Option<PathBuf>,
    /// Write an encrypted key in clear [default: keep its passphrase]
    #[arg(long)]
    no_passphrase: bool,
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
    let given = args.passphrase_file.as_deref().map(passphrase::read).transpose()?;
    let mut old = None;
    let unlock = &mut |name: &str| {
        let found = match (&args.old_passphrase_file, &given) {
            (Some(path), _) => passphrase::read(path)?,
            (None, Some(given)) => given.clone(),
            (None, None) => passphrase::ask(&format!("for {name}"), "--old-passphrase-file")?,
        };
        Ok(old.insert(found).clone())
    };
    let (key, _) =
        args.key_options.read_from::<Key>(Input::open(&args.file)?, &[], args.kind, unlock)?;

    let encrypts = !args.no_passphrase && (args.passphrase || given.is_some() || old.is_some());
    ensure!(!encrypts || key.is_secret(), "a public key takes no passphrase");
    ensure!(
        !encrypts || !matches!(args.to, Form::Raw),
        "bare bytes cannot be encrypted; give --no-passphrase to write the key in clear"
    );
    let contents = if key.is_secret() { Contents::Secret } else { Contents::Public };
    let passphrase_files = args.passphrase_file.iter().chain(&args.old_passphrase_file);
    let inputs: Vec<_> = passphrase_files.chain([&args.file]).map(PathBuf::as_path).collect();
    let mut output = Output::new(&args.out, contents, args.force, &inputs)?;
    if args.der || matches!(args.to, Form::Raw) {
        output = output.for_binary()?;
    }
    let new = passphrase::choose(args.passphrase, None)?.or(given).or(old).filter(|_| encrypts);
    match (layout, new) {
        (Some(layout), Some(new)) if args.der => output.write(&key.to_encrypted_der(layout, new)?),
        (Some(layout), Some(new)) => {
            output.write(key.to_encrypted_standard_pem(layout, new)?.as_bytes())
        }
        (Some(layout), None) if args.der => output.write(&key.to_der(layout)?),
        (Some(layout), None) => output.write(key.to_standard_pem(layout)?.as_bytes()),
        (None, Some(new)) => output.write(key.to_encrypted_pem(new)?.as_bytes()),
        (None, None) if matches!(args.to, Form::Raw) => output.write(key.as_bytes()),
        (None, None) => output.write(key.to_pem().as_bytes()),
    }
}
