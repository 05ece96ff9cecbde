//! `quadrica inspect`

use std::io::{self, Write};
use std::path::PathBuf;

use quadrica::key_file::{Key, KeyFile, KeyFileError, TextSignature};
use quadrica::{AnyScheme, Error};

use super::list;
use crate::input::{Half, Input, SecretKeyOptions};
use crate::terminal;
use anyhow::{Context, Result};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A secret or public key, or a signature as text; - is standard input
    file: PathBuf,
    #[command(flatten)]
    key_options: SecretKeyOptions,
    /// Which key of the pair it is, where bare ones have the same length
    #[arg(long, ignore_case = true, requires = "scheme")]
    kind: Option<Half>,
    /// Print an object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    /// Several times the longest signature as text.
    const LONGEST_SIGNATURE: usize = 4 << 20;
    let mut input = Input::open(&args.file)?;
    let start = input.read_just_past(LONGEST_SIGNATURE)?;
    if let Err(Error::KeyFile(KeyFileError::Signature)) = KeyFile::from_bytes(&start) {
        let signature = TextSignature::from_pem(&start).context(input.name.clone())?;
        let scheme = AnyScheme::by_name(signature.scheme()).context(input.name)?;
        return show(args, "signature", &scheme, signature.fingerprint().map(hex::encode));
    }
    let (key, _) = args.key_options.read_from::<Key>(input, &start, args.kind)?;
    let kind = if key.is_secret() { "secret key" } else { "public key" };
    let fingerprint = match key.fingerprint() {
        Err(Error::NoPublicKey { .. }) => None,
        fingerprint => Some(hex::encode(fingerprint?)),
    };
    show(args, kind, &key.scheme(), fingerprint)
}

fn show(args: &Args, kind: &str, scheme: &AnyScheme, fingerprint: Option<String>) -> Result<()> {
    let mut out = io::stdout();
    if args.json {
        let mut object = list::to_json(scheme);
        object["scheme"] = scheme.name().into();
        object["kind"] = kind.into();
        object["fingerprint"] = fingerprint.into();
        writeln!(out, "{object:#}")?;
        return Ok(());
    }
    writeln!(out, "kind         {kind}")?;
    describe(scheme, &mut out)?;
    let fingerprint =
        fingerprint.as_deref().unwrap_or("none: the secret key lacks the public seed");
    writeln!(out, "fingerprint  {fingerprint}")?;
    Ok(())
}

/// The lines on a set: its name, its status and its sizes.
pub(super) fn describe(scheme: &AnyScheme, out: &mut impl Write) -> io::Result<()> {
    let security = scheme.security();
    writeln!(out, "scheme       {scheme} ({})", scheme.family())?;
    writeln!(out, "status       {}", terminal::status(security))?;
    writeln!(out, "best attack  {}", terminal::attack(security))?;
    if let Some(note) = security.note {
        writeln!(out, "note         {note}")?;
    }
    for (what, len) in list::sizes(scheme) {
        writeln!(out, "{what:12} {len} bytes")?;
    }
    Ok(())
}
