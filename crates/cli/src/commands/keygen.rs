//! `quadrica keygen`

use std::io::{self, Write};
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use quadrica::AnyScheme;
use quadrica::key_file::Key;
use zeroize::Zeroizing;

use crate::input::{hex_option, key_pair_lens, passphrase, secret_bytes};
use crate::output::{self, Contents, Outputs, with_suffix};
use crate::streams::is_dash;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A name from `quadrica list`
    scheme: String,
    /// Write NAME.key, which only you can read, and NAME.pub
    #[arg(long, value_name = "NAME")]
    out: PathBuf,
    /// Derive the keys from the 32 secret bytes in this file, bare or in hexadecimal; - is standard input
    #[arg(long, value_name = "FILE")]
    seed_file: Option<PathBuf>,
    /// The same for a seed that is no secret, as in a test
    #[arg(long, value_name = "HEX", conflicts_with = "seed_file")]
    seed: Option<String>,
    /// Encrypt the secret key, with a passphrase that is asked for on the terminal
    #[arg(long, conflicts_with = "raw")]
    passphrase: bool,
    /// The same with the passphrase in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["raw", "passphrase"])]
    passphrase_file: Option<PathBuf>,
    /// Accept a set that is broken or below its claim
    #[arg(long)]
    allow_insecure: bool,
    /// Write the specification's bare bytes, and not key files
    #[arg(long)]
    raw: bool,
    /// Replace existing files
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let scheme = AnyScheme::by_name(&args.scheme)?;
    key_pair_lens(&scheme)?;
    let security = scheme.security();
    ensure!(
        args.allow_insecure || !security.status.is_insecure(),
        "{scheme} is insecure: {}\nbest attack: {}\nGive --allow-insecure to make a key all the same.",
        terminal::status(security),
        terminal::attack(security),
    );
    let seed = match (&args.seed_file, &args.seed) {
        (Some(path), _) => Some(Zeroizing::new(secret_bytes(path, &[32])?[..].try_into()?)),
        (None, seed) => seed.as_deref().map(|seed| hex_option("--seed", seed)).transpose()?,
    };

    let is_folder = args.out.to_string_lossy().ends_with(path::is_separator);
    ensure!(
        !is_dash(&args.out) && !is_folder,
        "--out takes a name to which .key and .pub are added"
    );
    let inputs: Vec<_> =
        args.seed_file.iter().chain(&args.passphrase_file).map(PathBuf::as_path).collect();
    let mut outputs = Outputs::new(args.force, &inputs);
    let secret_file = outputs.add(&with_suffix(&args.out, ".key"), Contents::Secret)?;
    let public_file = outputs.add(&with_suffix(&args.out, ".pub"), Contents::Public)?;
    let passphrase = passphrase::choose(args.passphrase, args.passphrase_file.as_deref())?;

    let (secret_key, public_key) = generate(scheme, seed.as_deref())?;
    let summary = format!(
        "secret key   {}\npublic key   {}\nfingerprint  {}",
        secret_file.name(),
        public_file.name(),
        hex::encode(public_key.fingerprint()?),
    );
    // The secret key goes last, so that a kill in between leaves an old one in its place.
    let write = |public: &[u8], secret: &[u8]| {
        output::write_all([(public_file, public), (secret_file, secret)])
    };
    if args.raw {
        write(public_key.as_bytes(), secret_key.as_bytes())?;
    } else if let Some(passphrase) = passphrase {
        write(public_key.to_pem().as_bytes(), secret_key.to_encrypted_pem(passphrase)?.as_bytes())?;
    } else {
        write(public_key.to_pem().as_bytes(), secret_key.to_pem().as_bytes())?;
    }
    // The keys are in place, so a summary that cannot be shown is no failure.
    let _ = writeln!(io::stdout(), "{summary}");
    Ok(())
}

/// The secret key and the public one, even of an insecure set.
fn generate(scheme: AnyScheme, seed: Option<&[u8; 32]>) -> Result<(Key, Key)> {
    let spinner = terminal::spinner(format!("making a {scheme} key"));
    let scheme = match scheme {
        AnyScheme::Signature(set) => AnyScheme::Signature(terminal::follow(set, &spinner)),
        other => other,
    };
    let scheme = scheme.allow_insecure();
    Ok(seed.map_or_else(|| scheme.generate(), |seed| scheme.generate_from_seed(seed))?)
}
