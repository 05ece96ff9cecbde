//! `quadrica inspect`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use quadrica::key_file::Key;

use super::list;
use crate::input::KeyOptions;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A secret or public key; - is standard input
    file: PathBuf,
    #[command(flatten)]
    key_options: KeyOptions,
    /// Print an object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (kind, public_key) = match args.key_options.read(&args.file)?.0 {
        Key::Secret(key) => ("secret key", key.public_key()?),
        Key::Public(key) => ("public key", key),
        _ => bail!("this kind of key cannot be inspected"),
    };
    let (scheme, fingerprint) = (public_key.scheme(), hex::encode(public_key.fingerprint()));
    let mut out = io::stdout();
    if args.json {
        let mut object = list::to_json(scheme);
        object["scheme"] = scheme.name().into();
        object["kind"] = kind.into();
        object["fingerprint"] = fingerprint.into();
        writeln!(out, "{object:#}")?;
        return Ok(());
    }
    let security = scheme.security();
    writeln!(out, "kind         {kind}")?;
    writeln!(out, "scheme       {scheme} ({})", scheme.family())?;
    writeln!(out, "status       {}", terminal::status(security))?;
    writeln!(out, "best attack  {}", terminal::attack(security))?;
    if let Some(note) = security.note {
        writeln!(out, "note         {note}")?;
    }
    writeln!(out, "public key   {} bytes", scheme.public_key_len())?;
    writeln!(out, "secret key   {} bytes", scheme.secret_key_len())?;
    writeln!(out, "signature    {} bytes", scheme.signature_len())?;
    writeln!(out, "fingerprint  {fingerprint}")?;
    Ok(())
}
