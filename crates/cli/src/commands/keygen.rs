//! `quadrica keygen`

use std::io::{self, Write};
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use quadrica::AnyScheme;
use quadrica::key_file::Key;

use crate::input::{hex_option, is_dash, key_pair_lens};
use crate::output::{Contents, OutputFile, with_suffix};
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A name from `quadrica list`
    scheme: String,
    /// Write NAME.key, which only you can read, and NAME.pub
    #[arg(long, value_name = "NAME")]
    out: PathBuf,
    /// Derive the keys from these 32 bytes, which are then as secret as the key
    #[arg(long, value_name = "HEX")]
    seed: Option<String>,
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
    let seed = args.seed.as_deref().map(|seed| hex_option("--seed", seed)).transpose()?;

    let is_folder = args.out.to_string_lossy().ends_with(path::is_separator);
    ensure!(
        !is_dash(&args.out) && !is_folder,
        "--out takes a name to which .key and .pub are added"
    );
    let secret_file =
        OutputFile::new(&with_suffix(&args.out, ".key"), Contents::SecretKey, args.force, &[])?;
    let public_file =
        OutputFile::new(&with_suffix(&args.out, ".pub"), Contents::PublicKey, args.force, &[])?;

    let (secret_key, public_key) = generate(scheme, seed.as_deref())?;
    let fingerprint = hex::encode(public_key.fingerprint()?);
    let write = |public: &[u8], secret: &[u8]| {
        OutputFile::write_pair((&public_file, public), (&secret_file, secret))
    };
    if args.raw {
        write(public_key.as_bytes(), secret_key.as_bytes())?;
    } else {
        write(public_key.to_pem().as_bytes(), secret_key.to_pem().as_bytes())?;
    }
    // The keys are in place, so a summary that cannot be shown is no failure.
    let (secret, public) = (&secret_file.name, &public_file.name);
    let _ = writeln!(
        io::stdout(),
        "secret key   {secret}\npublic key   {public}\nfingerprint  {fingerprint}"
    );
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
